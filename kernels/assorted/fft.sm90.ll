; ModuleID = 'fft.cu'
source_filename = "fft.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.Float2 = type { float, float }

@_ZZ3fftE7buffers = internal unnamed_addr addrspace(3) global [2 x [256 x %struct.Float2]] undef, align 8

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @fft(ptr noundef readonly captures(none) %0, ptr noundef writeonly captures(none) %1) local_unnamed_addr #0 {
  %3 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %4 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %5 = shl i32 %4, 8
  %6 = add i32 %3, %5
  %7 = zext i32 %6 to i64
  %8 = getelementptr inbounds nuw %struct.Float2, ptr %0, i64 %7
  %9 = zext nneg i32 %3 to i64
  %10 = getelementptr inbounds nuw %struct.Float2, ptr addrspacecast (ptr addrspace(3) @_ZZ3fftE7buffers to ptr), i64 %9
  %11 = load i64, ptr %8, align 8
  store i64 %11, ptr %10, align 8
  %12 = add i32 %6, 64
  %13 = zext i32 %12 to i64
  %14 = getelementptr inbounds nuw %struct.Float2, ptr %0, i64 %13
  %15 = zext nneg i32 %3 to i64
  %16 = getelementptr inbounds nuw %struct.Float2, ptr addrspacecast (ptr addrspace(3) @_ZZ3fftE7buffers to ptr), i64 %15
  %17 = getelementptr inbounds nuw i8, ptr %16, i64 512
  %18 = load i64, ptr %14, align 8
  store i64 %18, ptr %17, align 8
  %19 = add i32 %6, 128
  %20 = zext i32 %19 to i64
  %21 = getelementptr inbounds nuw %struct.Float2, ptr %0, i64 %20
  %22 = zext nneg i32 %3 to i64
  %23 = getelementptr inbounds nuw %struct.Float2, ptr addrspacecast (ptr addrspace(3) @_ZZ3fftE7buffers to ptr), i64 %22
  %24 = getelementptr inbounds nuw i8, ptr %23, i64 1024
  %25 = load i64, ptr %21, align 8
  store i64 %25, ptr %24, align 8
  %26 = add i32 %6, 192
  %27 = zext i32 %26 to i64
  %28 = getelementptr inbounds nuw %struct.Float2, ptr %0, i64 %27
  %29 = zext nneg i32 %3 to i64
  %30 = getelementptr inbounds nuw %struct.Float2, ptr addrspacecast (ptr addrspace(3) @_ZZ3fftE7buffers to ptr), i64 %29
  %31 = getelementptr inbounds nuw i8, ptr %30, i64 1536
  %32 = load i64, ptr %28, align 8
  store i64 %32, ptr %31, align 8
  br label %42

33:                                               ; preds = %42
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %34 = getelementptr inbounds nuw %struct.Float2, ptr %1, i64 %7
  %35 = load i64, ptr %10, align 8
  store i64 %35, ptr %34, align 8
  %36 = getelementptr inbounds nuw %struct.Float2, ptr %1, i64 %13
  %37 = load i64, ptr %17, align 8
  store i64 %37, ptr %36, align 8
  %38 = getelementptr inbounds nuw %struct.Float2, ptr %1, i64 %20
  %39 = load i64, ptr %24, align 8
  store i64 %39, ptr %38, align 8
  %40 = getelementptr inbounds nuw %struct.Float2, ptr %1, i64 %27
  %41 = load i64, ptr %31, align 8
  store i64 %41, ptr %40, align 8
  ret void

42:                                               ; preds = %2, %42
  %43 = phi ptr [ addrspacecast (ptr addrspace(3) @_ZZ3fftE7buffers to ptr), %2 ], [ %44, %42 ]
  %44 = phi ptr [ getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZZ3fftE7buffers to ptr), i64 2048), %2 ], [ %43, %42 ]
  %45 = phi i32 [ 1, %2 ], [ %142, %42 ]
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %46 = add nuw nsw i32 %45, 1023
  %47 = and i32 %46, %3
  %48 = uitofp nneg i32 %47 to float
  %49 = fmul contract float %48, 0xBFF921FB60000000
  %50 = uitofp nneg i32 %45 to float
  %51 = fdiv contract float %49, %50
  %52 = getelementptr inbounds nuw %struct.Float2, ptr %43, i64 %9
  %53 = load i64, ptr %52, align 8
  %54 = getelementptr i8, ptr %52, i64 512
  %55 = load i64, ptr %54, align 8
  %56 = trunc i64 %55 to i32
  %57 = lshr i64 %55, 32
  %58 = trunc nuw i64 %57 to i32
  %59 = bitcast i32 %56 to float
  %60 = bitcast i32 %58 to float
  %61 = tail call contract float @llvm.nvvm.cos.approx.f(float %51)
  %62 = tail call contract float @llvm.nvvm.sin.approx.f(float %51)
  %63 = fmul contract float %61, %59
  %64 = fmul contract float %62, %60
  %65 = fsub contract float %63, %64
  %66 = fmul contract float %62, %59
  %67 = fmul contract float %61, %60
  %68 = fadd contract float %66, %67
  %69 = getelementptr i8, ptr %52, i64 1024
  %70 = load i64, ptr %69, align 8
  %71 = trunc i64 %70 to i32
  %72 = lshr i64 %70, 32
  %73 = trunc nuw i64 %72 to i32
  %74 = fmul contract float %51, 2.000000e+00
  %75 = bitcast i32 %71 to float
  %76 = bitcast i32 %73 to float
  %77 = tail call contract float @llvm.nvvm.cos.approx.f(float %74)
  %78 = tail call contract float @llvm.nvvm.sin.approx.f(float %74)
  %79 = fmul contract float %77, %75
  %80 = fmul contract float %78, %76
  %81 = fsub contract float %79, %80
  %82 = fmul contract float %78, %75
  %83 = fmul contract float %77, %76
  %84 = fadd contract float %82, %83
  %85 = getelementptr i8, ptr %52, i64 1536
  %86 = load i64, ptr %85, align 8
  %87 = trunc i64 %86 to i32
  %88 = lshr i64 %86, 32
  %89 = trunc nuw i64 %88 to i32
  %90 = fmul contract float %51, 3.000000e+00
  %91 = bitcast i32 %87 to float
  %92 = bitcast i32 %89 to float
  %93 = tail call contract float @llvm.nvvm.cos.approx.f(float %90)
  %94 = tail call contract float @llvm.nvvm.sin.approx.f(float %90)
  %95 = fmul contract float %93, %91
  %96 = fmul contract float %94, %92
  %97 = fsub contract float %95, %96
  %98 = fmul contract float %94, %91
  %99 = fmul contract float %93, %92
  %100 = fadd contract float %98, %99
  %101 = fsub contract float %68, %100
  %102 = fsub contract float %97, %65
  %103 = sub nsw i32 %3, %47
  %104 = shl nsw i32 %103, 2
  %105 = add nsw i32 %104, %47
  %106 = trunc i64 %53 to i32
  %107 = lshr i64 %53, 32
  %108 = trunc nuw i64 %107 to i32
  %109 = bitcast i32 %106 to float
  %110 = bitcast i32 %108 to float
  %111 = fadd contract float %81, %109
  %112 = fadd contract float %84, %110
  %113 = fadd contract float %65, %97
  %114 = fadd contract float %68, %100
  %115 = fadd contract float %111, %113
  %116 = fadd contract float %112, %114
  %117 = sext i32 %105 to i64
  %118 = getelementptr inbounds %struct.Float2, ptr %44, i64 %117
  store float %115, ptr %118, align 8, !tbaa !7
  %119 = getelementptr inbounds nuw i8, ptr %118, i64 4
  store float %116, ptr %119, align 4, !tbaa !7
  %120 = fsub contract float %109, %81
  %121 = fsub contract float %110, %84
  %122 = fadd contract float %120, %101
  %123 = fadd contract float %121, %102
  %124 = add nsw i32 %105, %45
  %125 = sext i32 %124 to i64
  %126 = getelementptr inbounds %struct.Float2, ptr %44, i64 %125
  store float %122, ptr %126, align 8, !tbaa !7
  %127 = getelementptr inbounds nuw i8, ptr %126, i64 4
  store float %123, ptr %127, align 4, !tbaa !7
  %128 = fsub contract float %111, %113
  %129 = fsub contract float %112, %114
  %130 = shl nuw nsw i32 %45, 1
  %131 = add nsw i32 %105, %130
  %132 = sext i32 %131 to i64
  %133 = getelementptr inbounds %struct.Float2, ptr %44, i64 %132
  store float %128, ptr %133, align 8, !tbaa !7
  %134 = getelementptr inbounds nuw i8, ptr %133, i64 4
  store float %129, ptr %134, align 4, !tbaa !7
  %135 = fsub contract float %120, %101
  %136 = fsub contract float %121, %102
  %137 = mul nuw nsw i32 %45, 3
  %138 = add nsw i32 %105, %137
  %139 = sext i32 %138 to i64
  %140 = getelementptr inbounds %struct.Float2, ptr %44, i64 %139
  store float %135, ptr %140, align 8, !tbaa !7
  %141 = getelementptr inbounds nuw i8, ptr %140, i64 4
  store float %136, ptr %141, align 4, !tbaa !7
  %142 = shl nuw nsw i32 %45, 2
  %143 = icmp samesign ult i32 %45, 64
  br i1 %143, label %42, label %33, !llvm.loop !9
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.cos.approx.f(float) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.sin.approx.f(float) #3

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90a" "target-features"="+ptx87,+sm_90a" "uniform-work-group-size"="true" }
attributes #1 = { convergent nocallback nounwind }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }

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
