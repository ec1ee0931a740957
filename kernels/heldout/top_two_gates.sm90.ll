; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @top_two_gates(ptr addrspace(1) %0, ptr addrspace(1) %1, ptr addrspace(1) %2, ptr addrspace(1) readnone captures(none) %3, ptr addrspace(1) readnone captures(none) %4) local_unnamed_addr #0 !dbg !4 {
  %6 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !7
  %7 = shl i32 %6, 4, !dbg !8
  %8 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !9
  %9 = and i32 %8, 120, !dbg !9
  %10 = lshr exact i32 %9, 3, !dbg !9
  %11 = and i32 %8, 15, !dbg !9
  %12 = or disjoint i32 %10, %7, !dbg !10
  %13 = or disjoint i32 %7, %11, !dbg !10
  %14 = shl nuw nsw i32 %8, 2, !dbg !11
  %15 = and i32 %14, 28, !dbg !11
  %16 = or disjoint i32 %15, 1, !dbg !11
  %17 = or disjoint i32 %15, 2, !dbg !11
  %18 = or disjoint i32 %15, 3, !dbg !11
  %19 = shl i32 %12, 5, !dbg !12
  %20 = sext i32 %19 to i64, !dbg !13
  %21 = getelementptr float, ptr addrspace(1) %0, i64 %20, !dbg !13
  %22 = zext nneg i32 %15 to i64, !dbg !14
  %23 = getelementptr float, ptr addrspace(1) %21, i64 %22, !dbg !14
  %24 = tail call { i32, i32, i32, i32 } asm sideeffect "mov.u32 $0, 0x0;\0A\09mov.u32 $1, 0x0;\0A\09mov.u32 $2, 0x0;\0A\09mov.u32 $3, 0x0;\0A\09ld.global.v4.b32 { $0, $1, $2, $3 }, [ $4 + 0 ];", "=r,=r,=r,=r,l"(ptr addrspace(1) %23) #5, !dbg !15
  %25 = extractvalue { i32, i32, i32, i32 } %24, 0, !dbg !15
  %26 = extractvalue { i32, i32, i32, i32 } %24, 1, !dbg !15
  %27 = extractvalue { i32, i32, i32, i32 } %24, 2, !dbg !15
  %28 = extractvalue { i32, i32, i32, i32 } %24, 3, !dbg !15
  %29 = bitcast i32 %25 to float, !dbg !15
  %30 = bitcast i32 %26 to float, !dbg !15
  %31 = bitcast i32 %27 to float, !dbg !15
  %32 = bitcast i32 %28 to float, !dbg !15
  %33 = fcmp oge float %29, %30, !dbg !16
  %34 = select i1 %33, float %29, float %30, !dbg !23
  %35 = select i1 %33, i32 %15, i32 %16, !dbg !24
  %36 = fcmp oeq float %34, %31, !dbg !25
  %37 = icmp samesign ult i32 %35, %17, !dbg !26
  %38 = and i1 %36, %37, !dbg !27
  %39 = fcmp ogt float %34, %31, !dbg !28
  %40 = or i1 %39, %38, !dbg !16
  %41 = select i1 %40, float %34, float %31, !dbg !23
  %42 = select i1 %40, i32 %35, i32 %17, !dbg !24
  %43 = fcmp oeq float %41, %32, !dbg !25
  %44 = icmp samesign ult i32 %42, %18, !dbg !26
  %45 = and i1 %43, %44, !dbg !27
  %46 = fcmp ogt float %41, %32, !dbg !28
  %47 = or i1 %46, %45, !dbg !16
  %48 = select i1 %47, float %41, float %32, !dbg !23
  %49 = select i1 %47, i32 %42, i32 %18, !dbg !24
  %50 = bitcast float %48 to i32, !dbg !20
  %51 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %50, i32 4, i32 31), !dbg !20
  %52 = bitcast i32 %51 to float, !dbg !20
  %53 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %49, i32 4, i32 31), !dbg !20
  %54 = fcmp oeq float %48, %52, !dbg !25
  %55 = icmp slt i32 %49, %53, !dbg !26
  %56 = and i1 %54, %55, !dbg !27
  %57 = fcmp ogt float %48, %52, !dbg !28
  %58 = or i1 %57, %56, !dbg !16
  %59 = select i1 %58, float %48, float %52, !dbg !23
  %60 = select i1 %58, i32 %49, i32 %53, !dbg !24
  %61 = bitcast float %59 to i32, !dbg !20
  %62 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %61, i32 2, i32 31), !dbg !20
  %63 = bitcast i32 %62 to float, !dbg !20
  %64 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %60, i32 2, i32 31), !dbg !20
  %65 = fcmp oeq float %59, %63, !dbg !25
  %66 = icmp slt i32 %60, %64, !dbg !26
  %67 = and i1 %65, %66, !dbg !27
  %68 = fcmp ogt float %59, %63, !dbg !28
  %69 = or i1 %68, %67, !dbg !16
  %70 = select i1 %69, float %59, float %63, !dbg !23
  %71 = select i1 %69, i32 %60, i32 %64, !dbg !24
  %72 = bitcast float %70 to i32, !dbg !20
  %73 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %72, i32 1, i32 31), !dbg !20
  %74 = bitcast i32 %73 to float, !dbg !20
  %75 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %71, i32 1, i32 31), !dbg !20
  %76 = fcmp oeq float %70, %74, !dbg !25
  %77 = icmp slt i32 %71, %75, !dbg !26
  %78 = and i1 %76, %77, !dbg !27
  %79 = fcmp ogt float %70, %74, !dbg !28
  %80 = or i1 %79, %78, !dbg !16
  %81 = select i1 %80, float %70, float %74, !dbg !23
  %82 = select i1 %80, i32 %71, i32 %75, !dbg !24
  %83 = icmp eq i32 %15, %82, !dbg !29
  %84 = icmp eq i32 %16, %82, !dbg !29
  %85 = icmp eq i32 %17, %82, !dbg !29
  %86 = icmp eq i32 %18, %82, !dbg !29
  %87 = select i1 %83, float 0xFFF0000000000000, float %29, !dbg !30
  %88 = select i1 %84, float 0xFFF0000000000000, float %30, !dbg !30
  %89 = select i1 %85, float 0xFFF0000000000000, float %31, !dbg !30
  %90 = select i1 %86, float 0xFFF0000000000000, float %32, !dbg !30
  %91 = fcmp oge float %87, %88, !dbg !31
  %92 = select i1 %91, float %87, float %88, !dbg !35
  %93 = select i1 %91, i32 %15, i32 %16, !dbg !36
  %94 = fcmp oeq float %92, %89, !dbg !37
  %95 = icmp samesign ult i32 %93, %17, !dbg !38
  %96 = and i1 %94, %95, !dbg !39
  %97 = fcmp ogt float %92, %89, !dbg !40
  %98 = or i1 %97, %96, !dbg !31
  %99 = select i1 %98, float %92, float %89, !dbg !35
  %100 = select i1 %98, i32 %93, i32 %17, !dbg !36
  %101 = fcmp oeq float %99, %90, !dbg !37
  %102 = icmp samesign ult i32 %100, %18, !dbg !38
  %103 = and i1 %101, %102, !dbg !39
  %104 = fcmp ogt float %99, %90, !dbg !40
  %105 = or i1 %104, %103, !dbg !31
  %106 = select i1 %105, float %99, float %90, !dbg !35
  %107 = select i1 %105, i32 %100, i32 %18, !dbg !36
  %108 = bitcast float %106 to i32, !dbg !33
  %109 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %108, i32 4, i32 31), !dbg !33
  %110 = bitcast i32 %109 to float, !dbg !33
  %111 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %107, i32 4, i32 31), !dbg !33
  %112 = fcmp oeq float %106, %110, !dbg !37
  %113 = icmp slt i32 %107, %111, !dbg !38
  %114 = and i1 %112, %113, !dbg !39
  %115 = fcmp ogt float %106, %110, !dbg !40
  %116 = or i1 %115, %114, !dbg !31
  %117 = select i1 %116, float %106, float %110, !dbg !35
  %118 = select i1 %116, i32 %107, i32 %111, !dbg !36
  %119 = bitcast float %117 to i32, !dbg !33
  %120 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %119, i32 2, i32 31), !dbg !33
  %121 = bitcast i32 %120 to float, !dbg !33
  %122 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %118, i32 2, i32 31), !dbg !33
  %123 = fcmp oeq float %117, %121, !dbg !37
  %124 = icmp slt i32 %118, %122, !dbg !38
  %125 = and i1 %123, %124, !dbg !39
  %126 = fcmp ogt float %117, %121, !dbg !40
  %127 = or i1 %126, %125, !dbg !31
  %128 = select i1 %127, float %117, float %121, !dbg !35
  %129 = select i1 %127, i32 %118, i32 %122, !dbg !36
  %130 = bitcast float %128 to i32, !dbg !33
  %131 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %130, i32 1, i32 31), !dbg !33
  %132 = bitcast i32 %131 to float, !dbg !33
  %133 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %129, i32 1, i32 31), !dbg !33
  %134 = fcmp oeq float %128, %132, !dbg !37
  %135 = icmp slt i32 %129, %133, !dbg !38
  %136 = and i1 %134, %135, !dbg !39
  %137 = fcmp ogt float %128, %132, !dbg !40
  %138 = or i1 %137, %136, !dbg !31
  %139 = select i1 %138, float %128, float %132, !dbg !35
  %140 = select i1 %138, i32 %129, i32 %133, !dbg !36
  %141 = shl i32 %13, 1, !dbg !41
  %142 = sext i32 %141 to i64, !dbg !42
  %143 = getelementptr i32, ptr addrspace(1) %1, i64 %142, !dbg !42
  %144 = lshr exact i32 %9, 1, !dbg !43
  %145 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %144, !dbg !43
  %146 = insertelement <1 x i32> poison, i32 %82, i64 0, !dbg !43
  store <1 x i32> %146, ptr addrspace(3) %145, align 4, !dbg !43
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !43
  %147 = shl nuw nsw i32 %11, 2, !dbg !43
  %148 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %147, !dbg !43
  %149 = load i32, ptr addrspace(3) %148, align 4, !dbg !43
  %150 = and i32 %8, 112, !dbg !43
  %151 = icmp eq i32 %150, 0, !dbg !43
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %149, ptr addrspace(1) %143, i1 %151) #5, !dbg !43
  %152 = getelementptr i8, ptr addrspace(1) %143, i64 4, !dbg !44
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !45
  %153 = insertelement <1 x i32> poison, i32 %140, i64 0, !dbg !45
  store <1 x i32> %153, ptr addrspace(3) %145, align 4, !dbg !45
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !45
  %154 = load i32, ptr addrspace(3) %148, align 4, !dbg !45
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %154, ptr addrspace(1) %152, i1 %151) #5, !dbg !45
  %155 = sext i32 %13 to i64, !dbg !46
  %156 = getelementptr float, ptr addrspace(1) %2, i64 %155, !dbg !46
  %157 = fsub float %139, %81, !dbg !47
  %158 = fadd float %157, 0.000000e+00, !dbg !47
  %159 = fmul float %158, 0x3FF7154760000000, !dbg !49
  %160 = tail call float @llvm.nvvm.ex2.approx.f(float %159), !dbg !49
  %161 = fadd float %160, 1.000000e+00, !dbg !50
  %162 = tail call float @llvm.nvvm.div.full(float 1.000000e+00, float %161), !dbg !51
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !52
  store float %162, ptr addrspace(3) %145, align 4, !dbg !52
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !52
  %163 = load i32, ptr addrspace(3) %148, align 4, !dbg !52
  tail call void asm sideeffect "@$2 st.global.b32 [ $1 + 0 ], { $0 };", "r,l,b"(i32 %163, ptr addrspace(1) %156, i1 %151) #5, !dbg !52
  ret void, !dbg !53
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
declare float @llvm.nvvm.ex2.approx.f(float) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.div.full(float, float) #4

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "triton_sources.py", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
!4 = distinct !DISubprogram(name: "top_two_gates", linkageName: "top_two_gates", scope: !1, file: !1, line: 52, type: !5, scopeLine: 52, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !6)
!6 = !{}
!7 = !DILocation(line: 54, column: 26, scope: !4)
!8 = !DILocation(line: 54, column: 31, scope: !4)
!9 = !DILocation(line: 54, column: 49, scope: !4)
!10 = !DILocation(line: 54, column: 36, scope: !4)
!11 = !DILocation(line: 55, column: 30, scope: !4)
!12 = !DILocation(line: 56, column: 47, scope: !4)
!13 = !DILocation(line: 56, column: 30, scope: !4)
!14 = !DILocation(line: 56, column: 52, scope: !4)
!15 = !DILocation(line: 56, column: 21, scope: !4)
!16 = !DILocation(line: 152, column: 28, scope: !17, inlinedAt: !19)
!17 = distinct !DILexicalBlockFile(scope: !4, file: !18, discriminator: 0)
!18 = !DIFile(filename: "standard.py", directory: ".")
!19 = !DILocation(line: 160, column: 59, scope: !17, inlinedAt: !20)
!20 = !DILocation(line: 181, column: 58, scope: !17, inlinedAt: !21)
!21 = !DILocation(line: 57, column: 33, scope: !22)
!22 = distinct !DILexicalBlockFile(scope: !4, file: !1, discriminator: 0)
!23 = !DILocation(line: 153, column: 35, scope: !17, inlinedAt: !19)
!24 = !DILocation(line: 154, column: 35, scope: !17, inlinedAt: !19)
!25 = !DILocation(line: 149, column: 24, scope: !17, inlinedAt: !19)
!26 = !DILocation(line: 149, column: 44, scope: !17, inlinedAt: !19)
!27 = !DILocation(line: 149, column: 35, scope: !17, inlinedAt: !19)
!28 = !DILocation(line: 152, column: 18, scope: !17, inlinedAt: !19)
!29 = !DILocation(line: 58, column: 50, scope: !4)
!30 = !DILocation(line: 58, column: 81, scope: !4)
!31 = !DILocation(line: 152, column: 28, scope: !17, inlinedAt: !32)
!32 = !DILocation(line: 160, column: 59, scope: !17, inlinedAt: !33)
!33 = !DILocation(line: 181, column: 58, scope: !17, inlinedAt: !34)
!34 = !DILocation(line: 58, column: 90, scope: !22)
!35 = !DILocation(line: 153, column: 35, scope: !17, inlinedAt: !32)
!36 = !DILocation(line: 154, column: 35, scope: !17, inlinedAt: !32)
!37 = !DILocation(line: 149, column: 24, scope: !17, inlinedAt: !32)
!38 = !DILocation(line: 149, column: 44, scope: !17, inlinedAt: !32)
!39 = !DILocation(line: 149, column: 35, scope: !17, inlinedAt: !32)
!40 = !DILocation(line: 152, column: 18, scope: !17, inlinedAt: !32)
!41 = !DILocation(line: 59, column: 27, scope: !4)
!42 = !DILocation(line: 59, column: 23, scope: !4)
!43 = !DILocation(line: 59, column: 34, scope: !4)
!44 = !DILocation(line: 60, column: 35, scope: !4)
!45 = !DILocation(line: 60, column: 38, scope: !4)
!46 = !DILocation(line: 61, column: 22, scope: !4)
!47 = !DILocation(line: 50, column: 30, scope: !17, inlinedAt: !48)
!48 = !DILocation(line: 61, column: 40, scope: !22)
!49 = !DILocation(line: 50, column: 29, scope: !17, inlinedAt: !48)
!50 = !DILocation(line: 50, column: 20, scope: !17, inlinedAt: !48)
!51 = !DILocation(line: 50, column: 16, scope: !17, inlinedAt: !48)
!52 = !DILocation(line: 61, column: 29, scope: !4)
!53 = !DILocation(line: 61, column: 4, scope: !4)
