; Line info survives inlining, leaves the optimiser on, and a file's name stays text.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

; CHECK:      .target sm_90a{{$}}
; CHECK:      .loc 1 20 5
; CHECK-NEXT: .loc 2 7 3, function_name [[NAME:.*]], inlined_at 1 20 5
; CHECK-NEXT: st.global
; CHECK:      .file 1 "/src/a \042b\042\012.cu"
; CHECK-NEXT: .file 2 "/src/unknown"
; CHECK:      [[NAME]]: .b8 105,110,0
define ptx_kernel void @k(ptr addrspace(1) %p) !dbg !3 {
  store i32 1, ptr addrspace(1) %p, !dbg !DILocation(line: 7, column: 3, scope: !4, inlinedAt: !DILocation(line: 20, column: 5, scope: !3))
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a \22b\22\0A.cu", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "in", file: !DIFile(filename: "", directory: "/src"), type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
