; ModuleID = 'conv_int8.cu'
source_filename = "conv_int8.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@_ZZ9conv_int8E7weights = internal unnamed_addr addrspace(3) global [2304 x i32] undef, align 4

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @conv_int8(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef writeonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %6 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  br label %29

7:                                                ; preds = %29
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %8 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %9 = mul i32 %8, %6
  %10 = add i32 %9, %5
  %11 = sdiv i32 %10, 32
  %12 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %13 = shl nuw nsw i32 %12, 4
  %14 = lshr i32 %5, 2
  %15 = and i32 %14, 7
  %16 = or disjoint i32 %15, %13
  %17 = and i32 %5, 3
  %18 = add nsw i32 %3, 2
  %19 = zext nneg i32 %17 to i64
  %20 = getelementptr i32, ptr %0, i64 %19
  %21 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ9conv_int8E7weights to ptr), i64 %19
  %22 = mul nuw nsw i32 %15, 9
  %23 = mul nuw nsw i32 %15, 9
  %24 = add nuw nsw i32 %23, 72
  %25 = mul nuw nsw i32 %15, 9
  %26 = add nuw nsw i32 %25, 144
  %27 = mul nuw nsw i32 %15, 9
  %28 = add nuw nsw i32 %27, 216
  br label %111

29:                                               ; preds = %4, %29
  %30 = phi i32 [ %5, %4 ], [ %35, %29 ]
  %31 = zext nneg i32 %30 to i64
  %32 = getelementptr inbounds nuw i32, ptr %1, i64 %31
  %33 = load i32, ptr %32, align 4, !tbaa !3
  %34 = getelementptr inbounds nuw i32, ptr addrspacecast (ptr addrspace(3) @_ZZ9conv_int8E7weights to ptr), i64 %31
  store i32 %33, ptr %34, align 4, !tbaa !3
  %35 = add nuw nsw i32 %30, %6
  %36 = icmp samesign ult i32 %35, 2304
  br i1 %36, label %29, label %7, !llvm.loop !7

37:                                               ; preds = %111
  %38 = mul nsw i32 %3, %11
  %39 = add nsw i32 %38, %16
  %40 = shl nuw nsw i32 %17, 1
  %41 = tail call noundef i32 @llvm.smax.i32(i32 %158, i32 0)
  %42 = shl nsw i32 %39, 5
  %43 = or disjoint i32 %42, %40
  %44 = sext i32 %43 to i64
  %45 = getelementptr inbounds i32, ptr %2, i64 %44
  store i32 %41, ptr %45, align 4, !tbaa !3
  %46 = tail call noundef i32 @llvm.smax.i32(i32 %159, i32 0)
  %47 = sext i32 %43 to i64
  %48 = getelementptr i32, ptr %2, i64 %47
  %49 = getelementptr i8, ptr %48, i64 4
  store i32 %46, ptr %49, align 4, !tbaa !3
  %50 = tail call noundef i32 @llvm.smax.i32(i32 %160, i32 0)
  %51 = shl i32 %39, 5
  %52 = add i32 %51, 256
  %53 = or disjoint i32 %52, %40
  %54 = sext i32 %53 to i64
  %55 = getelementptr inbounds i32, ptr %2, i64 %54
  store i32 %50, ptr %55, align 4, !tbaa !3
  %56 = tail call noundef i32 @llvm.smax.i32(i32 %161, i32 0)
  %57 = sext i32 %53 to i64
  %58 = getelementptr i32, ptr %2, i64 %57
  %59 = getelementptr i8, ptr %58, i64 4
  store i32 %56, ptr %59, align 4, !tbaa !3
  %60 = or disjoint i32 %40, 8
  %61 = tail call noundef i32 @llvm.smax.i32(i32 %170, i32 0)
  %62 = or disjoint i32 %42, %60
  %63 = sext i32 %62 to i64
  %64 = getelementptr inbounds i32, ptr %2, i64 %63
  store i32 %61, ptr %64, align 4, !tbaa !3
  %65 = tail call noundef i32 @llvm.smax.i32(i32 %171, i32 0)
  %66 = sext i32 %62 to i64
  %67 = getelementptr i32, ptr %2, i64 %66
  %68 = getelementptr i8, ptr %67, i64 4
  store i32 %65, ptr %68, align 4, !tbaa !3
  %69 = tail call noundef i32 @llvm.smax.i32(i32 %172, i32 0)
  %70 = or disjoint i32 %52, %60
  %71 = sext i32 %70 to i64
  %72 = getelementptr inbounds i32, ptr %2, i64 %71
  store i32 %69, ptr %72, align 4, !tbaa !3
  %73 = tail call noundef i32 @llvm.smax.i32(i32 %173, i32 0)
  %74 = sext i32 %70 to i64
  %75 = getelementptr i32, ptr %2, i64 %74
  %76 = getelementptr i8, ptr %75, i64 4
  store i32 %73, ptr %76, align 4, !tbaa !3
  %77 = or disjoint i32 %40, 16
  %78 = tail call noundef i32 @llvm.smax.i32(i32 %182, i32 0)
  %79 = or disjoint i32 %42, %77
  %80 = sext i32 %79 to i64
  %81 = getelementptr inbounds i32, ptr %2, i64 %80
  store i32 %78, ptr %81, align 4, !tbaa !3
  %82 = tail call noundef i32 @llvm.smax.i32(i32 %183, i32 0)
  %83 = sext i32 %79 to i64
  %84 = getelementptr i32, ptr %2, i64 %83
  %85 = getelementptr i8, ptr %84, i64 4
  store i32 %82, ptr %85, align 4, !tbaa !3
  %86 = tail call noundef i32 @llvm.smax.i32(i32 %184, i32 0)
  %87 = or disjoint i32 %52, %77
  %88 = sext i32 %87 to i64
  %89 = getelementptr inbounds i32, ptr %2, i64 %88
  store i32 %86, ptr %89, align 4, !tbaa !3
  %90 = tail call noundef i32 @llvm.smax.i32(i32 %185, i32 0)
  %91 = sext i32 %87 to i64
  %92 = getelementptr i32, ptr %2, i64 %91
  %93 = getelementptr i8, ptr %92, i64 4
  store i32 %90, ptr %93, align 4, !tbaa !3
  %94 = or disjoint i32 %40, 24
  %95 = tail call noundef i32 @llvm.smax.i32(i32 %194, i32 0)
  %96 = or disjoint i32 %42, %94
  %97 = sext i32 %96 to i64
  %98 = getelementptr inbounds i32, ptr %2, i64 %97
  store i32 %95, ptr %98, align 4, !tbaa !3
  %99 = tail call noundef i32 @llvm.smax.i32(i32 %195, i32 0)
  %100 = sext i32 %96 to i64
  %101 = getelementptr i32, ptr %2, i64 %100
  %102 = getelementptr i8, ptr %101, i64 4
  store i32 %99, ptr %102, align 4, !tbaa !3
  %103 = tail call noundef i32 @llvm.smax.i32(i32 %196, i32 0)
  %104 = or disjoint i32 %52, %94
  %105 = sext i32 %104 to i64
  %106 = getelementptr inbounds i32, ptr %2, i64 %105
  store i32 %103, ptr %106, align 4, !tbaa !3
  %107 = tail call noundef i32 @llvm.smax.i32(i32 %197, i32 0)
  %108 = sext i32 %104 to i64
  %109 = getelementptr i32, ptr %2, i64 %108
  %110 = getelementptr i8, ptr %109, i64 4
  store i32 %107, ptr %110, align 4, !tbaa !3
  ret void

111:                                              ; preds = %7, %111
  %112 = phi i32 [ 0, %7 ], [ %158, %111 ]
  %113 = phi i32 [ 0, %7 ], [ %159, %111 ]
  %114 = phi i32 [ 0, %7 ], [ %160, %111 ]
  %115 = phi i32 [ 0, %7 ], [ %161, %111 ]
  %116 = phi i32 [ 0, %7 ], [ %170, %111 ]
  %117 = phi i32 [ 0, %7 ], [ %171, %111 ]
  %118 = phi i32 [ 0, %7 ], [ %172, %111 ]
  %119 = phi i32 [ 0, %7 ], [ %173, %111 ]
  %120 = phi i32 [ 0, %7 ], [ %182, %111 ]
  %121 = phi i32 [ 0, %7 ], [ %183, %111 ]
  %122 = phi i32 [ 0, %7 ], [ %184, %111 ]
  %123 = phi i32 [ 0, %7 ], [ %185, %111 ]
  %124 = phi i32 [ 0, %7 ], [ %194, %111 ]
  %125 = phi i32 [ 0, %7 ], [ %195, %111 ]
  %126 = phi i32 [ 0, %7 ], [ %196, %111 ]
  %127 = phi i32 [ 0, %7 ], [ %197, %111 ]
  %128 = phi i32 [ 0, %7 ], [ %198, %111 ]
  %129 = trunc nuw nsw i32 %128 to i8
  %130 = freeze i8 %129
  %131 = udiv i8 %130, 3
  %132 = zext nneg i8 %131 to i32
  %133 = add nsw i32 %11, %132
  %134 = mul nsw i32 %133, %18
  %135 = mul i8 %131, 3
  %136 = sub i8 %130, %135
  %137 = zext nneg i8 %136 to i32
  %138 = add nuw nsw i32 %16, %137
  %139 = add i32 %138, %134
  %140 = shl nsw i32 %139, 3
  %141 = sext i32 %140 to i64
  %142 = getelementptr i32, ptr %20, i64 %141
  %143 = load i32, ptr %142, align 4, !tbaa !3
  %144 = getelementptr inbounds nuw i8, ptr %142, i64 256
  %145 = load i32, ptr %144, align 4, !tbaa !3
  %146 = getelementptr inbounds nuw i8, ptr %142, i64 16
  %147 = load i32, ptr %146, align 4, !tbaa !3
  %148 = getelementptr inbounds nuw i8, ptr %142, i64 272
  %149 = load i32, ptr %148, align 4, !tbaa !3
  %150 = add nuw nsw i32 %22, %128
  %151 = shl nuw nsw i32 %150, 3
  %152 = zext nneg i32 %151 to i64
  %153 = getelementptr inbounds nuw i32, ptr %21, i64 %152
  %154 = load i32, ptr %153, align 4, !tbaa !3
  %155 = getelementptr inbounds nuw i8, ptr %153, i64 16
  %156 = load i32, ptr %155, align 4, !tbaa !3
  %157 = tail call { i32, i32, i32, i32 } asm sideeffect "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {$0,$1,$2,$3}, {$4,$5,$6,$7}, {$8,$9}, {$0,$1,$2,$3};", "=r,=r,=r,=r,r,r,r,r,r,r,0,1,2,3"(i32 %143, i32 %145, i32 %147, i32 %149, i32 %154, i32 %156, i32 %112, i32 %113, i32 %114, i32 %115) #4, !srcloc !9
  %158 = extractvalue { i32, i32, i32, i32 } %157, 0
  %159 = extractvalue { i32, i32, i32, i32 } %157, 1
  %160 = extractvalue { i32, i32, i32, i32 } %157, 2
  %161 = extractvalue { i32, i32, i32, i32 } %157, 3
  %162 = add nuw nsw i32 %24, %128
  %163 = shl nuw nsw i32 %162, 3
  %164 = zext nneg i32 %163 to i64
  %165 = getelementptr inbounds nuw i32, ptr %21, i64 %164
  %166 = load i32, ptr %165, align 4, !tbaa !3
  %167 = getelementptr inbounds nuw i8, ptr %165, i64 16
  %168 = load i32, ptr %167, align 4, !tbaa !3
  %169 = tail call { i32, i32, i32, i32 } asm sideeffect "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {$0,$1,$2,$3}, {$4,$5,$6,$7}, {$8,$9}, {$0,$1,$2,$3};", "=r,=r,=r,=r,r,r,r,r,r,r,0,1,2,3"(i32 %143, i32 %145, i32 %147, i32 %149, i32 %166, i32 %168, i32 %116, i32 %117, i32 %118, i32 %119) #4, !srcloc !9
  %170 = extractvalue { i32, i32, i32, i32 } %169, 0
  %171 = extractvalue { i32, i32, i32, i32 } %169, 1
  %172 = extractvalue { i32, i32, i32, i32 } %169, 2
  %173 = extractvalue { i32, i32, i32, i32 } %169, 3
  %174 = add nuw nsw i32 %26, %128
  %175 = shl nuw nsw i32 %174, 3
  %176 = zext nneg i32 %175 to i64
  %177 = getelementptr inbounds nuw i32, ptr %21, i64 %176
  %178 = load i32, ptr %177, align 4, !tbaa !3
  %179 = getelementptr inbounds nuw i8, ptr %177, i64 16
  %180 = load i32, ptr %179, align 4, !tbaa !3
  %181 = tail call { i32, i32, i32, i32 } asm sideeffect "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {$0,$1,$2,$3}, {$4,$5,$6,$7}, {$8,$9}, {$0,$1,$2,$3};", "=r,=r,=r,=r,r,r,r,r,r,r,0,1,2,3"(i32 %143, i32 %145, i32 %147, i32 %149, i32 %178, i32 %180, i32 %120, i32 %121, i32 %122, i32 %123) #4, !srcloc !9
  %182 = extractvalue { i32, i32, i32, i32 } %181, 0
  %183 = extractvalue { i32, i32, i32, i32 } %181, 1
  %184 = extractvalue { i32, i32, i32, i32 } %181, 2
  %185 = extractvalue { i32, i32, i32, i32 } %181, 3
  %186 = add nuw nsw i32 %28, %128
  %187 = shl nuw nsw i32 %186, 3
  %188 = zext nneg i32 %187 to i64
  %189 = getelementptr inbounds nuw i32, ptr %21, i64 %188
  %190 = load i32, ptr %189, align 4, !tbaa !3
  %191 = getelementptr inbounds nuw i8, ptr %189, i64 16
  %192 = load i32, ptr %191, align 4, !tbaa !3
  %193 = tail call { i32, i32, i32, i32 } asm sideeffect "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {$0,$1,$2,$3}, {$4,$5,$6,$7}, {$8,$9}, {$0,$1,$2,$3};", "=r,=r,=r,=r,r,r,r,r,r,r,0,1,2,3"(i32 %143, i32 %145, i32 %147, i32 %149, i32 %190, i32 %192, i32 %124, i32 %125, i32 %126, i32 %127) #4, !srcloc !9
  %194 = extractvalue { i32, i32, i32, i32 } %193, 0
  %195 = extractvalue { i32, i32, i32, i32 } %193, 1
  %196 = extractvalue { i32, i32, i32, i32 } %193, 2
  %197 = extractvalue { i32, i32, i32, i32 } %193, 3
  %198 = add nuw nsw i32 %128, 1
  %199 = icmp eq i32 %198, 9
  br i1 %199, label %37, label %111, !llvm.loop !10
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #3

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx87,+sm_80" "uniform-work-group-size"="true" }
attributes #1 = { convergent nocallback nounwind }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nounwind }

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
!9 = !{i64 978}
!10 = distinct !{!10, !8}
