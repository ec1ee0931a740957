; Constants are immediates, and variables are addresses, wherever ptxas takes them.
; RUN: %ferry compile %s -mcpu=sm_100a -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %ptxas %t.ptx

@tile = addrspace(3) global [4096 x i8] undef, align 128
@bar = addrspace(3) global i64 undef, align 8

; CHECK: .version 8.6
define ptx_kernel void @kernel(ptr addrspace(1) %source) {
  ; CHECK: mbarrier.init.shared.b64 [bar], 1;
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @bar, i32 1)
  %half = getelementptr i8, ptr addrspace(3) @tile, i32 2048
  %cluster = addrspacecast ptr addrspace(3) %half to ptr addrspace(7)
  ; CHECK: cp.async.bulk.{{.*}} [tile+2048], [%rd{{[0-9]+}}], 256, [bar], 3;
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(7) %cluster, ptr addrspace(3) @bar, ptr addrspace(1) %source, i32 256, i16 3, i64 0, i1 true, i1 false)
  ; CHECK: mov.b16 [[MASK:%rs[0-9]+]], 3;
  ; CHECK: tcgen05.commit.{{.*}} [bar], [[MASK]];
  call void @llvm.nvvm.tcgen05.commit.mc.shared.cg1(ptr addrspace(3) @bar, i16 3)
  ret void
}
