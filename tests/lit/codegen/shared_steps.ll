; Pointers that advance together through a loop share one phi, and differ by an offset or a 32-bit index.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas %t.ptx

; CHECK:      [[LOOP:\$L[0-9]+]]:
; CHECK:      st.volatile.global.b32 [[[P:%rd[0-9]+]]], 1;
; CHECK:      st.volatile.global.b32 [[[P]]+512], 2;
; CHECK:      add.s64 [[P]], {{.*}}[[P]]
; CHECK-NOT:  add.s64
; CHECK:      bra [[LOOP]];
define ptx_kernel void @k(ptr addrspace(1) %p, i32 %row, i64 %stride, i32 %n) {
entry:
  %near = getelementptr i32, ptr addrspace(1) %p, i32 128
  %far = getelementptr i32, ptr addrspace(1) %p, i32 %row
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%i.next, %loop]
  %a = phi ptr addrspace(1) [%p, %entry], [%a.next, %loop]
  %b = phi ptr addrspace(1) [%near, %entry], [%b.next, %loop]
  %c = phi ptr addrspace(1) [%far, %entry], [%c.next, %loop]
  store volatile i32 1, ptr addrspace(1) %a
  store volatile i32 2, ptr addrspace(1) %b
  store volatile i32 3, ptr addrspace(1) %c
  %a.next = getelementptr i8, ptr addrspace(1) %a, i64 %stride
  %b.next = getelementptr i8, ptr addrspace(1) %b, i64 %stride
  %c.next = getelementptr i8, ptr addrspace(1) %c, i64 %stride
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
