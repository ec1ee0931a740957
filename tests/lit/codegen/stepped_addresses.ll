; An address starts from an earlier access's where that is shorter, but only if no index may have wrapped.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas %t.ptx

; CHECK-LABEL: exact(
; CHECK:      st.global.b32 [[[FIRST:%rd[0-9]+]]], 1;
; CHECK:      add.s64 [[SECOND:%rd[0-9]+]], [[FIRST]], [[STEP:%rd[0-9]+]];
; CHECK-NEXT: st.global.b32 [[[SECOND]]], 2;
; CHECK-NEXT: add.s64 [[THIRD:%rd[0-9]+]], [[STEP]], [[SECOND]];
; CHECK-NEXT: st.global.b32 [[[THIRD]]], 3;
define ptx_kernel void @exact(ptr addrspace(1) %p, i32 %i, i32 %n) {
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  %j = add nsw i32 %i, %n
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %j
  store i32 2, ptr addrspace(1) %b
  %twice = shl nsw i32 %n, 1
  %k = add nsw i32 %twice, %i
  %c = getelementptr i32, ptr addrspace(1) %p, i32 %k
  store i32 3, ptr addrspace(1) %c
  ret void
}

; CHECK-LABEL: wrapping(
; CHECK:      add.s32 [[J:%r[0-9]+]],
; CHECK-NEXT: mul.wide.s32 %rd{{[0-9]+}}, [[J]], 4;
define ptx_kernel void @wrapping(ptr addrspace(1) %p, i32 %i, i32 %n) {
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  %j = add i32 %i, %n
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %j
  store i32 2, ptr addrspace(1) %b
  ret void
}
