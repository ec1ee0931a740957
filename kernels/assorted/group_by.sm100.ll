; ModuleID = 'group_by.cu'
source_filename = "group_by.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@_ZZ8group_byE5table = internal addrspace(3) global [509 x i64] undef, align 8
@_ZZ8group_byE4sums = internal addrspace(3) global [509 x i32] undef, align 4

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @group_by(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef writeonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %6 = icmp samesign ult i32 %5, 509
  br i1 %6, label %7, label %9

7:                                                ; preds = %4
  %8 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  br label %13

9:                                                ; preds = %13, %4
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %10 = icmp slt i32 %5, %3
  br i1 %10, label %11, label %20

11:                                               ; preds = %9
  %12 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  br label %23

13:                                               ; preds = %7, %13
  %14 = phi i32 [ %5, %7 ], [ %18, %13 ]
  %15 = zext nneg i32 %14 to i64
  %16 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ8group_byE4sums to ptr), i64 %15
  store i32 0, ptr %16, align 4, !tbaa !3
  %17 = getelementptr inbounds nuw i64, ptr addrspacecast (ptr addrspace(3) @_ZZ8group_byE5table to ptr), i64 %15
  store i64 0, ptr %17, align 8, !tbaa !7
  %18 = add nuw nsw i32 %14, %8
  %19 = icmp samesign ult i32 %18, 509
  br i1 %19, label %13, label %9, !llvm.loop !9

20:                                               ; preds = %51, %9
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br i1 %10, label %21, label %69

21:                                               ; preds = %20
  %22 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  br label %70

23:                                               ; preds = %11, %51
  %24 = phi i32 [ %5, %11 ], [ %57, %51 ]
  %25 = sext i32 %24 to i64
  %26 = getelementptr inbounds i64, ptr %0, i64 %25
  %27 = load i64, ptr %26, align 8, !tbaa !7
  %28 = lshr i64 %27, 33
  %29 = xor i64 %28, %27
  %30 = mul i64 %29, -49064778989728563
  %31 = lshr i64 %30, 33
  %32 = xor i64 %31, %30
  %33 = mul i64 %32, -4265267296055464877
  %34 = lshr i64 %33, 33
  %35 = xor i64 %34, %33
  %36 = urem i64 %35, 509
  %37 = getelementptr inbounds nuw i64, ptr addrspacecast (ptr addrspace(3) @_ZZ8group_byE5table to ptr), i64 %36
  %38 = cmpxchg ptr %37, i64 0, i64 %27 monotonic monotonic, align 8
  %39 = extractvalue { i64, i1 } %38, 1
  br i1 %39, label %51, label %40

40:                                               ; preds = %23
  %41 = extractvalue { i64, i1 } %38, 0
  %42 = load i64, ptr %26, align 8, !tbaa !7
  %43 = icmp eq i64 %41, %42
  br i1 %43, label %51, label %44

44:                                               ; preds = %40
  %45 = trunc nuw nsw i64 %36 to i32
  br label %59

46:                                               ; preds = %59
  %47 = extractvalue { i64, i1 } %67, 0
  %48 = load i64, ptr %26, align 8, !tbaa !7
  %49 = icmp eq i64 %47, %48
  br i1 %49, label %51, label %59, !llvm.loop !11

50:                                               ; preds = %59
  br label %51, !llvm.loop !11

51:                                               ; preds = %46, %40, %50, %23
  %52 = phi i64 [ %36, %23 ], [ %36, %40 ], [ %65, %50 ], [ %65, %46 ]
  %53 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ8group_byE4sums to ptr), i64 %52
  %54 = getelementptr inbounds i32, ptr %1, i64 %25
  %55 = load i32, ptr %54, align 4, !tbaa !3
  %56 = atomicrmw add ptr %53, i32 %55 monotonic, align 4
  %57 = add i32 %24, %12
  %58 = icmp slt i32 %57, %3
  br i1 %58, label %23, label %20, !llvm.loop !12

59:                                               ; preds = %44, %46
  %60 = phi i64 [ %42, %44 ], [ %48, %46 ]
  %61 = phi i32 [ %45, %44 ], [ %64, %46 ]
  %62 = add i32 %61, 1
  %63 = icmp eq i32 %62, 509
  %64 = select i1 %63, i32 0, i32 %62
  %65 = zext nneg i32 %64 to i64
  %66 = getelementptr inbounds nuw i64, ptr addrspacecast (ptr addrspace(3) @_ZZ8group_byE5table to ptr), i64 %65
  %67 = cmpxchg ptr %66, i64 0, i64 %60 monotonic monotonic, align 8
  %68 = extractvalue { i64, i1 } %67, 1
  br i1 %68, label %50, label %46, !llvm.loop !11

69:                                               ; preds = %98, %20
  ret void

70:                                               ; preds = %21, %98
  %71 = phi i32 [ %5, %21 ], [ %103, %98 ]
  %72 = sext i32 %71 to i64
  %73 = getelementptr inbounds i64, ptr %0, i64 %72
  %74 = load i64, ptr %73, align 8, !tbaa !7
  %75 = lshr i64 %74, 33
  %76 = xor i64 %75, %74
  %77 = mul i64 %76, -49064778989728563
  %78 = lshr i64 %77, 33
  %79 = xor i64 %78, %77
  %80 = mul i64 %79, -4265267296055464877
  %81 = lshr i64 %80, 33
  %82 = xor i64 %81, %80
  %83 = urem i64 %82, 509
  %84 = getelementptr inbounds nuw i64, ptr addrspacecast (ptr addrspace(3) @_ZZ8group_byE5table to ptr), i64 %83
  %85 = load i64, ptr %84, align 8, !tbaa !7
  %86 = icmp eq i64 %85, %74
  br i1 %86, label %98, label %87

87:                                               ; preds = %70
  %88 = trunc nuw nsw i64 %83 to i32
  br label %89

89:                                               ; preds = %87, %89
  %90 = phi i32 [ %93, %89 ], [ %88, %87 ]
  %91 = add i32 %90, 1
  %92 = icmp eq i32 %91, 509
  %93 = select i1 %92, i32 0, i32 %91
  %94 = zext nneg i32 %93 to i64
  %95 = getelementptr inbounds nuw i64, ptr addrspacecast (ptr addrspace(3) @_ZZ8group_byE5table to ptr), i64 %94
  %96 = load i64, ptr %95, align 8, !tbaa !7
  %97 = icmp eq i64 %96, %74
  br i1 %97, label %98, label %89, !llvm.loop !13

98:                                               ; preds = %89, %70
  %99 = phi i64 [ %83, %70 ], [ %94, %89 ]
  %100 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ8group_byE4sums to ptr), i64 %99
  %101 = load i32, ptr %100, align 4, !tbaa !3
  %102 = getelementptr inbounds i32, ptr %2, i64 %72
  store i32 %101, ptr %102, align 4, !tbaa !3
  %103 = add i32 %71, %22
  %104 = icmp slt i32 %103, %3
  br i1 %104, label %70, label %69, !llvm.loop !14
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #2

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_100a" "target-features"="+ptx88,+sm_100a" "uniform-work-group-size"="true" }
attributes #1 = { convergent nocallback nounwind }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }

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
!8 = !{!"long long", !5, i64 0}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
!11 = distinct !{!11, !10}
!12 = distinct !{!12, !10}
!13 = distinct !{!13, !10}
!14 = distinct !{!14, !10}
