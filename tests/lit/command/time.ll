; RUN: %ferry compile -mcpu=sm_90 --time %s -o /dev/null 2>&1 | FileCheck %s --match-full-lines
; CHECK:      read {{[0-9]+\.[0-9]+}} ms
; CHECK-NEXT: verify {{.*}} ms
; CHECK-NEXT: prepare {{.*}} ms
; CHECK-NEXT: codegen {{.*}} ms
; CHECK-NEXT: print {{.*}} ms
; CHECK-NEXT: write {{.*}} ms

define ptx_kernel void @k() { ret void }
