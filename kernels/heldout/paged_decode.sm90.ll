; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @paged_decode(ptr addrspace(1) %0, ptr addrspace(1) %1, ptr addrspace(1) %2, ptr addrspace(1) %3, ptr addrspace(1) %4, i32 %5, ptr addrspace(1) readnone captures(none) %6, ptr addrspace(1) readnone captures(none) %7) local_unnamed_addr #0 !dbg !4 {
  %9 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !7
  %10 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !8
  %11 = and i32 %10, 127, !dbg !8
  %12 = lshr i32 %11, 5, !dbg !8
  %13 = and i32 %10, 7, !dbg !8
  %14 = shl nuw nsw i32 %13, 3, !dbg !8
  %15 = shl i32 %9, 6, !dbg !9
  %16 = sext i32 %15 to i64, !dbg !10
  %17 = getelementptr half, ptr addrspace(1) %0, i64 %16, !dbg !10
  %18 = zext nneg i32 %14 to i64, !dbg !11
  %19 = getelementptr half, ptr addrspace(1) %17, i64 %18, !dbg !11
  %20 = tail call { i32, i32, i32, i32 } asm sideeffect "mov.u32 $0, 0x0;\0A\09mov.u32 $1, 0x0;\0A\09mov.u32 $2, 0x0;\0A\09mov.u32 $3, 0x0;\0A\09ld.global.v4.b32 { $0, $1, $2, $3 }, [ $4 + 0 ];", "=r,=r,=r,=r,l"(ptr addrspace(1) %19) #6, !dbg !12
  %21 = extractvalue { i32, i32, i32, i32 } %20, 0, !dbg !12
  %22 = bitcast i32 %21 to <2 x half>, !dbg !12
  %23 = extractvalue { i32, i32, i32, i32 } %20, 1, !dbg !12
  %24 = bitcast i32 %23 to <2 x half>, !dbg !12
  %25 = extractvalue { i32, i32, i32, i32 } %20, 2, !dbg !12
  %26 = bitcast i32 %25 to <2 x half>, !dbg !12
  %27 = extractvalue { i32, i32, i32, i32 } %20, 3, !dbg !12
  %28 = bitcast i32 %27 to <2 x half>, !dbg !12
  %29 = extractelement <2 x half> %22, i64 0, !dbg !12
  %30 = extractelement <2 x half> %22, i64 1, !dbg !12
  %31 = fpext half %29 to float, !dbg !13
  %32 = fpext half %30 to float, !dbg !13
  %33 = fpext <2 x half> %24 to <2 x float>, !dbg !13
  %34 = fpext <2 x half> %26 to <2 x float>, !dbg !13
  %35 = fpext <2 x half> %28 to <2 x float>, !dbg !13
  %36 = mul i32 %5, %9, !dbg !14
  %37 = sext i32 %36 to i64, !dbg !15
  %38 = getelementptr i32, ptr addrspace(1) %3, i64 %37, !dbg !15
  %39 = icmp sgt i32 %5, 0, !dbg !16
  %40 = shl nuw nsw i32 %10, 3
  br i1 %39, label %.lr.ph, label %._crit_edge, !dbg !16

.lr.ph:                                           ; preds = %8
  %41 = and i32 %40, 960
  %42 = and i32 %10, 31
  %43 = icmp eq i32 %42, 0
  %44 = getelementptr float, ptr addrspace(3) @global_smem, i32 %12
  %45 = icmp samesign ult i32 %11, 4
  %46 = getelementptr float, ptr addrspace(3) @global_smem, i32 %11
  %47 = and i32 %10, 3
  %48 = icmp eq i32 %47, 0
  %49 = and i1 %45, %48
  %50 = and i32 %10, 24
  %51 = icmp eq i32 %50, 0
  %.idx = shl nuw nsw i32 %13, 7
  %52 = getelementptr i8, ptr addrspace(3) @global_smem, i32 %.idx
  %53 = getelementptr float, ptr addrspace(3) %52, i32 %12
  %54 = getelementptr i8, ptr addrspace(3) %52, i32 16
  %55 = getelementptr float, ptr addrspace(3) %54, i32 %12
  %56 = getelementptr i8, ptr addrspace(3) %52, i32 32
  %57 = getelementptr float, ptr addrspace(3) %56, i32 %12
  %58 = getelementptr i8, ptr addrspace(3) %52, i32 48
  %59 = getelementptr float, ptr addrspace(3) %58, i32 %12
  %60 = getelementptr i8, ptr addrspace(3) %52, i32 64
  %61 = getelementptr float, ptr addrspace(3) %60, i32 %12
  %62 = getelementptr i8, ptr addrspace(3) %52, i32 80
  %63 = getelementptr float, ptr addrspace(3) %62, i32 %12
  %64 = getelementptr i8, ptr addrspace(3) %52, i32 96
  %65 = getelementptr float, ptr addrspace(3) %64, i32 %12
  %66 = getelementptr i8, ptr addrspace(3) %52, i32 112
  %67 = getelementptr float, ptr addrspace(3) %66, i32 %12
  %68 = getelementptr i8, ptr addrspace(3) %46, i32 512
  %wide.trip.count = zext nneg i32 %5 to i64, !dbg !16
  %invariant.op = or disjoint i32 %41, %14, !dbg !16
  br label %69, !dbg !16

69:                                               ; preds = %.lr.ph, %69
  %indvars.iv = phi i64 [ 0, %.lr.ph ], [ %indvars.iv.next, %69 ]
  %70 = phi float [ 0.000000e+00, %.lr.ph ], [ %286, %69 ]
  %71 = phi float [ 0xC6293E5940000000, %.lr.ph ], [ %144, %69 ]
  %72 = phi <8 x float> [ zeroinitializer, %.lr.ph ], [ %318, %69 ]
  %73 = getelementptr i32, ptr addrspace(1) %38, i64 %indvars.iv, !dbg !17
  %74 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l"(ptr addrspace(1) %73) #6, !dbg !18
  %75 = shl i32 %74, 10, !dbg !19
  %.reass.reass.reass = or disjoint i32 %75, %invariant.op
  %76 = sext i32 %.reass.reass.reass to i64, !dbg !20
  %77 = getelementptr half, ptr addrspace(1) %1, i64 %76, !dbg !20
  %78 = tail call { i32, i32, i32, i32 } asm sideeffect "mov.u32 $0, 0x0;\0A\09mov.u32 $1, 0x0;\0A\09mov.u32 $2, 0x0;\0A\09mov.u32 $3, 0x0;\0A\09ld.global.v4.b32 { $0, $1, $2, $3 }, [ $4 + 0 ];", "=r,=r,=r,=r,l"(ptr addrspace(1) %77) #6, !dbg !21
  %79 = extractvalue { i32, i32, i32, i32 } %78, 0, !dbg !21
  %80 = bitcast i32 %79 to <2 x half>, !dbg !21
  %81 = extractvalue { i32, i32, i32, i32 } %78, 1, !dbg !21
  %82 = bitcast i32 %81 to <2 x half>, !dbg !21
  %83 = extractvalue { i32, i32, i32, i32 } %78, 2, !dbg !21
  %84 = bitcast i32 %83 to <2 x half>, !dbg !21
  %85 = extractvalue { i32, i32, i32, i32 } %78, 3, !dbg !21
  %86 = bitcast i32 %85 to <2 x half>, !dbg !21
  %87 = extractelement <2 x half> %80, i64 0, !dbg !21
  %88 = extractelement <2 x half> %80, i64 1, !dbg !21
  %89 = fpext half %87 to float, !dbg !22
  %90 = fpext half %88 to float, !dbg !22
  %91 = fmul float %31, %89, !dbg !22
  %92 = fmul float %32, %90, !dbg !22
  %93 = fpext <2 x half> %82 to <2 x float>, !dbg !22
  %94 = fmul <2 x float> %33, %93, !dbg !22
  %95 = fpext <2 x half> %84 to <2 x float>, !dbg !22
  %96 = fmul <2 x float> %34, %95, !dbg !22
  %97 = fpext <2 x half> %86 to <2 x float>, !dbg !22
  %98 = fmul <2 x float> %35, %97, !dbg !22
  %99 = fadd float %91, %92, !dbg !23
  %100 = extractelement <2 x float> %94, i64 0, !dbg !23
  %101 = fadd float %100, %99, !dbg !23
  %102 = extractelement <2 x float> %94, i64 1, !dbg !23
  %103 = fadd float %102, %101, !dbg !23
  %104 = extractelement <2 x float> %96, i64 0, !dbg !23
  %105 = fadd float %104, %103, !dbg !23
  %106 = extractelement <2 x float> %96, i64 1, !dbg !23
  %107 = fadd float %106, %105, !dbg !23
  %108 = extractelement <2 x float> %98, i64 0, !dbg !23
  %109 = fadd float %108, %107, !dbg !23
  %110 = extractelement <2 x float> %98, i64 1, !dbg !23
  %111 = fadd float %110, %109, !dbg !23
  %112 = bitcast float %111 to i32, !dbg !26
  %113 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %112, i32 4, i32 31), !dbg !26
  %114 = bitcast i32 %113 to float, !dbg !26
  %115 = fadd float %111, %114, !dbg !23
  %116 = bitcast float %115 to i32, !dbg !26
  %117 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %116, i32 2, i32 31), !dbg !26
  %118 = bitcast i32 %117 to float, !dbg !26
  %119 = fadd float %115, %118, !dbg !23
  %120 = bitcast float %119 to i32, !dbg !26
  %121 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %120, i32 1, i32 31), !dbg !26
  %122 = bitcast i32 %121 to float, !dbg !26
  %123 = fadd float %119, %122, !dbg !23
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !29
  %124 = bitcast float %123 to i32, !dbg !29
  %125 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %124, i32 16, i32 31), !dbg !29
  %126 = bitcast i32 %125 to float, !dbg !29
  %127 = tail call float @llvm.maxnum.f32(float %123, float %126), !dbg !31
  %128 = bitcast float %127 to i32, !dbg !29
  %129 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %128, i32 8, i32 31), !dbg !29
  %130 = bitcast i32 %129 to float, !dbg !29
  %131 = tail call float @llvm.maxnum.f32(float %127, float %130), !dbg !31
  %132 = bitcast float %131 to <1 x i32>, !dbg !29
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %44, <1 x i32> %132, i1 %43) #6, !dbg !29
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !29
  %133 = tail call i32 asm sideeffect "@$2 ld.shared.b32 $0, [ $1 + 0 ];", "=r,r,b"(ptr addrspace(3) %46, i1 %45) #6, !dbg !29
  %134 = bitcast i32 %133 to float, !dbg !29
  %135 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %133, i32 2, i32 31), !dbg !29
  %136 = bitcast i32 %135 to float, !dbg !29
  %137 = tail call float @llvm.maxnum.f32(float %134, float %136), !dbg !31
  %138 = bitcast float %137 to i32, !dbg !29
  %139 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %138, i32 1, i32 31), !dbg !29
  %140 = bitcast i32 %139 to float, !dbg !29
  %141 = tail call float @llvm.maxnum.f32(float %137, float %140), !dbg !31
  %142 = bitcast float %141 to <1 x i32>, !dbg !29
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %46, <1 x i32> %142, i1 %49) #6, !dbg !29
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !29
  %143 = load float, ptr addrspace(3) @global_smem, align 16, !dbg !29
  %144 = tail call float @llvm.maxnum.f32(float %71, float %143), !dbg !32
  %145 = fsub float %71, %144, !dbg !33
  %146 = fmul float %145, 0x3FF7154760000000, !dbg !34
  %147 = tail call float @llvm.nvvm.ex2.approx.f(float %146), !dbg !34
  %148 = fsub float %123, %144, !dbg !35
  %149 = fmul float %148, 0x3FF7154760000000, !dbg !36
  %150 = tail call float @llvm.nvvm.ex2.approx.f(float %149), !dbg !36
  %151 = fmul float %70, %147, !dbg !37
  %152 = getelementptr half, ptr addrspace(1) %2, i64 %76, !dbg !38
  %153 = tail call { i32, i32, i32, i32 } asm sideeffect "mov.u32 $0, 0x0;\0A\09mov.u32 $1, 0x0;\0A\09mov.u32 $2, 0x0;\0A\09mov.u32 $3, 0x0;\0A\09ld.global.v4.b32 { $0, $1, $2, $3 }, [ $4 + 0 ];", "=r,=r,=r,=r,l"(ptr addrspace(1) %152) #6, !dbg !39
  %154 = extractvalue { i32, i32, i32, i32 } %153, 0, !dbg !39
  %155 = bitcast i32 %154 to <2 x half>, !dbg !39
  %156 = extractvalue { i32, i32, i32, i32 } %153, 1, !dbg !39
  %157 = bitcast i32 %156 to <2 x half>, !dbg !39
  %158 = extractvalue { i32, i32, i32, i32 } %153, 2, !dbg !39
  %159 = bitcast i32 %158 to <2 x half>, !dbg !39
  %160 = extractvalue { i32, i32, i32, i32 } %153, 3, !dbg !39
  %161 = bitcast i32 %160 to <2 x half>, !dbg !39
  %162 = extractelement <2 x half> %155, i64 0, !dbg !39
  %163 = extractelement <2 x half> %155, i64 1, !dbg !39
  %164 = extractelement <2 x half> %157, i64 0, !dbg !39
  %165 = extractelement <2 x half> %157, i64 1, !dbg !39
  %166 = extractelement <2 x half> %159, i64 0, !dbg !39
  %167 = extractelement <2 x half> %159, i64 1, !dbg !39
  %168 = extractelement <2 x half> %161, i64 0, !dbg !39
  %169 = extractelement <2 x half> %161, i64 1, !dbg !39
  %170 = fpext half %162 to float, !dbg !40
  %171 = fpext half %163 to float, !dbg !40
  %172 = fpext half %164 to float, !dbg !40
  %173 = fpext half %165 to float, !dbg !40
  %174 = fpext half %166 to float, !dbg !40
  %175 = fpext half %167 to float, !dbg !40
  %176 = fpext half %168 to float, !dbg !40
  %177 = fpext half %169 to float, !dbg !40
  %178 = fmul float %150, %170, !dbg !40
  %179 = fmul float %150, %171, !dbg !40
  %180 = fmul float %150, %172, !dbg !40
  %181 = fmul float %150, %173, !dbg !40
  %182 = fmul float %150, %174, !dbg !40
  %183 = fmul float %150, %175, !dbg !40
  %184 = fmul float %150, %176, !dbg !40
  %185 = fmul float %150, %177, !dbg !40
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !41
  %186 = bitcast float %178 to i32, !dbg !41
  %187 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %186, i32 16, i32 31), !dbg !41
  %188 = bitcast i32 %187 to float, !dbg !41
  %189 = fadd float %178, %188, !dbg !43
  %190 = bitcast float %189 to i32, !dbg !41
  %191 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %190, i32 8, i32 31), !dbg !41
  %192 = bitcast i32 %191 to float, !dbg !41
  %193 = fadd float %189, %192, !dbg !43
  %194 = bitcast float %179 to i32, !dbg !41
  %195 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %194, i32 16, i32 31), !dbg !41
  %196 = bitcast i32 %195 to float, !dbg !41
  %197 = fadd float %179, %196, !dbg !43
  %198 = bitcast float %197 to i32, !dbg !41
  %199 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %198, i32 8, i32 31), !dbg !41
  %200 = bitcast i32 %199 to float, !dbg !41
  %201 = fadd float %197, %200, !dbg !43
  %202 = bitcast float %180 to i32, !dbg !41
  %203 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %202, i32 16, i32 31), !dbg !41
  %204 = bitcast i32 %203 to float, !dbg !41
  %205 = fadd float %180, %204, !dbg !43
  %206 = bitcast float %205 to i32, !dbg !41
  %207 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %206, i32 8, i32 31), !dbg !41
  %208 = bitcast i32 %207 to float, !dbg !41
  %209 = fadd float %205, %208, !dbg !43
  %210 = bitcast float %181 to i32, !dbg !41
  %211 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %210, i32 16, i32 31), !dbg !41
  %212 = bitcast i32 %211 to float, !dbg !41
  %213 = fadd float %181, %212, !dbg !43
  %214 = bitcast float %213 to i32, !dbg !41
  %215 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %214, i32 8, i32 31), !dbg !41
  %216 = bitcast i32 %215 to float, !dbg !41
  %217 = fadd float %213, %216, !dbg !43
  %218 = bitcast float %182 to i32, !dbg !41
  %219 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %218, i32 16, i32 31), !dbg !41
  %220 = bitcast i32 %219 to float, !dbg !41
  %221 = fadd float %182, %220, !dbg !43
  %222 = bitcast float %221 to i32, !dbg !41
  %223 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %222, i32 8, i32 31), !dbg !41
  %224 = bitcast i32 %223 to float, !dbg !41
  %225 = fadd float %221, %224, !dbg !43
  %226 = bitcast float %183 to i32, !dbg !41
  %227 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %226, i32 16, i32 31), !dbg !41
  %228 = bitcast i32 %227 to float, !dbg !41
  %229 = fadd float %183, %228, !dbg !43
  %230 = bitcast float %229 to i32, !dbg !41
  %231 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %230, i32 8, i32 31), !dbg !41
  %232 = bitcast i32 %231 to float, !dbg !41
  %233 = fadd float %229, %232, !dbg !43
  %234 = bitcast float %184 to i32, !dbg !41
  %235 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %234, i32 16, i32 31), !dbg !41
  %236 = bitcast i32 %235 to float, !dbg !41
  %237 = fadd float %184, %236, !dbg !43
  %238 = bitcast float %237 to i32, !dbg !41
  %239 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %238, i32 8, i32 31), !dbg !41
  %240 = bitcast i32 %239 to float, !dbg !41
  %241 = fadd float %237, %240, !dbg !43
  %242 = bitcast float %185 to i32, !dbg !41
  %243 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %242, i32 16, i32 31), !dbg !41
  %244 = bitcast i32 %243 to float, !dbg !41
  %245 = fadd float %185, %244, !dbg !43
  %246 = bitcast float %245 to i32, !dbg !41
  %247 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %246, i32 8, i32 31), !dbg !41
  %248 = bitcast i32 %247 to float, !dbg !41
  %249 = fadd float %245, %248, !dbg !43
  %250 = bitcast float %193 to <1 x i32>, !dbg !41
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %53, <1 x i32> %250, i1 %51) #6, !dbg !41
  %251 = bitcast float %201 to <1 x i32>, !dbg !41
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %55, <1 x i32> %251, i1 %51) #6, !dbg !41
  %252 = bitcast float %209 to <1 x i32>, !dbg !41
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %57, <1 x i32> %252, i1 %51) #6, !dbg !41
  %253 = bitcast float %217 to <1 x i32>, !dbg !41
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %59, <1 x i32> %253, i1 %51) #6, !dbg !41
  %254 = bitcast float %225 to <1 x i32>, !dbg !41
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %61, <1 x i32> %254, i1 %51) #6, !dbg !41
  %255 = bitcast float %233 to <1 x i32>, !dbg !41
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %63, <1 x i32> %255, i1 %51) #6, !dbg !41
  %256 = bitcast float %241 to <1 x i32>, !dbg !41
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %65, <1 x i32> %256, i1 %51) #6, !dbg !41
  %257 = bitcast float %249 to <1 x i32>, !dbg !41
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %67, <1 x i32> %257, i1 %51) #6, !dbg !41
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !41
  %258 = tail call i32 asm sideeffect "@$2 ld.shared.b32 $0, [ $1 + 0 ];", "=r,r,b"(ptr addrspace(3) %46, i1 true) #6, !dbg !41
  %259 = bitcast i32 %258 to float, !dbg !41
  %260 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %258, i32 2, i32 31), !dbg !41
  %261 = bitcast i32 %260 to float, !dbg !41
  %262 = fadd float %259, %261, !dbg !43
  %263 = bitcast float %262 to i32, !dbg !41
  %264 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %263, i32 1, i32 31), !dbg !41
  %265 = bitcast i32 %264 to float, !dbg !41
  %266 = fadd float %262, %265, !dbg !43
  %267 = bitcast float %266 to <1 x i32>, !dbg !41
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %46, <1 x i32> %267, i1 %48) #6, !dbg !41
  %268 = tail call i32 asm sideeffect "@$2 ld.shared.b32 $0, [ $1 + 0 ];", "=r,r,b"(ptr addrspace(3) %68, i1 true) #6, !dbg !41
  %269 = bitcast i32 %268 to float, !dbg !41
  %270 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %268, i32 2, i32 31), !dbg !41
  %271 = bitcast i32 %270 to float, !dbg !41
  %272 = fadd float %269, %271, !dbg !43
  %273 = bitcast float %272 to i32, !dbg !41
  %274 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %273, i32 1, i32 31), !dbg !41
  %275 = bitcast i32 %274 to float, !dbg !41
  %276 = fadd float %272, %275, !dbg !43
  %277 = bitcast float %276 to <1 x i32>, !dbg !41
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %68, <1 x i32> %277, i1 %48) #6, !dbg !41
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !41
  %278 = load float, ptr addrspace(3) %52, align 16, !dbg !41
  %279 = load float, ptr addrspace(3) %54, align 16, !dbg !41
  %280 = load float, ptr addrspace(3) %56, align 16, !dbg !41
  %281 = load float, ptr addrspace(3) %58, align 16, !dbg !41
  %282 = load float, ptr addrspace(3) %60, align 16, !dbg !41
  %283 = load float, ptr addrspace(3) %62, align 16, !dbg !41
  %284 = load float, ptr addrspace(3) %64, align 16, !dbg !41
  %285 = load float, ptr addrspace(3) %66, align 16, !dbg !41
  %286 = fadd float %151, %285, !dbg !44
  %287 = insertelement <8 x float> poison, float %147, i64 0, !dbg !45
  %288 = shufflevector <8 x float> %287, <8 x float> poison, <8 x i32> zeroinitializer, !dbg !45
  %289 = fmul <8 x float> %72, %288, !dbg !45
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !46
  %290 = bitcast float %150 to i32, !dbg !46
  %291 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %290, i32 16, i32 31), !dbg !46
  %292 = bitcast i32 %291 to float, !dbg !46
  %293 = fadd float %150, %292, !dbg !48
  %294 = bitcast float %293 to i32, !dbg !46
  %295 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %294, i32 8, i32 31), !dbg !46
  %296 = bitcast i32 %295 to float, !dbg !46
  %297 = fadd float %293, %296, !dbg !48
  %298 = bitcast float %297 to <1 x i32>, !dbg !46
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %44, <1 x i32> %298, i1 %43) #6, !dbg !46
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !46
  %299 = tail call i32 asm sideeffect "@$2 ld.shared.b32 $0, [ $1 + 0 ];", "=r,r,b"(ptr addrspace(3) %46, i1 %45) #6, !dbg !46
  %300 = bitcast i32 %299 to float, !dbg !46
  %301 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %299, i32 2, i32 31), !dbg !46
  %302 = bitcast i32 %301 to float, !dbg !46
  %303 = fadd float %300, %302, !dbg !48
  %304 = bitcast float %303 to i32, !dbg !46
  %305 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %304, i32 1, i32 31), !dbg !46
  %306 = bitcast i32 %305 to float, !dbg !46
  %307 = fadd float %303, %306, !dbg !48
  %308 = bitcast float %307 to <1 x i32>, !dbg !46
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %46, <1 x i32> %308, i1 %49) #6, !dbg !46
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !46
  %309 = load float, ptr addrspace(3) @global_smem, align 16, !dbg !46
  %310 = insertelement <8 x float> poison, float %278, i64 0, !dbg !49
  %311 = insertelement <8 x float> %310, float %279, i64 1, !dbg !49
  %312 = insertelement <8 x float> %311, float %280, i64 2, !dbg !49
  %313 = insertelement <8 x float> %312, float %281, i64 3, !dbg !49
  %314 = insertelement <8 x float> %313, float %282, i64 4, !dbg !49
  %315 = insertelement <8 x float> %314, float %283, i64 5, !dbg !49
  %316 = insertelement <8 x float> %315, float %284, i64 6, !dbg !49
  %317 = insertelement <8 x float> %316, float %309, i64 7, !dbg !49
  %318 = fadd <8 x float> %289, %317, !dbg !49
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !16
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !16
  br i1 %exitcond.not, label %._crit_edge, label %69, !dbg !16

._crit_edge:                                      ; preds = %69, %8
  %319 = phi float [ 0.000000e+00, %8 ], [ %286, %69 ], !dbg !50
  %320 = phi <8 x float> [ zeroinitializer, %8 ], [ %318, %69 ], !dbg !51
  %321 = and i32 %10, 63, !dbg !8
  %322 = getelementptr float, ptr addrspace(1) %4, i64 %16, !dbg !52
  %323 = zext nneg i32 %321 to i64, !dbg !53
  %324 = getelementptr float, ptr addrspace(1) %322, i64 %323, !dbg !53
  %325 = extractelement <8 x float> %320, i64 0, !dbg !54
  %326 = extractelement <8 x float> %320, i64 7, !dbg !54
  %327 = tail call float @llvm.nvvm.div.full(float %325, float %326), !dbg !54
  %328 = extractelement <8 x float> %320, i64 1, !dbg !54
  %329 = tail call float @llvm.nvvm.div.full(float %328, float %326), !dbg !54
  %330 = extractelement <8 x float> %320, i64 2, !dbg !54
  %331 = tail call float @llvm.nvvm.div.full(float %330, float %326), !dbg !54
  %332 = extractelement <8 x float> %320, i64 3, !dbg !54
  %333 = tail call float @llvm.nvvm.div.full(float %332, float %326), !dbg !54
  %334 = extractelement <8 x float> %320, i64 4, !dbg !54
  %335 = tail call float @llvm.nvvm.div.full(float %334, float %326), !dbg !54
  %336 = extractelement <8 x float> %320, i64 5, !dbg !54
  %337 = tail call float @llvm.nvvm.div.full(float %336, float %326), !dbg !54
  %338 = extractelement <8 x float> %320, i64 6, !dbg !54
  %339 = tail call float @llvm.nvvm.div.full(float %338, float %326), !dbg !54
  %340 = tail call float @llvm.nvvm.div.full(float %319, float %326), !dbg !54
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !55
  %341 = shl nuw nsw i32 %13, 4, !dbg !55
  %342 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %341, !dbg !55
  %343 = insertelement <4 x float> poison, float %327, i64 0, !dbg !55
  %344 = insertelement <4 x float> %343, float %329, i64 1, !dbg !55
  %345 = insertelement <4 x float> %344, float %331, i64 2, !dbg !55
  %346 = insertelement <4 x float> %345, float %333, i64 3, !dbg !55
  store <4 x float> %346, ptr addrspace(3) %342, align 16, !dbg !55
  %347 = xor i32 %341, 192, !dbg !55
  %348 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %347, !dbg !55
  %349 = insertelement <4 x float> poison, float %335, i64 0, !dbg !55
  %350 = insertelement <4 x float> %349, float %337, i64 1, !dbg !55
  %351 = insertelement <4 x float> %350, float %339, i64 2, !dbg !55
  %352 = insertelement <4 x float> %351, float %340, i64 3, !dbg !55
  store <4 x float> %352, ptr addrspace(3) %348, align 16, !dbg !55
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !55
  %353 = shl nuw nsw i32 %12, 6, !dbg !55
  %354 = or i32 %353, %40, !dbg !55
  %355 = and i32 %354, 112, !dbg !55
  %356 = and i32 %10, 1, !dbg !55
  %357 = icmp eq i32 %356, 0, !dbg !55
  %358 = select i1 %357, i32 0, i32 192, !dbg !55
  %359 = xor i32 %355, %358, !dbg !55
  %360 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %359, !dbg !55
  %361 = tail call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) %360), !dbg !55
  %362 = icmp samesign ult i32 %11, 64, !dbg !55
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %361, ptr addrspace(1) %324, i1 %362) #6, !dbg !55
  ret void, !dbg !56
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.div.full(float, float) #2

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #3

; Function Attrs: nocallback nofree nounwind memory(argmem: read)
declare i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) readonly captures(none)) #4

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.shfl.sync.bfly.i32(i32, i32, i32, i32) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maxnum.f32(float, float) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.ex2.approx.f(float) #2

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { nocallback nofree nounwind memory(argmem: read) }
attributes #5 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #6 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "triton_sources.py", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
!4 = distinct !DISubprogram(name: "paged_decode", linkageName: "paged_decode", scope: !1, file: !1, line: 65, type: !5, scopeLine: 65, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !6)
!6 = !{}
!7 = !DILocation(line: 69, column: 38, scope: !4)
!8 = !DILocation(line: 69, column: 73, scope: !4)
!9 = !DILocation(line: 70, column: 30, scope: !4)
!10 = !DILocation(line: 70, column: 24, scope: !4)
!11 = !DILocation(line: 70, column: 35, scope: !4)
!12 = !DILocation(line: 70, column: 16, scope: !4)
!13 = !DILocation(line: 70, column: 46, scope: !4)
!14 = !DILocation(line: 73, column: 36, scope: !4)
!15 = !DILocation(line: 73, column: 30, scope: !4)
!16 = !DILocation(line: 72, column: 22, scope: !4)
!17 = !DILocation(line: 73, column: 44, scope: !4)
!18 = !DILocation(line: 73, column: 22, scope: !4)
!19 = !DILocation(line: 73, column: 74, scope: !4)
!20 = !DILocation(line: 74, column: 39, scope: !4)
!21 = !DILocation(line: 74, column: 32, scope: !4)
!22 = !DILocation(line: 74, column: 45, scope: !4)
!23 = !DILocation(line: 263, column: 15, scope: !24, inlinedAt: !26)
!24 = distinct !DILexicalBlockFile(scope: !4, file: !25, discriminator: 0)
!25 = !DIFile(filename: "standard.py", directory: ".")
!26 = !DILocation(line: 293, column: 36, scope: !24, inlinedAt: !27)
!27 = !DILocation(line: 74, column: 57, scope: !28)
!28 = distinct !DILexicalBlockFile(scope: !4, file: !1, discriminator: 0)
!29 = !DILocation(line: 191, column: 40, scope: !24, inlinedAt: !30)
!30 = !DILocation(line: 75, column: 49, scope: !28)
!31 = !DILocation(line: 170, column: 27, scope: !24, inlinedAt: !29)
!32 = !DILocation(line: 75, column: 34, scope: !4)
!33 = !DILocation(line: 76, column: 37, scope: !4)
!34 = !DILocation(line: 76, column: 30, scope: !4)
!35 = !DILocation(line: 76, column: 62, scope: !4)
!36 = !DILocation(line: 76, column: 53, scope: !4)
!37 = !DILocation(line: 77, column: 24, scope: !4)
!38 = !DILocation(line: 77, column: 73, scope: !4)
!39 = !DILocation(line: 77, column: 64, scope: !4)
!40 = !DILocation(line: 77, column: 56, scope: !4)
!41 = !DILocation(line: 293, column: 36, scope: !24, inlinedAt: !42)
!42 = !DILocation(line: 77, column: 78, scope: !28)
!43 = !DILocation(line: 263, column: 15, scope: !24, inlinedAt: !41)
!44 = !DILocation(line: 77, column: 31, scope: !4)
!45 = !DILocation(line: 78, column: 40, scope: !4)
!46 = !DILocation(line: 293, column: 36, scope: !24, inlinedAt: !47)
!47 = !DILocation(line: 78, column: 62, scope: !28)
!48 = !DILocation(line: 263, column: 15, scope: !24, inlinedAt: !46)
!49 = !DILocation(line: 78, column: 47, scope: !4)
!50 = !DILocation(line: 71, column: 54, scope: !4)
!51 = !DILocation(line: 71, column: 26, scope: !4)
!52 = !DILocation(line: 79, column: 19, scope: !4)
!53 = !DILocation(line: 79, column: 30, scope: !4)
!54 = !DILocation(line: 79, column: 46, scope: !4)
!55 = !DILocation(line: 79, column: 38, scope: !4)
!56 = !DILocation(line: 79, column: 4, scope: !4)
