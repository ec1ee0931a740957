; llc takes no notice of spaces among the constraints, and Triton's users write them.
; RUN: %ferry compile -mcpu=sm_90 %s | FileCheck %s

; CHECK: add.u32 %r{{[0-9]+}}, %r0, %r1;
define i32 @f(i32 %a, i32 %b) {
  %sum = call i32 asm "add.u32 $0, $1, $2;", "=r, r, r"(i32 %a, i32 %b)
  ret i32 %sum
}
