; A kernel's attributes become the directives that llc gives them.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx
; RUN: %llc -mcpu=sm_90a %s -o - | FileCheck %s

; CHECK-LABEL: .entry exact(
; CHECK:       .reqntid 128, 2
; CHECK-NEXT:  .minnctapersm 2
; CHECK-NEXT:  .maxnreg 64
; CHECK-NEXT:  .explicitcluster
; CHECK-NEXT:  .reqnctapercluster 2, 1
define ptx_kernel void @exact() "nvvm.reqntid"="128,2" "nvvm.minctasm"="2" "nvvm.maxnreg"="64" "nvvm.cluster_dim"="2,1" {
  ret void
}

; CHECK-LABEL: .entry bounded(
; CHECK:       .maxntid 256
; CHECK-NEXT:  .maxclusterrank 4
define ptx_kernel void @bounded() "nvvm.maxntid"="256" "nvvm.maxclusterrank"="4" {
  ret void
}
