; A kernel cannot mix cta_group values through its calls either. Two kernels may each have their own.
; RUN: not %ferry compile -mcpu=sm_100a %s 2>&1 | FileCheck %s --implicit-check-not=error:

define void @paired() {
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg2()
  ret void
}

define void @between() {
  call void @paired()
  ret void
}

define ptx_kernel void @consistent() {
  call void @between()
  ret void
}

define ptx_kernel void @mixed() {
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
  ; CHECK: :[[@LINE+1]]:3: error: this call uses .cta_group::2, and the function also uses .cta_group::1
  call void @between()
  ret void
}
