; A generic pointer whose origin is known is used in its own space, through loops too.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

@tile = internal addrspace(3) global [64 x i32] undef

; CHECK-LABEL: known(
; CHECK:       ld.global.b32
; CHECK:       st.shared.b32
; CHECK-NOT:   cvta.shared
define ptx_kernel void @known(ptr %in, i32 %n) {
entry:
  br label %loop
loop:
  %p = phi ptr [addrspacecast (ptr addrspace(3) @tile to ptr), %entry], [%next, %loop]
  %v = load i32, ptr %in
  store i32 %v, ptr %p
  %next = getelementptr i32, ptr %p, i64 1
  %more = icmp ne i32 %v, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: mixed(
; CHECK:       cvta.shared.u64
; CHECK:       st.b32
define ptx_kernel void @mixed(ptr %in, i1 %c) {
  %p = select i1 %c, ptr %in, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  store i32 1, ptr %p
  ret void
}
