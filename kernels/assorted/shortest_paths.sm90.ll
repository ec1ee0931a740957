; ModuleID = 'shortest_paths.cu'
source_filename = "shortest_paths.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.Edge = type { i32, i32, i32 }

@distance = external dso_local addrspace(3) global [0 x i32], align 4

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @shortest_paths(ptr noundef readonly captures(none) %0, ptr noundef writeonly captures(none) %1, i32 noundef %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %6 = mul i32 %3, %5
  %7 = zext i32 %6 to i64
  %8 = getelementptr inbounds nuw %struct.Edge, ptr %0, i64 %7
  %9 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %10 = icmp slt i32 %9, %2
  %11 = tail call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  br i1 %10, label %14, label %12

12:                                               ; preds = %14, %4
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %13 = icmp slt i32 %9, %3
  br label %22

14:                                               ; preds = %4, %14
  %15 = phi i32 [ %20, %14 ], [ %9, %4 ]
  %16 = icmp eq i32 %15, 0
  %17 = select i1 %16, i32 0, i32 1048576
  %18 = sext i32 %15 to i64
  %19 = getelementptr inbounds i32, ptr addrspacecast (ptr addrspace(3) @distance to ptr), i64 %18
  store i32 %17, ptr %19, align 4, !tbaa !3
  %20 = add i32 %15, %11
  %21 = icmp slt i32 %20, %2
  br i1 %21, label %14, label %12, !llvm.loop !7

22:                                               ; preds = %23, %12
  br i1 %13, label %29, label %23

23:                                               ; preds = %29, %22
  %24 = phi i1 [ false, %22 ], [ %47, %29 ]
  %25 = tail call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1 %24)
  br i1 %25, label %22, label %26, !llvm.loop !9

26:                                               ; preds = %23
  br i1 %10, label %27, label %50

27:                                               ; preds = %26
  %28 = mul i32 %2, %5
  br label %51

29:                                               ; preds = %22, %29
  %30 = phi i1 [ %47, %29 ], [ false, %22 ]
  %31 = phi i32 [ %48, %29 ], [ %9, %22 ]
  %32 = sext i32 %31 to i64
  %33 = getelementptr inbounds %struct.Edge, ptr %8, i64 %32
  %34 = load i32, ptr %33, align 4, !tbaa !3
  %35 = getelementptr inbounds nuw i8, ptr %33, i64 4
  %36 = load i32, ptr %35, align 4, !tbaa !3
  %37 = getelementptr inbounds nuw i8, ptr %33, i64 8
  %38 = load i32, ptr %37, align 4, !tbaa !3
  %39 = sext i32 %34 to i64
  %40 = getelementptr inbounds i32, ptr addrspacecast (ptr addrspace(3) @distance to ptr), i64 %39
  %41 = load atomic i32, ptr %40 monotonic, align 4
  %42 = add nsw i32 %41, %38
  %43 = sext i32 %36 to i64
  %44 = getelementptr inbounds i32, ptr addrspacecast (ptr addrspace(3) @distance to ptr), i64 %43
  %45 = atomicrmw min ptr %44, i32 %42 monotonic, align 4
  %46 = icmp sgt i32 %45, %42
  %47 = or i1 %30, %46
  %48 = add i32 %31, %11
  %49 = icmp slt i32 %48, %3
  br i1 %49, label %29, label %23, !llvm.loop !10

50:                                               ; preds = %51, %26
  ret void

51:                                               ; preds = %27, %51
  %52 = phi i32 [ %9, %27 ], [ %59, %51 ]
  %53 = sext i32 %52 to i64
  %54 = getelementptr inbounds i32, ptr addrspacecast (ptr addrspace(3) @distance to ptr), i64 %53
  %55 = load i32, ptr %54, align 4, !tbaa !3
  %56 = add i32 %52, %28
  %57 = zext i32 %56 to i64
  %58 = getelementptr inbounds nuw i32, ptr %1, i64 %57
  store i32 %55, ptr %58, align 4, !tbaa !3
  %59 = add i32 %52, %11
  %60 = icmp slt i32 %59, %2
  br i1 %60, label %51, label %50, !llvm.loop !11
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #1

; Function Attrs: convergent nocallback nounwind
declare i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32, i1) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #2

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90a" "target-features"="+ptx87,+sm_90a" "uniform-work-group-size"="true" }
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
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.mustprogress"}
!9 = distinct !{!9, !8}
!10 = distinct !{!10, !8}
!11 = distinct !{!11, !8}
