; An intrinsic that takes any pointer names the space that the pointer is known to be in.
; RUN: %ferry compile %s -mcpu=sm_90a -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %ptxas %t.ptx

@tile = addrspace(3) global [4096 x i8] undef, align 128

define ptx_kernel void @kernel(ptr addrspace(1) %out) {
  %generic = addrspacecast ptr addrspace(3) @tile to ptr
  ; CHECK: ldmatrix.sync.aligned.m8n8.x1.shared.b16 {{.*}}, [tile];
  %row = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16(ptr %generic)
  ; CHECK: atom.cta.shared.add.u32 {{.*}}, [tile],
  %old = call i32 @llvm.nvvm.atomic.add.gen.i.cta(ptr addrspace(3) @tile, i32 %row)
  ; CHECK: atom.sys.global.exch.b32
  call i32 @llvm.nvvm.atomic.exch.gen.i.sys(ptr addrspace(1) %out, i32 %old)
  ; prefetch.tensormap has no .global.
  ; CHECK: cvta.global.u64 [[MAP:%rd[0-9]+]],
  ; CHECK: prefetch.tensormap [[[MAP]]];
  call void @llvm.nvvm.prefetch.tensormap(ptr addrspace(1) %out)
  ret void
}
