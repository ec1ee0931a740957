; RUN: not %ferry compile -mcpu=sm_90 %s 2>&1 | FileCheck %s

define float @f(float %x, double %y) {
; CHECK: :[[#@LINE+1]]:3: error: operand 2 of llvm.maxnum must be float, but is double
  %r = call float @llvm.maxnum.f32(float %x, double %y)
  ret float %r
}
declare float @llvm.maxnum.f32(float, double)
