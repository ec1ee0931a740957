; An accumulator that goes through a phi and tied operands stays in one register, with no move in the loop.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

; CHECK:      mov.b32 [[A:%r[0-9]+]], 1065353216;
; CHECK:      [[LOOP:\$L[0-9]+]]:
; CHECK-NEXT: add.f32 [[A]], [[A]], [[X:%r[0-9]+]];
; CHECK-NEXT: mul.f32 [[A]], [[A]], [[X]];
; CHECK-NOT:  mov
; CHECK:      bra [[LOOP]];
; CHECK-NOT:  mov
; CHECK:      st.global.b32 [{{.*}}], [[A]];
define ptx_kernel void @k(ptr addrspace(1) %out, float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %a = phi float [1.0, %entry], [%c, %loop]
  %b = call float asm sideeffect "add.f32 $0, $1, $2;", "=f,0,f"(float %a, float %x)
  %c = call float asm sideeffect "mul.f32 $0, $0, $2;", "=f,0,f"(float %b, float %x)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  store float %c, ptr addrspace(1) %out
  ret void
}
