; ModuleID = 'activations.cu'
source_filename = "activations.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @activations(ptr noundef readonly captures(none) %0, ptr noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 {
  %4 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %5 = tail call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %6 = mul nuw nsw i32 %4, %5
  %7 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %8 = add nuw nsw i32 %6, %7
  %9 = icmp slt i32 %8, %2
  br i1 %9, label %10, label %46

10:                                               ; preds = %3
  %11 = zext nneg i32 %8 to i64
  %12 = getelementptr inbounds nuw float, ptr %0, i64 %11
  %13 = load float, ptr %12, align 4, !tbaa !7
  %14 = uitofp nneg i32 %8 to float
  %15 = and i32 %8, 15
  %16 = sub nsw i32 0, %15
  %17 = sitofp i32 %16 to float
  %18 = fmul contract float %17, 6.250000e-02
  %19 = tail call contract float @__nv_powf(float noundef 1.000000e+04, float noundef %18) #3
  %20 = fmul contract float %19, %14
  %21 = fmul contract float %13, 5.000000e-01
  %22 = fmul contract float %13, 0x3FE6A09E60000000
  %23 = tail call contract float @__nv_erff(float noundef %22) #3
  %24 = fadd contract float %23, 1.000000e+00
  %25 = fmul contract float %21, %24
  %26 = getelementptr inbounds nuw float, ptr %1, i64 %11
  store float %25, ptr %26, align 4, !tbaa !7
  %27 = tail call contract float @__nv_expf(float noundef %13) #3
  %28 = tail call contract float @__nv_log1pf(float noundef %27) #3
  %29 = tail call contract float @__nv_tanhf(float noundef %28) #3
  %30 = fmul contract float %13, %29
  %31 = add nuw nsw i32 %2, %8
  %32 = zext nneg i32 %31 to i64
  %33 = getelementptr inbounds nuw float, ptr %1, i64 %32
  store float %30, ptr %33, align 4, !tbaa !7
  %34 = tail call contract float @__nv_cosf(float noundef %20) #3
  %35 = fmul contract float %13, %34
  %36 = tail call contract float @__nv_sinf(float noundef %20) #3
  %37 = fsub contract float %35, %36
  %38 = fmul contract float %13, %13
  %39 = fadd contract float %38, 1.000000e+00
  %40 = tail call contract float @__nv_rsqrtf(float noundef %39) #3
  %41 = fmul contract float %37, %40
  %42 = shl nuw nsw i32 %2, 1
  %43 = add nuw nsw i32 %42, %8
  %44 = zext nneg i32 %43 to i64
  %45 = getelementptr inbounds nuw float, ptr %1, i64 %44
  store float %41, ptr %45, align 4, !tbaa !7
  br label %46

46:                                               ; preds = %3, %10
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: convergent nounwind
declare dso_local float @__nv_powf(float noundef, float noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local float @__nv_erff(float noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local float @__nv_tanhf(float noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local float @__nv_log1pf(float noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local float @__nv_expf(float noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local float @__nv_cosf(float noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local float @__nv_sinf(float noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local float @__nv_rsqrtf(float noundef) local_unnamed_addr #2

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90a" "target-features"="+ptx87,+sm_90a" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90a" "target-features"="+ptx87,+sm_90a" }
attributes #3 = { convergent nounwind }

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
