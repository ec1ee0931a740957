; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @embedding_bag(ptr addrspace(1) %0, ptr addrspace(1) %1, ptr addrspace(1) %2, ptr addrspace(1) %3, ptr addrspace(1) readnone captures(none) %4, ptr addrspace(1) readnone captures(none) %5) local_unnamed_addr #0 !dbg !4 {
  %7 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !7
  %8 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !8
  %9 = zext nneg i32 %7 to i64, !dbg !9
  %10 = getelementptr i32, ptr addrspace(1) %2, i64 %9, !dbg !9
  %11 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l"(ptr addrspace(1) %10) #6, !dbg !10
  %12 = lshr i32 %8, 4, !dbg !11
  %13 = and i32 %12, 7, !dbg !11
  %14 = shl i32 %7, 5, !dbg !12
  %15 = sext i32 %14 to i64, !dbg !13
  %16 = getelementptr i64, ptr addrspace(1) %1, i64 %15, !dbg !13
  %17 = and i32 %8, 15, !dbg !14
  %18 = icmp sgt i32 %11, 0, !dbg !15
  br i1 %18, label %.lr.ph, label %._crit_edge, !dbg !15

.lr.ph:                                           ; preds = %6
  %19 = shl nuw nsw i32 %17, 3, !dbg !14
  %20 = zext nneg i32 %19 to i64
  %invariant.gep = getelementptr half, ptr addrspace(1) %0, i64 %20, !dbg !15
  br label %21, !dbg !15

21:                                               ; preds = %.lr.ph, %21
  %22 = phi i32 [ 0, %.lr.ph ], [ %49, %21 ]
  %23 = phi <8 x float> [ zeroinitializer, %.lr.ph ], [ %48, %21 ]
  %24 = or disjoint i32 %22, %13, !dbg !16
  %25 = sext i32 %24 to i64, !dbg !17
  %26 = getelementptr i64, ptr addrspace(1) %16, i64 %25, !dbg !17
  %27 = icmp slt i32 %24, %11, !dbg !18
  %28 = tail call i64 asm sideeffect "mov.u64 $0, 0x0;\0A\09@$2 ld.global.b64 { $0 }, [ $1 + 0 ];", "=l,l,b"(ptr addrspace(1) %26, i1 %27) #6, !dbg !19
  %.idx = shl i64 %28, 8, !dbg !20
  %gep = getelementptr i8, ptr addrspace(1) %invariant.gep, i64 %.idx, !dbg !21
  %29 = tail call { i32, i32, i32, i32 } asm sideeffect "mov.u32 $0, $4;\0A\09mov.u32 $1, $5;\0A\09mov.u32 $2, $6;\0A\09mov.u32 $3, $7;\0A\09@$9 ld.global.v4.b32 { $0, $1, $2, $3 }, [ $8 + 0 ];", "=r,=r,=r,=r,r,r,r,r,l,b"(i32 0, i32 0, i32 0, i32 0, ptr addrspace(1) %gep, i1 %27) #6, !dbg !22
  %30 = extractvalue { i32, i32, i32, i32 } %29, 0, !dbg !22
  %31 = bitcast i32 %30 to <2 x half>, !dbg !22
  %32 = extractvalue { i32, i32, i32, i32 } %29, 1, !dbg !22
  %33 = bitcast i32 %32 to <2 x half>, !dbg !22
  %34 = extractvalue { i32, i32, i32, i32 } %29, 2, !dbg !22
  %35 = bitcast i32 %34 to <2 x half>, !dbg !22
  %36 = extractvalue { i32, i32, i32, i32 } %29, 3, !dbg !22
  %37 = bitcast i32 %36 to <2 x half>, !dbg !22
  %38 = shufflevector <2 x half> %31, <2 x half> %33, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 poison, i32 poison, i32 poison, i32 poison>, !dbg !23
  %39 = shufflevector <2 x half> %35, <2 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>, !dbg !23
  %40 = shufflevector <8 x half> %38, <8 x half> %39, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 poison, i32 poison, i32 poison>, !dbg !23
  %41 = shufflevector <2 x half> %35, <2 x half> poison, <8 x i32> <i32 poison, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>, !dbg !23
  %42 = shufflevector <8 x half> %40, <8 x half> %41, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 9, i32 poison, i32 poison>, !dbg !23
  %43 = shufflevector <2 x half> %37, <2 x half> poison, <8 x i32> <i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>, !dbg !23
  %44 = shufflevector <8 x half> %42, <8 x half> %43, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 8, i32 poison>, !dbg !23
  %45 = shufflevector <2 x half> %37, <2 x half> poison, <8 x i32> <i32 poison, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>, !dbg !23
  %46 = shufflevector <8 x half> %44, <8 x half> %45, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 9>, !dbg !23
  %47 = fpext <8 x half> %46 to <8 x float>, !dbg !23
  %48 = fadd <8 x float> %23, %47, !dbg !23
  %49 = add i32 %22, 8, !dbg !15
  %50 = icmp slt i32 %49, %11, !dbg !15
  br i1 %50, label %21, label %._crit_edge, !dbg !15

._crit_edge:                                      ; preds = %21, %6
  %51 = phi <8 x float> [ zeroinitializer, %6 ], [ %48, %21 ], !dbg !24
  %52 = and i32 %8, 127, !dbg !8
  %53 = and i32 %8, 16, !dbg !8
  %54 = lshr i32 %52, 5, !dbg !8
  %55 = shl i32 %7, 7, !dbg !25
  %56 = sext i32 %55 to i64, !dbg !26
  %57 = getelementptr float, ptr addrspace(1) %3, i64 %56, !dbg !26
  %58 = zext nneg i32 %52 to i64, !dbg !27
  %59 = getelementptr float, ptr addrspace(1) %57, i64 %58, !dbg !27
  %60 = extractelement <8 x float> %51, i64 0, !dbg !28
  %61 = bitcast float %60 to i32, !dbg !28
  %62 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %61, i32 16, i32 31), !dbg !28
  %63 = bitcast i32 %62 to float, !dbg !28
  %64 = fadd float %60, %63, !dbg !33
  %65 = extractelement <8 x float> %51, i64 1, !dbg !28
  %66 = bitcast float %65 to i32, !dbg !28
  %67 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %66, i32 16, i32 31), !dbg !28
  %68 = bitcast i32 %67 to float, !dbg !28
  %69 = fadd float %65, %68, !dbg !33
  %70 = extractelement <8 x float> %51, i64 2, !dbg !28
  %71 = bitcast float %70 to i32, !dbg !28
  %72 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %71, i32 16, i32 31), !dbg !28
  %73 = bitcast i32 %72 to float, !dbg !28
  %74 = fadd float %70, %73, !dbg !33
  %75 = extractelement <8 x float> %51, i64 3, !dbg !28
  %76 = bitcast float %75 to i32, !dbg !28
  %77 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %76, i32 16, i32 31), !dbg !28
  %78 = bitcast i32 %77 to float, !dbg !28
  %79 = fadd float %75, %78, !dbg !33
  %80 = extractelement <8 x float> %51, i64 4, !dbg !28
  %81 = bitcast float %80 to i32, !dbg !28
  %82 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %81, i32 16, i32 31), !dbg !28
  %83 = bitcast i32 %82 to float, !dbg !28
  %84 = fadd float %80, %83, !dbg !33
  %85 = extractelement <8 x float> %51, i64 5, !dbg !28
  %86 = bitcast float %85 to i32, !dbg !28
  %87 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %86, i32 16, i32 31), !dbg !28
  %88 = bitcast i32 %87 to float, !dbg !28
  %89 = fadd float %85, %88, !dbg !33
  %90 = extractelement <8 x float> %51, i64 6, !dbg !28
  %91 = bitcast float %90 to i32, !dbg !28
  %92 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %91, i32 16, i32 31), !dbg !28
  %93 = bitcast i32 %92 to float, !dbg !28
  %94 = fadd float %90, %93, !dbg !33
  %95 = extractelement <8 x float> %51, i64 7, !dbg !28
  %96 = bitcast float %95 to i32, !dbg !28
  %97 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %96, i32 16, i32 31), !dbg !28
  %98 = bitcast i32 %97 to float, !dbg !28
  %99 = fadd float %95, %98, !dbg !33
  %100 = icmp eq i32 %53, 0, !dbg !28
  %.idx3 = shl nuw nsw i32 %17, 7, !dbg !28
  %101 = getelementptr i8, ptr addrspace(3) @global_smem, i32 %.idx3, !dbg !28
  %102 = getelementptr float, ptr addrspace(3) %101, i32 %54, !dbg !28
  %103 = bitcast float %64 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %102, <1 x i32> %103, i1 %100) #6, !dbg !28
  %104 = getelementptr i8, ptr addrspace(3) %101, i32 16, !dbg !28
  %105 = getelementptr float, ptr addrspace(3) %104, i32 %54, !dbg !28
  %106 = bitcast float %69 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %105, <1 x i32> %106, i1 %100) #6, !dbg !28
  %107 = getelementptr i8, ptr addrspace(3) %101, i32 32, !dbg !28
  %108 = getelementptr float, ptr addrspace(3) %107, i32 %54, !dbg !28
  %109 = bitcast float %74 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %108, <1 x i32> %109, i1 %100) #6, !dbg !28
  %110 = getelementptr i8, ptr addrspace(3) %101, i32 48, !dbg !28
  %111 = getelementptr float, ptr addrspace(3) %110, i32 %54, !dbg !28
  %112 = bitcast float %79 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %111, <1 x i32> %112, i1 %100) #6, !dbg !28
  %113 = getelementptr i8, ptr addrspace(3) %101, i32 64, !dbg !28
  %114 = getelementptr float, ptr addrspace(3) %113, i32 %54, !dbg !28
  %115 = bitcast float %84 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %114, <1 x i32> %115, i1 %100) #6, !dbg !28
  %116 = getelementptr i8, ptr addrspace(3) %101, i32 80, !dbg !28
  %117 = getelementptr float, ptr addrspace(3) %116, i32 %54, !dbg !28
  %118 = bitcast float %89 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %117, <1 x i32> %118, i1 %100) #6, !dbg !28
  %119 = getelementptr i8, ptr addrspace(3) %101, i32 96, !dbg !28
  %120 = getelementptr float, ptr addrspace(3) %119, i32 %54, !dbg !28
  %121 = bitcast float %94 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %120, <1 x i32> %121, i1 %100) #6, !dbg !28
  %122 = getelementptr i8, ptr addrspace(3) %101, i32 112, !dbg !28
  %123 = getelementptr float, ptr addrspace(3) %122, i32 %54, !dbg !28
  %124 = bitcast float %99 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %123, <1 x i32> %124, i1 %100) #6, !dbg !28
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !28
  %125 = getelementptr float, ptr addrspace(3) @global_smem, i32 %52, !dbg !28
  %126 = tail call i32 asm sideeffect "@$2 ld.shared.b32 $0, [ $1 + 0 ];", "=r,r,b"(ptr addrspace(3) %125, i1 true) #6, !dbg !28
  %127 = bitcast i32 %126 to float, !dbg !28
  %128 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %126, i32 2, i32 31), !dbg !28
  %129 = bitcast i32 %128 to float, !dbg !28
  %130 = fadd float %127, %129, !dbg !33
  %131 = bitcast float %130 to i32, !dbg !28
  %132 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %131, i32 1, i32 31), !dbg !28
  %133 = bitcast i32 %132 to float, !dbg !28
  %134 = fadd float %130, %133, !dbg !33
  %135 = and i32 %8, 3, !dbg !28
  %136 = icmp eq i32 %135, 0, !dbg !28
  %137 = bitcast float %134 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %125, <1 x i32> %137, i1 %136) #6, !dbg !28
  %138 = getelementptr i8, ptr addrspace(3) %125, i32 512, !dbg !28
  %139 = tail call i32 asm sideeffect "@$2 ld.shared.b32 $0, [ $1 + 0 ];", "=r,r,b"(ptr addrspace(3) %138, i1 true) #6, !dbg !28
  %140 = bitcast i32 %139 to float, !dbg !28
  %141 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %139, i32 2, i32 31), !dbg !28
  %142 = bitcast i32 %141 to float, !dbg !28
  %143 = fadd float %140, %142, !dbg !33
  %144 = bitcast float %143 to i32, !dbg !28
  %145 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %144, i32 1, i32 31), !dbg !28
  %146 = bitcast i32 %145 to float, !dbg !28
  %147 = fadd float %143, %146, !dbg !33
  %148 = bitcast float %147 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %138, <1 x i32> %148, i1 %136) #6, !dbg !28
  %149 = getelementptr i8, ptr addrspace(3) %125, i32 1024, !dbg !28
  %150 = tail call i32 asm sideeffect "@$2 ld.shared.b32 $0, [ $1 + 0 ];", "=r,r,b"(ptr addrspace(3) %149, i1 true) #6, !dbg !28
  %151 = bitcast i32 %150 to float, !dbg !28
  %152 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %150, i32 2, i32 31), !dbg !28
  %153 = bitcast i32 %152 to float, !dbg !28
  %154 = fadd float %151, %153, !dbg !33
  %155 = bitcast float %154 to i32, !dbg !28
  %156 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %155, i32 1, i32 31), !dbg !28
  %157 = bitcast i32 %156 to float, !dbg !28
  %158 = fadd float %154, %157, !dbg !33
  %159 = bitcast float %158 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %149, <1 x i32> %159, i1 %136) #6, !dbg !28
  %160 = getelementptr i8, ptr addrspace(3) %125, i32 1536, !dbg !28
  %161 = tail call i32 asm sideeffect "@$2 ld.shared.b32 $0, [ $1 + 0 ];", "=r,r,b"(ptr addrspace(3) %160, i1 true) #6, !dbg !28
  %162 = bitcast i32 %161 to float, !dbg !28
  %163 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %161, i32 2, i32 31), !dbg !28
  %164 = bitcast i32 %163 to float, !dbg !28
  %165 = fadd float %162, %164, !dbg !33
  %166 = bitcast float %165 to i32, !dbg !28
  %167 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %166, i32 1, i32 31), !dbg !28
  %168 = bitcast i32 %167 to float, !dbg !28
  %169 = fadd float %165, %168, !dbg !33
  %170 = bitcast float %169 to <1 x i32>, !dbg !28
  tail call void asm sideeffect "@$2 st.shared.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %160, <1 x i32> %170, i1 %136) #6, !dbg !28
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !28
  %171 = load float, ptr addrspace(3) %101, align 16, !dbg !28
  %172 = load float, ptr addrspace(3) %104, align 16, !dbg !28
  %173 = load float, ptr addrspace(3) %107, align 16, !dbg !28
  %174 = load float, ptr addrspace(3) %110, align 16, !dbg !28
  %175 = load float, ptr addrspace(3) %113, align 16, !dbg !28
  %176 = load float, ptr addrspace(3) %116, align 16, !dbg !28
  %177 = load float, ptr addrspace(3) %119, align 16, !dbg !28
  %178 = load float, ptr addrspace(3) %122, align 16, !dbg !28
  %179 = sitofp i32 %11 to float, !dbg !34
  %180 = tail call float @llvm.nvvm.div.full(float %171, float %179), !dbg !34
  %181 = tail call float @llvm.nvvm.div.full(float %172, float %179), !dbg !34
  %182 = tail call float @llvm.nvvm.div.full(float %173, float %179), !dbg !34
  %183 = tail call float @llvm.nvvm.div.full(float %174, float %179), !dbg !34
  %184 = tail call float @llvm.nvvm.div.full(float %175, float %179), !dbg !34
  %185 = tail call float @llvm.nvvm.div.full(float %176, float %179), !dbg !34
  %186 = tail call float @llvm.nvvm.div.full(float %177, float %179), !dbg !34
  %187 = tail call float @llvm.nvvm.div.full(float %178, float %179), !dbg !34
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !35
  %188 = shl nuw nsw i32 %17, 4, !dbg !35
  %189 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %188, !dbg !35
  %190 = insertelement <4 x float> poison, float %180, i64 0, !dbg !35
  %191 = insertelement <4 x float> %190, float %181, i64 1, !dbg !35
  %192 = insertelement <4 x float> %191, float %182, i64 2, !dbg !35
  %193 = insertelement <4 x float> %192, float %183, i64 3, !dbg !35
  store <4 x float> %193, ptr addrspace(3) %189, align 16, !dbg !35
  %194 = xor i32 %188, 320, !dbg !35
  %195 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %194, !dbg !35
  %196 = insertelement <4 x float> poison, float %184, i64 0, !dbg !35
  %197 = insertelement <4 x float> %196, float %185, i64 1, !dbg !35
  %198 = insertelement <4 x float> %197, float %186, i64 2, !dbg !35
  %199 = insertelement <4 x float> %198, float %187, i64 3, !dbg !35
  store <4 x float> %199, ptr addrspace(3) %195, align 16, !dbg !35
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !35
  %200 = shl nuw nsw i32 %54, 6, !dbg !35
  %201 = shl nuw nsw i32 %8, 3, !dbg !35
  %.masked = and i32 %201, 240, !dbg !35
  %202 = or i32 %200, %.masked, !dbg !35
  %203 = and i32 %8, 1, !dbg !35
  %204 = icmp eq i32 %203, 0, !dbg !35
  %205 = select i1 %204, i32 0, i32 320, !dbg !35
  %206 = xor i32 %202, %205, !dbg !35
  %207 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %206, !dbg !35
  %208 = tail call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) %207), !dbg !35
  tail call void asm sideeffect "st.global.b32 [ $1 + 0 ], { $0 };", "r,l"(i32 %208, ptr addrspace(1) %59) #6, !dbg !35
  ret void, !dbg !36
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.shfl.sync.bfly.i32(i32, i32, i32, i32) #2

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.div.full(float, float) #4

; Function Attrs: nocallback nofree nounwind memory(argmem: read)
declare i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) readonly captures(none)) #5

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #5 = { nocallback nofree nounwind memory(argmem: read) }
attributes #6 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "triton_kernels.py", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
!4 = distinct !DISubprogram(name: "embedding_bag", linkageName: "embedding_bag", scope: !1, file: !1, line: 25, type: !5, scopeLine: 25, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !6)
!6 = !{}
!7 = !DILocation(line: 27, column: 24, scope: !4)
!8 = !DILocation(line: 28, column: 26, scope: !4)
!9 = !DILocation(line: 29, column: 29, scope: !4)
!10 = !DILocation(line: 29, column: 20, scope: !4)
!11 = !DILocation(line: 32, column: 36, scope: !4)
!12 = !DILocation(line: 33, column: 38, scope: !4)
!13 = !DILocation(line: 33, column: 32, scope: !4)
!14 = !DILocation(line: 34, column: 61, scope: !4)
!15 = !DILocation(line: 31, column: 33, scope: !4)
!16 = !DILocation(line: 32, column: 23, scope: !4)
!17 = !DILocation(line: 33, column: 43, scope: !4)
!18 = !DILocation(line: 33, column: 56, scope: !4)
!19 = !DILocation(line: 33, column: 63, scope: !4)
!20 = !DILocation(line: 34, column: 33, scope: !4)
!21 = !DILocation(line: 34, column: 54, scope: !4)
!22 = !DILocation(line: 34, column: 94, scope: !4)
!23 = !DILocation(line: 34, column: 17, scope: !4)
!24 = !DILocation(line: 30, column: 31, scope: !4)
!25 = !DILocation(line: 35, column: 25, scope: !4)
!26 = !DILocation(line: 35, column: 19, scope: !4)
!27 = !DILocation(line: 35, column: 31, scope: !4)
!28 = !DILocation(line: 293, column: 36, scope: !29, inlinedAt: !31)
!29 = distinct !DILexicalBlockFile(scope: !4, file: !30, discriminator: 0)
!30 = !DIFile(filename: "standard.py", directory: ".")
!31 = !DILocation(line: 35, column: 53, scope: !32)
!32 = distinct !DILexicalBlockFile(scope: !4, file: !1, discriminator: 0)
!33 = !DILocation(line: 263, column: 15, scope: !29, inlinedAt: !28)
!34 = !DILocation(line: 35, column: 58, scope: !4)
!35 = !DILocation(line: 35, column: 39, scope: !4)
!36 = !DILocation(line: 35, column: 4, scope: !4)
