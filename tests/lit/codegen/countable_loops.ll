; ptxas unrolls only loops whose test reads the incremented counter, and is not negated.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s --implicit-check-not='@!' < %t.ptx && %ptxas %t.ptx

; CHECK-LABEL: tests_before_increment(
; CHECK:       sub.s32 [[I:%r[0-9]+]], %r{{[0-9]+}}, 256;
; CHECK-NEXT:  [[LOOP:\$L[0-9]+]]:
; CHECK-NEXT:  add.s32 [[I]], [[I]], 256;
; CHECK:       setp.lt.u32 [[P:%p[0-9]+]], [[I]], 68;
; CHECK-NEXT:  @[[P]] bra [[LOOP]];
define ptx_kernel void @tests_before_increment(ptr addrspace(1) %p, i32 %first) {
entry:
  br label %loop
loop:
  %i = phi i32 [%first, %entry], [%next, %loop]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add nuw i32 %i, 256
  %more = icmp ult i32 %i, 68
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: tests_at_the_top(
; CHECK:       setp.ge.s32
define ptx_kernel void @tests_at_the_top(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [0, %entry], [%next, %body]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add i32 %i, 1
  br label %test
done:
  ret void
}
