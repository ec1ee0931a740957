; With debug info, notes name the user's source, from text and from bitcode.
; RUN: not %ferry compile -mcpu=sm_80 %s 2>&1 | FileCheck %s --check-prefixes=TEXT,BOTH
; RUN: llvm-as %s -o %t.bc
; RUN: not %ferry compile -mcpu=sm_80 %t.bc 2>&1 | FileCheck %s --check-prefixes=BITCODE,BOTH

define ptx_kernel void @k() !dbg !3 {
; TEXT: source_line_note.ll:[[#@LINE+3]]:3: error: {{.*}}needs sm_90
; BITCODE: .bc: error: in function 'k': {{.*}}needs sm_90
; BITCODE-NEXT: call void @llvm.nvvm.cp.async.bulk.commit.group()
  call void @llvm.nvvm.cp.async.bulk.commit.group(), !dbg !4
; BOTH: tma.py:7:5: note: compiled from here
; BOTH-NEXT: kernel.py:41:9: note: inlined here
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "kernel.py", directory: ".")
!3 = distinct !DISubprogram(name: "k", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 7, column: 5, scope: !5, inlinedAt: !7)
!5 = distinct !DISubprogram(name: "commit", file: !6, spFlags: DISPFlagDefinition, unit: !1)
!6 = !DIFile(filename: "tma.py", directory: ".")
!7 = !DILocation(line: 41, column: 9, scope: !3)
