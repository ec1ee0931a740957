; Counts, sizes and parities are checked in inline assembly too, wherever it is certain which operand they are.
; RUN: not %ferry compile -mcpu=sm_90 %s 2>&1 | FileCheck %s --implicit-check-not=error:

define ptx_kernel void @k(i32 %bar, i1 %lead, ptr addrspace(1) %g, i32 %n) {
  ; CHECK: :[[@LINE+1]]:3: error: the 'count' operand of 'mbarrier.init' must be from 1 to 1048575, but it is 0
  call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 0;", "b,r"(i1 %lead, i32 %bar)
  ; CHECK: :[[@LINE+1]]:3: error: {{.*}} operand of 'mbarrier.try_wait' must be from 0 to 1, but it is 2
  call void asm sideeffect "{ .reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [$0], $1; @!p bra again; }", "r,r"(i32 %bar, i32 2)
  ; CHECK: :[[@LINE+1]]:3: error: the 'size' operand of 'cp.async.bulk' must be a multiple of 16, but it is 100
  call void asm sideeffect "cp.async.bulk.global.shared::cta.bulk_group [$0], [$1], $2;", "l,r,n"(ptr addrspace(1) %g, i32 %bar, i32 100)

  call void asm sideeffect "mbarrier.init.shared.b64 [$0], $1;", "r,r"(i32 %bar, i32 %n)
  call void asm sideeffect "mbarrier.init.shared.b64 [$0], $1 + 1;", "r,n"(i32 %bar, i32 0)
  call void asm sideeffect "mbarrier.init.shared.b64 [$0], /* 0; or */ 1;", "r"(i32 %bar)
  ret void
}
