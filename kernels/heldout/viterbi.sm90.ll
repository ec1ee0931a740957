; ModuleID = 'viterbi.cu'
source_filename = "viterbi.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: convergent mustprogress noinline norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite)
define dso_local ptx_kernel void @viterbi(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef writeonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %6 = and i32 %5, 31
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %8 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %9 = mul i32 %7, %8
  %10 = add i32 %9, %5
  %11 = sdiv i32 %10, 32
  %12 = icmp sgt i32 %3, 0
  br i1 %12, label %13, label %250

13:                                               ; preds = %4
  %14 = mul nsw i32 %3, %11
  %15 = zext nneg i32 %6 to i64
  %16 = getelementptr inbounds nuw float, ptr %0, i64 %15
  %17 = zext nneg i32 %6 to i64
  %18 = getelementptr inbounds nuw float, ptr %0, i64 %17
  %19 = getelementptr inbounds nuw i8, ptr %18, i64 128
  %20 = zext nneg i32 %6 to i64
  %21 = getelementptr inbounds nuw float, ptr %0, i64 %20
  %22 = getelementptr inbounds nuw i8, ptr %21, i64 256
  %23 = zext nneg i32 %6 to i64
  %24 = getelementptr inbounds nuw float, ptr %0, i64 %23
  %25 = getelementptr inbounds nuw i8, ptr %24, i64 384
  %26 = zext nneg i32 %6 to i64
  %27 = getelementptr inbounds nuw float, ptr %0, i64 %26
  %28 = getelementptr inbounds nuw i8, ptr %27, i64 512
  %29 = zext nneg i32 %6 to i64
  %30 = getelementptr inbounds nuw float, ptr %0, i64 %29
  %31 = getelementptr inbounds nuw i8, ptr %30, i64 640
  %32 = zext nneg i32 %6 to i64
  %33 = getelementptr inbounds nuw float, ptr %0, i64 %32
  %34 = getelementptr inbounds nuw i8, ptr %33, i64 768
  %35 = zext nneg i32 %6 to i64
  %36 = getelementptr inbounds nuw float, ptr %0, i64 %35
  %37 = getelementptr inbounds nuw i8, ptr %36, i64 896
  %38 = zext nneg i32 %6 to i64
  %39 = getelementptr inbounds nuw float, ptr %0, i64 %38
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 1024
  %41 = zext nneg i32 %6 to i64
  %42 = getelementptr inbounds nuw float, ptr %0, i64 %41
  %43 = getelementptr inbounds nuw i8, ptr %42, i64 1152
  %44 = zext nneg i32 %6 to i64
  %45 = getelementptr inbounds nuw float, ptr %0, i64 %44
  %46 = getelementptr inbounds nuw i8, ptr %45, i64 1280
  %47 = zext nneg i32 %6 to i64
  %48 = getelementptr inbounds nuw float, ptr %0, i64 %47
  %49 = getelementptr inbounds nuw i8, ptr %48, i64 1408
  %50 = zext nneg i32 %6 to i64
  %51 = getelementptr inbounds nuw float, ptr %0, i64 %50
  %52 = getelementptr inbounds nuw i8, ptr %51, i64 1536
  %53 = zext nneg i32 %6 to i64
  %54 = getelementptr inbounds nuw float, ptr %0, i64 %53
  %55 = getelementptr inbounds nuw i8, ptr %54, i64 1664
  %56 = zext nneg i32 %6 to i64
  %57 = getelementptr inbounds nuw float, ptr %0, i64 %56
  %58 = getelementptr inbounds nuw i8, ptr %57, i64 1792
  %59 = zext nneg i32 %6 to i64
  %60 = getelementptr inbounds nuw float, ptr %0, i64 %59
  %61 = getelementptr inbounds nuw i8, ptr %60, i64 1920
  %62 = zext nneg i32 %6 to i64
  %63 = getelementptr inbounds nuw float, ptr %0, i64 %62
  %64 = getelementptr inbounds nuw i8, ptr %63, i64 2048
  %65 = zext nneg i32 %6 to i64
  %66 = getelementptr inbounds nuw float, ptr %0, i64 %65
  %67 = getelementptr inbounds nuw i8, ptr %66, i64 2176
  %68 = zext nneg i32 %6 to i64
  %69 = getelementptr inbounds nuw float, ptr %0, i64 %68
  %70 = getelementptr inbounds nuw i8, ptr %69, i64 2304
  %71 = zext nneg i32 %6 to i64
  %72 = getelementptr inbounds nuw float, ptr %0, i64 %71
  %73 = getelementptr inbounds nuw i8, ptr %72, i64 2432
  %74 = zext nneg i32 %6 to i64
  %75 = getelementptr inbounds nuw float, ptr %0, i64 %74
  %76 = getelementptr inbounds nuw i8, ptr %75, i64 2560
  %77 = zext nneg i32 %6 to i64
  %78 = getelementptr inbounds nuw float, ptr %0, i64 %77
  %79 = getelementptr inbounds nuw i8, ptr %78, i64 2688
  %80 = zext nneg i32 %6 to i64
  %81 = getelementptr inbounds nuw float, ptr %0, i64 %80
  %82 = getelementptr inbounds nuw i8, ptr %81, i64 2816
  %83 = zext nneg i32 %6 to i64
  %84 = getelementptr inbounds nuw float, ptr %0, i64 %83
  %85 = getelementptr inbounds nuw i8, ptr %84, i64 2944
  %86 = zext nneg i32 %6 to i64
  %87 = getelementptr inbounds nuw float, ptr %0, i64 %86
  %88 = getelementptr inbounds nuw i8, ptr %87, i64 3072
  %89 = zext nneg i32 %6 to i64
  %90 = getelementptr inbounds nuw float, ptr %0, i64 %89
  %91 = getelementptr inbounds nuw i8, ptr %90, i64 3200
  %92 = zext nneg i32 %6 to i64
  %93 = getelementptr inbounds nuw float, ptr %0, i64 %92
  %94 = getelementptr inbounds nuw i8, ptr %93, i64 3328
  %95 = zext nneg i32 %6 to i64
  %96 = getelementptr inbounds nuw float, ptr %0, i64 %95
  %97 = getelementptr inbounds nuw i8, ptr %96, i64 3456
  %98 = zext nneg i32 %6 to i64
  %99 = getelementptr inbounds nuw float, ptr %0, i64 %98
  %100 = getelementptr inbounds nuw i8, ptr %99, i64 3584
  %101 = zext nneg i32 %6 to i64
  %102 = getelementptr inbounds nuw float, ptr %0, i64 %101
  %103 = getelementptr inbounds nuw i8, ptr %102, i64 3712
  %104 = zext nneg i32 %6 to i64
  %105 = getelementptr inbounds nuw float, ptr %0, i64 %104
  %106 = getelementptr inbounds nuw i8, ptr %105, i64 3840
  %107 = or i32 %5, 992
  %108 = zext nneg i32 %107 to i64
  %109 = getelementptr inbounds nuw float, ptr %0, i64 %108
  br label %110

110:                                              ; preds = %13, %110
  %111 = phi i32 [ 0, %13 ], [ %248, %110 ]
  %112 = phi float [ 0.000000e+00, %13 ], [ %247, %110 ]
  %113 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 0, i32 31)
  %114 = load float, ptr %16, align 4, !tbaa !7
  %115 = fadd contract float %113, %114
  %116 = tail call contract float @llvm.maxnum.f32(float %115, float 0xFFF0000000000000)
  %117 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 1, i32 31)
  %118 = load float, ptr %19, align 4, !tbaa !7
  %119 = fadd contract float %117, %118
  %120 = tail call contract float @llvm.maxnum.f32(float %116, float %119)
  %121 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 2, i32 31)
  %122 = load float, ptr %22, align 4, !tbaa !7
  %123 = fadd contract float %121, %122
  %124 = tail call contract float @llvm.maxnum.f32(float %120, float %123)
  %125 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 3, i32 31)
  %126 = load float, ptr %25, align 4, !tbaa !7
  %127 = fadd contract float %125, %126
  %128 = tail call contract float @llvm.maxnum.f32(float %124, float %127)
  %129 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 4, i32 31)
  %130 = load float, ptr %28, align 4, !tbaa !7
  %131 = fadd contract float %129, %130
  %132 = tail call contract float @llvm.maxnum.f32(float %128, float %131)
  %133 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 5, i32 31)
  %134 = load float, ptr %31, align 4, !tbaa !7
  %135 = fadd contract float %133, %134
  %136 = tail call contract float @llvm.maxnum.f32(float %132, float %135)
  %137 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 6, i32 31)
  %138 = load float, ptr %34, align 4, !tbaa !7
  %139 = fadd contract float %137, %138
  %140 = tail call contract float @llvm.maxnum.f32(float %136, float %139)
  %141 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 7, i32 31)
  %142 = load float, ptr %37, align 4, !tbaa !7
  %143 = fadd contract float %141, %142
  %144 = tail call contract float @llvm.maxnum.f32(float %140, float %143)
  %145 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 8, i32 31)
  %146 = load float, ptr %40, align 4, !tbaa !7
  %147 = fadd contract float %145, %146
  %148 = tail call contract float @llvm.maxnum.f32(float %144, float %147)
  %149 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 9, i32 31)
  %150 = load float, ptr %43, align 4, !tbaa !7
  %151 = fadd contract float %149, %150
  %152 = tail call contract float @llvm.maxnum.f32(float %148, float %151)
  %153 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 10, i32 31)
  %154 = load float, ptr %46, align 4, !tbaa !7
  %155 = fadd contract float %153, %154
  %156 = tail call contract float @llvm.maxnum.f32(float %152, float %155)
  %157 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 11, i32 31)
  %158 = load float, ptr %49, align 4, !tbaa !7
  %159 = fadd contract float %157, %158
  %160 = tail call contract float @llvm.maxnum.f32(float %156, float %159)
  %161 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 12, i32 31)
  %162 = load float, ptr %52, align 4, !tbaa !7
  %163 = fadd contract float %161, %162
  %164 = tail call contract float @llvm.maxnum.f32(float %160, float %163)
  %165 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 13, i32 31)
  %166 = load float, ptr %55, align 4, !tbaa !7
  %167 = fadd contract float %165, %166
  %168 = tail call contract float @llvm.maxnum.f32(float %164, float %167)
  %169 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 14, i32 31)
  %170 = load float, ptr %58, align 4, !tbaa !7
  %171 = fadd contract float %169, %170
  %172 = tail call contract float @llvm.maxnum.f32(float %168, float %171)
  %173 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 15, i32 31)
  %174 = load float, ptr %61, align 4, !tbaa !7
  %175 = fadd contract float %173, %174
  %176 = tail call contract float @llvm.maxnum.f32(float %172, float %175)
  %177 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 16, i32 31)
  %178 = load float, ptr %64, align 4, !tbaa !7
  %179 = fadd contract float %177, %178
  %180 = tail call contract float @llvm.maxnum.f32(float %176, float %179)
  %181 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 17, i32 31)
  %182 = load float, ptr %67, align 4, !tbaa !7
  %183 = fadd contract float %181, %182
  %184 = tail call contract float @llvm.maxnum.f32(float %180, float %183)
  %185 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 18, i32 31)
  %186 = load float, ptr %70, align 4, !tbaa !7
  %187 = fadd contract float %185, %186
  %188 = tail call contract float @llvm.maxnum.f32(float %184, float %187)
  %189 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 19, i32 31)
  %190 = load float, ptr %73, align 4, !tbaa !7
  %191 = fadd contract float %189, %190
  %192 = tail call contract float @llvm.maxnum.f32(float %188, float %191)
  %193 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 20, i32 31)
  %194 = load float, ptr %76, align 4, !tbaa !7
  %195 = fadd contract float %193, %194
  %196 = tail call contract float @llvm.maxnum.f32(float %192, float %195)
  %197 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 21, i32 31)
  %198 = load float, ptr %79, align 4, !tbaa !7
  %199 = fadd contract float %197, %198
  %200 = tail call contract float @llvm.maxnum.f32(float %196, float %199)
  %201 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 22, i32 31)
  %202 = load float, ptr %82, align 4, !tbaa !7
  %203 = fadd contract float %201, %202
  %204 = tail call contract float @llvm.maxnum.f32(float %200, float %203)
  %205 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 23, i32 31)
  %206 = load float, ptr %85, align 4, !tbaa !7
  %207 = fadd contract float %205, %206
  %208 = tail call contract float @llvm.maxnum.f32(float %204, float %207)
  %209 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 24, i32 31)
  %210 = load float, ptr %88, align 4, !tbaa !7
  %211 = fadd contract float %209, %210
  %212 = tail call contract float @llvm.maxnum.f32(float %208, float %211)
  %213 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 25, i32 31)
  %214 = load float, ptr %91, align 4, !tbaa !7
  %215 = fadd contract float %213, %214
  %216 = tail call contract float @llvm.maxnum.f32(float %212, float %215)
  %217 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 26, i32 31)
  %218 = load float, ptr %94, align 4, !tbaa !7
  %219 = fadd contract float %217, %218
  %220 = tail call contract float @llvm.maxnum.f32(float %216, float %219)
  %221 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 27, i32 31)
  %222 = load float, ptr %97, align 4, !tbaa !7
  %223 = fadd contract float %221, %222
  %224 = tail call contract float @llvm.maxnum.f32(float %220, float %223)
  %225 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 28, i32 31)
  %226 = load float, ptr %100, align 4, !tbaa !7
  %227 = fadd contract float %225, %226
  %228 = tail call contract float @llvm.maxnum.f32(float %224, float %227)
  %229 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 29, i32 31)
  %230 = load float, ptr %103, align 4, !tbaa !7
  %231 = fadd contract float %229, %230
  %232 = tail call contract float @llvm.maxnum.f32(float %228, float %231)
  %233 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 30, i32 31)
  %234 = load float, ptr %106, align 4, !tbaa !7
  %235 = fadd contract float %233, %234
  %236 = tail call contract float @llvm.maxnum.f32(float %232, float %235)
  %237 = tail call contract float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %112, i32 31, i32 31)
  %238 = load float, ptr %109, align 4, !tbaa !7
  %239 = fadd contract float %237, %238
  %240 = tail call contract float @llvm.maxnum.f32(float %236, float %239)
  %241 = add nsw i32 %111, %14
  %242 = shl nsw i32 %241, 5
  %243 = or disjoint i32 %242, %6
  %244 = sext i32 %243 to i64
  %245 = getelementptr inbounds float, ptr %1, i64 %244
  %246 = load float, ptr %245, align 4, !tbaa !7
  %247 = fadd contract float %240, %246
  %248 = add nuw nsw i32 %111, 1
  %249 = icmp eq i32 %248, %3
  br i1 %249, label %250, label %110, !llvm.loop !9

250:                                              ; preds = %110, %4
  %251 = phi float [ 0.000000e+00, %4 ], [ %247, %110 ]
  %252 = shl nsw i32 %11, 5
  %253 = or disjoint i32 %252, %6
  %254 = sext i32 %253 to i64
  %255 = getelementptr inbounds float, ptr %2, i64 %254
  store float %251, ptr %255, align 4, !tbaa !7
  ret void
}

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare float @llvm.nvvm.shfl.sync.idx.f32(i32, float, i32, i32) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maxnum.f32(float, float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #3

attributes #0 = { convergent mustprogress noinline norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90a" "target-features"="+ptx87,+sm_90a" "uniform-work-group-size"="true" }
attributes #1 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }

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
