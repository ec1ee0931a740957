; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @gated_mlp(ptr addrspace(1) %0, ptr addrspace(1) %1, ptr addrspace(1) %2, ptr addrspace(1) %3, i32 %4, i32 %5, ptr addrspace(1) readnone captures(none) %6, ptr addrspace(1) readnone captures(none) %7) local_unnamed_addr #0 !dbg !4 {
  %9 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !7
  %10 = shl i32 %9, 6, !dbg !8
  %11 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !9
  %12 = and i32 %11, 64, !dbg !9
  %.not = icmp eq i32 %12, 0, !dbg !9
  %.lobit = lshr exact i32 %12, 6, !dbg !9
  %13 = or disjoint i32 %.lobit, 2, !dbg !9
  %14 = or disjoint i32 %.lobit, 4, !dbg !9
  %15 = or disjoint i32 %.lobit, 6, !dbg !9
  %16 = or disjoint i32 %.lobit, 8, !dbg !9
  %17 = or disjoint i32 %.lobit, 10, !dbg !9
  %18 = or disjoint i32 %.lobit, 12, !dbg !9
  %19 = or disjoint i32 %.lobit, 14, !dbg !9
  %20 = or disjoint i32 %.lobit, 16, !dbg !9
  %21 = or disjoint i32 %.lobit, 18, !dbg !9
  %22 = or disjoint i32 %.lobit, 20, !dbg !9
  %23 = or disjoint i32 %.lobit, 22, !dbg !9
  %24 = or disjoint i32 %.lobit, 24, !dbg !9
  %25 = or disjoint i32 %.lobit, 26, !dbg !9
  %26 = or disjoint i32 %.lobit, 28, !dbg !9
  %27 = or disjoint i32 %.lobit, 30, !dbg !9
  %28 = and i32 %11, 63, !dbg !9
  %29 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y(), !dbg !10
  %30 = shl nuw nsw i32 %29, 6, !dbg !11
  %31 = or disjoint i32 %30, %28, !dbg !12
  %32 = icmp sgt i32 %4, 0, !dbg !13
  br i1 %32, label %.lr.ph, label %.._crit_edge_crit_edge, !dbg !13

.._crit_edge_crit_edge:                           ; preds = %8
  %.pre = shl nuw nsw i32 %11, 3, !dbg !14
  %.pre210 = shl nuw nsw i32 %11, 6, !dbg !14
  %.pre212 = shl nuw nsw i32 %11, 4, !dbg !14
  br label %._crit_edge, !dbg !13

.lr.ph:                                           ; preds = %8
  %33 = shl i32 %5, 5, !dbg !15
  %34 = mul i32 %5, %27, !dbg !16
  %35 = add i32 %34, %31, !dbg !17
  %36 = sext i32 %35 to i64, !dbg !18
  %37 = getelementptr half, ptr addrspace(1) %2, i64 %36, !dbg !19
  %38 = mul i32 %5, %26, !dbg !16
  %39 = add i32 %38, %31, !dbg !17
  %40 = sext i32 %39 to i64, !dbg !18
  %41 = getelementptr half, ptr addrspace(1) %2, i64 %40, !dbg !19
  %42 = mul i32 %5, %25, !dbg !16
  %43 = add i32 %42, %31, !dbg !17
  %44 = sext i32 %43 to i64, !dbg !18
  %45 = getelementptr half, ptr addrspace(1) %2, i64 %44, !dbg !19
  %46 = mul i32 %5, %24, !dbg !16
  %47 = add i32 %46, %31, !dbg !17
  %48 = sext i32 %47 to i64, !dbg !18
  %49 = getelementptr half, ptr addrspace(1) %2, i64 %48, !dbg !19
  %50 = mul i32 %5, %23, !dbg !16
  %51 = add i32 %50, %31, !dbg !17
  %52 = sext i32 %51 to i64, !dbg !18
  %53 = getelementptr half, ptr addrspace(1) %2, i64 %52, !dbg !19
  %54 = mul i32 %5, %22, !dbg !16
  %55 = add i32 %54, %31, !dbg !17
  %56 = sext i32 %55 to i64, !dbg !18
  %57 = getelementptr half, ptr addrspace(1) %2, i64 %56, !dbg !19
  %58 = mul i32 %5, %21, !dbg !16
  %59 = add i32 %58, %31, !dbg !17
  %60 = sext i32 %59 to i64, !dbg !18
  %61 = getelementptr half, ptr addrspace(1) %2, i64 %60, !dbg !19
  %62 = mul i32 %5, %20, !dbg !16
  %63 = add i32 %62, %31, !dbg !17
  %64 = sext i32 %63 to i64, !dbg !18
  %65 = getelementptr half, ptr addrspace(1) %2, i64 %64, !dbg !19
  %66 = mul i32 %5, %19, !dbg !16
  %67 = add i32 %66, %31, !dbg !17
  %68 = sext i32 %67 to i64, !dbg !18
  %69 = getelementptr half, ptr addrspace(1) %2, i64 %68, !dbg !19
  %70 = mul i32 %5, %18, !dbg !16
  %71 = add i32 %70, %31, !dbg !17
  %72 = sext i32 %71 to i64, !dbg !18
  %73 = getelementptr half, ptr addrspace(1) %2, i64 %72, !dbg !19
  %74 = mul i32 %5, %17, !dbg !16
  %75 = add i32 %74, %31, !dbg !17
  %76 = sext i32 %75 to i64, !dbg !18
  %77 = getelementptr half, ptr addrspace(1) %2, i64 %76, !dbg !19
  %78 = mul i32 %5, %16, !dbg !16
  %79 = add i32 %78, %31, !dbg !17
  %80 = sext i32 %79 to i64, !dbg !18
  %81 = getelementptr half, ptr addrspace(1) %2, i64 %80, !dbg !19
  %82 = mul i32 %5, %15, !dbg !16
  %83 = add i32 %82, %31, !dbg !17
  %84 = sext i32 %83 to i64, !dbg !18
  %85 = getelementptr half, ptr addrspace(1) %2, i64 %84, !dbg !19
  %86 = mul i32 %5, %14, !dbg !16
  %87 = add i32 %86, %31, !dbg !17
  %88 = sext i32 %87 to i64, !dbg !18
  %89 = getelementptr half, ptr addrspace(1) %2, i64 %88, !dbg !19
  %90 = mul i32 %5, %13, !dbg !16
  %91 = add i32 %90, %31, !dbg !17
  %92 = sext i32 %91 to i64, !dbg !18
  %93 = getelementptr half, ptr addrspace(1) %2, i64 %92, !dbg !19
  %94 = mul nuw nsw i32 %5, %.lobit, !dbg !16
  %95 = add i32 %94, %31, !dbg !17
  %96 = sext i32 %95 to i64, !dbg !18
  %97 = getelementptr half, ptr addrspace(1) %2, i64 %96, !dbg !19
  %98 = getelementptr half, ptr addrspace(1) %1, i64 %36, !dbg !18
  %99 = getelementptr half, ptr addrspace(1) %1, i64 %40, !dbg !18
  %100 = getelementptr half, ptr addrspace(1) %1, i64 %44, !dbg !18
  %101 = getelementptr half, ptr addrspace(1) %1, i64 %48, !dbg !18
  %102 = getelementptr half, ptr addrspace(1) %1, i64 %52, !dbg !18
  %103 = getelementptr half, ptr addrspace(1) %1, i64 %56, !dbg !18
  %104 = getelementptr half, ptr addrspace(1) %1, i64 %60, !dbg !18
  %105 = getelementptr half, ptr addrspace(1) %1, i64 %64, !dbg !18
  %106 = getelementptr half, ptr addrspace(1) %1, i64 %68, !dbg !18
  %107 = getelementptr half, ptr addrspace(1) %1, i64 %72, !dbg !18
  %108 = getelementptr half, ptr addrspace(1) %1, i64 %76, !dbg !18
  %109 = getelementptr half, ptr addrspace(1) %1, i64 %80, !dbg !18
  %110 = getelementptr half, ptr addrspace(1) %1, i64 %84, !dbg !18
  %111 = getelementptr half, ptr addrspace(1) %1, i64 %88, !dbg !18
  %112 = getelementptr half, ptr addrspace(1) %1, i64 %92, !dbg !18
  %113 = getelementptr half, ptr addrspace(1) %1, i64 %96, !dbg !18
  %114 = and i32 %11, 96, !dbg !9
  %115 = lshr exact i32 %114, 5, !dbg !9
  %116 = or disjoint i32 %115, %10, !dbg !20
  %117 = or disjoint i32 %116, 60, !dbg !20
  %118 = mul i32 %4, %117, !dbg !21
  %119 = and i32 %11, 31, !dbg !22
  %120 = add i32 %118, %119, !dbg !23
  %121 = sext i32 %120 to i64, !dbg !24
  %122 = getelementptr half, ptr addrspace(1) %0, i64 %121, !dbg !24
  %123 = or disjoint i32 %116, 56, !dbg !20
  %124 = mul i32 %4, %123, !dbg !21
  %125 = add i32 %124, %119, !dbg !23
  %126 = sext i32 %125 to i64, !dbg !24
  %127 = getelementptr half, ptr addrspace(1) %0, i64 %126, !dbg !24
  %128 = or disjoint i32 %116, 52, !dbg !20
  %129 = mul i32 %4, %128, !dbg !21
  %130 = add i32 %129, %119, !dbg !23
  %131 = sext i32 %130 to i64, !dbg !24
  %132 = getelementptr half, ptr addrspace(1) %0, i64 %131, !dbg !24
  %133 = or disjoint i32 %116, 48, !dbg !20
  %134 = mul i32 %4, %133, !dbg !21
  %135 = add i32 %134, %119, !dbg !23
  %136 = sext i32 %135 to i64, !dbg !24
  %137 = getelementptr half, ptr addrspace(1) %0, i64 %136, !dbg !24
  %138 = or disjoint i32 %116, 44, !dbg !20
  %139 = mul i32 %4, %138, !dbg !21
  %140 = add i32 %139, %119, !dbg !23
  %141 = sext i32 %140 to i64, !dbg !24
  %142 = getelementptr half, ptr addrspace(1) %0, i64 %141, !dbg !24
  %143 = or disjoint i32 %116, 40, !dbg !20
  %144 = mul i32 %4, %143, !dbg !21
  %145 = add i32 %144, %119, !dbg !23
  %146 = sext i32 %145 to i64, !dbg !24
  %147 = getelementptr half, ptr addrspace(1) %0, i64 %146, !dbg !24
  %148 = or disjoint i32 %116, 36, !dbg !20
  %149 = mul i32 %4, %148, !dbg !21
  %150 = add i32 %149, %119, !dbg !23
  %151 = sext i32 %150 to i64, !dbg !24
  %152 = getelementptr half, ptr addrspace(1) %0, i64 %151, !dbg !24
  %153 = or disjoint i32 %116, 32, !dbg !20
  %154 = mul i32 %4, %153, !dbg !21
  %155 = add i32 %154, %119, !dbg !23
  %156 = sext i32 %155 to i64, !dbg !24
  %157 = getelementptr half, ptr addrspace(1) %0, i64 %156, !dbg !24
  %158 = or disjoint i32 %116, 28, !dbg !20
  %159 = mul i32 %4, %158, !dbg !21
  %160 = add i32 %159, %119, !dbg !23
  %161 = sext i32 %160 to i64, !dbg !24
  %162 = getelementptr half, ptr addrspace(1) %0, i64 %161, !dbg !24
  %163 = or disjoint i32 %116, 24, !dbg !20
  %164 = mul i32 %4, %163, !dbg !21
  %165 = add i32 %164, %119, !dbg !23
  %166 = sext i32 %165 to i64, !dbg !24
  %167 = getelementptr half, ptr addrspace(1) %0, i64 %166, !dbg !24
  %168 = or disjoint i32 %116, 20, !dbg !20
  %169 = mul i32 %4, %168, !dbg !21
  %170 = add i32 %169, %119, !dbg !23
  %171 = sext i32 %170 to i64, !dbg !24
  %172 = getelementptr half, ptr addrspace(1) %0, i64 %171, !dbg !24
  %173 = or disjoint i32 %116, 16, !dbg !20
  %174 = mul i32 %4, %173, !dbg !21
  %175 = add i32 %174, %119, !dbg !23
  %176 = sext i32 %175 to i64, !dbg !24
  %177 = getelementptr half, ptr addrspace(1) %0, i64 %176, !dbg !24
  %178 = or disjoint i32 %116, 12, !dbg !20
  %179 = mul i32 %4, %178, !dbg !21
  %180 = add i32 %179, %119, !dbg !23
  %181 = sext i32 %180 to i64, !dbg !24
  %182 = getelementptr half, ptr addrspace(1) %0, i64 %181, !dbg !24
  %183 = or disjoint i32 %116, 8, !dbg !20
  %184 = mul i32 %4, %183, !dbg !21
  %185 = add i32 %184, %119, !dbg !23
  %186 = sext i32 %185 to i64, !dbg !24
  %187 = getelementptr half, ptr addrspace(1) %0, i64 %186, !dbg !24
  %188 = or disjoint i32 %116, 4, !dbg !20
  %189 = mul i32 %4, %188, !dbg !21
  %190 = add i32 %189, %119, !dbg !23
  %191 = sext i32 %190 to i64, !dbg !24
  %192 = getelementptr half, ptr addrspace(1) %0, i64 %191, !dbg !24
  %193 = mul i32 %4, %116, !dbg !21
  %194 = add i32 %193, %119, !dbg !23
  %195 = sext i32 %194 to i64, !dbg !24
  %196 = getelementptr half, ptr addrspace(1) %0, i64 %195, !dbg !24
  %197 = shl nuw nsw i32 %28, 1
  %198 = select i1 %.not, i32 0, i32 144
  %199 = xor i32 %198, %197
  %200 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %199
  %201 = getelementptr inbounds nuw i8, ptr addrspace(3) %200, i32 512
  %202 = getelementptr inbounds nuw i8, ptr addrspace(3) %200, i32 1024
  %203 = getelementptr inbounds nuw i8, ptr addrspace(3) %200, i32 1536
  %204 = getelementptr inbounds nuw i8, ptr addrspace(3) %200, i32 2048
  %205 = getelementptr inbounds nuw i8, ptr addrspace(3) %200, i32 2560
  %206 = getelementptr inbounds nuw i8, ptr addrspace(3) %200, i32 3072
  %207 = getelementptr inbounds nuw i8, ptr addrspace(3) %200, i32 3584
  %208 = xor i32 %199, 288
  %209 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %208
  %210 = getelementptr inbounds nuw i8, ptr addrspace(3) %209, i32 512
  %211 = getelementptr inbounds nuw i8, ptr addrspace(3) %209, i32 1024
  %212 = getelementptr inbounds nuw i8, ptr addrspace(3) %209, i32 1536
  %213 = getelementptr inbounds nuw i8, ptr addrspace(3) %209, i32 2048
  %214 = getelementptr inbounds nuw i8, ptr addrspace(3) %209, i32 2560
  %215 = getelementptr inbounds nuw i8, ptr addrspace(3) %209, i32 3072
  %216 = getelementptr inbounds nuw i8, ptr addrspace(3) %209, i32 3584
  %217 = shl nuw nsw i32 %11, 6
  %218 = and i32 %217, 960
  %219 = shl nuw nsw i32 %114, 5
  %220 = shl nuw nsw i32 %11, 3
  %221 = and i32 %220, 48
  %222 = and i32 %11, 16
  %223 = or disjoint i32 %218, %219
  %224 = xor i32 %221, %222
  %225 = or disjoint i32 %223, %224
  %226 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %225
  %227 = xor i32 %225, 32
  %228 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %227
  %229 = xor i32 %199, 576
  %230 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %229
  %231 = getelementptr inbounds nuw i8, ptr addrspace(3) %230, i32 1024
  %232 = getelementptr inbounds nuw i8, ptr addrspace(3) %230, i32 2048
  %233 = getelementptr inbounds nuw i8, ptr addrspace(3) %230, i32 3072
  %234 = xor i32 %199, 864
  %235 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %234
  %236 = getelementptr inbounds nuw i8, ptr addrspace(3) %235, i32 1024
  %237 = getelementptr inbounds nuw i8, ptr addrspace(3) %235, i32 2048
  %238 = getelementptr inbounds nuw i8, ptr addrspace(3) %235, i32 3072
  %239 = shl nuw nsw i32 %119, 7
  %240 = shl nuw nsw i32 %11, 4
  %241 = and i32 %240, 112
  %242 = or disjoint i32 %239, %241
  %243 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %242
  %244 = xor i32 %242, 16
  %245 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %244
  %246 = xor i32 %242, 32
  %247 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %246
  %248 = xor i32 %242, 48
  %249 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %248
  %250 = xor i32 %242, 64
  %251 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %250
  %252 = xor i32 %242, 80
  %253 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %252
  %254 = xor i32 %242, 96
  %255 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %254
  %256 = xor i32 %242, 112
  %257 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %256
  %258 = sext i32 %33 to i64
  br label %259, !dbg !13

259:                                              ; preds = %.lr.ph, %259
  %260 = phi float [ 0.000000e+00, %.lr.ph ], [ %632, %259 ]
  %261 = phi float [ 0.000000e+00, %.lr.ph ], [ %633, %259 ]
  %262 = phi float [ 0.000000e+00, %.lr.ph ], [ %634, %259 ]
  %263 = phi float [ 0.000000e+00, %.lr.ph ], [ %635, %259 ]
  %264 = phi float [ 0.000000e+00, %.lr.ph ], [ %637, %259 ]
  %265 = phi float [ 0.000000e+00, %.lr.ph ], [ %638, %259 ]
  %266 = phi float [ 0.000000e+00, %.lr.ph ], [ %639, %259 ]
  %267 = phi float [ 0.000000e+00, %.lr.ph ], [ %640, %259 ]
  %268 = phi float [ 0.000000e+00, %.lr.ph ], [ %642, %259 ]
  %269 = phi float [ 0.000000e+00, %.lr.ph ], [ %643, %259 ]
  %270 = phi float [ 0.000000e+00, %.lr.ph ], [ %644, %259 ]
  %271 = phi float [ 0.000000e+00, %.lr.ph ], [ %645, %259 ]
  %272 = phi float [ 0.000000e+00, %.lr.ph ], [ %647, %259 ]
  %273 = phi float [ 0.000000e+00, %.lr.ph ], [ %648, %259 ]
  %274 = phi float [ 0.000000e+00, %.lr.ph ], [ %649, %259 ]
  %275 = phi float [ 0.000000e+00, %.lr.ph ], [ %650, %259 ]
  %276 = phi float [ 0.000000e+00, %.lr.ph ], [ %652, %259 ]
  %277 = phi float [ 0.000000e+00, %.lr.ph ], [ %653, %259 ]
  %278 = phi float [ 0.000000e+00, %.lr.ph ], [ %654, %259 ]
  %279 = phi float [ 0.000000e+00, %.lr.ph ], [ %655, %259 ]
  %280 = phi float [ 0.000000e+00, %.lr.ph ], [ %657, %259 ]
  %281 = phi float [ 0.000000e+00, %.lr.ph ], [ %658, %259 ]
  %282 = phi float [ 0.000000e+00, %.lr.ph ], [ %659, %259 ]
  %283 = phi float [ 0.000000e+00, %.lr.ph ], [ %660, %259 ]
  %284 = phi float [ 0.000000e+00, %.lr.ph ], [ %662, %259 ]
  %285 = phi float [ 0.000000e+00, %.lr.ph ], [ %663, %259 ]
  %286 = phi float [ 0.000000e+00, %.lr.ph ], [ %664, %259 ]
  %287 = phi float [ 0.000000e+00, %.lr.ph ], [ %665, %259 ]
  %288 = phi float [ 0.000000e+00, %.lr.ph ], [ %667, %259 ]
  %289 = phi float [ 0.000000e+00, %.lr.ph ], [ %668, %259 ]
  %290 = phi float [ 0.000000e+00, %.lr.ph ], [ %669, %259 ]
  %291 = phi float [ 0.000000e+00, %.lr.ph ], [ %670, %259 ]
  %292 = phi float [ 0.000000e+00, %.lr.ph ], [ %480, %259 ]
  %293 = phi float [ 0.000000e+00, %.lr.ph ], [ %481, %259 ]
  %294 = phi float [ 0.000000e+00, %.lr.ph ], [ %482, %259 ]
  %295 = phi float [ 0.000000e+00, %.lr.ph ], [ %483, %259 ]
  %296 = phi float [ 0.000000e+00, %.lr.ph ], [ %485, %259 ]
  %297 = phi float [ 0.000000e+00, %.lr.ph ], [ %486, %259 ]
  %298 = phi float [ 0.000000e+00, %.lr.ph ], [ %487, %259 ]
  %299 = phi float [ 0.000000e+00, %.lr.ph ], [ %488, %259 ]
  %300 = phi float [ 0.000000e+00, %.lr.ph ], [ %490, %259 ]
  %301 = phi float [ 0.000000e+00, %.lr.ph ], [ %491, %259 ]
  %302 = phi float [ 0.000000e+00, %.lr.ph ], [ %492, %259 ]
  %303 = phi float [ 0.000000e+00, %.lr.ph ], [ %493, %259 ]
  %304 = phi float [ 0.000000e+00, %.lr.ph ], [ %495, %259 ]
  %305 = phi float [ 0.000000e+00, %.lr.ph ], [ %496, %259 ]
  %306 = phi float [ 0.000000e+00, %.lr.ph ], [ %497, %259 ]
  %307 = phi float [ 0.000000e+00, %.lr.ph ], [ %498, %259 ]
  %308 = phi float [ 0.000000e+00, %.lr.ph ], [ %500, %259 ]
  %309 = phi float [ 0.000000e+00, %.lr.ph ], [ %501, %259 ]
  %310 = phi float [ 0.000000e+00, %.lr.ph ], [ %502, %259 ]
  %311 = phi float [ 0.000000e+00, %.lr.ph ], [ %503, %259 ]
  %312 = phi float [ 0.000000e+00, %.lr.ph ], [ %505, %259 ]
  %313 = phi float [ 0.000000e+00, %.lr.ph ], [ %506, %259 ]
  %314 = phi float [ 0.000000e+00, %.lr.ph ], [ %507, %259 ]
  %315 = phi float [ 0.000000e+00, %.lr.ph ], [ %508, %259 ]
  %316 = phi float [ 0.000000e+00, %.lr.ph ], [ %510, %259 ]
  %317 = phi float [ 0.000000e+00, %.lr.ph ], [ %511, %259 ]
  %318 = phi float [ 0.000000e+00, %.lr.ph ], [ %512, %259 ]
  %319 = phi float [ 0.000000e+00, %.lr.ph ], [ %513, %259 ]
  %320 = phi float [ 0.000000e+00, %.lr.ph ], [ %515, %259 ]
  %321 = phi float [ 0.000000e+00, %.lr.ph ], [ %516, %259 ]
  %322 = phi float [ 0.000000e+00, %.lr.ph ], [ %517, %259 ]
  %323 = phi float [ 0.000000e+00, %.lr.ph ], [ %518, %259 ]
  %.pn65206 = phi ptr addrspace(1) [ %37, %.lr.ph ], [ %718, %259 ]
  %.pn67205 = phi ptr addrspace(1) [ %41, %.lr.ph ], [ %717, %259 ]
  %.pn69204 = phi ptr addrspace(1) [ %45, %.lr.ph ], [ %716, %259 ]
  %.pn71203 = phi ptr addrspace(1) [ %49, %.lr.ph ], [ %715, %259 ]
  %.pn73202 = phi ptr addrspace(1) [ %53, %.lr.ph ], [ %714, %259 ]
  %.pn75201 = phi ptr addrspace(1) [ %57, %.lr.ph ], [ %713, %259 ]
  %.pn77200 = phi ptr addrspace(1) [ %61, %.lr.ph ], [ %712, %259 ]
  %.pn79199 = phi ptr addrspace(1) [ %65, %.lr.ph ], [ %711, %259 ]
  %.pn81198 = phi ptr addrspace(1) [ %69, %.lr.ph ], [ %710, %259 ]
  %.pn83197 = phi ptr addrspace(1) [ %73, %.lr.ph ], [ %709, %259 ]
  %.pn85196 = phi ptr addrspace(1) [ %77, %.lr.ph ], [ %708, %259 ]
  %.pn87195 = phi ptr addrspace(1) [ %81, %.lr.ph ], [ %707, %259 ]
  %.pn89194 = phi ptr addrspace(1) [ %85, %.lr.ph ], [ %706, %259 ]
  %.pn91193 = phi ptr addrspace(1) [ %89, %.lr.ph ], [ %705, %259 ]
  %.pn93192 = phi ptr addrspace(1) [ %93, %.lr.ph ], [ %704, %259 ]
  %.pn95191 = phi ptr addrspace(1) [ %97, %.lr.ph ], [ %703, %259 ]
  %.pn33190 = phi ptr addrspace(1) [ %98, %.lr.ph ], [ %702, %259 ]
  %.pn35189 = phi ptr addrspace(1) [ %99, %.lr.ph ], [ %701, %259 ]
  %.pn37188 = phi ptr addrspace(1) [ %100, %.lr.ph ], [ %700, %259 ]
  %.pn39187 = phi ptr addrspace(1) [ %101, %.lr.ph ], [ %699, %259 ]
  %.pn41186 = phi ptr addrspace(1) [ %102, %.lr.ph ], [ %698, %259 ]
  %.pn43185 = phi ptr addrspace(1) [ %103, %.lr.ph ], [ %697, %259 ]
  %.pn45184 = phi ptr addrspace(1) [ %104, %.lr.ph ], [ %696, %259 ]
  %.pn47183 = phi ptr addrspace(1) [ %105, %.lr.ph ], [ %695, %259 ]
  %.pn49182 = phi ptr addrspace(1) [ %106, %.lr.ph ], [ %694, %259 ]
  %.pn51181 = phi ptr addrspace(1) [ %107, %.lr.ph ], [ %693, %259 ]
  %.pn53180 = phi ptr addrspace(1) [ %108, %.lr.ph ], [ %692, %259 ]
  %.pn55179 = phi ptr addrspace(1) [ %109, %.lr.ph ], [ %691, %259 ]
  %.pn57178 = phi ptr addrspace(1) [ %110, %.lr.ph ], [ %690, %259 ]
  %.pn59177 = phi ptr addrspace(1) [ %111, %.lr.ph ], [ %689, %259 ]
  %.pn61176 = phi ptr addrspace(1) [ %112, %.lr.ph ], [ %688, %259 ]
  %.pn63175 = phi ptr addrspace(1) [ %113, %.lr.ph ], [ %687, %259 ]
  %.pn1174 = phi ptr addrspace(1) [ %122, %.lr.ph ], [ %686, %259 ]
  %.pn3173 = phi ptr addrspace(1) [ %127, %.lr.ph ], [ %685, %259 ]
  %.pn5172 = phi ptr addrspace(1) [ %132, %.lr.ph ], [ %684, %259 ]
  %.pn7171 = phi ptr addrspace(1) [ %137, %.lr.ph ], [ %683, %259 ]
  %.pn9170 = phi ptr addrspace(1) [ %142, %.lr.ph ], [ %682, %259 ]
  %.pn11169 = phi ptr addrspace(1) [ %147, %.lr.ph ], [ %681, %259 ]
  %.pn13168 = phi ptr addrspace(1) [ %152, %.lr.ph ], [ %680, %259 ]
  %.pn15167 = phi ptr addrspace(1) [ %157, %.lr.ph ], [ %679, %259 ]
  %.pn17166 = phi ptr addrspace(1) [ %162, %.lr.ph ], [ %678, %259 ]
  %.pn19165 = phi ptr addrspace(1) [ %167, %.lr.ph ], [ %677, %259 ]
  %.pn21164 = phi ptr addrspace(1) [ %172, %.lr.ph ], [ %676, %259 ]
  %.pn23163 = phi ptr addrspace(1) [ %177, %.lr.ph ], [ %675, %259 ]
  %.pn25162 = phi ptr addrspace(1) [ %182, %.lr.ph ], [ %674, %259 ]
  %.pn27161 = phi ptr addrspace(1) [ %187, %.lr.ph ], [ %673, %259 ]
  %.pn29160 = phi ptr addrspace(1) [ %192, %.lr.ph ], [ %672, %259 ]
  %.pn31159 = phi ptr addrspace(1) [ %196, %.lr.ph ], [ %671, %259 ]
  %324 = phi i32 [ 0, %.lr.ph ], [ %719, %259 ]
  %325 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn31159) #5, !dbg !25
  %326 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn29160) #5, !dbg !25
  %327 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn27161) #5, !dbg !25
  %328 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn25162) #5, !dbg !25
  %329 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn23163) #5, !dbg !25
  %330 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn21164) #5, !dbg !25
  %331 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn19165) #5, !dbg !25
  %332 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn17166) #5, !dbg !25
  %333 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn15167) #5, !dbg !25
  %334 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn13168) #5, !dbg !25
  %335 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn11169) #5, !dbg !25
  %336 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn9170) #5, !dbg !25
  %337 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn7171) #5, !dbg !25
  %338 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn5172) #5, !dbg !25
  %339 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn3173) #5, !dbg !25
  %340 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn1174) #5, !dbg !25
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !25
  %341 = insertelement <1 x i16> poison, i16 %325, i64 0, !dbg !25
  store <1 x i16> %341, ptr addrspace(3) %200, align 2, !dbg !25
  %342 = insertelement <1 x i16> poison, i16 %327, i64 0, !dbg !25
  store <1 x i16> %342, ptr addrspace(3) %201, align 2, !dbg !25
  %343 = insertelement <1 x i16> poison, i16 %329, i64 0, !dbg !25
  store <1 x i16> %343, ptr addrspace(3) %202, align 2, !dbg !25
  %344 = insertelement <1 x i16> poison, i16 %331, i64 0, !dbg !25
  store <1 x i16> %344, ptr addrspace(3) %203, align 2, !dbg !25
  %345 = insertelement <1 x i16> poison, i16 %333, i64 0, !dbg !25
  store <1 x i16> %345, ptr addrspace(3) %204, align 2, !dbg !25
  %346 = insertelement <1 x i16> poison, i16 %335, i64 0, !dbg !25
  store <1 x i16> %346, ptr addrspace(3) %205, align 2, !dbg !25
  %347 = insertelement <1 x i16> poison, i16 %337, i64 0, !dbg !25
  store <1 x i16> %347, ptr addrspace(3) %206, align 2, !dbg !25
  %348 = insertelement <1 x i16> poison, i16 %339, i64 0, !dbg !25
  store <1 x i16> %348, ptr addrspace(3) %207, align 2, !dbg !25
  %349 = insertelement <1 x i16> poison, i16 %326, i64 0, !dbg !25
  store <1 x i16> %349, ptr addrspace(3) %209, align 2, !dbg !25
  %350 = insertelement <1 x i16> poison, i16 %328, i64 0, !dbg !25
  store <1 x i16> %350, ptr addrspace(3) %210, align 2, !dbg !25
  %351 = insertelement <1 x i16> poison, i16 %330, i64 0, !dbg !25
  store <1 x i16> %351, ptr addrspace(3) %211, align 2, !dbg !25
  %352 = insertelement <1 x i16> poison, i16 %332, i64 0, !dbg !25
  store <1 x i16> %352, ptr addrspace(3) %212, align 2, !dbg !25
  %353 = insertelement <1 x i16> poison, i16 %334, i64 0, !dbg !25
  store <1 x i16> %353, ptr addrspace(3) %213, align 2, !dbg !25
  %354 = insertelement <1 x i16> poison, i16 %336, i64 0, !dbg !25
  store <1 x i16> %354, ptr addrspace(3) %214, align 2, !dbg !25
  %355 = insertelement <1 x i16> poison, i16 %338, i64 0, !dbg !25
  store <1 x i16> %355, ptr addrspace(3) %215, align 2, !dbg !25
  %356 = insertelement <1 x i16> poison, i16 %340, i64 0, !dbg !25
  store <1 x i16> %356, ptr addrspace(3) %216, align 2, !dbg !25
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !25
  %357 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %226), !dbg !25
  %358 = extractvalue { i32, i32, i32, i32 } %357, 0, !dbg !25
  %359 = extractvalue { i32, i32, i32, i32 } %357, 1, !dbg !25
  %360 = extractvalue { i32, i32, i32, i32 } %357, 2, !dbg !25
  %361 = extractvalue { i32, i32, i32, i32 } %357, 3, !dbg !25
  %362 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %228), !dbg !25
  %363 = extractvalue { i32, i32, i32, i32 } %362, 0, !dbg !25
  %364 = extractvalue { i32, i32, i32, i32 } %362, 1, !dbg !25
  %365 = extractvalue { i32, i32, i32, i32 } %362, 2, !dbg !25
  %366 = extractvalue { i32, i32, i32, i32 } %362, 3, !dbg !25
  %367 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn63175) #5, !dbg !26
  %368 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn61176) #5, !dbg !26
  %369 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn59177) #5, !dbg !26
  %370 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn57178) #5, !dbg !26
  %371 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn55179) #5, !dbg !26
  %372 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn53180) #5, !dbg !26
  %373 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn51181) #5, !dbg !26
  %374 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn49182) #5, !dbg !26
  %375 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn47183) #5, !dbg !26
  %376 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn45184) #5, !dbg !26
  %377 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn43185) #5, !dbg !26
  %378 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn41186) #5, !dbg !26
  %379 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn39187) #5, !dbg !26
  %380 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn37188) #5, !dbg !26
  %381 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn35189) #5, !dbg !26
  %382 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn33190) #5, !dbg !26
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !26
  %383 = insertelement <1 x i16> poison, i16 %367, i64 0, !dbg !26
  store <1 x i16> %383, ptr addrspace(3) %200, align 2, !dbg !26
  %384 = insertelement <1 x i16> poison, i16 %371, i64 0, !dbg !26
  store <1 x i16> %384, ptr addrspace(3) %202, align 2, !dbg !26
  %385 = insertelement <1 x i16> poison, i16 %375, i64 0, !dbg !26
  store <1 x i16> %385, ptr addrspace(3) %204, align 2, !dbg !26
  %386 = insertelement <1 x i16> poison, i16 %379, i64 0, !dbg !26
  store <1 x i16> %386, ptr addrspace(3) %206, align 2, !dbg !26
  %387 = insertelement <1 x i16> poison, i16 %368, i64 0, !dbg !26
  store <1 x i16> %387, ptr addrspace(3) %209, align 2, !dbg !26
  %388 = insertelement <1 x i16> poison, i16 %372, i64 0, !dbg !26
  store <1 x i16> %388, ptr addrspace(3) %211, align 2, !dbg !26
  %389 = insertelement <1 x i16> poison, i16 %376, i64 0, !dbg !26
  store <1 x i16> %389, ptr addrspace(3) %213, align 2, !dbg !26
  %390 = insertelement <1 x i16> poison, i16 %380, i64 0, !dbg !26
  store <1 x i16> %390, ptr addrspace(3) %215, align 2, !dbg !26
  %391 = insertelement <1 x i16> poison, i16 %369, i64 0, !dbg !26
  store <1 x i16> %391, ptr addrspace(3) %230, align 2, !dbg !26
  %392 = insertelement <1 x i16> poison, i16 %373, i64 0, !dbg !26
  store <1 x i16> %392, ptr addrspace(3) %231, align 2, !dbg !26
  %393 = insertelement <1 x i16> poison, i16 %377, i64 0, !dbg !26
  store <1 x i16> %393, ptr addrspace(3) %232, align 2, !dbg !26
  %394 = insertelement <1 x i16> poison, i16 %381, i64 0, !dbg !26
  store <1 x i16> %394, ptr addrspace(3) %233, align 2, !dbg !26
  %395 = insertelement <1 x i16> poison, i16 %370, i64 0, !dbg !26
  store <1 x i16> %395, ptr addrspace(3) %235, align 2, !dbg !26
  %396 = insertelement <1 x i16> poison, i16 %374, i64 0, !dbg !26
  store <1 x i16> %396, ptr addrspace(3) %236, align 2, !dbg !26
  %397 = insertelement <1 x i16> poison, i16 %378, i64 0, !dbg !26
  store <1 x i16> %397, ptr addrspace(3) %237, align 2, !dbg !26
  %398 = insertelement <1 x i16> poison, i16 %382, i64 0, !dbg !26
  store <1 x i16> %398, ptr addrspace(3) %238, align 2, !dbg !26
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !26
  %399 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %243), !dbg !26
  %400 = extractvalue { i32, i32, i32, i32 } %399, 0, !dbg !26
  %401 = extractvalue { i32, i32, i32, i32 } %399, 1, !dbg !26
  %402 = extractvalue { i32, i32, i32, i32 } %399, 2, !dbg !26
  %403 = extractvalue { i32, i32, i32, i32 } %399, 3, !dbg !26
  %404 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %245), !dbg !26
  %405 = extractvalue { i32, i32, i32, i32 } %404, 0, !dbg !26
  %406 = extractvalue { i32, i32, i32, i32 } %404, 1, !dbg !26
  %407 = extractvalue { i32, i32, i32, i32 } %404, 2, !dbg !26
  %408 = extractvalue { i32, i32, i32, i32 } %404, 3, !dbg !26
  %409 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %247), !dbg !26
  %410 = extractvalue { i32, i32, i32, i32 } %409, 0, !dbg !26
  %411 = extractvalue { i32, i32, i32, i32 } %409, 1, !dbg !26
  %412 = extractvalue { i32, i32, i32, i32 } %409, 2, !dbg !26
  %413 = extractvalue { i32, i32, i32, i32 } %409, 3, !dbg !26
  %414 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %249), !dbg !26
  %415 = extractvalue { i32, i32, i32, i32 } %414, 0, !dbg !26
  %416 = extractvalue { i32, i32, i32, i32 } %414, 1, !dbg !26
  %417 = extractvalue { i32, i32, i32, i32 } %414, 2, !dbg !26
  %418 = extractvalue { i32, i32, i32, i32 } %414, 3, !dbg !26
  %419 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %251), !dbg !26
  %420 = extractvalue { i32, i32, i32, i32 } %419, 0, !dbg !26
  %421 = extractvalue { i32, i32, i32, i32 } %419, 1, !dbg !26
  %422 = extractvalue { i32, i32, i32, i32 } %419, 2, !dbg !26
  %423 = extractvalue { i32, i32, i32, i32 } %419, 3, !dbg !26
  %424 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %253), !dbg !26
  %425 = extractvalue { i32, i32, i32, i32 } %424, 0, !dbg !26
  %426 = extractvalue { i32, i32, i32, i32 } %424, 1, !dbg !26
  %427 = extractvalue { i32, i32, i32, i32 } %424, 2, !dbg !26
  %428 = extractvalue { i32, i32, i32, i32 } %424, 3, !dbg !26
  %429 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %255), !dbg !26
  %430 = extractvalue { i32, i32, i32, i32 } %429, 0, !dbg !26
  %431 = extractvalue { i32, i32, i32, i32 } %429, 1, !dbg !26
  %432 = extractvalue { i32, i32, i32, i32 } %429, 2, !dbg !26
  %433 = extractvalue { i32, i32, i32, i32 } %429, 3, !dbg !26
  %434 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %257), !dbg !26
  %435 = extractvalue { i32, i32, i32, i32 } %434, 0, !dbg !26
  %436 = extractvalue { i32, i32, i32, i32 } %434, 1, !dbg !26
  %437 = extractvalue { i32, i32, i32, i32 } %434, 2, !dbg !26
  %438 = extractvalue { i32, i32, i32, i32 } %434, 3, !dbg !26
  %439 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %292, float %293, float %294, float %295, i32 %358, i32 %359, i32 %360, i32 %361, i32 %400, i32 %401) #5, !dbg !27
  %440 = extractvalue { float, float, float, float } %439, 0, !dbg !27
  %441 = extractvalue { float, float, float, float } %439, 1, !dbg !27
  %442 = extractvalue { float, float, float, float } %439, 2, !dbg !27
  %443 = extractvalue { float, float, float, float } %439, 3, !dbg !27
  %444 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %296, float %297, float %298, float %299, i32 %358, i32 %359, i32 %360, i32 %361, i32 %405, i32 %406) #5, !dbg !27
  %445 = extractvalue { float, float, float, float } %444, 0, !dbg !27
  %446 = extractvalue { float, float, float, float } %444, 1, !dbg !27
  %447 = extractvalue { float, float, float, float } %444, 2, !dbg !27
  %448 = extractvalue { float, float, float, float } %444, 3, !dbg !27
  %449 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %300, float %301, float %302, float %303, i32 %358, i32 %359, i32 %360, i32 %361, i32 %410, i32 %411) #5, !dbg !27
  %450 = extractvalue { float, float, float, float } %449, 0, !dbg !27
  %451 = extractvalue { float, float, float, float } %449, 1, !dbg !27
  %452 = extractvalue { float, float, float, float } %449, 2, !dbg !27
  %453 = extractvalue { float, float, float, float } %449, 3, !dbg !27
  %454 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %304, float %305, float %306, float %307, i32 %358, i32 %359, i32 %360, i32 %361, i32 %415, i32 %416) #5, !dbg !27
  %455 = extractvalue { float, float, float, float } %454, 0, !dbg !27
  %456 = extractvalue { float, float, float, float } %454, 1, !dbg !27
  %457 = extractvalue { float, float, float, float } %454, 2, !dbg !27
  %458 = extractvalue { float, float, float, float } %454, 3, !dbg !27
  %459 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %308, float %309, float %310, float %311, i32 %358, i32 %359, i32 %360, i32 %361, i32 %420, i32 %421) #5, !dbg !27
  %460 = extractvalue { float, float, float, float } %459, 0, !dbg !27
  %461 = extractvalue { float, float, float, float } %459, 1, !dbg !27
  %462 = extractvalue { float, float, float, float } %459, 2, !dbg !27
  %463 = extractvalue { float, float, float, float } %459, 3, !dbg !27
  %464 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %312, float %313, float %314, float %315, i32 %358, i32 %359, i32 %360, i32 %361, i32 %425, i32 %426) #5, !dbg !27
  %465 = extractvalue { float, float, float, float } %464, 0, !dbg !27
  %466 = extractvalue { float, float, float, float } %464, 1, !dbg !27
  %467 = extractvalue { float, float, float, float } %464, 2, !dbg !27
  %468 = extractvalue { float, float, float, float } %464, 3, !dbg !27
  %469 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %316, float %317, float %318, float %319, i32 %358, i32 %359, i32 %360, i32 %361, i32 %430, i32 %431) #5, !dbg !27
  %470 = extractvalue { float, float, float, float } %469, 0, !dbg !27
  %471 = extractvalue { float, float, float, float } %469, 1, !dbg !27
  %472 = extractvalue { float, float, float, float } %469, 2, !dbg !27
  %473 = extractvalue { float, float, float, float } %469, 3, !dbg !27
  %474 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %320, float %321, float %322, float %323, i32 %358, i32 %359, i32 %360, i32 %361, i32 %435, i32 %436) #5, !dbg !27
  %475 = extractvalue { float, float, float, float } %474, 0, !dbg !27
  %476 = extractvalue { float, float, float, float } %474, 1, !dbg !27
  %477 = extractvalue { float, float, float, float } %474, 2, !dbg !27
  %478 = extractvalue { float, float, float, float } %474, 3, !dbg !27
  %479 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %440, float %441, float %442, float %443, i32 %363, i32 %364, i32 %365, i32 %366, i32 %402, i32 %403) #5, !dbg !27
  %480 = extractvalue { float, float, float, float } %479, 0, !dbg !27
  %481 = extractvalue { float, float, float, float } %479, 1, !dbg !27
  %482 = extractvalue { float, float, float, float } %479, 2, !dbg !27
  %483 = extractvalue { float, float, float, float } %479, 3, !dbg !27
  %484 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %445, float %446, float %447, float %448, i32 %363, i32 %364, i32 %365, i32 %366, i32 %407, i32 %408) #5, !dbg !27
  %485 = extractvalue { float, float, float, float } %484, 0, !dbg !27
  %486 = extractvalue { float, float, float, float } %484, 1, !dbg !27
  %487 = extractvalue { float, float, float, float } %484, 2, !dbg !27
  %488 = extractvalue { float, float, float, float } %484, 3, !dbg !27
  %489 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %450, float %451, float %452, float %453, i32 %363, i32 %364, i32 %365, i32 %366, i32 %412, i32 %413) #5, !dbg !27
  %490 = extractvalue { float, float, float, float } %489, 0, !dbg !27
  %491 = extractvalue { float, float, float, float } %489, 1, !dbg !27
  %492 = extractvalue { float, float, float, float } %489, 2, !dbg !27
  %493 = extractvalue { float, float, float, float } %489, 3, !dbg !27
  %494 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %455, float %456, float %457, float %458, i32 %363, i32 %364, i32 %365, i32 %366, i32 %417, i32 %418) #5, !dbg !27
  %495 = extractvalue { float, float, float, float } %494, 0, !dbg !27
  %496 = extractvalue { float, float, float, float } %494, 1, !dbg !27
  %497 = extractvalue { float, float, float, float } %494, 2, !dbg !27
  %498 = extractvalue { float, float, float, float } %494, 3, !dbg !27
  %499 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %460, float %461, float %462, float %463, i32 %363, i32 %364, i32 %365, i32 %366, i32 %422, i32 %423) #5, !dbg !27
  %500 = extractvalue { float, float, float, float } %499, 0, !dbg !27
  %501 = extractvalue { float, float, float, float } %499, 1, !dbg !27
  %502 = extractvalue { float, float, float, float } %499, 2, !dbg !27
  %503 = extractvalue { float, float, float, float } %499, 3, !dbg !27
  %504 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %465, float %466, float %467, float %468, i32 %363, i32 %364, i32 %365, i32 %366, i32 %427, i32 %428) #5, !dbg !27
  %505 = extractvalue { float, float, float, float } %504, 0, !dbg !27
  %506 = extractvalue { float, float, float, float } %504, 1, !dbg !27
  %507 = extractvalue { float, float, float, float } %504, 2, !dbg !27
  %508 = extractvalue { float, float, float, float } %504, 3, !dbg !27
  %509 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %470, float %471, float %472, float %473, i32 %363, i32 %364, i32 %365, i32 %366, i32 %432, i32 %433) #5, !dbg !27
  %510 = extractvalue { float, float, float, float } %509, 0, !dbg !27
  %511 = extractvalue { float, float, float, float } %509, 1, !dbg !27
  %512 = extractvalue { float, float, float, float } %509, 2, !dbg !27
  %513 = extractvalue { float, float, float, float } %509, 3, !dbg !27
  %514 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %475, float %476, float %477, float %478, i32 %363, i32 %364, i32 %365, i32 %366, i32 %437, i32 %438) #5, !dbg !27
  %515 = extractvalue { float, float, float, float } %514, 0, !dbg !27
  %516 = extractvalue { float, float, float, float } %514, 1, !dbg !27
  %517 = extractvalue { float, float, float, float } %514, 2, !dbg !27
  %518 = extractvalue { float, float, float, float } %514, 3, !dbg !27
  %519 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn95191) #5, !dbg !28
  %520 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn93192) #5, !dbg !28
  %521 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn91193) #5, !dbg !28
  %522 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn89194) #5, !dbg !28
  %523 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn87195) #5, !dbg !28
  %524 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn85196) #5, !dbg !28
  %525 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn83197) #5, !dbg !28
  %526 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn81198) #5, !dbg !28
  %527 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn79199) #5, !dbg !28
  %528 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn77200) #5, !dbg !28
  %529 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn75201) #5, !dbg !28
  %530 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn73202) #5, !dbg !28
  %531 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn71203) #5, !dbg !28
  %532 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn69204) #5, !dbg !28
  %533 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn67205) #5, !dbg !28
  %534 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l"(ptr addrspace(1) %.pn65206) #5, !dbg !28
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !28
  %535 = insertelement <1 x i16> poison, i16 %519, i64 0, !dbg !28
  store <1 x i16> %535, ptr addrspace(3) %200, align 2, !dbg !28
  %536 = insertelement <1 x i16> poison, i16 %523, i64 0, !dbg !28
  store <1 x i16> %536, ptr addrspace(3) %202, align 2, !dbg !28
  %537 = insertelement <1 x i16> poison, i16 %527, i64 0, !dbg !28
  store <1 x i16> %537, ptr addrspace(3) %204, align 2, !dbg !28
  %538 = insertelement <1 x i16> poison, i16 %531, i64 0, !dbg !28
  store <1 x i16> %538, ptr addrspace(3) %206, align 2, !dbg !28
  %539 = insertelement <1 x i16> poison, i16 %520, i64 0, !dbg !28
  store <1 x i16> %539, ptr addrspace(3) %209, align 2, !dbg !28
  %540 = insertelement <1 x i16> poison, i16 %524, i64 0, !dbg !28
  store <1 x i16> %540, ptr addrspace(3) %211, align 2, !dbg !28
  %541 = insertelement <1 x i16> poison, i16 %528, i64 0, !dbg !28
  store <1 x i16> %541, ptr addrspace(3) %213, align 2, !dbg !28
  %542 = insertelement <1 x i16> poison, i16 %532, i64 0, !dbg !28
  store <1 x i16> %542, ptr addrspace(3) %215, align 2, !dbg !28
  %543 = insertelement <1 x i16> poison, i16 %521, i64 0, !dbg !28
  store <1 x i16> %543, ptr addrspace(3) %230, align 2, !dbg !28
  %544 = insertelement <1 x i16> poison, i16 %525, i64 0, !dbg !28
  store <1 x i16> %544, ptr addrspace(3) %231, align 2, !dbg !28
  %545 = insertelement <1 x i16> poison, i16 %529, i64 0, !dbg !28
  store <1 x i16> %545, ptr addrspace(3) %232, align 2, !dbg !28
  %546 = insertelement <1 x i16> poison, i16 %533, i64 0, !dbg !28
  store <1 x i16> %546, ptr addrspace(3) %233, align 2, !dbg !28
  %547 = insertelement <1 x i16> poison, i16 %522, i64 0, !dbg !28
  store <1 x i16> %547, ptr addrspace(3) %235, align 2, !dbg !28
  %548 = insertelement <1 x i16> poison, i16 %526, i64 0, !dbg !28
  store <1 x i16> %548, ptr addrspace(3) %236, align 2, !dbg !28
  %549 = insertelement <1 x i16> poison, i16 %530, i64 0, !dbg !28
  store <1 x i16> %549, ptr addrspace(3) %237, align 2, !dbg !28
  %550 = insertelement <1 x i16> poison, i16 %534, i64 0, !dbg !28
  store <1 x i16> %550, ptr addrspace(3) %238, align 2, !dbg !28
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !28
  %551 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %243), !dbg !28
  %552 = extractvalue { i32, i32, i32, i32 } %551, 0, !dbg !28
  %553 = extractvalue { i32, i32, i32, i32 } %551, 1, !dbg !28
  %554 = extractvalue { i32, i32, i32, i32 } %551, 2, !dbg !28
  %555 = extractvalue { i32, i32, i32, i32 } %551, 3, !dbg !28
  %556 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %245), !dbg !28
  %557 = extractvalue { i32, i32, i32, i32 } %556, 0, !dbg !28
  %558 = extractvalue { i32, i32, i32, i32 } %556, 1, !dbg !28
  %559 = extractvalue { i32, i32, i32, i32 } %556, 2, !dbg !28
  %560 = extractvalue { i32, i32, i32, i32 } %556, 3, !dbg !28
  %561 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %247), !dbg !28
  %562 = extractvalue { i32, i32, i32, i32 } %561, 0, !dbg !28
  %563 = extractvalue { i32, i32, i32, i32 } %561, 1, !dbg !28
  %564 = extractvalue { i32, i32, i32, i32 } %561, 2, !dbg !28
  %565 = extractvalue { i32, i32, i32, i32 } %561, 3, !dbg !28
  %566 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %249), !dbg !28
  %567 = extractvalue { i32, i32, i32, i32 } %566, 0, !dbg !28
  %568 = extractvalue { i32, i32, i32, i32 } %566, 1, !dbg !28
  %569 = extractvalue { i32, i32, i32, i32 } %566, 2, !dbg !28
  %570 = extractvalue { i32, i32, i32, i32 } %566, 3, !dbg !28
  %571 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %251), !dbg !28
  %572 = extractvalue { i32, i32, i32, i32 } %571, 0, !dbg !28
  %573 = extractvalue { i32, i32, i32, i32 } %571, 1, !dbg !28
  %574 = extractvalue { i32, i32, i32, i32 } %571, 2, !dbg !28
  %575 = extractvalue { i32, i32, i32, i32 } %571, 3, !dbg !28
  %576 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %253), !dbg !28
  %577 = extractvalue { i32, i32, i32, i32 } %576, 0, !dbg !28
  %578 = extractvalue { i32, i32, i32, i32 } %576, 1, !dbg !28
  %579 = extractvalue { i32, i32, i32, i32 } %576, 2, !dbg !28
  %580 = extractvalue { i32, i32, i32, i32 } %576, 3, !dbg !28
  %581 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %255), !dbg !28
  %582 = extractvalue { i32, i32, i32, i32 } %581, 0, !dbg !28
  %583 = extractvalue { i32, i32, i32, i32 } %581, 1, !dbg !28
  %584 = extractvalue { i32, i32, i32, i32 } %581, 2, !dbg !28
  %585 = extractvalue { i32, i32, i32, i32 } %581, 3, !dbg !28
  %586 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %257), !dbg !28
  %587 = extractvalue { i32, i32, i32, i32 } %586, 0, !dbg !28
  %588 = extractvalue { i32, i32, i32, i32 } %586, 1, !dbg !28
  %589 = extractvalue { i32, i32, i32, i32 } %586, 2, !dbg !28
  %590 = extractvalue { i32, i32, i32, i32 } %586, 3, !dbg !28
  %591 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %260, float %261, float %262, float %263, i32 %358, i32 %359, i32 %360, i32 %361, i32 %552, i32 %553) #5, !dbg !29
  %592 = extractvalue { float, float, float, float } %591, 0, !dbg !29
  %593 = extractvalue { float, float, float, float } %591, 1, !dbg !29
  %594 = extractvalue { float, float, float, float } %591, 2, !dbg !29
  %595 = extractvalue { float, float, float, float } %591, 3, !dbg !29
  %596 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %264, float %265, float %266, float %267, i32 %358, i32 %359, i32 %360, i32 %361, i32 %557, i32 %558) #5, !dbg !29
  %597 = extractvalue { float, float, float, float } %596, 0, !dbg !29
  %598 = extractvalue { float, float, float, float } %596, 1, !dbg !29
  %599 = extractvalue { float, float, float, float } %596, 2, !dbg !29
  %600 = extractvalue { float, float, float, float } %596, 3, !dbg !29
  %601 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %268, float %269, float %270, float %271, i32 %358, i32 %359, i32 %360, i32 %361, i32 %562, i32 %563) #5, !dbg !29
  %602 = extractvalue { float, float, float, float } %601, 0, !dbg !29
  %603 = extractvalue { float, float, float, float } %601, 1, !dbg !29
  %604 = extractvalue { float, float, float, float } %601, 2, !dbg !29
  %605 = extractvalue { float, float, float, float } %601, 3, !dbg !29
  %606 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %272, float %273, float %274, float %275, i32 %358, i32 %359, i32 %360, i32 %361, i32 %567, i32 %568) #5, !dbg !29
  %607 = extractvalue { float, float, float, float } %606, 0, !dbg !29
  %608 = extractvalue { float, float, float, float } %606, 1, !dbg !29
  %609 = extractvalue { float, float, float, float } %606, 2, !dbg !29
  %610 = extractvalue { float, float, float, float } %606, 3, !dbg !29
  %611 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %276, float %277, float %278, float %279, i32 %358, i32 %359, i32 %360, i32 %361, i32 %572, i32 %573) #5, !dbg !29
  %612 = extractvalue { float, float, float, float } %611, 0, !dbg !29
  %613 = extractvalue { float, float, float, float } %611, 1, !dbg !29
  %614 = extractvalue { float, float, float, float } %611, 2, !dbg !29
  %615 = extractvalue { float, float, float, float } %611, 3, !dbg !29
  %616 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %280, float %281, float %282, float %283, i32 %358, i32 %359, i32 %360, i32 %361, i32 %577, i32 %578) #5, !dbg !29
  %617 = extractvalue { float, float, float, float } %616, 0, !dbg !29
  %618 = extractvalue { float, float, float, float } %616, 1, !dbg !29
  %619 = extractvalue { float, float, float, float } %616, 2, !dbg !29
  %620 = extractvalue { float, float, float, float } %616, 3, !dbg !29
  %621 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %284, float %285, float %286, float %287, i32 %358, i32 %359, i32 %360, i32 %361, i32 %582, i32 %583) #5, !dbg !29
  %622 = extractvalue { float, float, float, float } %621, 0, !dbg !29
  %623 = extractvalue { float, float, float, float } %621, 1, !dbg !29
  %624 = extractvalue { float, float, float, float } %621, 2, !dbg !29
  %625 = extractvalue { float, float, float, float } %621, 3, !dbg !29
  %626 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %288, float %289, float %290, float %291, i32 %358, i32 %359, i32 %360, i32 %361, i32 %587, i32 %588) #5, !dbg !29
  %627 = extractvalue { float, float, float, float } %626, 0, !dbg !29
  %628 = extractvalue { float, float, float, float } %626, 1, !dbg !29
  %629 = extractvalue { float, float, float, float } %626, 2, !dbg !29
  %630 = extractvalue { float, float, float, float } %626, 3, !dbg !29
  %631 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %592, float %593, float %594, float %595, i32 %363, i32 %364, i32 %365, i32 %366, i32 %554, i32 %555) #5, !dbg !29
  %632 = extractvalue { float, float, float, float } %631, 0, !dbg !29
  %633 = extractvalue { float, float, float, float } %631, 1, !dbg !29
  %634 = extractvalue { float, float, float, float } %631, 2, !dbg !29
  %635 = extractvalue { float, float, float, float } %631, 3, !dbg !29
  %636 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %597, float %598, float %599, float %600, i32 %363, i32 %364, i32 %365, i32 %366, i32 %559, i32 %560) #5, !dbg !29
  %637 = extractvalue { float, float, float, float } %636, 0, !dbg !29
  %638 = extractvalue { float, float, float, float } %636, 1, !dbg !29
  %639 = extractvalue { float, float, float, float } %636, 2, !dbg !29
  %640 = extractvalue { float, float, float, float } %636, 3, !dbg !29
  %641 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %602, float %603, float %604, float %605, i32 %363, i32 %364, i32 %365, i32 %366, i32 %564, i32 %565) #5, !dbg !29
  %642 = extractvalue { float, float, float, float } %641, 0, !dbg !29
  %643 = extractvalue { float, float, float, float } %641, 1, !dbg !29
  %644 = extractvalue { float, float, float, float } %641, 2, !dbg !29
  %645 = extractvalue { float, float, float, float } %641, 3, !dbg !29
  %646 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %607, float %608, float %609, float %610, i32 %363, i32 %364, i32 %365, i32 %366, i32 %569, i32 %570) #5, !dbg !29
  %647 = extractvalue { float, float, float, float } %646, 0, !dbg !29
  %648 = extractvalue { float, float, float, float } %646, 1, !dbg !29
  %649 = extractvalue { float, float, float, float } %646, 2, !dbg !29
  %650 = extractvalue { float, float, float, float } %646, 3, !dbg !29
  %651 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %612, float %613, float %614, float %615, i32 %363, i32 %364, i32 %365, i32 %366, i32 %574, i32 %575) #5, !dbg !29
  %652 = extractvalue { float, float, float, float } %651, 0, !dbg !29
  %653 = extractvalue { float, float, float, float } %651, 1, !dbg !29
  %654 = extractvalue { float, float, float, float } %651, 2, !dbg !29
  %655 = extractvalue { float, float, float, float } %651, 3, !dbg !29
  %656 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %617, float %618, float %619, float %620, i32 %363, i32 %364, i32 %365, i32 %366, i32 %579, i32 %580) #5, !dbg !29
  %657 = extractvalue { float, float, float, float } %656, 0, !dbg !29
  %658 = extractvalue { float, float, float, float } %656, 1, !dbg !29
  %659 = extractvalue { float, float, float, float } %656, 2, !dbg !29
  %660 = extractvalue { float, float, float, float } %656, 3, !dbg !29
  %661 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %622, float %623, float %624, float %625, i32 %363, i32 %364, i32 %365, i32 %366, i32 %584, i32 %585) #5, !dbg !29
  %662 = extractvalue { float, float, float, float } %661, 0, !dbg !29
  %663 = extractvalue { float, float, float, float } %661, 1, !dbg !29
  %664 = extractvalue { float, float, float, float } %661, 2, !dbg !29
  %665 = extractvalue { float, float, float, float } %661, 3, !dbg !29
  %666 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %627, float %628, float %629, float %630, i32 %363, i32 %364, i32 %365, i32 %366, i32 %589, i32 %590) #5, !dbg !29
  %667 = extractvalue { float, float, float, float } %666, 0, !dbg !29
  %668 = extractvalue { float, float, float, float } %666, 1, !dbg !29
  %669 = extractvalue { float, float, float, float } %666, 2, !dbg !29
  %670 = extractvalue { float, float, float, float } %666, 3, !dbg !29
  %671 = getelementptr i8, ptr addrspace(1) %.pn31159, i64 64, !dbg !30
  %672 = getelementptr i8, ptr addrspace(1) %.pn29160, i64 64, !dbg !30
  %673 = getelementptr i8, ptr addrspace(1) %.pn27161, i64 64, !dbg !30
  %674 = getelementptr i8, ptr addrspace(1) %.pn25162, i64 64, !dbg !30
  %675 = getelementptr i8, ptr addrspace(1) %.pn23163, i64 64, !dbg !30
  %676 = getelementptr i8, ptr addrspace(1) %.pn21164, i64 64, !dbg !30
  %677 = getelementptr i8, ptr addrspace(1) %.pn19165, i64 64, !dbg !30
  %678 = getelementptr i8, ptr addrspace(1) %.pn17166, i64 64, !dbg !30
  %679 = getelementptr i8, ptr addrspace(1) %.pn15167, i64 64, !dbg !30
  %680 = getelementptr i8, ptr addrspace(1) %.pn13168, i64 64, !dbg !30
  %681 = getelementptr i8, ptr addrspace(1) %.pn11169, i64 64, !dbg !30
  %682 = getelementptr i8, ptr addrspace(1) %.pn9170, i64 64, !dbg !30
  %683 = getelementptr i8, ptr addrspace(1) %.pn7171, i64 64, !dbg !30
  %684 = getelementptr i8, ptr addrspace(1) %.pn5172, i64 64, !dbg !30
  %685 = getelementptr i8, ptr addrspace(1) %.pn3173, i64 64, !dbg !30
  %686 = getelementptr i8, ptr addrspace(1) %.pn1174, i64 64, !dbg !30
  %687 = getelementptr half, ptr addrspace(1) %.pn63175, i64 %258, !dbg !31
  %688 = getelementptr half, ptr addrspace(1) %.pn61176, i64 %258, !dbg !31
  %689 = getelementptr half, ptr addrspace(1) %.pn59177, i64 %258, !dbg !31
  %690 = getelementptr half, ptr addrspace(1) %.pn57178, i64 %258, !dbg !31
  %691 = getelementptr half, ptr addrspace(1) %.pn55179, i64 %258, !dbg !31
  %692 = getelementptr half, ptr addrspace(1) %.pn53180, i64 %258, !dbg !31
  %693 = getelementptr half, ptr addrspace(1) %.pn51181, i64 %258, !dbg !31
  %694 = getelementptr half, ptr addrspace(1) %.pn49182, i64 %258, !dbg !31
  %695 = getelementptr half, ptr addrspace(1) %.pn47183, i64 %258, !dbg !31
  %696 = getelementptr half, ptr addrspace(1) %.pn45184, i64 %258, !dbg !31
  %697 = getelementptr half, ptr addrspace(1) %.pn43185, i64 %258, !dbg !31
  %698 = getelementptr half, ptr addrspace(1) %.pn41186, i64 %258, !dbg !31
  %699 = getelementptr half, ptr addrspace(1) %.pn39187, i64 %258, !dbg !31
  %700 = getelementptr half, ptr addrspace(1) %.pn37188, i64 %258, !dbg !31
  %701 = getelementptr half, ptr addrspace(1) %.pn35189, i64 %258, !dbg !31
  %702 = getelementptr half, ptr addrspace(1) %.pn33190, i64 %258, !dbg !31
  %703 = getelementptr half, ptr addrspace(1) %.pn95191, i64 %258, !dbg !32
  %704 = getelementptr half, ptr addrspace(1) %.pn93192, i64 %258, !dbg !32
  %705 = getelementptr half, ptr addrspace(1) %.pn91193, i64 %258, !dbg !32
  %706 = getelementptr half, ptr addrspace(1) %.pn89194, i64 %258, !dbg !32
  %707 = getelementptr half, ptr addrspace(1) %.pn87195, i64 %258, !dbg !32
  %708 = getelementptr half, ptr addrspace(1) %.pn85196, i64 %258, !dbg !32
  %709 = getelementptr half, ptr addrspace(1) %.pn83197, i64 %258, !dbg !32
  %710 = getelementptr half, ptr addrspace(1) %.pn81198, i64 %258, !dbg !32
  %711 = getelementptr half, ptr addrspace(1) %.pn79199, i64 %258, !dbg !32
  %712 = getelementptr half, ptr addrspace(1) %.pn77200, i64 %258, !dbg !32
  %713 = getelementptr half, ptr addrspace(1) %.pn75201, i64 %258, !dbg !32
  %714 = getelementptr half, ptr addrspace(1) %.pn73202, i64 %258, !dbg !32
  %715 = getelementptr half, ptr addrspace(1) %.pn71203, i64 %258, !dbg !32
  %716 = getelementptr half, ptr addrspace(1) %.pn69204, i64 %258, !dbg !32
  %717 = getelementptr half, ptr addrspace(1) %.pn67205, i64 %258, !dbg !32
  %718 = getelementptr half, ptr addrspace(1) %.pn65206, i64 %258, !dbg !32
  %719 = add i32 %324, 32, !dbg !13
  %720 = icmp slt i32 %719, %4, !dbg !13
  br i1 %720, label %259, label %._crit_edge, !dbg !13

._crit_edge:                                      ; preds = %259, %.._crit_edge_crit_edge
  %.pre-phi213 = phi i32 [ %.pre212, %.._crit_edge_crit_edge ], [ %240, %259 ], !dbg !14
  %.pre-phi211 = phi i32 [ %.pre210, %.._crit_edge_crit_edge ], [ %217, %259 ], !dbg !14
  %.pre-phi = phi i32 [ %.pre, %.._crit_edge_crit_edge ], [ %220, %259 ], !dbg !14
  %721 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %480, %259 ]
  %722 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %481, %259 ]
  %723 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %482, %259 ]
  %724 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %483, %259 ]
  %725 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %485, %259 ]
  %726 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %486, %259 ]
  %727 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %487, %259 ]
  %728 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %488, %259 ]
  %729 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %490, %259 ]
  %730 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %491, %259 ]
  %731 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %492, %259 ]
  %732 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %493, %259 ]
  %733 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %495, %259 ]
  %734 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %496, %259 ]
  %735 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %497, %259 ]
  %736 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %498, %259 ]
  %737 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %500, %259 ]
  %738 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %501, %259 ]
  %739 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %502, %259 ]
  %740 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %503, %259 ]
  %741 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %505, %259 ]
  %742 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %506, %259 ]
  %743 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %507, %259 ]
  %744 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %508, %259 ]
  %745 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %510, %259 ]
  %746 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %511, %259 ]
  %747 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %512, %259 ]
  %748 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %513, %259 ]
  %749 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %515, %259 ]
  %750 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %516, %259 ]
  %751 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %517, %259 ]
  %752 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %518, %259 ]
  %753 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %632, %259 ]
  %754 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %633, %259 ]
  %755 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %634, %259 ]
  %756 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %635, %259 ]
  %757 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %637, %259 ]
  %758 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %638, %259 ]
  %759 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %639, %259 ]
  %760 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %640, %259 ]
  %761 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %642, %259 ]
  %762 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %643, %259 ]
  %763 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %644, %259 ]
  %764 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %645, %259 ]
  %765 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %647, %259 ]
  %766 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %648, %259 ]
  %767 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %649, %259 ]
  %768 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %650, %259 ]
  %769 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %652, %259 ]
  %770 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %653, %259 ]
  %771 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %654, %259 ]
  %772 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %655, %259 ]
  %773 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %657, %259 ]
  %774 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %658, %259 ]
  %775 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %659, %259 ]
  %776 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %660, %259 ]
  %777 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %662, %259 ]
  %778 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %663, %259 ]
  %779 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %664, %259 ]
  %780 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %665, %259 ]
  %781 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %667, %259 ]
  %782 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %668, %259 ]
  %783 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %669, %259 ]
  %784 = phi float [ 0.000000e+00, %.._crit_edge_crit_edge ], [ %670, %259 ]
  %785 = or disjoint i32 %.lobit, %10, !dbg !20
  %786 = or disjoint i32 %785, 62, !dbg !20
  %787 = or disjoint i32 %785, 60, !dbg !20
  %788 = or disjoint i32 %785, 58, !dbg !20
  %789 = or disjoint i32 %785, 56, !dbg !20
  %790 = or disjoint i32 %785, 54, !dbg !20
  %791 = or disjoint i32 %785, 52, !dbg !20
  %792 = or disjoint i32 %785, 50, !dbg !20
  %793 = or disjoint i32 %785, 48, !dbg !20
  %794 = or disjoint i32 %785, 46, !dbg !20
  %795 = or disjoint i32 %785, 44, !dbg !20
  %796 = or disjoint i32 %785, 42, !dbg !20
  %797 = or disjoint i32 %785, 40, !dbg !20
  %798 = or disjoint i32 %785, 38, !dbg !20
  %799 = or disjoint i32 %785, 36, !dbg !20
  %800 = or disjoint i32 %785, 34, !dbg !20
  %801 = or disjoint i32 %785, 32, !dbg !20
  %802 = or disjoint i32 %27, %10, !dbg !20
  %803 = or disjoint i32 %26, %10, !dbg !20
  %804 = or disjoint i32 %25, %10, !dbg !20
  %805 = or disjoint i32 %24, %10, !dbg !20
  %806 = or disjoint i32 %23, %10, !dbg !20
  %807 = or disjoint i32 %22, %10, !dbg !20
  %808 = or disjoint i32 %21, %10, !dbg !20
  %809 = or disjoint i32 %20, %10, !dbg !20
  %810 = or disjoint i32 %19, %10, !dbg !20
  %811 = or disjoint i32 %18, %10, !dbg !20
  %812 = or disjoint i32 %17, %10, !dbg !20
  %813 = or disjoint i32 %16, %10, !dbg !20
  %814 = or disjoint i32 %15, %10, !dbg !20
  %815 = or disjoint i32 %14, %10, !dbg !20
  %816 = or disjoint i32 %13, %10, !dbg !20
  %817 = mul i32 %5, %785, !dbg !33
  %818 = mul i32 %5, %816, !dbg !33
  %819 = mul i32 %5, %815, !dbg !33
  %820 = mul i32 %5, %814, !dbg !33
  %821 = mul i32 %5, %813, !dbg !33
  %822 = mul i32 %5, %812, !dbg !33
  %823 = mul i32 %5, %811, !dbg !33
  %824 = mul i32 %5, %810, !dbg !33
  %825 = mul i32 %5, %809, !dbg !33
  %826 = mul i32 %5, %808, !dbg !33
  %827 = mul i32 %5, %807, !dbg !33
  %828 = mul i32 %5, %806, !dbg !33
  %829 = mul i32 %5, %805, !dbg !33
  %830 = mul i32 %5, %804, !dbg !33
  %831 = mul i32 %5, %803, !dbg !33
  %832 = mul i32 %5, %802, !dbg !33
  %833 = mul i32 %5, %801, !dbg !33
  %834 = mul i32 %5, %800, !dbg !33
  %835 = mul i32 %5, %799, !dbg !33
  %836 = mul i32 %5, %798, !dbg !33
  %837 = mul i32 %5, %797, !dbg !33
  %838 = mul i32 %5, %796, !dbg !33
  %839 = mul i32 %5, %795, !dbg !33
  %840 = mul i32 %5, %794, !dbg !33
  %841 = mul i32 %5, %793, !dbg !33
  %842 = mul i32 %5, %792, !dbg !33
  %843 = mul i32 %5, %791, !dbg !33
  %844 = mul i32 %5, %790, !dbg !33
  %845 = mul i32 %5, %789, !dbg !33
  %846 = mul i32 %5, %788, !dbg !33
  %847 = mul i32 %5, %787, !dbg !33
  %848 = mul i32 %5, %786, !dbg !33
  %849 = sext i32 %817 to i64, !dbg !34
  %850 = getelementptr float, ptr addrspace(1) %3, i64 %849, !dbg !34
  %851 = sext i32 %818 to i64, !dbg !34
  %852 = getelementptr float, ptr addrspace(1) %3, i64 %851, !dbg !34
  %853 = sext i32 %819 to i64, !dbg !34
  %854 = getelementptr float, ptr addrspace(1) %3, i64 %853, !dbg !34
  %855 = sext i32 %820 to i64, !dbg !34
  %856 = getelementptr float, ptr addrspace(1) %3, i64 %855, !dbg !34
  %857 = sext i32 %821 to i64, !dbg !34
  %858 = getelementptr float, ptr addrspace(1) %3, i64 %857, !dbg !34
  %859 = sext i32 %822 to i64, !dbg !34
  %860 = getelementptr float, ptr addrspace(1) %3, i64 %859, !dbg !34
  %861 = sext i32 %823 to i64, !dbg !34
  %862 = getelementptr float, ptr addrspace(1) %3, i64 %861, !dbg !34
  %863 = sext i32 %824 to i64, !dbg !34
  %864 = getelementptr float, ptr addrspace(1) %3, i64 %863, !dbg !34
  %865 = sext i32 %825 to i64, !dbg !34
  %866 = getelementptr float, ptr addrspace(1) %3, i64 %865, !dbg !34
  %867 = sext i32 %826 to i64, !dbg !34
  %868 = getelementptr float, ptr addrspace(1) %3, i64 %867, !dbg !34
  %869 = sext i32 %827 to i64, !dbg !34
  %870 = getelementptr float, ptr addrspace(1) %3, i64 %869, !dbg !34
  %871 = sext i32 %828 to i64, !dbg !34
  %872 = getelementptr float, ptr addrspace(1) %3, i64 %871, !dbg !34
  %873 = sext i32 %829 to i64, !dbg !34
  %874 = getelementptr float, ptr addrspace(1) %3, i64 %873, !dbg !34
  %875 = sext i32 %830 to i64, !dbg !34
  %876 = getelementptr float, ptr addrspace(1) %3, i64 %875, !dbg !34
  %877 = sext i32 %831 to i64, !dbg !34
  %878 = getelementptr float, ptr addrspace(1) %3, i64 %877, !dbg !34
  %879 = sext i32 %832 to i64, !dbg !34
  %880 = getelementptr float, ptr addrspace(1) %3, i64 %879, !dbg !34
  %881 = sext i32 %833 to i64, !dbg !34
  %882 = getelementptr float, ptr addrspace(1) %3, i64 %881, !dbg !34
  %883 = sext i32 %834 to i64, !dbg !34
  %884 = getelementptr float, ptr addrspace(1) %3, i64 %883, !dbg !34
  %885 = sext i32 %835 to i64, !dbg !34
  %886 = getelementptr float, ptr addrspace(1) %3, i64 %885, !dbg !34
  %887 = sext i32 %836 to i64, !dbg !34
  %888 = getelementptr float, ptr addrspace(1) %3, i64 %887, !dbg !34
  %889 = sext i32 %837 to i64, !dbg !34
  %890 = getelementptr float, ptr addrspace(1) %3, i64 %889, !dbg !34
  %891 = sext i32 %838 to i64, !dbg !34
  %892 = getelementptr float, ptr addrspace(1) %3, i64 %891, !dbg !34
  %893 = sext i32 %839 to i64, !dbg !34
  %894 = getelementptr float, ptr addrspace(1) %3, i64 %893, !dbg !34
  %895 = sext i32 %840 to i64, !dbg !34
  %896 = getelementptr float, ptr addrspace(1) %3, i64 %895, !dbg !34
  %897 = sext i32 %841 to i64, !dbg !34
  %898 = getelementptr float, ptr addrspace(1) %3, i64 %897, !dbg !34
  %899 = sext i32 %842 to i64, !dbg !34
  %900 = getelementptr float, ptr addrspace(1) %3, i64 %899, !dbg !34
  %901 = sext i32 %843 to i64, !dbg !34
  %902 = getelementptr float, ptr addrspace(1) %3, i64 %901, !dbg !34
  %903 = sext i32 %844 to i64, !dbg !34
  %904 = getelementptr float, ptr addrspace(1) %3, i64 %903, !dbg !34
  %905 = sext i32 %845 to i64, !dbg !34
  %906 = getelementptr float, ptr addrspace(1) %3, i64 %905, !dbg !34
  %907 = sext i32 %846 to i64, !dbg !34
  %908 = getelementptr float, ptr addrspace(1) %3, i64 %907, !dbg !34
  %909 = sext i32 %847 to i64, !dbg !34
  %910 = getelementptr float, ptr addrspace(1) %3, i64 %909, !dbg !34
  %911 = sext i32 %848 to i64, !dbg !34
  %912 = getelementptr float, ptr addrspace(1) %3, i64 %911, !dbg !34
  %913 = zext nneg i32 %31 to i64, !dbg !35
  %914 = getelementptr float, ptr addrspace(1) %850, i64 %913, !dbg !35
  %915 = getelementptr float, ptr addrspace(1) %852, i64 %913, !dbg !35
  %916 = getelementptr float, ptr addrspace(1) %854, i64 %913, !dbg !35
  %917 = getelementptr float, ptr addrspace(1) %856, i64 %913, !dbg !35
  %918 = getelementptr float, ptr addrspace(1) %858, i64 %913, !dbg !35
  %919 = getelementptr float, ptr addrspace(1) %860, i64 %913, !dbg !35
  %920 = getelementptr float, ptr addrspace(1) %862, i64 %913, !dbg !35
  %921 = getelementptr float, ptr addrspace(1) %864, i64 %913, !dbg !35
  %922 = getelementptr float, ptr addrspace(1) %866, i64 %913, !dbg !35
  %923 = getelementptr float, ptr addrspace(1) %868, i64 %913, !dbg !35
  %924 = getelementptr float, ptr addrspace(1) %870, i64 %913, !dbg !35
  %925 = getelementptr float, ptr addrspace(1) %872, i64 %913, !dbg !35
  %926 = getelementptr float, ptr addrspace(1) %874, i64 %913, !dbg !35
  %927 = getelementptr float, ptr addrspace(1) %876, i64 %913, !dbg !35
  %928 = getelementptr float, ptr addrspace(1) %878, i64 %913, !dbg !35
  %929 = getelementptr float, ptr addrspace(1) %880, i64 %913, !dbg !35
  %930 = getelementptr float, ptr addrspace(1) %882, i64 %913, !dbg !35
  %931 = getelementptr float, ptr addrspace(1) %884, i64 %913, !dbg !35
  %932 = getelementptr float, ptr addrspace(1) %886, i64 %913, !dbg !35
  %933 = getelementptr float, ptr addrspace(1) %888, i64 %913, !dbg !35
  %934 = getelementptr float, ptr addrspace(1) %890, i64 %913, !dbg !35
  %935 = getelementptr float, ptr addrspace(1) %892, i64 %913, !dbg !35
  %936 = getelementptr float, ptr addrspace(1) %894, i64 %913, !dbg !35
  %937 = getelementptr float, ptr addrspace(1) %896, i64 %913, !dbg !35
  %938 = getelementptr float, ptr addrspace(1) %898, i64 %913, !dbg !35
  %939 = getelementptr float, ptr addrspace(1) %900, i64 %913, !dbg !35
  %940 = getelementptr float, ptr addrspace(1) %902, i64 %913, !dbg !35
  %941 = getelementptr float, ptr addrspace(1) %904, i64 %913, !dbg !35
  %942 = getelementptr float, ptr addrspace(1) %906, i64 %913, !dbg !35
  %943 = getelementptr float, ptr addrspace(1) %908, i64 %913, !dbg !35
  %944 = getelementptr float, ptr addrspace(1) %910, i64 %913, !dbg !35
  %945 = getelementptr float, ptr addrspace(1) %912, i64 %913, !dbg !35
  %946 = fsub float 0.000000e+00, %721, !dbg !36
  %947 = fsub float 0.000000e+00, %722, !dbg !36
  %948 = fsub float 0.000000e+00, %723, !dbg !36
  %949 = fsub float 0.000000e+00, %724, !dbg !36
  %950 = fsub float 0.000000e+00, %725, !dbg !36
  %951 = fsub float 0.000000e+00, %726, !dbg !36
  %952 = fsub float 0.000000e+00, %727, !dbg !36
  %953 = fsub float 0.000000e+00, %728, !dbg !36
  %954 = fsub float 0.000000e+00, %729, !dbg !36
  %955 = fsub float 0.000000e+00, %730, !dbg !36
  %956 = fsub float 0.000000e+00, %731, !dbg !36
  %957 = fsub float 0.000000e+00, %732, !dbg !36
  %958 = fsub float 0.000000e+00, %733, !dbg !36
  %959 = fsub float 0.000000e+00, %734, !dbg !36
  %960 = fsub float 0.000000e+00, %735, !dbg !36
  %961 = fsub float 0.000000e+00, %736, !dbg !36
  %962 = fsub float 0.000000e+00, %737, !dbg !36
  %963 = fsub float 0.000000e+00, %738, !dbg !36
  %964 = fsub float 0.000000e+00, %739, !dbg !36
  %965 = fsub float 0.000000e+00, %740, !dbg !36
  %966 = fsub float 0.000000e+00, %741, !dbg !36
  %967 = fsub float 0.000000e+00, %742, !dbg !36
  %968 = fsub float 0.000000e+00, %743, !dbg !36
  %969 = fsub float 0.000000e+00, %744, !dbg !36
  %970 = fsub float 0.000000e+00, %745, !dbg !36
  %971 = fsub float 0.000000e+00, %746, !dbg !36
  %972 = fsub float 0.000000e+00, %747, !dbg !36
  %973 = fsub float 0.000000e+00, %748, !dbg !36
  %974 = fsub float 0.000000e+00, %749, !dbg !36
  %975 = fsub float 0.000000e+00, %750, !dbg !36
  %976 = fsub float 0.000000e+00, %751, !dbg !36
  %977 = fsub float 0.000000e+00, %752, !dbg !36
  %978 = fmul float %946, 0x3FF7154760000000, !dbg !41
  %979 = tail call float @llvm.nvvm.ex2.approx.f(float %978), !dbg !41
  %980 = fmul float %947, 0x3FF7154760000000, !dbg !41
  %981 = tail call float @llvm.nvvm.ex2.approx.f(float %980), !dbg !41
  %982 = fmul float %948, 0x3FF7154760000000, !dbg !41
  %983 = tail call float @llvm.nvvm.ex2.approx.f(float %982), !dbg !41
  %984 = fmul float %949, 0x3FF7154760000000, !dbg !41
  %985 = tail call float @llvm.nvvm.ex2.approx.f(float %984), !dbg !41
  %986 = fmul float %950, 0x3FF7154760000000, !dbg !41
  %987 = tail call float @llvm.nvvm.ex2.approx.f(float %986), !dbg !41
  %988 = fmul float %951, 0x3FF7154760000000, !dbg !41
  %989 = tail call float @llvm.nvvm.ex2.approx.f(float %988), !dbg !41
  %990 = fmul float %952, 0x3FF7154760000000, !dbg !41
  %991 = tail call float @llvm.nvvm.ex2.approx.f(float %990), !dbg !41
  %992 = fmul float %953, 0x3FF7154760000000, !dbg !41
  %993 = tail call float @llvm.nvvm.ex2.approx.f(float %992), !dbg !41
  %994 = fmul float %954, 0x3FF7154760000000, !dbg !41
  %995 = tail call float @llvm.nvvm.ex2.approx.f(float %994), !dbg !41
  %996 = fmul float %955, 0x3FF7154760000000, !dbg !41
  %997 = tail call float @llvm.nvvm.ex2.approx.f(float %996), !dbg !41
  %998 = fmul float %956, 0x3FF7154760000000, !dbg !41
  %999 = tail call float @llvm.nvvm.ex2.approx.f(float %998), !dbg !41
  %1000 = fmul float %957, 0x3FF7154760000000, !dbg !41
  %1001 = tail call float @llvm.nvvm.ex2.approx.f(float %1000), !dbg !41
  %1002 = fmul float %958, 0x3FF7154760000000, !dbg !41
  %1003 = tail call float @llvm.nvvm.ex2.approx.f(float %1002), !dbg !41
  %1004 = fmul float %959, 0x3FF7154760000000, !dbg !41
  %1005 = tail call float @llvm.nvvm.ex2.approx.f(float %1004), !dbg !41
  %1006 = fmul float %960, 0x3FF7154760000000, !dbg !41
  %1007 = tail call float @llvm.nvvm.ex2.approx.f(float %1006), !dbg !41
  %1008 = fmul float %961, 0x3FF7154760000000, !dbg !41
  %1009 = tail call float @llvm.nvvm.ex2.approx.f(float %1008), !dbg !41
  %1010 = fmul float %962, 0x3FF7154760000000, !dbg !41
  %1011 = tail call float @llvm.nvvm.ex2.approx.f(float %1010), !dbg !41
  %1012 = fmul float %963, 0x3FF7154760000000, !dbg !41
  %1013 = tail call float @llvm.nvvm.ex2.approx.f(float %1012), !dbg !41
  %1014 = fmul float %964, 0x3FF7154760000000, !dbg !41
  %1015 = tail call float @llvm.nvvm.ex2.approx.f(float %1014), !dbg !41
  %1016 = fmul float %965, 0x3FF7154760000000, !dbg !41
  %1017 = tail call float @llvm.nvvm.ex2.approx.f(float %1016), !dbg !41
  %1018 = fmul float %966, 0x3FF7154760000000, !dbg !41
  %1019 = tail call float @llvm.nvvm.ex2.approx.f(float %1018), !dbg !41
  %1020 = fmul float %967, 0x3FF7154760000000, !dbg !41
  %1021 = tail call float @llvm.nvvm.ex2.approx.f(float %1020), !dbg !41
  %1022 = fmul float %968, 0x3FF7154760000000, !dbg !41
  %1023 = tail call float @llvm.nvvm.ex2.approx.f(float %1022), !dbg !41
  %1024 = fmul float %969, 0x3FF7154760000000, !dbg !41
  %1025 = tail call float @llvm.nvvm.ex2.approx.f(float %1024), !dbg !41
  %1026 = fmul float %970, 0x3FF7154760000000, !dbg !41
  %1027 = tail call float @llvm.nvvm.ex2.approx.f(float %1026), !dbg !41
  %1028 = fmul float %971, 0x3FF7154760000000, !dbg !41
  %1029 = tail call float @llvm.nvvm.ex2.approx.f(float %1028), !dbg !41
  %1030 = fmul float %972, 0x3FF7154760000000, !dbg !41
  %1031 = tail call float @llvm.nvvm.ex2.approx.f(float %1030), !dbg !41
  %1032 = fmul float %973, 0x3FF7154760000000, !dbg !41
  %1033 = tail call float @llvm.nvvm.ex2.approx.f(float %1032), !dbg !41
  %1034 = fmul float %974, 0x3FF7154760000000, !dbg !41
  %1035 = tail call float @llvm.nvvm.ex2.approx.f(float %1034), !dbg !41
  %1036 = fmul float %975, 0x3FF7154760000000, !dbg !41
  %1037 = tail call float @llvm.nvvm.ex2.approx.f(float %1036), !dbg !41
  %1038 = fmul float %976, 0x3FF7154760000000, !dbg !41
  %1039 = tail call float @llvm.nvvm.ex2.approx.f(float %1038), !dbg !41
  %1040 = fmul float %977, 0x3FF7154760000000, !dbg !41
  %1041 = tail call float @llvm.nvvm.ex2.approx.f(float %1040), !dbg !41
  %1042 = fadd float %979, 1.000000e+00, !dbg !42
  %1043 = fadd float %981, 1.000000e+00, !dbg !42
  %1044 = fadd float %983, 1.000000e+00, !dbg !42
  %1045 = fadd float %985, 1.000000e+00, !dbg !42
  %1046 = fadd float %987, 1.000000e+00, !dbg !42
  %1047 = fadd float %989, 1.000000e+00, !dbg !42
  %1048 = fadd float %991, 1.000000e+00, !dbg !42
  %1049 = fadd float %993, 1.000000e+00, !dbg !42
  %1050 = fadd float %995, 1.000000e+00, !dbg !42
  %1051 = fadd float %997, 1.000000e+00, !dbg !42
  %1052 = fadd float %999, 1.000000e+00, !dbg !42
  %1053 = fadd float %1001, 1.000000e+00, !dbg !42
  %1054 = fadd float %1003, 1.000000e+00, !dbg !42
  %1055 = fadd float %1005, 1.000000e+00, !dbg !42
  %1056 = fadd float %1007, 1.000000e+00, !dbg !42
  %1057 = fadd float %1009, 1.000000e+00, !dbg !42
  %1058 = fadd float %1011, 1.000000e+00, !dbg !42
  %1059 = fadd float %1013, 1.000000e+00, !dbg !42
  %1060 = fadd float %1015, 1.000000e+00, !dbg !42
  %1061 = fadd float %1017, 1.000000e+00, !dbg !42
  %1062 = fadd float %1019, 1.000000e+00, !dbg !42
  %1063 = fadd float %1021, 1.000000e+00, !dbg !42
  %1064 = fadd float %1023, 1.000000e+00, !dbg !42
  %1065 = fadd float %1025, 1.000000e+00, !dbg !42
  %1066 = fadd float %1027, 1.000000e+00, !dbg !42
  %1067 = fadd float %1029, 1.000000e+00, !dbg !42
  %1068 = fadd float %1031, 1.000000e+00, !dbg !42
  %1069 = fadd float %1033, 1.000000e+00, !dbg !42
  %1070 = fadd float %1035, 1.000000e+00, !dbg !42
  %1071 = fadd float %1037, 1.000000e+00, !dbg !42
  %1072 = fadd float %1039, 1.000000e+00, !dbg !42
  %1073 = fadd float %1041, 1.000000e+00, !dbg !42
  %1074 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1042), !dbg !43
  %1075 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1043), !dbg !43
  %1076 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1044), !dbg !43
  %1077 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1045), !dbg !43
  %1078 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1046), !dbg !43
  %1079 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1047), !dbg !43
  %1080 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1048), !dbg !43
  %1081 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1049), !dbg !43
  %1082 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1050), !dbg !43
  %1083 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1051), !dbg !43
  %1084 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1052), !dbg !43
  %1085 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1053), !dbg !43
  %1086 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1054), !dbg !43
  %1087 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1055), !dbg !43
  %1088 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1056), !dbg !43
  %1089 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1057), !dbg !43
  %1090 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1058), !dbg !43
  %1091 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1059), !dbg !43
  %1092 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1060), !dbg !43
  %1093 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1061), !dbg !43
  %1094 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1062), !dbg !43
  %1095 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1063), !dbg !43
  %1096 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1064), !dbg !43
  %1097 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1065), !dbg !43
  %1098 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1066), !dbg !43
  %1099 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1067), !dbg !43
  %1100 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1068), !dbg !43
  %1101 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1069), !dbg !43
  %1102 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1070), !dbg !43
  %1103 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1071), !dbg !43
  %1104 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1072), !dbg !43
  %1105 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %1073), !dbg !43
  %1106 = fmul float %721, %1074, !dbg !44
  %1107 = fmul float %722, %1075, !dbg !44
  %1108 = fmul float %723, %1076, !dbg !44
  %1109 = fmul float %724, %1077, !dbg !44
  %1110 = fmul float %725, %1078, !dbg !44
  %1111 = fmul float %726, %1079, !dbg !44
  %1112 = fmul float %727, %1080, !dbg !44
  %1113 = fmul float %728, %1081, !dbg !44
  %1114 = fmul float %729, %1082, !dbg !44
  %1115 = fmul float %730, %1083, !dbg !44
  %1116 = fmul float %731, %1084, !dbg !44
  %1117 = fmul float %732, %1085, !dbg !44
  %1118 = fmul float %733, %1086, !dbg !44
  %1119 = fmul float %734, %1087, !dbg !44
  %1120 = fmul float %735, %1088, !dbg !44
  %1121 = fmul float %736, %1089, !dbg !44
  %1122 = fmul float %737, %1090, !dbg !44
  %1123 = fmul float %738, %1091, !dbg !44
  %1124 = fmul float %739, %1092, !dbg !44
  %1125 = fmul float %740, %1093, !dbg !44
  %1126 = fmul float %741, %1094, !dbg !44
  %1127 = fmul float %742, %1095, !dbg !44
  %1128 = fmul float %743, %1096, !dbg !44
  %1129 = fmul float %744, %1097, !dbg !44
  %1130 = fmul float %745, %1098, !dbg !44
  %1131 = fmul float %746, %1099, !dbg !44
  %1132 = fmul float %747, %1100, !dbg !44
  %1133 = fmul float %748, %1101, !dbg !44
  %1134 = fmul float %749, %1102, !dbg !44
  %1135 = fmul float %750, %1103, !dbg !44
  %1136 = fmul float %751, %1104, !dbg !44
  %1137 = fmul float %752, %1105, !dbg !44
  %1138 = fmul float %753, %1106, !dbg !45
  %1139 = fmul float %754, %1107, !dbg !45
  %1140 = fmul float %755, %1108, !dbg !45
  %1141 = fmul float %756, %1109, !dbg !45
  %1142 = fmul float %757, %1110, !dbg !45
  %1143 = fmul float %758, %1111, !dbg !45
  %1144 = fmul float %759, %1112, !dbg !45
  %1145 = fmul float %760, %1113, !dbg !45
  %1146 = fmul float %761, %1114, !dbg !45
  %1147 = fmul float %762, %1115, !dbg !45
  %1148 = fmul float %763, %1116, !dbg !45
  %1149 = fmul float %764, %1117, !dbg !45
  %1150 = fmul float %765, %1118, !dbg !45
  %1151 = fmul float %766, %1119, !dbg !45
  %1152 = fmul float %767, %1120, !dbg !45
  %1153 = fmul float %768, %1121, !dbg !45
  %1154 = fmul float %769, %1122, !dbg !45
  %1155 = fmul float %770, %1123, !dbg !45
  %1156 = fmul float %771, %1124, !dbg !45
  %1157 = fmul float %772, %1125, !dbg !45
  %1158 = fmul float %773, %1126, !dbg !45
  %1159 = fmul float %774, %1127, !dbg !45
  %1160 = fmul float %775, %1128, !dbg !45
  %1161 = fmul float %776, %1129, !dbg !45
  %1162 = fmul float %777, %1130, !dbg !45
  %1163 = fmul float %778, %1131, !dbg !45
  %1164 = fmul float %779, %1132, !dbg !45
  %1165 = fmul float %780, %1133, !dbg !45
  %1166 = fmul float %781, %1134, !dbg !45
  %1167 = fmul float %782, %1135, !dbg !45
  %1168 = fmul float %783, %1136, !dbg !45
  %1169 = fmul float %784, %1137, !dbg !45
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !14
  %1170 = and i32 %11, 12, !dbg !14
  %1171 = shl nuw nsw i32 %1170, 10, !dbg !14
  %1172 = shl nuw nsw i32 %11, 5, !dbg !14
  %1173 = and i32 %1172, 96, !dbg !14
  %1174 = and i32 %.pre-phi, 896, !dbg !14
  %1175 = shl nuw nsw i32 %1170, 1, !dbg !14
  %1176 = or disjoint i32 %1171, %1173, !dbg !14
  %1177 = or disjoint i32 %1176, %1175, !dbg !14
  %1178 = or disjoint i32 %1177, %1174, !dbg !14
  %1179 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %1178, !dbg !14
  %1180 = insertelement <2 x float> poison, float %1138, i64 0, !dbg !14
  %1181 = insertelement <2 x float> %1180, float %1140, i64 1, !dbg !14
  store <2 x float> %1181, ptr addrspace(3) %1179, align 8, !dbg !14
  %1182 = getelementptr inbounds nuw i8, ptr addrspace(3) %1179, i32 1024, !dbg !14
  %1183 = insertelement <2 x float> poison, float %1146, i64 0, !dbg !14
  %1184 = insertelement <2 x float> %1183, float %1148, i64 1, !dbg !14
  store <2 x float> %1184, ptr addrspace(3) %1182, align 8, !dbg !14
  %1185 = getelementptr inbounds nuw i8, ptr addrspace(3) %1179, i32 2048, !dbg !14
  %1186 = insertelement <2 x float> poison, float %1154, i64 0, !dbg !14
  %1187 = insertelement <2 x float> %1186, float %1156, i64 1, !dbg !14
  store <2 x float> %1187, ptr addrspace(3) %1185, align 8, !dbg !14
  %1188 = getelementptr inbounds nuw i8, ptr addrspace(3) %1179, i32 3072, !dbg !14
  %1189 = insertelement <2 x float> poison, float %1162, i64 0, !dbg !14
  %1190 = insertelement <2 x float> %1189, float %1164, i64 1, !dbg !14
  store <2 x float> %1190, ptr addrspace(3) %1188, align 8, !dbg !14
  %1191 = xor i32 %1178, 8, !dbg !14
  %1192 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %1191, !dbg !14
  %1193 = insertelement <2 x float> poison, float %1139, i64 0, !dbg !14
  %1194 = insertelement <2 x float> %1193, float %1141, i64 1, !dbg !14
  store <2 x float> %1194, ptr addrspace(3) %1192, align 8, !dbg !14
  %1195 = getelementptr inbounds nuw i8, ptr addrspace(3) %1192, i32 1024, !dbg !14
  %1196 = insertelement <2 x float> poison, float %1147, i64 0, !dbg !14
  %1197 = insertelement <2 x float> %1196, float %1149, i64 1, !dbg !14
  store <2 x float> %1197, ptr addrspace(3) %1195, align 8, !dbg !14
  %1198 = getelementptr inbounds nuw i8, ptr addrspace(3) %1192, i32 2048, !dbg !14
  %1199 = insertelement <2 x float> poison, float %1155, i64 0, !dbg !14
  %1200 = insertelement <2 x float> %1199, float %1157, i64 1, !dbg !14
  store <2 x float> %1200, ptr addrspace(3) %1198, align 8, !dbg !14
  %1201 = getelementptr inbounds nuw i8, ptr addrspace(3) %1192, i32 3072, !dbg !14
  %1202 = insertelement <2 x float> poison, float %1163, i64 0, !dbg !14
  %1203 = insertelement <2 x float> %1202, float %1165, i64 1, !dbg !14
  store <2 x float> %1203, ptr addrspace(3) %1201, align 8, !dbg !14
  %1204 = xor i32 %1178, 16, !dbg !14
  %1205 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %1204, !dbg !14
  %1206 = insertelement <2 x float> poison, float %1142, i64 0, !dbg !14
  %1207 = insertelement <2 x float> %1206, float %1144, i64 1, !dbg !14
  store <2 x float> %1207, ptr addrspace(3) %1205, align 8, !dbg !14
  %1208 = getelementptr inbounds nuw i8, ptr addrspace(3) %1205, i32 1024, !dbg !14
  %1209 = insertelement <2 x float> poison, float %1150, i64 0, !dbg !14
  %1210 = insertelement <2 x float> %1209, float %1152, i64 1, !dbg !14
  store <2 x float> %1210, ptr addrspace(3) %1208, align 8, !dbg !14
  %1211 = getelementptr inbounds nuw i8, ptr addrspace(3) %1205, i32 2048, !dbg !14
  %1212 = insertelement <2 x float> poison, float %1158, i64 0, !dbg !14
  %1213 = insertelement <2 x float> %1212, float %1160, i64 1, !dbg !14
  store <2 x float> %1213, ptr addrspace(3) %1211, align 8, !dbg !14
  %1214 = getelementptr inbounds nuw i8, ptr addrspace(3) %1205, i32 3072, !dbg !14
  %1215 = insertelement <2 x float> poison, float %1166, i64 0, !dbg !14
  %1216 = insertelement <2 x float> %1215, float %1168, i64 1, !dbg !14
  store <2 x float> %1216, ptr addrspace(3) %1214, align 8, !dbg !14
  %1217 = xor i32 %1178, 24, !dbg !14
  %1218 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %1217, !dbg !14
  %1219 = insertelement <2 x float> poison, float %1143, i64 0, !dbg !14
  %1220 = insertelement <2 x float> %1219, float %1145, i64 1, !dbg !14
  store <2 x float> %1220, ptr addrspace(3) %1218, align 8, !dbg !14
  %1221 = getelementptr inbounds nuw i8, ptr addrspace(3) %1218, i32 1024, !dbg !14
  %1222 = insertelement <2 x float> poison, float %1151, i64 0, !dbg !14
  %1223 = insertelement <2 x float> %1222, float %1153, i64 1, !dbg !14
  store <2 x float> %1223, ptr addrspace(3) %1221, align 8, !dbg !14
  %1224 = getelementptr inbounds nuw i8, ptr addrspace(3) %1218, i32 2048, !dbg !14
  %1225 = insertelement <2 x float> poison, float %1159, i64 0, !dbg !14
  %1226 = insertelement <2 x float> %1225, float %1161, i64 1, !dbg !14
  store <2 x float> %1226, ptr addrspace(3) %1224, align 8, !dbg !14
  %1227 = getelementptr inbounds nuw i8, ptr addrspace(3) %1218, i32 3072, !dbg !14
  %1228 = insertelement <2 x float> poison, float %1167, i64 0, !dbg !14
  %1229 = insertelement <2 x float> %1228, float %1169, i64 1, !dbg !14
  store <2 x float> %1229, ptr addrspace(3) %1227, align 8, !dbg !14
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !14
  %1230 = and i32 %.pre-phi211, 3072, !dbg !14
  %1231 = and i32 %.pre-phi213, 96, !dbg !14
  %1232 = and i32 %.pre-phi, 8, !dbg !14
  %1233 = shl nuw nsw i32 %11, 1, !dbg !14
  %1234 = and i32 %1233, 16, !dbg !14
  %1235 = select i1 %.not, i32 0, i32 4104, !dbg !14
  %1236 = or disjoint i32 %1230, %1231, !dbg !14
  %1237 = xor i32 %1235, %1232, !dbg !14
  %1238 = or disjoint i32 %1236, %1234, !dbg !14
  %1239 = or disjoint i32 %1238, %1237, !dbg !14
  %1240 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %1239, !dbg !14
  %1241 = load <2 x i32>, ptr addrspace(3) %1240, align 8, !dbg !14
  %1242 = getelementptr inbounds nuw i8, ptr addrspace(3) %1240, i32 128, !dbg !14
  %1243 = load <2 x i32>, ptr addrspace(3) %1242, align 8, !dbg !14
  %1244 = getelementptr inbounds nuw i8, ptr addrspace(3) %1240, i32 256, !dbg !14
  %1245 = load <2 x i32>, ptr addrspace(3) %1244, align 8, !dbg !14
  %1246 = getelementptr inbounds nuw i8, ptr addrspace(3) %1240, i32 384, !dbg !14
  %1247 = load <2 x i32>, ptr addrspace(3) %1246, align 8, !dbg !14
  %1248 = getelementptr inbounds nuw i8, ptr addrspace(3) %1240, i32 512, !dbg !14
  %1249 = load <2 x i32>, ptr addrspace(3) %1248, align 8, !dbg !14
  %1250 = getelementptr inbounds nuw i8, ptr addrspace(3) %1240, i32 640, !dbg !14
  %1251 = load <2 x i32>, ptr addrspace(3) %1250, align 8, !dbg !14
  %1252 = getelementptr inbounds nuw i8, ptr addrspace(3) %1240, i32 768, !dbg !14
  %1253 = load <2 x i32>, ptr addrspace(3) %1252, align 8, !dbg !14
  %1254 = getelementptr inbounds nuw i8, ptr addrspace(3) %1240, i32 896, !dbg !14
  %1255 = load <2 x i32>, ptr addrspace(3) %1254, align 8, !dbg !14
  %1256 = xor i32 %1239, 8208, !dbg !14
  %1257 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %1256, !dbg !14
  %1258 = load <2 x i32>, ptr addrspace(3) %1257, align 8, !dbg !14
  %1259 = getelementptr inbounds nuw i8, ptr addrspace(3) %1257, i32 128, !dbg !14
  %1260 = load <2 x i32>, ptr addrspace(3) %1259, align 8, !dbg !14
  %1261 = getelementptr inbounds nuw i8, ptr addrspace(3) %1257, i32 256, !dbg !14
  %1262 = load <2 x i32>, ptr addrspace(3) %1261, align 8, !dbg !14
  %1263 = getelementptr inbounds nuw i8, ptr addrspace(3) %1257, i32 384, !dbg !14
  %1264 = load <2 x i32>, ptr addrspace(3) %1263, align 8, !dbg !14
  %1265 = getelementptr inbounds nuw i8, ptr addrspace(3) %1257, i32 512, !dbg !14
  %1266 = load <2 x i32>, ptr addrspace(3) %1265, align 8, !dbg !14
  %1267 = getelementptr inbounds nuw i8, ptr addrspace(3) %1257, i32 640, !dbg !14
  %1268 = load <2 x i32>, ptr addrspace(3) %1267, align 8, !dbg !14
  %1269 = getelementptr inbounds nuw i8, ptr addrspace(3) %1257, i32 768, !dbg !14
  %1270 = load <2 x i32>, ptr addrspace(3) %1269, align 8, !dbg !14
  %1271 = getelementptr inbounds nuw i8, ptr addrspace(3) %1257, i32 896, !dbg !14
  %1272 = load <2 x i32>, ptr addrspace(3) %1271, align 8, !dbg !14
  %.extract = extractelement <2 x i32> %1241, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract, ptr addrspace(1) %914) #5, !dbg !14
  %.extract127 = extractelement <2 x i32> %1258, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract127, ptr addrspace(1) %915) #5, !dbg !14
  %.extract128 = extractelement <2 x i32> %1243, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract128, ptr addrspace(1) %916) #5, !dbg !14
  %.extract129 = extractelement <2 x i32> %1260, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract129, ptr addrspace(1) %917) #5, !dbg !14
  %.extract130 = extractelement <2 x i32> %1241, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract130, ptr addrspace(1) %918) #5, !dbg !14
  %.extract131 = extractelement <2 x i32> %1258, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract131, ptr addrspace(1) %919) #5, !dbg !14
  %.extract132 = extractelement <2 x i32> %1243, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract132, ptr addrspace(1) %920) #5, !dbg !14
  %.extract133 = extractelement <2 x i32> %1260, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract133, ptr addrspace(1) %921) #5, !dbg !14
  %.extract134 = extractelement <2 x i32> %1245, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract134, ptr addrspace(1) %922) #5, !dbg !14
  %.extract135 = extractelement <2 x i32> %1262, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract135, ptr addrspace(1) %923) #5, !dbg !14
  %.extract136 = extractelement <2 x i32> %1247, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract136, ptr addrspace(1) %924) #5, !dbg !14
  %.extract137 = extractelement <2 x i32> %1264, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract137, ptr addrspace(1) %925) #5, !dbg !14
  %.extract138 = extractelement <2 x i32> %1245, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract138, ptr addrspace(1) %926) #5, !dbg !14
  %.extract139 = extractelement <2 x i32> %1262, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract139, ptr addrspace(1) %927) #5, !dbg !14
  %.extract140 = extractelement <2 x i32> %1247, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract140, ptr addrspace(1) %928) #5, !dbg !14
  %.extract141 = extractelement <2 x i32> %1264, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract141, ptr addrspace(1) %929) #5, !dbg !14
  %.extract142 = extractelement <2 x i32> %1249, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract142, ptr addrspace(1) %930) #5, !dbg !14
  %.extract143 = extractelement <2 x i32> %1266, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract143, ptr addrspace(1) %931) #5, !dbg !14
  %.extract144 = extractelement <2 x i32> %1251, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract144, ptr addrspace(1) %932) #5, !dbg !14
  %.extract145 = extractelement <2 x i32> %1268, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract145, ptr addrspace(1) %933) #5, !dbg !14
  %.extract146 = extractelement <2 x i32> %1249, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract146, ptr addrspace(1) %934) #5, !dbg !14
  %.extract147 = extractelement <2 x i32> %1266, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract147, ptr addrspace(1) %935) #5, !dbg !14
  %.extract148 = extractelement <2 x i32> %1251, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract148, ptr addrspace(1) %936) #5, !dbg !14
  %.extract149 = extractelement <2 x i32> %1268, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract149, ptr addrspace(1) %937) #5, !dbg !14
  %.extract150 = extractelement <2 x i32> %1253, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract150, ptr addrspace(1) %938) #5, !dbg !14
  %.extract151 = extractelement <2 x i32> %1270, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract151, ptr addrspace(1) %939) #5, !dbg !14
  %.extract152 = extractelement <2 x i32> %1255, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract152, ptr addrspace(1) %940) #5, !dbg !14
  %.extract153 = extractelement <2 x i32> %1272, i64 0, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract153, ptr addrspace(1) %941) #5, !dbg !14
  %.extract154 = extractelement <2 x i32> %1253, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract154, ptr addrspace(1) %942) #5, !dbg !14
  %.extract155 = extractelement <2 x i32> %1270, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract155, ptr addrspace(1) %943) #5, !dbg !14
  %.extract156 = extractelement <2 x i32> %1255, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract156, ptr addrspace(1) %944) #5, !dbg !14
  %.extract157 = extractelement <2 x i32> %1272, i64 1, !dbg !14
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %.extract157, ptr addrspace(1) %945) #5, !dbg !14
  ret void, !dbg !46
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.ex2.approx.f(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.div.full(float, float) #2

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #3

; Function Attrs: nocallback nofree nounwind memory(argmem: read)
declare { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) readonly captures(none)) #4

; Function Attrs: nocallback nofree nounwind memory(argmem: read)
declare { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) readonly captures(none)) #4

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { nocallback nofree nounwind memory(argmem: read) }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "triton_sources.py", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
!4 = distinct !DISubprogram(name: "gated_mlp", linkageName: "gated_mlp", scope: !1, file: !1, line: 83, type: !5, scopeLine: 83, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !6)
!6 = !{}
!7 = !DILocation(line: 85, column: 34, scope: !4)
!8 = !DILocation(line: 85, column: 39, scope: !4)
!9 = !DILocation(line: 85, column: 57, scope: !4)
!10 = !DILocation(line: 85, column: 76, scope: !4)
!11 = !DILocation(line: 85, column: 81, scope: !4)
!12 = !DILocation(line: 85, column: 86, scope: !4)
!13 = !DILocation(line: 91, column: 29, scope: !4)
!14 = !DILocation(line: 95, column: 61, scope: !4)
!15 = !DILocation(line: 94, column: 42, scope: !4)
!16 = !DILocation(line: 88, column: 29, scope: !4)
!17 = !DILocation(line: 88, column: 37, scope: !4)
!18 = !DILocation(line: 88, column: 12, scope: !4)
!19 = !DILocation(line: 89, column: 10, scope: !4)
!20 = !DILocation(line: 85, column: 44, scope: !4)
!21 = !DILocation(line: 87, column: 25, scope: !4)
!22 = !DILocation(line: 87, column: 39, scope: !4)
!23 = !DILocation(line: 87, column: 33, scope: !4)
!24 = !DILocation(line: 87, column: 9, scope: !4)
!25 = !DILocation(line: 92, column: 23, scope: !4)
!26 = !DILocation(line: 93, column: 45, scope: !4)
!27 = !DILocation(line: 93, column: 52, scope: !4)
!28 = !DILocation(line: 93, column: 81, scope: !4)
!29 = !DILocation(line: 93, column: 86, scope: !4)
!30 = !DILocation(line: 94, column: 26, scope: !4)
!31 = !DILocation(line: 94, column: 37, scope: !4)
!32 = !DILocation(line: 94, column: 54, scope: !4)
!33 = !DILocation(line: 95, column: 35, scope: !4)
!34 = !DILocation(line: 95, column: 19, scope: !4)
!35 = !DILocation(line: 95, column: 43, scope: !4)
!36 = !DILocation(line: 50, column: 30, scope: !37, inlinedAt: !39)
!37 = distinct !DILexicalBlockFile(scope: !4, file: !38, discriminator: 0)
!38 = !DIFile(filename: "standard.py", directory: ".")
!39 = !DILocation(line: 95, column: 80, scope: !40)
!40 = distinct !DILexicalBlockFile(scope: !4, file: !1, discriminator: 0)
!41 = !DILocation(line: 50, column: 29, scope: !37, inlinedAt: !39)
!42 = !DILocation(line: 50, column: 20, scope: !37, inlinedAt: !39)
!43 = !DILocation(line: 50, column: 16, scope: !37, inlinedAt: !39)
!44 = !DILocation(line: 95, column: 69, scope: !4)
!45 = !DILocation(line: 95, column: 89, scope: !4)
!46 = !DILocation(line: 95, column: 4, scope: !4)
