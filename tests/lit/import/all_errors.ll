; Errors from the reader's checks and from the back end are all reported, in the order of the input.
; RUN: not %ferry compile -mcpu=sm_80 %s 2>&1 | FileCheck %s --implicit-check-not=error:

define ptx_kernel void @first(i32 %n) {
; CHECK: all_errors.ll:[[#@LINE+1]]:3: error: {{.*}}needs sm_90
  call void @llvm.nvvm.cp.async.bulk.commit.group()
; CHECK: all_errors.ll:[[#@LINE+1]]:3: error: operand 1 of llvm.nvvm.cp.async.wait.group must be a constant, but is %n
  call void @llvm.nvvm.cp.async.wait.group(i32 %n)
  ret void
}

define ptx_kernel void @second() {
; CHECK: all_errors.ll:[[#@LINE+1]]:3: error: unknown intrinsic llvm.nvvm.membar.ctaa; the nearest name is llvm.nvvm.membar.cta
  call void @llvm.nvvm.membar.ctaa()
; CHECK: all_errors.ll:[[#@LINE+1]]:3: error: llvm.nvvm.bar.warp.sync takes 1 operand, but is given 0
  call void @llvm.nvvm.bar.warp.sync()
  ret void
}

declare void @llvm.nvvm.membar.ctaa()
declare void @llvm.nvvm.bar.warp.sync()
