; ModuleID = 'nv12_to_rgba.cu'
source_filename = "nv12_to_rgba.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.Pixel = type { i8, i8, i8, i8 }

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local ptx_kernel void @nv12_to_rgba(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef writeonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %8 = mul i32 %6, %7
  %9 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %10 = add i32 %8, %9
  %11 = shl nsw i32 %10, 1
  %12 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %13 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
  %14 = mul nuw nsw i32 %12, %13
  %15 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %16 = add nuw nsw i32 %14, %15
  %17 = shl nuw nsw i32 %16, 1
  %18 = icmp slt i32 %11, %3
  %19 = icmp slt i32 %17, %4
  %20 = and i1 %18, %19
  br i1 %20, label %21, label %145

21:                                               ; preds = %5
  %22 = mul nsw i32 %3, %16
  %23 = add nsw i32 %22, %11
  %24 = sext i32 %23 to i64
  %25 = getelementptr inbounds i8, ptr %1, i64 %24
  %26 = load i8, ptr %25, align 1, !tbaa !7
  %27 = zext i8 %26 to i32
  %28 = add nsw i32 %27, -128
  %29 = getelementptr i8, ptr %25, i64 1
  %30 = load i8, ptr %29, align 1, !tbaa !7
  %31 = zext i8 %30 to i32
  %32 = add nsw i32 %31, -128
  %33 = mul nsw i32 %32, 409
  %34 = mul nsw i32 %28, -100
  %35 = mul nsw i32 %32, -208
  %36 = add nsw i32 %35, %34
  %37 = mul nsw i32 %28, 516
  %38 = mul nsw i32 %17, %3
  %39 = add nsw i32 %38, %11
  %40 = sext i32 %39 to i64
  %41 = getelementptr inbounds i8, ptr %0, i64 %40
  %42 = load i8, ptr %41, align 1, !tbaa !7
  %43 = zext i8 %42 to i32
  %44 = mul nuw nsw i32 %43, 298
  %45 = add nsw i32 %44, -4640
  %46 = add nsw i32 %45, %33
  %47 = ashr i32 %46, 8
  %48 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %47, i32 0)
  %49 = tail call i32 @llvm.umin.i32(i32 %48, i32 255)
  %50 = trunc nuw i32 %49 to i8
  %51 = add nsw i32 %36, %45
  %52 = ashr i32 %51, 8
  %53 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %52, i32 0)
  %54 = tail call i32 @llvm.umin.i32(i32 %53, i32 255)
  %55 = trunc nuw i32 %54 to i8
  %56 = add nsw i32 %45, %37
  %57 = ashr i32 %56, 8
  %58 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %57, i32 0)
  %59 = tail call i32 @llvm.umin.i32(i32 %58, i32 255)
  %60 = trunc nuw i32 %59 to i8
  %61 = getelementptr inbounds %struct.Pixel, ptr %2, i64 %40
  store i8 %50, ptr %61, align 4, !tbaa !7
  %62 = getelementptr inbounds nuw i8, ptr %61, i64 1
  store i8 %55, ptr %62, align 1, !tbaa !7
  %63 = getelementptr inbounds nuw i8, ptr %61, i64 2
  store i8 %60, ptr %63, align 2, !tbaa !7
  %64 = getelementptr inbounds nuw i8, ptr %61, i64 3
  store i8 -1, ptr %64, align 1, !tbaa !7
  %65 = or disjoint i32 %39, 1
  %66 = sext i32 %65 to i64
  %67 = getelementptr inbounds i8, ptr %0, i64 %66
  %68 = load i8, ptr %67, align 1, !tbaa !7
  %69 = zext i8 %68 to i32
  %70 = mul nuw nsw i32 %69, 298
  %71 = add nsw i32 %70, -4640
  %72 = add nsw i32 %71, %33
  %73 = ashr i32 %72, 8
  %74 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %73, i32 0)
  %75 = tail call i32 @llvm.umin.i32(i32 %74, i32 255)
  %76 = trunc nuw i32 %75 to i8
  %77 = add nsw i32 %36, %71
  %78 = ashr i32 %77, 8
  %79 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %78, i32 0)
  %80 = tail call i32 @llvm.umin.i32(i32 %79, i32 255)
  %81 = trunc nuw i32 %80 to i8
  %82 = add nsw i32 %71, %37
  %83 = ashr i32 %82, 8
  %84 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %83, i32 0)
  %85 = tail call i32 @llvm.umin.i32(i32 %84, i32 255)
  %86 = trunc nuw i32 %85 to i8
  %87 = getelementptr inbounds %struct.Pixel, ptr %2, i64 %66
  store i8 %76, ptr %87, align 4, !tbaa !7
  %88 = getelementptr inbounds nuw i8, ptr %87, i64 1
  store i8 %81, ptr %88, align 1, !tbaa !7
  %89 = getelementptr inbounds nuw i8, ptr %87, i64 2
  store i8 %86, ptr %89, align 2, !tbaa !7
  %90 = getelementptr inbounds nuw i8, ptr %87, i64 3
  store i8 -1, ptr %90, align 1, !tbaa !7
  %91 = or disjoint i32 %17, 1
  %92 = mul nsw i32 %91, %3
  %93 = add nsw i32 %92, %11
  %94 = sext i32 %93 to i64
  %95 = getelementptr inbounds i8, ptr %0, i64 %94
  %96 = load i8, ptr %95, align 1, !tbaa !7
  %97 = zext i8 %96 to i32
  %98 = mul nuw nsw i32 %97, 298
  %99 = add nsw i32 %98, -4640
  %100 = add nsw i32 %99, %33
  %101 = ashr i32 %100, 8
  %102 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %101, i32 0)
  %103 = tail call i32 @llvm.umin.i32(i32 %102, i32 255)
  %104 = trunc nuw i32 %103 to i8
  %105 = add nsw i32 %36, %99
  %106 = ashr i32 %105, 8
  %107 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %106, i32 0)
  %108 = tail call i32 @llvm.umin.i32(i32 %107, i32 255)
  %109 = trunc nuw i32 %108 to i8
  %110 = add nsw i32 %99, %37
  %111 = ashr i32 %110, 8
  %112 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %111, i32 0)
  %113 = tail call i32 @llvm.umin.i32(i32 %112, i32 255)
  %114 = trunc nuw i32 %113 to i8
  %115 = getelementptr inbounds %struct.Pixel, ptr %2, i64 %94
  store i8 %104, ptr %115, align 4, !tbaa !7
  %116 = getelementptr inbounds nuw i8, ptr %115, i64 1
  store i8 %109, ptr %116, align 1, !tbaa !7
  %117 = getelementptr inbounds nuw i8, ptr %115, i64 2
  store i8 %114, ptr %117, align 2, !tbaa !7
  %118 = getelementptr inbounds nuw i8, ptr %115, i64 3
  store i8 -1, ptr %118, align 1, !tbaa !7
  %119 = add nsw i32 %93, 1
  %120 = sext i32 %119 to i64
  %121 = getelementptr inbounds i8, ptr %0, i64 %120
  %122 = load i8, ptr %121, align 1, !tbaa !7
  %123 = zext i8 %122 to i32
  %124 = mul nuw nsw i32 %123, 298
  %125 = add nsw i32 %124, -4640
  %126 = add nsw i32 %125, %33
  %127 = ashr i32 %126, 8
  %128 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %127, i32 0)
  %129 = tail call i32 @llvm.umin.i32(i32 %128, i32 255)
  %130 = trunc nuw i32 %129 to i8
  %131 = add nsw i32 %36, %125
  %132 = ashr i32 %131, 8
  %133 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %132, i32 0)
  %134 = tail call i32 @llvm.umin.i32(i32 %133, i32 255)
  %135 = trunc nuw i32 %134 to i8
  %136 = add nsw i32 %125, %37
  %137 = ashr i32 %136, 8
  %138 = tail call noundef range(i32 -277, 535) i32 @llvm.smax.i32(i32 range(i32 -277, 535) %137, i32 0)
  %139 = tail call i32 @llvm.umin.i32(i32 %138, i32 255)
  %140 = trunc nuw i32 %139 to i8
  %141 = getelementptr inbounds %struct.Pixel, ptr %2, i64 %120
  store i8 %130, ptr %141, align 4, !tbaa !7
  %142 = getelementptr inbounds nuw i8, ptr %141, i64 1
  store i8 %135, ptr %142, align 1, !tbaa !7
  %143 = getelementptr inbounds nuw i8, ptr %141, i64 2
  store i8 %140, ptr %143, align 2, !tbaa !7
  %144 = getelementptr inbounds nuw i8, ptr %141, i64 3
  store i8 -1, ptr %144, align 1, !tbaa !7
  br label %145

145:                                              ; preds = %21, %5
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

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.y() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.y() #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umin.i32(i32, i32) #2

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx87,+sm_80" "uniform-work-group-size"="true" }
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
!7 = !{!5, !5, i64 0}
