; As in llc, broken debug info is dropped with a warning.
; RUN: %ferry compile -mcpu=sm_90 %s 2>&1 | FileCheck %s --implicit-check-not=.loc
; CHECK-DAG: warning: ignoring debug info that is invalid
; CHECK-DAG: .entry k

define ptx_kernel void @k() !dbg !1 {
  ret void, !dbg !2
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DISubprogram(name: "k", spFlags: DISPFlagDefinition)
!2 = !DILocation(line: 1, scope: !1)
