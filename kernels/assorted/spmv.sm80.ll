; ModuleID = 'spmv.cu'
source_filename = "spmv.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: convergent mustprogress noinline norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite)
define dso_local ptx_kernel void @spmv(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, ptr noalias noundef readonly captures(none) %3, ptr noalias noundef readonly captures(none) %4, ptr noalias noundef writeonly captures(none) %5, i32 noundef %6) local_unnamed_addr #0 {
  %8 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %9 = and i32 %8, 31
  %10 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %11 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %12 = mul i32 %10, %11
  %13 = add i32 %12, %8
  %14 = sdiv i32 %13, 32
  %15 = icmp slt i32 %14, %6
  br i1 %15, label %16, label %21

16:                                               ; preds = %7
  %17 = icmp eq i32 %9, 0
  %18 = tail call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %19 = mul i32 %18, %11
  %20 = lshr i32 %19, 5
  br label %22

21:                                               ; preds = %62, %7
  ret void

22:                                               ; preds = %16, %62
  %23 = phi i32 [ %14, %16 ], [ %63, %62 ]
  %24 = sext i32 %23 to i64
  %25 = getelementptr inbounds i32, ptr %0, i64 %24
  %26 = load i32, ptr %25, align 4, !tbaa !3
  %27 = getelementptr inbounds i32, ptr %1, i64 %24
  %28 = load i32, ptr %27, align 4, !tbaa !3
  %29 = add nsw i32 %28, %26
  %30 = icmp slt i32 %9, %28
  br i1 %30, label %31, label %33

31:                                               ; preds = %22
  %32 = add nsw i32 %26, %9
  br label %44

33:                                               ; preds = %44, %22
  %34 = phi float [ 0.000000e+00, %22 ], [ %56, %44 ]
  %35 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %34, i32 16, i32 31)
  %36 = fadd contract float %34, %35
  %37 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %36, i32 8, i32 31)
  %38 = fadd contract float %36, %37
  %39 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %38, i32 4, i32 31)
  %40 = fadd contract float %38, %39
  %41 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %40, i32 2, i32 31)
  %42 = fadd contract float %40, %41
  %43 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %42, i32 1, i32 31)
  br i1 %17, label %59, label %62

44:                                               ; preds = %31, %44
  %45 = phi i32 [ %57, %44 ], [ %32, %31 ]
  %46 = phi float [ %56, %44 ], [ 0.000000e+00, %31 ]
  %47 = sext i32 %45 to i64
  %48 = getelementptr inbounds float, ptr %3, i64 %47
  %49 = load float, ptr %48, align 4, !tbaa !7
  %50 = getelementptr inbounds i32, ptr %2, i64 %47
  %51 = load i32, ptr %50, align 4, !tbaa !3
  %52 = sext i32 %51 to i64
  %53 = getelementptr inbounds float, ptr %4, i64 %52
  %54 = load float, ptr %53, align 4, !tbaa !7
  %55 = fmul contract float %49, %54
  %56 = fadd contract float %46, %55
  %57 = add nsw i32 %45, 32
  %58 = icmp slt i32 %57, %29
  br i1 %58, label %44, label %33, !llvm.loop !9

59:                                               ; preds = %33
  %60 = fadd contract float %42, %43
  %61 = getelementptr inbounds float, ptr %5, i64 %24
  store float %60, ptr %61, align 4, !tbaa !7
  br label %62

62:                                               ; preds = %59, %33
  %63 = add i32 %23, %20
  %64 = icmp slt i32 %63, %6
  br i1 %64, label %22, label %21, !llvm.loop !11
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare float @llvm.nvvm.shfl.sync.bfly.f32(i32, float, i32, i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, -2147483648) i32 @llvm.nvvm.read.ptx.sreg.nctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #1

attributes #0 = { convergent mustprogress noinline norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx87,+sm_80" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }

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
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
!11 = distinct !{!11, !10}
