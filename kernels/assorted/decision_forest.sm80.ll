; ModuleID = 'decision_forest.cu'
source_filename = "decision_forest.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.Node = type { i16 }

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite)
define dso_local ptx_kernel void @decision_forest(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, ptr noundef writeonly captures(none) %3, i32 noundef %4, i32 noundef %5) local_unnamed_addr #0 {
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %8 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %9 = mul i32 %7, %8
  %10 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %11 = add i32 %9, %10
  %12 = sext i32 %11 to i64
  %13 = shl nsw i64 %12, 5
  %14 = getelementptr inbounds nuw i8, ptr %0, i64 %13
  %15 = icmp sgt i32 %4, 0
  br i1 %15, label %16, label %28

16:                                               ; preds = %6
  %17 = icmp sgt i32 %5, 0
  %18 = and i32 %5, 3
  %19 = icmp ult i32 %5, 4
  %20 = and i32 %5, 2147483644
  %21 = icmp eq i32 %18, 0
  %22 = icmp ne i32 %18, 0
  br label %23

23:                                               ; preds = %16, %54
  %24 = phi float [ 0.000000e+00, %16 ], [ %62, %54 ]
  %25 = phi i32 [ 0, %16 ], [ %63, %54 ]
  br i1 %17, label %26, label %54

26:                                               ; preds = %23
  %27 = shl i32 %25, %5
  br i1 %19, label %34, label %65

28:                                               ; preds = %54, %6
  %29 = phi float [ 0.000000e+00, %6 ], [ %62, %54 ]
  %30 = sitofp i32 %4 to float
  %31 = fdiv contract float %29, %30
  %32 = getelementptr inbounds float, ptr %3, i64 %12
  store float %31, ptr %32, align 4, !tbaa !7
  ret void

33:                                               ; preds = %65
  br i1 %21, label %54, label %34

34:                                               ; preds = %33, %26
  %35 = phi i32 [ 1, %26 ], [ %119, %33 ]
  tail call void @llvm.assume(i1 %22)
  br label %36

36:                                               ; preds = %36, %34
  %37 = phi i32 [ %35, %34 ], [ %51, %36 ]
  %38 = phi i32 [ 0, %34 ], [ %52, %36 ]
  %39 = add i32 %37, %27
  %40 = zext i32 %39 to i64
  %41 = getelementptr inbounds nuw %struct.Node, ptr %1, i64 %40
  %42 = load i16, ptr %41, align 2, !tbaa !9
  %43 = shl i32 %37, 1
  %44 = and i16 %42, 15
  %45 = zext nneg i16 %44 to i64
  %46 = getelementptr inbounds nuw i16, ptr %14, i64 %45
  %47 = load i16, ptr %46, align 2, !tbaa !10
  %48 = lshr i16 %42, 4
  %49 = icmp ugt i16 %47, %48
  %50 = zext i1 %49 to i32
  %51 = or disjoint i32 %43, %50
  %52 = add i32 %38, 1
  %53 = icmp eq i32 %52, %18
  br i1 %53, label %54, label %36, !llvm.loop !12

54:                                               ; preds = %33, %36, %23
  %55 = phi i32 [ 1, %23 ], [ %119, %33 ], [ %51, %36 ]
  %56 = add nsw i32 %25, -1
  %57 = shl i32 %56, %5
  %58 = add i32 %55, %57
  %59 = zext i32 %58 to i64
  %60 = getelementptr inbounds nuw float, ptr %2, i64 %59
  %61 = load float, ptr %60, align 4, !tbaa !7
  %62 = fadd contract float %24, %61
  %63 = add nuw nsw i32 %25, 1
  %64 = icmp eq i32 %63, %4
  br i1 %64, label %28, label %23, !llvm.loop !14

65:                                               ; preds = %26, %65
  %66 = phi i32 [ %119, %65 ], [ 1, %26 ]
  %67 = phi i32 [ %120, %65 ], [ 0, %26 ]
  %68 = add i32 %66, %27
  %69 = zext i32 %68 to i64
  %70 = getelementptr inbounds nuw %struct.Node, ptr %1, i64 %69
  %71 = load i16, ptr %70, align 2, !tbaa !9
  %72 = shl i32 %66, 1
  %73 = and i16 %71, 15
  %74 = zext nneg i16 %73 to i64
  %75 = getelementptr inbounds nuw i16, ptr %14, i64 %74
  %76 = load i16, ptr %75, align 2, !tbaa !10
  %77 = lshr i16 %71, 4
  %78 = icmp ugt i16 %76, %77
  %79 = zext i1 %78 to i32
  %80 = or disjoint i32 %72, %79
  %81 = add i32 %80, %27
  %82 = zext i32 %81 to i64
  %83 = getelementptr inbounds nuw %struct.Node, ptr %1, i64 %82
  %84 = load i16, ptr %83, align 2, !tbaa !9
  %85 = shl i32 %80, 1
  %86 = and i16 %84, 15
  %87 = zext nneg i16 %86 to i64
  %88 = getelementptr inbounds nuw i16, ptr %14, i64 %87
  %89 = load i16, ptr %88, align 2, !tbaa !10
  %90 = lshr i16 %84, 4
  %91 = icmp ugt i16 %89, %90
  %92 = zext i1 %91 to i32
  %93 = or disjoint i32 %85, %92
  %94 = add i32 %93, %27
  %95 = zext i32 %94 to i64
  %96 = getelementptr inbounds nuw %struct.Node, ptr %1, i64 %95
  %97 = load i16, ptr %96, align 2, !tbaa !9
  %98 = shl i32 %93, 1
  %99 = and i16 %97, 15
  %100 = zext nneg i16 %99 to i64
  %101 = getelementptr inbounds nuw i16, ptr %14, i64 %100
  %102 = load i16, ptr %101, align 2, !tbaa !10
  %103 = lshr i16 %97, 4
  %104 = icmp ugt i16 %102, %103
  %105 = zext i1 %104 to i32
  %106 = or disjoint i32 %98, %105
  %107 = add i32 %106, %27
  %108 = zext i32 %107 to i64
  %109 = getelementptr inbounds nuw %struct.Node, ptr %1, i64 %108
  %110 = load i16, ptr %109, align 2, !tbaa !9
  %111 = shl i32 %106, 1
  %112 = and i16 %110, 15
  %113 = zext nneg i16 %112 to i64
  %114 = getelementptr inbounds nuw i16, ptr %14, i64 %113
  %115 = load i16, ptr %114, align 2, !tbaa !10
  %116 = lshr i16 %110, 4
  %117 = icmp ugt i16 %115, %116
  %118 = zext i1 %117 to i32
  %119 = or disjoint i32 %111, %118
  %120 = add i32 %67, 4
  %121 = icmp eq i32 %120, %20
  br i1 %121, label %33, label %65, !llvm.loop !16
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #2

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx87,+sm_80" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

!llvm.module.flags = !{!0, !1, !2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C++ TBAA"}
!7 = !{!8, !8, i64 0}
!8 = !{!"float", !5, i64 0}
!9 = !{!5, !5, i64 0}
!10 = !{!11, !11, i64 0}
!11 = !{!"short", !5, i64 0}
!12 = distinct !{!12, !13}
!13 = !{!"llvm.loop.unroll.disable"}
!14 = distinct !{!14, !15}
!15 = !{!"llvm.loop.mustprogress"}
!16 = distinct !{!16, !15}
