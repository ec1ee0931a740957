; Only memory that nothing can write during the kernel is read through the non-coherent cache.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

; CHECK:      ld.global.nc.b32
; CHECK-NEXT: ld.global.b32
; CHECK-NEXT: ld.global.nc.b32
; CHECK-NEXT: ld.volatile.global.b32
define ptx_kernel void @k(ptr addrspace(1) noalias readonly %own, ptr addrspace(1) readonly %aliased, ptr addrspace(1) %out) {
  %a = load i32, ptr addrspace(1) %own
  %b = load i32, ptr addrspace(1) %aliased
  %c = load i32, ptr addrspace(1) %aliased, !invariant.load !{}
  %d = load volatile i32, ptr addrspace(1) %own
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  store i32 %abc, ptr addrspace(1) %out
  ret void
}
