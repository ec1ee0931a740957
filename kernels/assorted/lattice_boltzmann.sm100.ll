; ModuleID = 'lattice_boltzmann.cu'
source_filename = "lattice_boltzmann.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local ptx_kernel void @lattice_boltzmann(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i32 noundef %2, i32 noundef %3, float noundef %4) local_unnamed_addr #0 {
  %6 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %7 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %8 = mul i32 %6, %7
  %9 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %10 = add i32 %8, %9
  %11 = icmp slt i32 %10, %2
  br i1 %11, label %12, label %271

12:                                               ; preds = %5
  %13 = tail call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %14 = add i32 %3, %13
  %15 = add i32 %2, %10
  %16 = add i32 %14, 1
  %17 = srem i32 %16, %3
  %18 = mul nsw i32 %17, %2
  %19 = add i32 %15, 1
  %20 = srem i32 %19, %2
  %21 = add nsw i32 %18, %20
  %22 = sext i32 %21 to i64
  %23 = getelementptr inbounds float, ptr %0, i64 %22
  %24 = load float, ptr %23, align 4, !tbaa !7
  %25 = fadd contract float %24, 0.000000e+00
  %26 = fsub contract float 0.000000e+00, %24
  %27 = add nsw i32 %17, %3
  %28 = mul nsw i32 %27, %2
  %29 = srem i32 %15, %2
  %30 = add nsw i32 %28, %29
  %31 = sext i32 %30 to i64
  %32 = getelementptr inbounds float, ptr %0, i64 %31
  %33 = load float, ptr %32, align 4, !tbaa !7
  %34 = fadd contract float %25, %33
  %35 = fmul contract float %33, 0.000000e+00
  %36 = fadd contract float %26, %35
  %37 = fsub contract float %26, %33
  %38 = shl nsw i32 %3, 1
  %39 = add nsw i32 %17, %38
  %40 = mul nsw i32 %39, %2
  %41 = add i32 %15, -1
  %42 = srem i32 %41, %2
  %43 = add nsw i32 %40, %42
  %44 = sext i32 %43 to i64
  %45 = getelementptr inbounds float, ptr %0, i64 %44
  %46 = load float, ptr %45, align 4, !tbaa !7
  %47 = fadd contract float %34, %46
  %48 = fadd contract float %36, %46
  %49 = fsub contract float %37, %46
  %50 = mul nsw i32 %3, 3
  %51 = srem i32 %14, %3
  %52 = add nsw i32 %51, %50
  %53 = mul nsw i32 %52, %2
  %54 = add nsw i32 %53, %20
  %55 = sext i32 %54 to i64
  %56 = getelementptr inbounds float, ptr %0, i64 %55
  %57 = load float, ptr %56, align 4, !tbaa !7
  %58 = fadd contract float %47, %57
  %59 = fsub contract float %48, %57
  %60 = fmul contract float %57, 0.000000e+00
  %61 = fadd contract float %49, %60
  %62 = shl nsw i32 %3, 2
  %63 = add nsw i32 %51, %62
  %64 = mul nsw i32 %63, %2
  %65 = add nsw i32 %64, %29
  %66 = sext i32 %65 to i64
  %67 = getelementptr inbounds float, ptr %0, i64 %66
  %68 = load float, ptr %67, align 4, !tbaa !7
  %69 = fadd contract float %58, %68
  %70 = fmul contract float %68, 0.000000e+00
  %71 = fadd contract float %59, %70
  %72 = fadd contract float %61, %70
  %73 = mul nsw i32 %3, 5
  %74 = add nsw i32 %51, %73
  %75 = mul nsw i32 %74, %2
  %76 = add nsw i32 %75, %42
  %77 = sext i32 %76 to i64
  %78 = getelementptr inbounds float, ptr %0, i64 %77
  %79 = load float, ptr %78, align 4, !tbaa !7
  %80 = fadd contract float %69, %79
  %81 = fadd contract float %71, %79
  %82 = fmul contract float %79, 0.000000e+00
  %83 = fadd contract float %72, %82
  %84 = mul nsw i32 %3, 6
  %85 = add i32 %14, -1
  %86 = srem i32 %85, %3
  %87 = add nsw i32 %86, %84
  %88 = mul nsw i32 %87, %2
  %89 = add nsw i32 %88, %20
  %90 = sext i32 %89 to i64
  %91 = getelementptr inbounds float, ptr %0, i64 %90
  %92 = load float, ptr %91, align 4, !tbaa !7
  %93 = fadd contract float %80, %92
  %94 = fsub contract float %81, %92
  %95 = fadd contract float %83, %92
  %96 = mul nsw i32 %3, 7
  %97 = add nsw i32 %86, %96
  %98 = mul nsw i32 %97, %2
  %99 = add nsw i32 %98, %29
  %100 = sext i32 %99 to i64
  %101 = getelementptr inbounds float, ptr %0, i64 %100
  %102 = load float, ptr %101, align 4, !tbaa !7
  %103 = fadd contract float %93, %102
  %104 = fmul contract float %102, 0.000000e+00
  %105 = fadd contract float %94, %104
  %106 = fadd contract float %95, %102
  %107 = shl nsw i32 %3, 3
  %108 = add nsw i32 %86, %107
  %109 = mul nsw i32 %108, %2
  %110 = add nsw i32 %109, %42
  %111 = sext i32 %110 to i64
  %112 = getelementptr inbounds float, ptr %0, i64 %111
  %113 = load float, ptr %112, align 4, !tbaa !7
  %114 = fadd contract float %103, %113
  %115 = fadd contract float %105, %113
  %116 = fadd contract float %106, %113
  %117 = fdiv contract float %115, %114
  %118 = fdiv contract float %116, %114
  %119 = fmul contract float %117, %117
  %120 = fmul contract float %118, %118
  %121 = fadd contract float %119, %120
  %122 = fmul contract float %121, 1.500000e+00
  %123 = fneg contract float %118
  %124 = fsub contract float %123, %117
  %125 = fmul contract float %114, 0x3F9C71C720000000
  %126 = fmul contract float %124, 3.000000e+00
  %127 = fadd contract float %126, 1.000000e+00
  %128 = fmul contract float %124, 4.500000e+00
  %129 = fmul contract float %124, %128
  %130 = fadd contract float %127, %129
  %131 = fsub contract float %130, %122
  %132 = fmul contract float %125, %131
  %133 = fsub contract float %132, %24
  %134 = fmul contract float %4, %133
  %135 = fadd contract float %24, %134
  %136 = mul nsw i32 %13, %2
  %137 = add nsw i32 %136, %10
  %138 = sext i32 %137 to i64
  %139 = getelementptr inbounds float, ptr %1, i64 %138
  store float %135, ptr %139, align 4, !tbaa !7
  %140 = fmul contract float %117, 0.000000e+00
  %141 = fsub contract float %140, %118
  %142 = fmul contract float %114, 0x3FBC71C720000000
  %143 = fmul contract float %141, 3.000000e+00
  %144 = fadd contract float %143, 1.000000e+00
  %145 = fmul contract float %141, 4.500000e+00
  %146 = fmul contract float %141, %145
  %147 = fadd contract float %144, %146
  %148 = fsub contract float %147, %122
  %149 = fmul contract float %142, %148
  %150 = fsub contract float %149, %33
  %151 = fmul contract float %4, %150
  %152 = fadd contract float %33, %151
  %153 = mul nsw i32 %14, %2
  %154 = add nsw i32 %153, %10
  %155 = sext i32 %154 to i64
  %156 = getelementptr inbounds float, ptr %1, i64 %155
  store float %152, ptr %156, align 4, !tbaa !7
  %157 = fsub contract float %117, %118
  %158 = fmul contract float %157, 3.000000e+00
  %159 = fadd contract float %158, 1.000000e+00
  %160 = fmul contract float %157, 4.500000e+00
  %161 = fmul contract float %157, %160
  %162 = fadd contract float %159, %161
  %163 = fsub contract float %162, %122
  %164 = fmul contract float %125, %163
  %165 = fsub contract float %164, %46
  %166 = fmul contract float %4, %165
  %167 = fadd contract float %46, %166
  %168 = add nsw i32 %38, %13
  %169 = mul nsw i32 %168, %2
  %170 = add nsw i32 %169, %10
  %171 = sext i32 %170 to i64
  %172 = getelementptr inbounds float, ptr %1, i64 %171
  store float %167, ptr %172, align 4, !tbaa !7
  %173 = fmul contract float %118, 0.000000e+00
  %174 = fsub contract float %173, %117
  %175 = fmul contract float %174, 3.000000e+00
  %176 = fadd contract float %175, 1.000000e+00
  %177 = fmul contract float %174, 4.500000e+00
  %178 = fmul contract float %174, %177
  %179 = fadd contract float %176, %178
  %180 = fsub contract float %179, %122
  %181 = fmul contract float %142, %180
  %182 = fsub contract float %181, %57
  %183 = fmul contract float %4, %182
  %184 = fadd contract float %57, %183
  %185 = add nsw i32 %50, %13
  %186 = mul nsw i32 %185, %2
  %187 = add nsw i32 %186, %10
  %188 = sext i32 %187 to i64
  %189 = getelementptr inbounds float, ptr %1, i64 %188
  store float %184, ptr %189, align 4, !tbaa !7
  %190 = fadd contract float %140, %173
  %191 = fmul contract float %114, 0x3FDC71C720000000
  %192 = fmul contract float %190, 3.000000e+00
  %193 = fadd contract float %192, 1.000000e+00
  %194 = fmul contract float %190, 4.500000e+00
  %195 = fmul contract float %190, %194
  %196 = fadd contract float %193, %195
  %197 = fsub contract float %196, %122
  %198 = fmul contract float %191, %197
  %199 = fsub contract float %198, %68
  %200 = fmul contract float %4, %199
  %201 = fadd contract float %68, %200
  %202 = add nsw i32 %62, %13
  %203 = mul nsw i32 %202, %2
  %204 = add nsw i32 %203, %10
  %205 = sext i32 %204 to i64
  %206 = getelementptr inbounds float, ptr %1, i64 %205
  store float %201, ptr %206, align 4, !tbaa !7
  %207 = fadd contract float %117, %173
  %208 = fmul contract float %207, 3.000000e+00
  %209 = fadd contract float %208, 1.000000e+00
  %210 = fmul contract float %207, 4.500000e+00
  %211 = fmul contract float %207, %210
  %212 = fadd contract float %209, %211
  %213 = fsub contract float %212, %122
  %214 = fmul contract float %142, %213
  %215 = fsub contract float %214, %79
  %216 = fmul contract float %4, %215
  %217 = fadd contract float %79, %216
  %218 = add nsw i32 %73, %13
  %219 = mul nsw i32 %218, %2
  %220 = add nsw i32 %219, %10
  %221 = sext i32 %220 to i64
  %222 = getelementptr inbounds float, ptr %1, i64 %221
  store float %217, ptr %222, align 4, !tbaa !7
  %223 = fsub contract float %118, %117
  %224 = fmul contract float %223, 3.000000e+00
  %225 = fadd contract float %224, 1.000000e+00
  %226 = fmul contract float %223, 4.500000e+00
  %227 = fmul contract float %223, %226
  %228 = fadd contract float %225, %227
  %229 = fsub contract float %228, %122
  %230 = fmul contract float %125, %229
  %231 = fsub contract float %230, %92
  %232 = fmul contract float %4, %231
  %233 = fadd contract float %92, %232
  %234 = add nsw i32 %84, %13
  %235 = mul nsw i32 %234, %2
  %236 = add nsw i32 %235, %10
  %237 = sext i32 %236 to i64
  %238 = getelementptr inbounds float, ptr %1, i64 %237
  store float %233, ptr %238, align 4, !tbaa !7
  %239 = fadd contract float %140, %118
  %240 = fmul contract float %239, 3.000000e+00
  %241 = fadd contract float %240, 1.000000e+00
  %242 = fmul contract float %239, 4.500000e+00
  %243 = fmul contract float %239, %242
  %244 = fadd contract float %241, %243
  %245 = fsub contract float %244, %122
  %246 = fmul contract float %142, %245
  %247 = fsub contract float %246, %102
  %248 = fmul contract float %4, %247
  %249 = fadd contract float %102, %248
  %250 = add nsw i32 %96, %13
  %251 = mul nsw i32 %250, %2
  %252 = add nsw i32 %251, %10
  %253 = sext i32 %252 to i64
  %254 = getelementptr inbounds float, ptr %1, i64 %253
  store float %249, ptr %254, align 4, !tbaa !7
  %255 = fadd contract float %117, %118
  %256 = fmul contract float %255, 3.000000e+00
  %257 = fadd contract float %256, 1.000000e+00
  %258 = fmul contract float %255, 4.500000e+00
  %259 = fmul contract float %255, %258
  %260 = fadd contract float %257, %259
  %261 = fsub contract float %260, %122
  %262 = fmul contract float %125, %261
  %263 = fsub contract float %262, %113
  %264 = fmul contract float %4, %263
  %265 = fadd contract float %113, %264
  %266 = add nsw i32 %107, %13
  %267 = mul nsw i32 %266, %2
  %268 = add nsw i32 %267, %10
  %269 = sext i32 %268 to i64
  %270 = getelementptr inbounds float, ptr %1, i64 %269
  store float %265, ptr %270, align 4, !tbaa !7
  br label %271

271:                                              ; preds = %5, %12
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

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_100a" "target-features"="+ptx88,+sm_100a" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }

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
