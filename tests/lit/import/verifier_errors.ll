; What LLVM's verifier finds is put on its line.
; RUN: not %ferry compile -mcpu=sm_90 %s 2>&1 | FileCheck %s --implicit-check-not=error:

; CHECK: verifier_errors.ll:[[#@LINE+1]]:1: error: invalid IR: 'common' global must have a zero initializer
@counter = common global i32 1

define i32 @dominance(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %x = add i32 1, 2
  br label %join
join:
; CHECK: verifier_errors.ll:[[#@LINE+2]]:3: error: an operand is not defined on every path to this instruction
; CHECK: verifier_errors.ll:[[#@LINE-4]]:3: note: the operand is defined here
  ret i32 %x
}

define i32 @phi(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
; CHECK: verifier_errors.ll:[[#@LINE+1]]:3: error: a phi needs one value for each branch to its block
  %x = phi i32 [ 1, %then ]
  ret i32 %x
}

; CHECK: verifier_errors.ll:[[#@LINE+1]]:13: error: invalid IR: Attributes 'noinline and alwaysinline' are incompatible
define void @torn() noinline alwaysinline { ret void }
