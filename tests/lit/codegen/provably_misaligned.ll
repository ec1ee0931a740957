; An address or a size is refused if it is wrong for every value of what it depends on, and only then.
; RUN: not %ferry compile -mcpu=sm_90 %s 2>&1 | FileCheck %s --implicit-check-not=error:

@tile = internal addrspace(3) global [4096 x i8] undef, align 128
@dynamic = external addrspace(3) global [0 x i8], align 4

define ptx_kernel void @k(ptr addrspace(1) %g, ptr addrspace(1) align 16 %aligned, i32 %stage) {
  %row = shl i32 %stage, 10
  %start = getelementptr i8, ptr addrspace(3) @tile, i32 %row
  %off = getelementptr i8, ptr addrspace(3) %start, i32 24
  ; CHECK: :[[@LINE+1]]:3: error: the 'srcMem' operand of 'cp.async.bulk' must be aligned to 16 bytes, but it is always 8 past a multiple of 16
  call void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %g, ptr addrspace(3) %off, i32 16, i64 0, i1 false)

  %odd = getelementptr i8, ptr addrspace(1) %aligned, i64 4
  ; CHECK: :[[@LINE+1]]:3: error: the 'dstMem' operand of 'cp.async.bulk' must be aligned to 16 bytes
  call void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %odd, ptr addrspace(3) %start, i32 16, i64 0, i1 false)

  %size = add i32 %row, 8
  ; CHECK: :[[@LINE+1]]:3: error: the 'size' operand of 'cp.async.bulk' must be a multiple of 16, but it never is
  call void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %g, ptr addrspace(3) %start, i32 %size, i64 0, i1 false)

  ; Each of these may be right.
  %maybe = getelementptr i8, ptr addrspace(1) %g, i64 4
  %somewhere = getelementptr i8, ptr addrspace(3) @dynamic, i32 8
  %any = add i32 %stage, 8
  call void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %maybe, ptr addrspace(3) %somewhere, i32 %any, i64 0, i1 false)
  ret void
}
