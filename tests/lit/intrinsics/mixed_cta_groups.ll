; A kernel's tcgen05 instructions, in intrinsics or inline assembly, share one cta_group. Its tensor copies need not.
; RUN: not %ferry compile %s -mcpu=sm_100a 2>&1 | FileCheck %s --implicit-check-not=error:

define ptx_kernel void @single(ptr addrspace(7) %tile, ptr addrspace(3) %bar, ptr %map) {
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(ptr addrspace(7) %tile, ptr addrspace(3) %bar, ptr %map, i32 0, i16 0, i64 0, i1 false, i1 false, i32 2)
  ; CHECK: :[[@LINE+1]]:3: error: this instruction uses .cta_group::2, and the function also uses .cta_group::1
  call void @llvm.nvvm.tcgen05.commit.shared.cg2(ptr addrspace(3) %bar)
  ret void
}

define ptx_kernel void @pair() {
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg2()
  ; CHECK: :[[@LINE+1]]:3: error: this instruction uses .cta_group::1, and the function also uses .cta_group::2
  call void asm sideeffect "tcgen05.relinquish_alloc_permit.cta_group::1.sync.aligned;", ""()
  ret void
}
