; ModuleID = 'mod_pow.cu'
source_filename = "mod_pow.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite)
define dso_local ptx_kernel void @mod_pow(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef writeonly captures(none) %2, i64 noundef %3) local_unnamed_addr #0 {
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %6 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %7 = mul i32 %5, %6
  %8 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %9 = add i32 %7, %8
  %10 = sext i32 %9 to i64
  %11 = getelementptr inbounds i64, ptr %0, i64 %10
  %12 = load i64, ptr %11, align 8, !tbaa !7
  %13 = urem i64 %12, %3
  br label %36

14:                                               ; preds = %36
  %15 = mul i64 %3, %3
  %16 = sub i64 2, %15
  %17 = mul i64 %16, %3
  %18 = mul i64 %17, %3
  %19 = sub i64 2, %18
  %20 = mul i64 %19, %17
  %21 = mul i64 %20, %3
  %22 = sub i64 2, %21
  %23 = mul i64 %22, %20
  %24 = mul i64 %23, %3
  %25 = sub i64 2, %24
  %26 = mul i64 %25, %23
  %27 = mul i64 %26, %3
  %28 = sub i64 2, %27
  %29 = mul i64 %28, %26
  %30 = sub i64 0, %3
  %31 = urem i64 %30, %3
  %32 = getelementptr inbounds i64, ptr %1, i64 %10
  %33 = load i64, ptr %32, align 8, !tbaa !7
  %34 = icmp eq i64 %33, 0
  %35 = zext i64 %3 to i128
  br i1 %34, label %73, label %84

36:                                               ; preds = %36, %4
  %37 = phi i32 [ 0, %4 ], [ %71, %36 ]
  %38 = phi i64 [ %13, %4 ], [ %70, %36 ]
  %39 = shl i64 %38, 1
  %40 = icmp ult i64 %39, %3
  %41 = select i1 %40, i64 0, i64 %3
  %42 = sub nuw i64 %39, %41
  %43 = shl i64 %42, 1
  %44 = icmp ult i64 %43, %3
  %45 = select i1 %44, i64 0, i64 %3
  %46 = sub nuw i64 %43, %45
  %47 = shl i64 %46, 1
  %48 = icmp ult i64 %47, %3
  %49 = select i1 %48, i64 0, i64 %3
  %50 = sub nuw i64 %47, %49
  %51 = shl i64 %50, 1
  %52 = icmp ult i64 %51, %3
  %53 = select i1 %52, i64 0, i64 %3
  %54 = sub nuw i64 %51, %53
  %55 = shl i64 %54, 1
  %56 = icmp ult i64 %55, %3
  %57 = select i1 %56, i64 0, i64 %3
  %58 = sub nuw i64 %55, %57
  %59 = shl i64 %58, 1
  %60 = icmp ult i64 %59, %3
  %61 = select i1 %60, i64 0, i64 %3
  %62 = sub nuw i64 %59, %61
  %63 = shl i64 %62, 1
  %64 = icmp ult i64 %63, %3
  %65 = select i1 %64, i64 0, i64 %3
  %66 = sub nuw i64 %63, %65
  %67 = shl i64 %66, 1
  %68 = icmp ult i64 %67, %3
  %69 = select i1 %68, i64 0, i64 %3
  %70 = sub nuw i64 %67, %69
  %71 = add nuw nsw i32 %37, 8
  %72 = icmp eq i32 %71, 64
  br i1 %72, label %14, label %36, !llvm.loop !9

73:                                               ; preds = %108, %14
  %74 = phi i64 [ %31, %14 ], [ %110, %108 ]
  %75 = mul i64 %74, %29
  %76 = zext i64 %75 to i128
  %77 = mul nuw i128 %35, %76
  %78 = lshr i128 %77, 64
  %79 = trunc nuw i128 %78 to i64
  %80 = icmp eq i128 %78, 0
  %81 = sub i64 %3, %79
  %82 = select i1 %80, i64 0, i64 %81
  %83 = getelementptr inbounds i64, ptr %2, i64 %10
  store i64 %82, ptr %83, align 8, !tbaa !7
  ret void

84:                                               ; preds = %14, %108
  %85 = phi i64 [ %124, %108 ], [ %33, %14 ]
  %86 = phi i64 [ %110, %108 ], [ %31, %14 ]
  %87 = phi i64 [ %123, %108 ], [ %70, %14 ]
  %88 = and i64 %85, 1
  %89 = icmp eq i64 %88, 0
  br i1 %89, label %90, label %92

90:                                               ; preds = %84
  %91 = zext i64 %87 to i128
  br label %108

92:                                               ; preds = %84
  %93 = zext i64 %86 to i128
  %94 = zext i64 %87 to i128
  %95 = mul nuw i128 %93, %94
  %96 = lshr i128 %95, 64
  %97 = trunc nuw i128 %96 to i64
  %98 = trunc i128 %95 to i64
  %99 = mul i64 %29, %98
  %100 = zext i64 %99 to i128
  %101 = mul nuw i128 %100, %35
  %102 = lshr i128 %101, 64
  %103 = trunc nuw i128 %102 to i64
  %104 = icmp ult i64 %97, %103
  %105 = sub i64 %97, %103
  %106 = select i1 %104, i64 %3, i64 0
  %107 = add i64 %105, %106
  br label %108

108:                                              ; preds = %90, %92
  %109 = phi i128 [ %91, %90 ], [ %94, %92 ]
  %110 = phi i64 [ %86, %90 ], [ %107, %92 ]
  %111 = mul nuw i128 %109, %109
  %112 = lshr i128 %111, 64
  %113 = trunc nuw i128 %112 to i64
  %114 = trunc i128 %111 to i64
  %115 = mul i64 %29, %114
  %116 = zext i64 %115 to i128
  %117 = mul nuw i128 %116, %35
  %118 = lshr i128 %117, 64
  %119 = trunc nuw i128 %118 to i64
  %120 = icmp ult i64 %113, %119
  %121 = sub i64 %113, %119
  %122 = select i1 %120, i64 %3, i64 0
  %123 = add i64 %121, %122
  %124 = lshr i64 %85, 1
  %125 = icmp eq i64 %124, 0
  br i1 %125, label %73, label %84, !llvm.loop !11
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_100a" "target-features"="+ptx88,+sm_100a" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }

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
!8 = !{!"long", !5, i64 0}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
!11 = distinct !{!11, !10}
