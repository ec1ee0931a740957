; A generic pointer that is known to point into the wrong space is refused.
; RUN: not %ferry compile %s -mcpu=sm_90a 2>&1 | FileCheck %s --implicit-check-not=error:

@tile = addrspace(3) global [4096 x i8] undef, align 128

define ptx_kernel void @kernel(ptr addrspace(1) %out) {
  %global = addrspacecast ptr addrspace(1) %out to ptr
  %shared = addrspacecast ptr addrspace(3) @tile to ptr
  ; CHECK: :[[@LINE+1]]:3: error: the 'mbar' operand of 'mbarrier.init' must be in shared memory, but it points into global memory
  call void @llvm.nvvm.mbarrier.init(ptr %global, i32 1)
  ; CHECK: :[[@LINE+1]]:3: error: the 'tensorMap' operand of {{.*}} but it points into shared memory
  call void @llvm.nvvm.cp.async.bulk.tensor.s2g.tile.1d(ptr addrspace(3) @tile, ptr %shared, i32 0, i64 0, i1 false)
  call void @llvm.nvvm.mbarrier.init(ptr %shared, i32 1)
  call void @llvm.nvvm.cp.async.bulk.tensor.s2g.tile.1d(ptr addrspace(3) @tile, ptr %global, i32 0, i64 0, i1 false)
  ret void
}
