; ModuleID = 'ray_spheres.cu'
source_filename = "ray_spheres.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.Float2 = type { float, float }

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define dso_local ptx_kernel void @ray_spheres(ptr noundef readonly captures(address) %0, ptr noundef writeonly captures(none) %1, i32 noundef %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %6 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %7 = mul i32 %5, %6
  %8 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %9 = add i32 %7, %8
  %10 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %11 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
  %12 = mul nuw nsw i32 %10, %11
  %13 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %14 = add nuw nsw i32 %12, %13
  %15 = icmp slt i32 %9, %3
  %16 = icmp slt i32 %14, %3
  %17 = and i1 %15, %16
  br i1 %17, label %18, label %126

18:                                               ; preds = %4
  %19 = sitofp i32 %9 to float
  %20 = fadd contract float %19, 5.000000e-01
  %21 = uitofp nneg i32 %3 to float
  %22 = fdiv contract float %20, %21
  %23 = fadd contract float %22, -5.000000e-01
  %24 = uitofp nneg i32 %14 to float
  %25 = fadd contract float %24, 5.000000e-01
  %26 = fdiv contract float %25, %21
  %27 = fadd contract float %26, -5.000000e-01
  %28 = fmul contract float %23, %23
  %29 = fmul contract float %27, %27
  %30 = fadd contract float %28, %29
  %31 = fadd contract float %30, 1.000000e+00
  %32 = tail call contract float @llvm.sqrt.f32(float %31)
  %33 = fdiv contract float 1.000000e+00, %32
  %34 = fmul contract float %23, %33
  %35 = fmul contract float %27, %33
  %36 = sext i32 %2 to i64
  %37 = shl nsw i64 %36, 4
  %38 = getelementptr inbounds i8, ptr %0, i64 %37
  %39 = icmp eq i32 %2, 0
  br i1 %39, label %40, label %44

40:                                               ; preds = %44, %18
  %41 = phi ptr [ null, %18 ], [ %84, %44 ]
  %42 = phi float [ 1.000000e+01, %18 ], [ %85, %44 ]
  %43 = icmp eq ptr %41, null
  br i1 %43, label %119, label %88

44:                                               ; preds = %18, %44
  %45 = phi float [ %85, %44 ], [ 1.000000e+01, %18 ]
  %46 = phi ptr [ %84, %44 ], [ null, %18 ]
  %47 = phi ptr [ %86, %44 ], [ %0, %18 ]
  %48 = getelementptr inbounds nuw i8, ptr %47, i64 12
  %49 = load float, ptr %48, align 4, !tbaa !7
  %50 = fmul contract float %49, 0x3FC99999A0000000
  %51 = fadd contract float %50, 5.000000e-01
  %52 = load float, ptr %47, align 16, !tbaa !10
  %53 = getelementptr inbounds nuw i8, ptr %47, i64 4
  %54 = load float, ptr %53, align 4, !tbaa !10
  %55 = getelementptr inbounds nuw i8, ptr %47, i64 8
  %56 = load float, ptr %55, align 8, !tbaa !10
  %57 = fmul contract float %52, 2.000000e+00
  %58 = fmul contract float %54, 2.000000e+00
  %59 = fadd contract float %56, 4.000000e+00
  %60 = fmul contract float %34, %57
  %61 = fmul contract float %35, %58
  %62 = fadd contract float %60, %61
  %63 = fmul contract float %33, %59
  %64 = fadd contract float %62, %63
  %65 = fmul contract float %34, %64
  %66 = fmul contract float %35, %64
  %67 = fmul contract float %33, %64
  %68 = fsub contract float %57, %65
  %69 = fsub contract float %58, %66
  %70 = fsub contract float %59, %67
  %71 = fmul contract float %51, %51
  %72 = fmul contract float %68, %68
  %73 = fmul contract float %69, %69
  %74 = fadd contract float %72, %73
  %75 = fmul contract float %70, %70
  %76 = fadd contract float %75, %74
  %77 = fsub contract float %71, %76
  %78 = fcmp contract olt float %77, 0.000000e+00
  %79 = tail call contract float @llvm.sqrt.f32(float %77)
  %80 = fsub contract float %64, %79
  %81 = fcmp contract olt float %80, %45
  %82 = select i1 %81, ptr %47, ptr %46
  %83 = select i1 %81, float %80, float %45
  %84 = select i1 %78, ptr %46, ptr %82
  %85 = select i1 %78, float %45, float %83
  %86 = getelementptr inbounds nuw i8, ptr %47, i64 16
  %87 = icmp eq ptr %86, %38
  br i1 %87, label %40, label %44, !llvm.loop !11

88:                                               ; preds = %40
  %89 = fmul contract float %34, %42
  %90 = fmul contract float %35, %42
  %91 = fmul contract float %33, %42
  %92 = load float, ptr %41, align 16, !tbaa !10
  %93 = getelementptr inbounds nuw i8, ptr %41, i64 4
  %94 = load float, ptr %93, align 4, !tbaa !10
  %95 = getelementptr inbounds nuw i8, ptr %41, i64 8
  %96 = load float, ptr %95, align 8, !tbaa !10
  %97 = fmul contract float %92, 2.000000e+00
  %98 = fmul contract float %94, 2.000000e+00
  %99 = fadd contract float %96, 4.000000e+00
  %100 = fsub contract float %89, %97
  %101 = fsub contract float %90, %98
  %102 = fsub contract float %91, %99
  %103 = fmul contract float %100, %100
  %104 = fmul contract float %101, %101
  %105 = fadd contract float %103, %104
  %106 = fmul contract float %102, %102
  %107 = fadd contract float %105, %106
  %108 = tail call contract float @llvm.sqrt.f32(float %107)
  %109 = fdiv contract float 1.000000e+00, %108
  %110 = fmul contract float %100, %109
  %111 = fmul contract float %101, %109
  %112 = fmul contract float %102, %109
  %113 = fmul contract float %110, 0x3FE3333340000000
  %114 = fmul contract float %111, 0.000000e+00
  %115 = fadd contract float %113, %114
  %116 = fmul contract float %112, 0x3FE99999A0000000
  %117 = fsub contract float %115, %116
  %118 = tail call contract float @llvm.maxnum.f32(float %117, float 0.000000e+00)
  br label %119

119:                                              ; preds = %40, %88
  %120 = phi contract float [ %118, %88 ], [ 0.000000e+00, %40 ]
  %121 = mul nsw i32 %3, %14
  %122 = add nsw i32 %121, %9
  %123 = sext i32 %122 to i64
  %124 = getelementptr inbounds %struct.Float2, ptr %1, i64 %123
  store float %42, ptr %124, align 8, !tbaa !10
  %125 = getelementptr inbounds nuw i8, ptr %124, i64 4
  store float %120, ptr %125, align 4, !tbaa !10
  br label %126

126:                                              ; preds = %4, %119
  ret void
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sqrt.f32(float) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maxnum.f32(float, float) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.y() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.y() #2

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_100a" "target-features"="+ptx88,+sm_100a" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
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
!7 = !{!8, !9, i64 12}
!8 = !{!"_ZTS6Float4", !9, i64 0, !9, i64 4, !9, i64 8, !9, i64 12}
!9 = !{!"float", !5, i64 0}
!10 = !{!9, !9, i64 0}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.mustprogress"}
