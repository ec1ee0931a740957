; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@.str = private unnamed_addr constant [11 x i8] c"__CUDA_FTZ\00", align 1
@.str.2 = private unnamed_addr constant [17 x i8] c"__CUDA_PREC_SQRT\00", align 1

; Function Attrs: nounwind
define ptx_kernel void @adamw(ptr addrspace(1) %0, ptr addrspace(1) %1, ptr addrspace(1) %2, ptr addrspace(1) %3, i32 %4, ptr addrspace(1) readnone captures(none) %5, ptr addrspace(1) readnone captures(none) %6) local_unnamed_addr #0 !dbg !5 {
  %8 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !8
  %9 = shl i32 %8, 9, !dbg !9
  %10 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !10
  %11 = shl nuw nsw i32 %10, 2, !dbg !10
  %12 = and i32 %11, 508, !dbg !10
  %13 = or disjoint i32 %12, %9, !dbg !11
  %14 = or disjoint i32 %13, 1, !dbg !11
  %15 = or disjoint i32 %13, 2, !dbg !11
  %16 = or disjoint i32 %13, 3, !dbg !11
  %17 = icmp slt i32 %13, %4, !dbg !12
  %18 = icmp slt i32 %14, %4, !dbg !12
  %19 = icmp slt i32 %15, %4, !dbg !12
  %20 = icmp slt i32 %16, %4, !dbg !12
  %21 = sext i32 %13 to i64, !dbg !13
  %22 = getelementptr bfloat, ptr addrspace(1) %1, i64 %21, !dbg !13
  %23 = sext i32 %14 to i64, !dbg !13
  %24 = getelementptr bfloat, ptr addrspace(1) %1, i64 %23, !dbg !13
  %25 = sext i32 %15 to i64, !dbg !13
  %26 = getelementptr bfloat, ptr addrspace(1) %1, i64 %25, !dbg !13
  %27 = sext i32 %16 to i64, !dbg !13
  %28 = getelementptr bfloat, ptr addrspace(1) %1, i64 %27, !dbg !13
  %29 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09@$2 ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l,b"(ptr addrspace(1) %22, i1 %17) #4, !dbg !14
  %30 = bitcast i16 %29 to bfloat, !dbg !14
  %31 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09@$2 ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l,b"(ptr addrspace(1) %24, i1 %18) #4, !dbg !14
  %32 = bitcast i16 %31 to bfloat, !dbg !14
  %33 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09@$2 ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l,b"(ptr addrspace(1) %26, i1 %19) #4, !dbg !14
  %34 = bitcast i16 %33 to bfloat, !dbg !14
  %35 = tail call i16 asm sideeffect "mov.u16 $0, 0x0;\0A\09@$2 ld.global.b16 { $0 }, [ $1 + 0 ];", "=c,l,b"(ptr addrspace(1) %28, i1 %20) #4, !dbg !14
  %36 = bitcast i16 %35 to bfloat, !dbg !14
  %37 = fpext bfloat %30 to float, !dbg !15
  %38 = fpext bfloat %32 to float, !dbg !15
  %39 = fpext bfloat %34 to float, !dbg !15
  %40 = fpext bfloat %36 to float, !dbg !15
  %41 = getelementptr float, ptr addrspace(1) %2, i64 %21, !dbg !16
  %42 = getelementptr float, ptr addrspace(1) %2, i64 %23, !dbg !16
  %43 = getelementptr float, ptr addrspace(1) %2, i64 %25, !dbg !16
  %44 = getelementptr float, ptr addrspace(1) %2, i64 %27, !dbg !16
  %45 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %41, i1 %17) #4, !dbg !17
  %46 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %42, i1 %18) #4, !dbg !17
  %47 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %43, i1 %19) #4, !dbg !17
  %48 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %44, i1 %20) #4, !dbg !17
  %49 = getelementptr float, ptr addrspace(1) %3, i64 %21, !dbg !18
  %50 = getelementptr float, ptr addrspace(1) %3, i64 %23, !dbg !18
  %51 = getelementptr float, ptr addrspace(1) %3, i64 %25, !dbg !18
  %52 = getelementptr float, ptr addrspace(1) %3, i64 %27, !dbg !18
  %53 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %49, i1 %17) #4, !dbg !19
  %54 = bitcast i32 %53 to float, !dbg !19
  %55 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %50, i1 %18) #4, !dbg !19
  %56 = bitcast i32 %55 to float, !dbg !19
  %57 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %51, i1 %19) #4, !dbg !19
  %58 = bitcast i32 %57 to float, !dbg !19
  %59 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %52, i1 %20) #4, !dbg !19
  %60 = bitcast i32 %59 to float, !dbg !19
  %61 = fmul float %54, 0x3FEFAE1480000000, !dbg !20
  %62 = fmul float %56, 0x3FEFAE1480000000, !dbg !20
  %63 = fmul float %58, 0x3FEFAE1480000000, !dbg !20
  %64 = fmul float %60, 0x3FEFAE1480000000, !dbg !20
  %65 = fmul float %37, 0x3F847AE140000000, !dbg !21
  %66 = fmul float %38, 0x3F847AE140000000, !dbg !21
  %67 = fmul float %39, 0x3F847AE140000000, !dbg !21
  %68 = fmul float %40, 0x3F847AE140000000, !dbg !21
  %69 = fmul float %65, %37, !dbg !22
  %70 = fmul float %66, %38, !dbg !22
  %71 = fmul float %67, %39, !dbg !22
  %72 = fmul float %68, %40, !dbg !22
  %73 = fadd float %69, %61, !dbg !23
  %74 = fadd float %70, %62, !dbg !23
  %75 = fadd float %71, %63, !dbg !23
  %76 = fadd float %72, %64, !dbg !23
  %77 = getelementptr float, ptr addrspace(1) %0, i64 %21, !dbg !24
  %78 = getelementptr float, ptr addrspace(1) %0, i64 %23, !dbg !24
  %79 = getelementptr float, ptr addrspace(1) %0, i64 %25, !dbg !24
  %80 = getelementptr float, ptr addrspace(1) %0, i64 %27, !dbg !24
  %81 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %77, i1 %17) #4, !dbg !25
  %82 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %78, i1 %18) #4, !dbg !25
  %83 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %79, i1 %19) #4, !dbg !25
  %84 = tail call i32 asm sideeffect "mov.u32 $0, 0x0;\0A\09@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %80, i1 %20) #4, !dbg !25
  %85 = tail call i32 @__nvvm_reflect(ptr nonnull @.str) #4, !dbg !26
  %.not.i = icmp eq i32 %85, 0, !dbg !26
  %86 = tail call i32 @__nvvm_reflect(ptr nonnull @.str.2) #4, !dbg !26
  %.not1.i = icmp eq i32 %86, 0, !dbg !26
  br i1 %.not.i, label %92, label %87, !dbg !26

87:                                               ; preds = %7
  br i1 %.not1.i, label %90, label %88, !dbg !26

88:                                               ; preds = %87
  %89 = tail call float @llvm.nvvm.sqrt.rn.ftz.f(float %73) #4, !dbg !26
  br label %__nv_sqrtf.exit, !dbg !26

90:                                               ; preds = %87
  %91 = tail call float @llvm.nvvm.sqrt.approx.ftz.f(float %73) #4, !dbg !26
  br label %__nv_sqrtf.exit, !dbg !26

92:                                               ; preds = %7
  br i1 %.not1.i, label %95, label %93, !dbg !26

93:                                               ; preds = %92
  %94 = tail call float @llvm.nvvm.sqrt.rn.f(float %73) #4, !dbg !26
  br label %__nv_sqrtf.exit, !dbg !26

95:                                               ; preds = %92
  %96 = tail call float @llvm.nvvm.sqrt.approx.f(float %73) #4, !dbg !26
  br label %__nv_sqrtf.exit, !dbg !26

__nv_sqrtf.exit:                                  ; preds = %88, %90, %93, %95
  %.0.i = phi float [ %89, %88 ], [ %91, %90 ], [ %94, %93 ], [ %96, %95 ], !dbg !26
  %97 = tail call i32 @__nvvm_reflect(ptr nonnull @.str) #4, !dbg !26
  %.not.i1 = icmp eq i32 %97, 0, !dbg !26
  %98 = tail call i32 @__nvvm_reflect(ptr nonnull @.str.2) #4, !dbg !26
  %.not1.i4 = icmp eq i32 %98, 0, !dbg !26
  br i1 %.not.i1, label %104, label %99, !dbg !26

99:                                               ; preds = %__nv_sqrtf.exit
  br i1 %.not1.i4, label %102, label %100, !dbg !26

100:                                              ; preds = %99
  %101 = tail call float @llvm.nvvm.sqrt.rn.ftz.f(float %74) #4, !dbg !26
  br label %__nv_sqrtf.exit5, !dbg !26

102:                                              ; preds = %99
  %103 = tail call float @llvm.nvvm.sqrt.approx.ftz.f(float %74) #4, !dbg !26
  br label %__nv_sqrtf.exit5, !dbg !26

104:                                              ; preds = %__nv_sqrtf.exit
  br i1 %.not1.i4, label %107, label %105, !dbg !26

105:                                              ; preds = %104
  %106 = tail call float @llvm.nvvm.sqrt.rn.f(float %74) #4, !dbg !26
  br label %__nv_sqrtf.exit5, !dbg !26

107:                                              ; preds = %104
  %108 = tail call float @llvm.nvvm.sqrt.approx.f(float %74) #4, !dbg !26
  br label %__nv_sqrtf.exit5, !dbg !26

__nv_sqrtf.exit5:                                 ; preds = %100, %102, %105, %107
  %.0.i3 = phi float [ %101, %100 ], [ %103, %102 ], [ %106, %105 ], [ %108, %107 ], !dbg !26
  %109 = tail call i32 @__nvvm_reflect(ptr nonnull @.str) #4, !dbg !26
  %.not.i6 = icmp eq i32 %109, 0, !dbg !26
  %110 = tail call i32 @__nvvm_reflect(ptr nonnull @.str.2) #4, !dbg !26
  %.not1.i9 = icmp eq i32 %110, 0, !dbg !26
  br i1 %.not.i6, label %116, label %111, !dbg !26

111:                                              ; preds = %__nv_sqrtf.exit5
  br i1 %.not1.i9, label %114, label %112, !dbg !26

112:                                              ; preds = %111
  %113 = tail call float @llvm.nvvm.sqrt.rn.ftz.f(float %75) #4, !dbg !26
  br label %__nv_sqrtf.exit10, !dbg !26

114:                                              ; preds = %111
  %115 = tail call float @llvm.nvvm.sqrt.approx.ftz.f(float %75) #4, !dbg !26
  br label %__nv_sqrtf.exit10, !dbg !26

116:                                              ; preds = %__nv_sqrtf.exit5
  br i1 %.not1.i9, label %119, label %117, !dbg !26

117:                                              ; preds = %116
  %118 = tail call float @llvm.nvvm.sqrt.rn.f(float %75) #4, !dbg !26
  br label %__nv_sqrtf.exit10, !dbg !26

119:                                              ; preds = %116
  %120 = tail call float @llvm.nvvm.sqrt.approx.f(float %75) #4, !dbg !26
  br label %__nv_sqrtf.exit10, !dbg !26

__nv_sqrtf.exit10:                                ; preds = %112, %114, %117, %119
  %.0.i8 = phi float [ %113, %112 ], [ %115, %114 ], [ %118, %117 ], [ %120, %119 ], !dbg !26
  %121 = tail call i32 @__nvvm_reflect(ptr nonnull @.str) #4, !dbg !26
  %.not.i11 = icmp eq i32 %121, 0, !dbg !26
  %122 = tail call i32 @__nvvm_reflect(ptr nonnull @.str.2) #4, !dbg !26
  %.not1.i14 = icmp eq i32 %122, 0, !dbg !26
  br i1 %.not.i11, label %128, label %123, !dbg !26

123:                                              ; preds = %__nv_sqrtf.exit10
  br i1 %.not1.i14, label %126, label %124, !dbg !26

124:                                              ; preds = %123
  %125 = tail call float @llvm.nvvm.sqrt.rn.ftz.f(float %76) #4, !dbg !26
  br label %__nv_sqrtf.exit15, !dbg !26

126:                                              ; preds = %123
  %127 = tail call float @llvm.nvvm.sqrt.approx.ftz.f(float %76) #4, !dbg !26
  br label %__nv_sqrtf.exit15, !dbg !26

128:                                              ; preds = %__nv_sqrtf.exit10
  br i1 %.not1.i14, label %131, label %129, !dbg !26

129:                                              ; preds = %128
  %130 = tail call float @llvm.nvvm.sqrt.rn.f(float %76) #4, !dbg !26
  br label %__nv_sqrtf.exit15, !dbg !26

131:                                              ; preds = %128
  %132 = tail call float @llvm.nvvm.sqrt.approx.f(float %76) #4, !dbg !26
  br label %__nv_sqrtf.exit15, !dbg !26

__nv_sqrtf.exit15:                                ; preds = %124, %126, %129, %131
  %.0.i13 = phi float [ %125, %124 ], [ %127, %126 ], [ %130, %129 ], [ %132, %131 ], !dbg !26
  %133 = bitcast i32 %48 to float, !dbg !17
  %134 = fmul float %133, 0x3FECCCCCC0000000, !dbg !27
  %135 = fmul float %40, 0x3FB99999A0000000, !dbg !28
  %136 = fadd float %135, %134, !dbg !29
  %137 = fmul float %136, 0x3FB99999A0000000, !dbg !30
  %138 = bitcast i32 %47 to float, !dbg !17
  %139 = fmul float %138, 0x3FECCCCCC0000000, !dbg !27
  %140 = fmul float %39, 0x3FB99999A0000000, !dbg !28
  %141 = fadd float %140, %139, !dbg !29
  %142 = fmul float %141, 0x3FB99999A0000000, !dbg !30
  %143 = bitcast i32 %46 to float, !dbg !17
  %144 = fmul float %143, 0x3FECCCCCC0000000, !dbg !27
  %145 = fmul float %38, 0x3FB99999A0000000, !dbg !28
  %146 = fadd float %145, %144, !dbg !29
  %147 = fmul float %146, 0x3FB99999A0000000, !dbg !30
  %148 = bitcast i32 %45 to float, !dbg !17
  %149 = fmul float %148, 0x3FECCCCCC0000000, !dbg !27
  %150 = fmul float %37, 0x3FB99999A0000000, !dbg !28
  %151 = fadd float %150, %149, !dbg !29
  %152 = fmul float %151, 0x3FB99999A0000000, !dbg !30
  %153 = bitcast i32 %84 to float, !dbg !25
  %154 = fmul float %153, 0x3FEFF7CEE0000000, !dbg !31
  %155 = bitcast i32 %83 to float, !dbg !25
  %156 = fmul float %155, 0x3FEFF7CEE0000000, !dbg !31
  %157 = bitcast i32 %82 to float, !dbg !25
  %158 = fmul float %157, 0x3FEFF7CEE0000000, !dbg !31
  %159 = bitcast i32 %81 to float, !dbg !25
  %160 = fmul float %159, 0x3FEFF7CEE0000000, !dbg !31
  %161 = fadd float %.0.i, 0x3F50624DE0000000, !dbg !32
  %162 = fadd float %.0.i3, 0x3F50624DE0000000, !dbg !32
  %163 = fadd float %.0.i8, 0x3F50624DE0000000, !dbg !32
  %164 = fadd float %.0.i13, 0x3F50624DE0000000, !dbg !32
  %165 = tail call float @llvm.nvvm.div.full(float %152, float %161), !dbg !33
  %166 = tail call float @llvm.nvvm.div.full(float %147, float %162), !dbg !33
  %167 = tail call float @llvm.nvvm.div.full(float %142, float %163), !dbg !33
  %168 = tail call float @llvm.nvvm.div.full(float %137, float %164), !dbg !33
  %169 = fsub float %160, %165, !dbg !34
  %170 = fsub float %158, %166, !dbg !34
  %171 = fsub float %156, %167, !dbg !34
  %172 = fsub float %154, %168, !dbg !34
  %173 = bitcast float %169 to i32, !dbg !35
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %173, ptr addrspace(1) %77, i1 %17) #4, !dbg !35
  %174 = bitcast float %170 to i32, !dbg !35
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %174, ptr addrspace(1) %78, i1 %18) #4, !dbg !35
  %175 = bitcast float %171 to i32, !dbg !35
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %175, ptr addrspace(1) %79, i1 %19) #4, !dbg !35
  %176 = bitcast float %172 to i32, !dbg !35
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %176, ptr addrspace(1) %80, i1 %20) #4, !dbg !35
  %177 = bitcast float %151 to i32, !dbg !36
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %177, ptr addrspace(1) %41, i1 %17) #4, !dbg !36
  %178 = bitcast float %146 to i32, !dbg !36
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %178, ptr addrspace(1) %42, i1 %18) #4, !dbg !36
  %179 = bitcast float %141 to i32, !dbg !36
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %179, ptr addrspace(1) %43, i1 %19) #4, !dbg !36
  %180 = bitcast float %136 to i32, !dbg !36
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %180, ptr addrspace(1) %44, i1 %20) #4, !dbg !36
  %181 = bitcast float %73 to i32, !dbg !37
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %181, ptr addrspace(1) %49, i1 %17) #4, !dbg !37
  %182 = bitcast float %74 to i32, !dbg !37
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %182, ptr addrspace(1) %50, i1 %18) #4, !dbg !37
  %183 = bitcast float %75 to i32, !dbg !37
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %183, ptr addrspace(1) %51, i1 %19) #4, !dbg !37
  %184 = bitcast float %76 to i32, !dbg !37
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %184, ptr addrspace(1) %52, i1 %20) #4, !dbg !37
  ret void, !dbg !38
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.div.full(float, float) #2

declare i32 @__nvvm_reflect(ptr) local_unnamed_addr #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.sqrt.rn.ftz.f(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.sqrt.approx.ftz.f(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.sqrt.rn.f(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.sqrt.approx.f(float) #2

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #3 = { "disable-tail-calls"="false" "frame-pointer"="all" "less-precise-fpmad"="false" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "stack-protector-buffer-size"="8" "unsafe-fp-math"="false" "use-soft-float"="false" }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!llvm.ident = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "triton_sources.py", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
!4 = !{!"clang version 3.8.0 (tags/RELEASE_380/final)"}
!5 = distinct !DISubprogram(name: "adamw", linkageName: "adamw", scope: !1, file: !1, line: 39, type: !6, scopeLine: 39, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!6 = !DISubroutineType(cc: DW_CC_normal, types: !7)
!7 = !{}
!8 = !DILocation(line: 41, column: 23, scope: !5)
!9 = !DILocation(line: 41, column: 28, scope: !5)
!10 = !DILocation(line: 41, column: 47, scope: !5)
!11 = !DILocation(line: 41, column: 34, scope: !5)
!12 = !DILocation(line: 42, column: 18, scope: !5)
!13 = !DILocation(line: 43, column: 35, scope: !5)
!14 = !DILocation(line: 43, column: 39, scope: !5)
!15 = !DILocation(line: 43, column: 50, scope: !5)
!16 = !DILocation(line: 44, column: 33, scope: !5)
!17 = !DILocation(line: 44, column: 37, scope: !5)
!18 = !DILocation(line: 45, column: 37, scope: !5)
!19 = !DILocation(line: 45, column: 41, scope: !5)
!20 = !DILocation(line: 45, column: 20, scope: !5)
!21 = !DILocation(line: 45, column: 58, scope: !5)
!22 = !DILocation(line: 45, column: 69, scope: !5)
!23 = !DILocation(line: 45, column: 51, scope: !5)
!24 = !DILocation(line: 46, column: 23, scope: !5)
!25 = !DILocation(line: 46, column: 57, scope: !5)
!26 = !DILocation(line: 46, column: 90, scope: !5)
!27 = !DILocation(line: 44, column: 18, scope: !5)
!28 = !DILocation(line: 44, column: 53, scope: !5)
!29 = !DILocation(line: 44, column: 47, scope: !5)
!30 = !DILocation(line: 46, column: 73, scope: !5)
!31 = !DILocation(line: 46, column: 35, scope: !5)
!32 = !DILocation(line: 46, column: 100, scope: !5)
!33 = !DILocation(line: 46, column: 82, scope: !5)
!34 = !DILocation(line: 46, column: 67, scope: !5)
!35 = !DILocation(line: 46, column: 107, scope: !5)
!36 = !DILocation(line: 47, column: 31, scope: !5)
!37 = !DILocation(line: 48, column: 34, scope: !5)
!38 = !DILocation(line: 48, column: 4, scope: !5)
