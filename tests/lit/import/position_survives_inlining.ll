; The size is wrong only at one call, and only inlining shows it.
; RUN: not %ferry compile -mcpu=sm_90 --optimize %s 2>&1 | FileCheck %s --implicit-check-not=error:

define internal void @prefetch(ptr addrspace(1) %p, i32 %size) {
; CHECK: :[[#@LINE+1]]:3: error: {{.*}}16
  call void @llvm.nvvm.cp.async.bulk.prefetch.L2(ptr addrspace(1) %p, i32 %size, i64 0, i1 false)
  ret void
}

define ptx_kernel void @k(ptr addrspace(1) %p) {
  call void @prefetch(ptr addrspace(1) %p, i32 32)
; CHECK: :[[#@LINE+1]]:3: note: when called from here
  call void @prefetch(ptr addrspace(1) %p, i32 20)
  ret void
}
