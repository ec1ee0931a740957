; LLVM replaces each of these calls while it reads them. Each error still has the line of its own call.
; RUN: not %ferry compile -mcpu=sm_80 %s 2>&1 | FileCheck %s --implicit-check-not=error:

define ptx_kernel void @k(ptr addrspace(3) %to, ptr addrspace(3) %bar, ptr addrspace(1) %from) {
  call void @llvm.nvvm.barrier0()
; CHECK: :[[#@LINE+1]]:3: error: {{.*}}needs sm_90
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(3) %to, ptr addrspace(3) %bar, ptr addrspace(1) %from, i32 16, i16 0, i64 0, i1 0, i1 0)
  call void @llvm.nvvm.barrier0()
; CHECK: :[[#@LINE+1]]:3: error: {{.*}}needs sm_90
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(3) %to, ptr addrspace(3) %bar, ptr addrspace(1) %from, i32 32, i16 0, i64 0, i1 0, i1 0)
  ret void
}

declare void @llvm.nvvm.barrier0()
declare void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(3), ptr addrspace(3), ptr addrspace(1), i32, i16, i64, i1, i1)
