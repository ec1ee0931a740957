; Intrinsics that LLVM 23 and later added, or gave other types.
; RUN: %ferry compile -mcpu=sm_100a %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %ptxas %t.ptx

; CHECK: tcgen05.ld.sync.aligned.32x32b.x1.b32 {[[LOADED:%r[0-9]+]]}
; CHECK: movmatrix.sync.aligned.m8n8.trans.b16 [[MOVED:%r[0-9]+]], [[LOADED]];
; CHECK: add.rn.sat.f16x2 [[SUM:%r[0-9]+]], [[MOVED]], [[MOVED]];
; CHECK: tcgen05.st.sync.aligned.32x32b.x1.b32 {{.*}}{[[SUM]]}
define ptx_kernel void @k(ptr addrspace(6) %t) {
  %v = call <1 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x1(ptr addrspace(6) %t, i1 false)
  %i = extractelement <1 x i32> %v, i32 0
  %m = call i32 @llvm.nvvm.movmatrix.sync.aligned.m8n8.trans.b16(i32 %i)
  %h = bitcast i32 %m to <2 x half>
  %s = call <2 x half> @llvm.nvvm.add.rn.sat.v2f16(<2 x half> %h, <2 x half> %h)
  %w = bitcast <2 x half> %s to <1 x i32>
  call void @llvm.nvvm.tcgen05.st.32x32b.x1(ptr addrspace(6) %t, <1 x i32> %w, i1 false)
  ret void
}

declare <1 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x1(ptr addrspace(6), i1 immarg)
declare void @llvm.nvvm.tcgen05.st.32x32b.x1(ptr addrspace(6), <1 x i32>, i1 immarg)
declare i32 @llvm.nvvm.movmatrix.sync.aligned.m8n8.trans.b16(i32)
declare <2 x half> @llvm.nvvm.add.rn.sat.v2f16(<2 x half>, <2 x half>)
