; Linking does not compare a declaration with its definition, and this call would pass a double as a float.
; RUN: not %ferry compile -mcpu=sm_90 %s 2>&1 | FileCheck %s

define double @f(double %x) {
; CHECK: :[[#@LINE+2]]:3: error: operand 1 of __nv_sinf must be float, but is double
; CHECK: note: its signature is float __nv_sinf(float)
  %y = call double @__nv_sinf(double %x)
  ret double %y
}
declare double @__nv_sinf(double)
