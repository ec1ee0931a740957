; ModuleID = 'edit_distance.cu'
source_filename = "edit_distance.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite)
define dso_local ptx_kernel void @edit_distance(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, ptr noundef writeonly captures(none) %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = alloca [65 x i16], align 2
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %8 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %9 = mul i32 %7, %8
  %10 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %11 = add i32 %9, %10
  %12 = shl nsw i32 %11, 1
  %13 = sext i32 %12 to i64
  %14 = getelementptr inbounds i32, ptr %2, i64 %13
  %15 = load i32, ptr %14, align 4, !tbaa !3
  %16 = getelementptr i8, ptr %14, i64 4
  %17 = load i32, ptr %16, align 4, !tbaa !3
  %18 = mul nsw i32 %4, %11
  %19 = sext i32 %18 to i64
  %20 = getelementptr inbounds i8, ptr %0, i64 %19
  %21 = getelementptr inbounds i8, ptr %1, i64 %19
  call void @llvm.lifetime.start.p0(ptr nonnull %6) #5
  %22 = icmp slt i32 %17, 0
  br i1 %22, label %40, label %23

23:                                               ; preds = %5
  %24 = add nuw i32 %17, 1
  %25 = icmp eq i32 %17, 0
  br i1 %25, label %38, label %26

26:                                               ; preds = %23
  %27 = and i32 %24, -2
  br label %28

28:                                               ; preds = %28, %26
  %29 = phi i32 [ 0, %26 ], [ %33, %28 ]
  %30 = phi <2 x i16> [ <i16 0, i16 1>, %26 ], [ %34, %28 ]
  %31 = zext nneg i32 %29 to i64
  %32 = getelementptr inbounds nuw i16, ptr %6, i64 %31
  store <2 x i16> %30, ptr %32, align 2, !tbaa !7
  %33 = add nuw i32 %29, 2
  %34 = add <2 x i16> %30, splat (i16 2)
  %35 = icmp eq i32 %33, %27
  br i1 %35, label %36, label %28, !llvm.loop !9

36:                                               ; preds = %28
  %37 = icmp eq i32 %24, %27
  br i1 %37, label %40, label %38

38:                                               ; preds = %23, %36
  %39 = phi i32 [ 0, %23 ], [ %27, %36 ]
  br label %50

40:                                               ; preds = %50, %36, %5
  %41 = icmp slt i32 %15, 1
  br i1 %41, label %57, label %42

42:                                               ; preds = %40
  %43 = load i16, ptr %6, align 2
  %44 = icmp slt i32 %17, 1
  %45 = and i32 %17, 3
  %46 = icmp ult i32 %17, 4
  %47 = and i32 %17, 2147483644
  %48 = icmp eq i32 %45, 0
  %49 = icmp ne i32 %45, 0
  br label %64

50:                                               ; preds = %38, %50
  %51 = phi i32 [ %55, %50 ], [ %39, %38 ]
  %52 = trunc i32 %51 to i16
  %53 = zext nneg i32 %51 to i64
  %54 = getelementptr inbounds nuw i16, ptr %6, i64 %53
  store i16 %52, ptr %54, align 2, !tbaa !7
  %55 = add nuw i32 %51, 1
  %56 = icmp eq i32 %51, %17
  br i1 %56, label %40, label %50, !llvm.loop !13

57:                                               ; preds = %103, %40
  %58 = sext i32 %17 to i64
  %59 = getelementptr inbounds i16, ptr %6, i64 %58
  %60 = load i16, ptr %59, align 2, !tbaa !7
  %61 = sext i16 %60 to i32
  %62 = sext i32 %11 to i64
  %63 = getelementptr inbounds i32, ptr %3, i64 %62
  store i32 %61, ptr %63, align 4, !tbaa !3
  call void @llvm.lifetime.end.p0(ptr nonnull %6) #5
  ret void

64:                                               ; preds = %42, %103
  %65 = phi i32 [ 1, %42 ], [ %104, %103 ]
  %66 = phi i16 [ %43, %42 ], [ %67, %103 ]
  %67 = trunc i32 %65 to i16
  store i16 %67, ptr %6, align 2, !tbaa !7
  br i1 %44, label %103, label %68

68:                                               ; preds = %64
  %69 = zext nneg i32 %65 to i64
  %70 = getelementptr i8, ptr %20, i64 %69
  %71 = getelementptr i8, ptr %70, i64 -1
  %72 = load i8, ptr %71, align 1, !tbaa !14
  %73 = load i16, ptr %6, align 2
  br i1 %46, label %75, label %106

74:                                               ; preds = %106
  br i1 %48, label %103, label %75

75:                                               ; preds = %74, %68
  %76 = phi i16 [ %73, %68 ], [ %177, %74 ]
  %77 = phi i32 [ 1, %68 ], [ %178, %74 ]
  %78 = phi i16 [ %66, %68 ], [ %165, %74 ]
  tail call void @llvm.assume(i1 %49)
  br label %79

79:                                               ; preds = %79, %75
  %80 = phi i16 [ %76, %75 ], [ %99, %79 ]
  %81 = phi i32 [ %77, %75 ], [ %100, %79 ]
  %82 = phi i16 [ %78, %75 ], [ %87, %79 ]
  %83 = phi i32 [ 0, %75 ], [ %101, %79 ]
  %84 = sext i16 %82 to i32
  %85 = zext nneg i32 %81 to i64
  %86 = getelementptr inbounds nuw i16, ptr %6, i64 %85
  %87 = load i16, ptr %86, align 2, !tbaa !7
  %88 = tail call i16 @llvm.smin.i16(i16 %87, i16 %80)
  %89 = sext i16 %88 to i32
  %90 = add nsw i32 %89, 1
  %91 = sext i32 %81 to i64
  %92 = getelementptr i8, ptr %21, i64 %91
  %93 = getelementptr i8, ptr %92, i64 -1
  %94 = load i8, ptr %93, align 1, !tbaa !14
  %95 = icmp ne i8 %72, %94
  %96 = zext i1 %95 to i32
  %97 = add nsw i32 %96, %84
  %98 = tail call noundef i32 @llvm.smin.i32(i32 %90, i32 range(i32 -32768, 32769) %97)
  %99 = trunc i32 %98 to i16
  store i16 %99, ptr %86, align 2, !tbaa !7
  %100 = add nuw i32 %81, 1
  %101 = add i32 %83, 1
  %102 = icmp eq i32 %101, %45
  br i1 %102, label %103, label %79, !llvm.loop !15

103:                                              ; preds = %74, %79, %64
  %104 = add nuw i32 %65, 1
  %105 = icmp eq i32 %65, %15
  br i1 %105, label %57, label %64, !llvm.loop !17

106:                                              ; preds = %68, %106
  %107 = phi i16 [ %177, %106 ], [ %73, %68 ]
  %108 = phi i32 [ %178, %106 ], [ 1, %68 ]
  %109 = phi i16 [ %165, %106 ], [ %66, %68 ]
  %110 = phi i32 [ %179, %106 ], [ 0, %68 ]
  %111 = sext i16 %109 to i32
  %112 = zext nneg i32 %108 to i64
  %113 = getelementptr inbounds nuw i16, ptr %6, i64 %112
  %114 = load i16, ptr %113, align 2, !tbaa !7
  %115 = tail call i16 @llvm.smin.i16(i16 %114, i16 %107)
  %116 = sext i16 %115 to i32
  %117 = add nsw i32 %116, 1
  %118 = sext i32 %108 to i64
  %119 = getelementptr i8, ptr %21, i64 %118
  %120 = getelementptr i8, ptr %119, i64 -1
  %121 = load i8, ptr %120, align 1, !tbaa !14
  %122 = icmp ne i8 %72, %121
  %123 = zext i1 %122 to i32
  %124 = add nsw i32 %123, %111
  %125 = tail call noundef i32 @llvm.smin.i32(i32 %117, i32 range(i32 -32768, 32769) %124)
  %126 = trunc i32 %125 to i16
  store i16 %126, ptr %113, align 2, !tbaa !7
  %127 = add nuw nsw i32 %108, 1
  %128 = sext i16 %114 to i32
  %129 = zext nneg i32 %127 to i64
  %130 = getelementptr inbounds nuw i16, ptr %6, i64 %129
  %131 = load i16, ptr %130, align 2, !tbaa !7
  %132 = tail call i16 @llvm.smin.i16(i16 %131, i16 %126)
  %133 = sext i16 %132 to i32
  %134 = add nsw i32 %133, 1
  %135 = sext i32 %127 to i64
  %136 = getelementptr i8, ptr %21, i64 %135
  %137 = getelementptr i8, ptr %136, i64 -1
  %138 = load i8, ptr %137, align 1, !tbaa !14
  %139 = icmp ne i8 %72, %138
  %140 = zext i1 %139 to i32
  %141 = add nsw i32 %140, %128
  %142 = tail call noundef i32 @llvm.smin.i32(i32 %134, i32 range(i32 -32768, 32769) %141)
  %143 = trunc i32 %142 to i16
  store i16 %143, ptr %130, align 2, !tbaa !7
  %144 = add nuw nsw i32 %108, 2
  %145 = sext i16 %131 to i32
  %146 = zext nneg i32 %144 to i64
  %147 = getelementptr inbounds nuw i16, ptr %6, i64 %146
  %148 = load i16, ptr %147, align 2, !tbaa !7
  %149 = tail call i16 @llvm.smin.i16(i16 %148, i16 %143)
  %150 = sext i16 %149 to i32
  %151 = add nsw i32 %150, 1
  %152 = sext i32 %144 to i64
  %153 = getelementptr i8, ptr %21, i64 %152
  %154 = getelementptr i8, ptr %153, i64 -1
  %155 = load i8, ptr %154, align 1, !tbaa !14
  %156 = icmp ne i8 %72, %155
  %157 = zext i1 %156 to i32
  %158 = add nsw i32 %157, %145
  %159 = tail call noundef i32 @llvm.smin.i32(i32 %151, i32 range(i32 -32768, 32769) %158)
  %160 = trunc i32 %159 to i16
  store i16 %160, ptr %147, align 2, !tbaa !7
  %161 = add nuw i32 %108, 3
  %162 = sext i16 %148 to i32
  %163 = zext nneg i32 %161 to i64
  %164 = getelementptr inbounds nuw i16, ptr %6, i64 %163
  %165 = load i16, ptr %164, align 2, !tbaa !7
  %166 = tail call i16 @llvm.smin.i16(i16 %165, i16 %160)
  %167 = sext i16 %166 to i32
  %168 = add nsw i32 %167, 1
  %169 = sext i32 %161 to i64
  %170 = getelementptr i8, ptr %21, i64 %169
  %171 = getelementptr i8, ptr %170, i64 -1
  %172 = load i8, ptr %171, align 1, !tbaa !14
  %173 = icmp ne i8 %72, %172
  %174 = zext i1 %173 to i32
  %175 = add nsw i32 %174, %162
  %176 = tail call noundef i32 @llvm.smin.i32(i32 %168, i32 range(i32 -32768, 32769) %175)
  %177 = trunc i32 %176 to i16
  store i16 %177, ptr %164, align 2, !tbaa !7
  %178 = add nuw i32 %108, 4
  %179 = add i32 %110, 4
  %180 = icmp eq i32 %179, %47
  br i1 %180, label %74, label %106, !llvm.loop !18
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.smin.i16(i16, i16) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #4

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx87,+sm_80" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #5 = { nounwind }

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
!8 = !{!"short", !5, i64 0}
!9 = distinct !{!9, !10, !11, !12}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{!"llvm.loop.isvectorized", i32 1}
!12 = !{!"llvm.loop.unroll.runtime.disable"}
!13 = distinct !{!13, !10, !12, !11}
!14 = !{!5, !5, i64 0}
!15 = distinct !{!15, !16}
!16 = !{!"llvm.loop.unroll.disable"}
!17 = distinct !{!17, !10}
!18 = distinct !{!18, !10}
