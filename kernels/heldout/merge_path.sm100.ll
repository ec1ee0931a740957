; ModuleID = 'merge_path.cu'
source_filename = "merge_path.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define dso_local ptx_kernel void @merge_path(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef writeonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %8 = mul i32 %6, %7
  %9 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %10 = add i32 %8, %9
  %11 = shl nsw i32 %10, 2
  %12 = add nsw i32 %4, %3
  %13 = tail call noundef i32 @llvm.smin.i32(i32 %11, i32 %12)
  %14 = sub nsw i32 %13, %4
  %15 = tail call noundef i32 @llvm.smax.i32(i32 %14, i32 0)
  %16 = tail call noundef i32 @llvm.smin.i32(i32 %13, i32 %3)
  %17 = icmp slt i32 %15, %16
  br i1 %17, label %18, label %40

18:                                               ; preds = %5, %18
  %19 = phi i32 [ %38, %18 ], [ %15, %5 ]
  %20 = phi i32 [ %37, %18 ], [ %16, %5 ]
  %21 = add nuw nsw i32 %19, %20
  %22 = lshr i32 %21, 1
  %23 = zext nneg i32 %22 to i64
  %24 = shl nuw nsw i64 %23, 3
  %25 = getelementptr inbounds nuw i64, ptr %0, i64 %23
  %26 = load i64, ptr %25, align 8, !tbaa !7
  %27 = add nsw i64 %26, %24
  %28 = xor i32 %22, -1
  %29 = add i32 %13, %28
  %30 = sext i32 %29 to i64
  %31 = shl nsw i64 %30, 3
  %32 = getelementptr inbounds i64, ptr %1, i64 %30
  %33 = load i64, ptr %32, align 8, !tbaa !7
  %34 = add nsw i64 %33, %31
  %35 = icmp sgt i64 %27, %34
  %36 = add nuw nsw i32 %22, 1
  %37 = select i1 %35, i32 %22, i32 %20
  %38 = select i1 %35, i32 %19, i32 %36
  %39 = icmp slt i32 %38, %37
  br i1 %39, label %18, label %40, !llvm.loop !9

40:                                               ; preds = %18, %5
  %41 = phi i32 [ %15, %5 ], [ %38, %18 ]
  %42 = add nsw i32 %13, 4
  %43 = tail call noundef i32 @llvm.smin.i32(i32 %42, i32 %12)
  %44 = icmp slt i32 %11, %43
  br i1 %44, label %45, label %47

45:                                               ; preds = %40
  %46 = sub nsw i32 %13, %41
  br label %48

47:                                               ; preds = %67, %40
  ret void

48:                                               ; preds = %45, %67
  %49 = phi i32 [ %81, %67 ], [ %13, %45 ]
  %50 = phi i32 [ %80, %67 ], [ %46, %45 ]
  %51 = phi i32 [ %79, %67 ], [ %41, %45 ]
  %52 = icmp eq i32 %50, %4
  br i1 %52, label %67, label %53

53:                                               ; preds = %48
  %54 = icmp slt i32 %51, %3
  br i1 %54, label %55, label %67

55:                                               ; preds = %53
  %56 = sext i32 %51 to i64
  %57 = shl nsw i64 %56, 3
  %58 = getelementptr inbounds i64, ptr %0, i64 %56
  %59 = load i64, ptr %58, align 8, !tbaa !7
  %60 = add nsw i64 %59, %57
  %61 = sext i32 %50 to i64
  %62 = shl nsw i64 %61, 3
  %63 = getelementptr inbounds i64, ptr %1, i64 %61
  %64 = load i64, ptr %63, align 8, !tbaa !7
  %65 = add nsw i64 %64, %62
  %66 = icmp sle i64 %60, %65
  br label %67

67:                                               ; preds = %53, %55, %48
  %68 = phi i1 [ true, %48 ], [ false, %53 ], [ %66, %55 ]
  %69 = select i1 %68, i32 %51, i32 %50
  %70 = select i1 %68, ptr %0, ptr %1
  %71 = sext i32 %69 to i64
  %72 = shl nsw i64 %71, 3
  %73 = getelementptr inbounds i64, ptr %70, i64 %71
  %74 = load i64, ptr %73, align 8, !tbaa !7
  %75 = add nsw i64 %74, %72
  %76 = sext i32 %49 to i64
  %77 = getelementptr inbounds i64, ptr %2, i64 %76
  store i64 %75, ptr %77, align 8, !tbaa !7
  %78 = add nsw i32 %69, 1
  %79 = select i1 %68, i32 %78, i32 %51
  %80 = select i1 %68, i32 %50, i32 %78
  %81 = add nsw i32 %80, %79
  %82 = icmp slt i32 %81, %43
  br i1 %82, label %48, label %47, !llvm.loop !11
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #2

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_100a" "target-features"="+ptx88,+sm_100a" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
