; ModuleID = 'quantise.cu'
source_filename = "quantise.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.Float4 = type { float, float, float, float }

; Function Attrs: convergent mustprogress noinline norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite)
define dso_local ptx_kernel void @quantise(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, ptr noalias noundef writeonly captures(none) %2) local_unnamed_addr #0 {
  %4 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %6 = mul i32 %4, %5
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %8 = add i32 %6, %7
  %9 = sext i32 %8 to i64
  %10 = getelementptr inbounds %struct.Float4, ptr %0, i64 %9
  %11 = load float, ptr %10, align 16, !tbaa !7
  %12 = getelementptr inbounds nuw i8, ptr %10, i64 4
  %13 = load float, ptr %12, align 4, !tbaa !7
  %14 = getelementptr inbounds nuw i8, ptr %10, i64 8
  %15 = load float, ptr %14, align 8, !tbaa !7
  %16 = getelementptr inbounds nuw i8, ptr %10, i64 12
  %17 = load float, ptr %16, align 4, !tbaa !7
  %18 = tail call contract float @llvm.fabs.f32(float %11)
  %19 = tail call contract float @llvm.maxnum.f32(float %18, float 0.000000e+00)
  %20 = tail call contract float @llvm.fabs.f32(float %13)
  %21 = tail call contract float @llvm.maxnum.f32(float %19, float %20)
  %22 = tail call contract float @llvm.fabs.f32(float %15)
  %23 = tail call contract float @llvm.maxnum.f32(float %21, float %22)
  %24 = tail call contract float @llvm.fabs.f32(float %17)
  %25 = tail call contract float @llvm.maxnum.f32(float %23, float %24)
  %26 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %25, i32 1, i32 31)
  %27 = tail call contract float @llvm.maxnum.f32(float %25, float %26)
  %28 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %27, i32 2, i32 31)
  %29 = tail call contract float @llvm.maxnum.f32(float %27, float %28)
  %30 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %29, i32 4, i32 31)
  %31 = tail call contract float @llvm.maxnum.f32(float %29, float %30)
  %32 = fcmp contract ogt float %31, 0.000000e+00
  %33 = fdiv contract float 7.000000e+00, %31
  %34 = select contract i1 %32, float %33, float 0.000000e+00
  %35 = fmul contract float %34, %11
  %36 = tail call contract float @llvm.rint.f32(float %35)
  %37 = fptosi float %36 to i32
  %38 = tail call i32 @llvm.smax.i32(i32 %37, i32 -8)
  %39 = add nsw i32 %38, 8
  %40 = tail call i32 @llvm.umin.i32(i32 %39, i32 15)
  %41 = trunc nuw nsw i32 %40 to i16
  %42 = fmul contract float %34, %13
  %43 = tail call contract float @llvm.rint.f32(float %42)
  %44 = fptosi float %43 to i32
  %45 = tail call i32 @llvm.smax.i32(i32 %44, i32 -8)
  %46 = add nsw i32 %45, 8
  %47 = tail call i32 @llvm.umin.i32(i32 %46, i32 15)
  %48 = trunc nuw nsw i32 %47 to i16
  %49 = shl nuw nsw i16 %48, 4
  %50 = or disjoint i16 %49, %41
  %51 = fmul contract float %34, %15
  %52 = tail call contract float @llvm.rint.f32(float %51)
  %53 = fptosi float %52 to i32
  %54 = tail call i32 @llvm.smax.i32(i32 %53, i32 -8)
  %55 = add nsw i32 %54, 8
  %56 = tail call i32 @llvm.umin.i32(i32 %55, i32 15)
  %57 = trunc nuw nsw i32 %56 to i16
  %58 = shl nuw nsw i16 %57, 8
  %59 = or disjoint i16 %50, %58
  %60 = fmul contract float %34, %17
  %61 = tail call contract float @llvm.rint.f32(float %60)
  %62 = fptosi float %61 to i32
  %63 = tail call i32 @llvm.smax.i32(i32 %62, i32 -8)
  %64 = add nsw i32 %63, 8
  %65 = tail call i32 @llvm.umin.i32(i32 %64, i32 15)
  %66 = trunc nuw nsw i32 %65 to i16
  %67 = shl nuw i16 %66, 12
  %68 = or disjoint i16 %59, %67
  %69 = getelementptr inbounds i16, ptr %1, i64 %9
  store i16 %68, ptr %69, align 2, !tbaa !9
  %70 = and i32 %8, 7
  %71 = icmp eq i32 %70, 0
  br i1 %71, label %72, label %78

72:                                               ; preds = %3
  %73 = fdiv contract float %31, 7.000000e+00
  %74 = fptrunc contract float %73 to half
  %75 = ashr exact i32 %8, 3
  %76 = sext i32 %75 to i64
  %77 = getelementptr inbounds half, ptr %2, i64 %76
  store half %74, ptr %77, align 2, !tbaa !11
  br label %78

78:                                               ; preds = %72, %3
  ret void
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maxnum.f32(float, float) #1

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare float @llvm.nvvm.shfl.sync.bfly.f32(i32, float, i32, i32) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.rint.f32(float) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #4

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umin.i32(i32, i32) #4

attributes #0 = { convergent mustprogress noinline norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90a" "target-features"="+ptx87,+sm_90a" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
!9 = !{!10, !10, i64 0}
!10 = !{!"short", !5, i64 0}
!11 = !{!12, !12, i64 0}
!12 = !{!"_Float16", !5, i64 0}
