; Halves stay packed from load to store, and two floats are rounded and packed by one instruction.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

; CHECK-LABEL: k(
; CHECK:       ld.global.v2.b32 {[[A:%r[0-9]+]], [[B:%r[0-9]+]]}
; CHECK-NEXT:  add.rn.f16x2 [[SUM:%r[0-9]+]], [[A]], [[B]];
; CHECK-NEXT:  cvt.rn.f16x2.f32 [[PAIR:%r[0-9]+]], %r1, %r0;
; CHECK-NEXT:  st.global.v2.b32 [{{.*}}], {[[SUM]], [[PAIR]]};
define void @k(ptr addrspace(1) %p, float %x, float %y) {
  %v = load <4 x half>, ptr addrspace(1) %p
  %low = shufflevector <4 x half> %v, <4 x half> poison, <2 x i32> <i32 0, i32 1>
  %high = shufflevector <4 x half> %v, <4 x half> poison, <2 x i32> <i32 2, i32 3>
  %sum = fadd <2 x half> %low, %high
  %hx = fptrunc float %x to half
  %hy = fptrunc float %y to half
  %one = insertelement <2 x half> poison, half %hx, i32 0
  %two = insertelement <2 x half> %one, half %hy, i32 1
  %all = shufflevector <2 x half> %sum, <2 x half> %two, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x half> %all, ptr addrspace(1) %p
  ret void
}
