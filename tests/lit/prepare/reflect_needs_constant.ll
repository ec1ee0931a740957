; RUN: not %ferry compile -mcpu=sm_90 %s 2>&1 | FileCheck %s

define i32 @f(ptr %question) {
; CHECK: :[[#@LINE+1]]:3: error: __nvvm_reflect can only be called, with one constant string
  %answer = call i32 @__nvvm_reflect(ptr %question)
  ret i32 %answer
}
declare i32 @__nvvm_reflect(ptr)
