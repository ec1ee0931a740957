; ModuleID = 'resize_bilinear.cu'
source_filename = "resize_bilinear.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite)
define dso_local ptx_kernel void @resize_bilinear(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i32 noundef %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %8 = mul i32 %6, %7
  %9 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %10 = add i32 %8, %9
  %11 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %12 = shl nsw i32 %4, 1
  %13 = icmp slt i32 %10, %12
  br i1 %13, label %14, label %140

14:                                               ; preds = %5
  %15 = sdiv i32 %10, 2
  %16 = mul i32 %15, 2
  %17 = sub i32 %10, %16
  %18 = sitofp i32 %17 to float
  %19 = fmul contract float %18, 5.000000e-01
  %20 = and i32 %11, 1
  %21 = uitofp nneg i32 %20 to float
  %22 = fmul contract float %21, 5.000000e-01
  %23 = icmp sgt i32 %2, 0
  br i1 %23, label %24, label %140

24:                                               ; preds = %14
  %25 = lshr i32 %11, 1
  %26 = add nuw nsw i32 %25, 1
  %27 = add nsw i32 %3, -1
  %28 = tail call noundef range(i32 -2147483648, 2147483647) i32 @llvm.smin.i32(i32 range(i32 -1073741823, 1073741825) %26, i32 range(i32 -2147483648, 2147483647) %27)
  %29 = add nsw i32 %15, 1
  %30 = add nsw i32 %4, -1
  %31 = tail call noundef range(i32 -2147483648, 2147483647) i32 @llvm.smin.i32(i32 range(i32 -1073741823, 1073741825) %29, i32 range(i32 -2147483648, 2147483647) %30)
  %32 = sext i32 %3 to i64
  %33 = sext i32 %4 to i64
  %34 = mul nsw i64 %33, %32
  %35 = mul nsw i32 %4, %25
  %36 = add nsw i32 %35, %15
  %37 = sext i32 %36 to i64
  %38 = fsub contract float 1.000000e+00, %19
  %39 = add nsw i32 %31, %35
  %40 = sext i32 %39 to i64
  %41 = mul nsw i32 %28, %4
  %42 = add nsw i32 %41, %15
  %43 = sext i32 %42 to i64
  %44 = add nsw i32 %41, %31
  %45 = sext i32 %44 to i64
  %46 = fsub contract float 1.000000e+00, %22
  %47 = shl nsw i64 %32, 1
  %48 = zext nneg i32 %11 to i64
  %49 = shl nsw i64 %33, 1
  %50 = sext i32 %10 to i64
  %51 = getelementptr float, ptr %1, i64 %50
  %52 = and i32 %2, 1
  %53 = icmp eq i32 %2, 1
  br i1 %53, label %113, label %54

54:                                               ; preds = %24
  %55 = and i32 %2, 2147483646
  br label %56

56:                                               ; preds = %56, %54
  %57 = phi i32 [ 0, %54 ], [ %108, %56 ]
  %58 = phi i32 [ 0, %54 ], [ %109, %56 ]
  %59 = zext nneg i32 %57 to i64
  %60 = mul i64 %34, %59
  %61 = getelementptr inbounds nuw float, ptr %0, i64 %60
  %62 = getelementptr inbounds float, ptr %61, i64 %37
  %63 = load float, ptr %62, align 4, !tbaa !7
  %64 = fmul contract float %38, %63
  %65 = getelementptr inbounds float, ptr %61, i64 %40
  %66 = load float, ptr %65, align 4, !tbaa !7
  %67 = fmul contract float %19, %66
  %68 = fadd contract float %64, %67
  %69 = getelementptr inbounds float, ptr %61, i64 %43
  %70 = load float, ptr %69, align 4, !tbaa !7
  %71 = fmul contract float %38, %70
  %72 = getelementptr inbounds float, ptr %61, i64 %45
  %73 = load float, ptr %72, align 4, !tbaa !7
  %74 = fmul contract float %19, %73
  %75 = fadd contract float %71, %74
  %76 = fmul contract float %46, %68
  %77 = fmul contract float %22, %75
  %78 = fadd contract float %76, %77
  %79 = mul nsw i64 %47, %59
  %80 = add i64 %79, %48
  %81 = mul i64 %49, %80
  %82 = getelementptr float, ptr %51, i64 %81
  store float %78, ptr %82, align 4, !tbaa !7
  %83 = or disjoint i32 %57, 1
  %84 = zext nneg i32 %83 to i64
  %85 = mul i64 %34, %84
  %86 = getelementptr inbounds nuw float, ptr %0, i64 %85
  %87 = getelementptr inbounds float, ptr %86, i64 %37
  %88 = load float, ptr %87, align 4, !tbaa !7
  %89 = fmul contract float %38, %88
  %90 = getelementptr inbounds float, ptr %86, i64 %40
  %91 = load float, ptr %90, align 4, !tbaa !7
  %92 = fmul contract float %19, %91
  %93 = fadd contract float %89, %92
  %94 = getelementptr inbounds float, ptr %86, i64 %43
  %95 = load float, ptr %94, align 4, !tbaa !7
  %96 = fmul contract float %38, %95
  %97 = getelementptr inbounds float, ptr %86, i64 %45
  %98 = load float, ptr %97, align 4, !tbaa !7
  %99 = fmul contract float %19, %98
  %100 = fadd contract float %96, %99
  %101 = fmul contract float %46, %93
  %102 = fmul contract float %22, %100
  %103 = fadd contract float %101, %102
  %104 = mul nsw i64 %47, %84
  %105 = add i64 %104, %48
  %106 = mul i64 %49, %105
  %107 = getelementptr float, ptr %51, i64 %106
  store float %103, ptr %107, align 4, !tbaa !7
  %108 = add nuw nsw i32 %57, 2
  %109 = add i32 %58, 2
  %110 = icmp eq i32 %109, %55
  br i1 %110, label %111, label %56, !llvm.loop !9

111:                                              ; preds = %56
  %112 = icmp eq i32 %52, 0
  br i1 %112, label %140, label %113

113:                                              ; preds = %111, %24
  %114 = phi i32 [ 0, %24 ], [ %108, %111 ]
  %115 = icmp ne i32 %52, 0
  tail call void @llvm.assume(i1 %115)
  %116 = zext nneg i32 %114 to i64
  %117 = mul i64 %34, %116
  %118 = getelementptr inbounds nuw float, ptr %0, i64 %117
  %119 = getelementptr inbounds float, ptr %118, i64 %37
  %120 = load float, ptr %119, align 4, !tbaa !7
  %121 = fmul contract float %38, %120
  %122 = getelementptr inbounds float, ptr %118, i64 %40
  %123 = load float, ptr %122, align 4, !tbaa !7
  %124 = fmul contract float %19, %123
  %125 = fadd contract float %121, %124
  %126 = getelementptr inbounds float, ptr %118, i64 %43
  %127 = load float, ptr %126, align 4, !tbaa !7
  %128 = fmul contract float %38, %127
  %129 = getelementptr inbounds float, ptr %118, i64 %45
  %130 = load float, ptr %129, align 4, !tbaa !7
  %131 = fmul contract float %19, %130
  %132 = fadd contract float %128, %131
  %133 = fmul contract float %46, %125
  %134 = fmul contract float %22, %132
  %135 = fadd contract float %133, %134
  %136 = mul nsw i64 %47, %116
  %137 = add i64 %136, %48
  %138 = mul i64 %49, %137
  %139 = getelementptr float, ptr %51, i64 %138
  store float %135, ptr %139, align 4, !tbaa !7
  br label %140

140:                                              ; preds = %113, %111, %14, %5
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #3

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_100a" "target-features"="+ptx88,+sm_100a" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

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
