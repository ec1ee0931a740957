; A constant in an index becomes the address's offset, unless the index might wrap before it is extended.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

; CHECK-LABEL: shared_base(
; CHECK:       st.global.b32 [[[BASE:%rd[0-9]+]]+64], 1;
; CHECK-NEXT:  st.global.b32 [[[BASE]]+-128], 2;
; CHECK-NEXT:  add.s32 {{.*}}, 48;
; CHECK:       st.global.b32 [%rd{{[0-9]+}}], 3;
define void @shared_base(ptr addrspace(1) %p, i32 %i) {
  %a = or disjoint i32 %i, 16
  %pa = getelementptr i32, ptr addrspace(1) %p, i32 %a
  store i32 1, ptr addrspace(1) %pa
  %b = add nsw i32 %i, -32
  %wide = sext i32 %b to i64
  %pb = getelementptr i32, ptr addrspace(1) %p, i64 %wide
  store i32 2, ptr addrspace(1) %pb
  %may.wrap = add i32 %i, 48
  %pc = getelementptr i32, ptr addrspace(1) %p, i32 %may.wrap
  store i32 3, ptr addrspace(1) %pc
  ret void
}
