; RUN: not %ferry compile -mcpu=sm_90 %s 2>&1 | FileCheck %s --implicit-check-not=error:

define void @f() {
; CHECK: :[[#@LINE+1]]:3: error: the call is right, but the declaration must be void llvm.nvvm.bar.warp.sync(i32) too
  call void @llvm.nvvm.bar.warp.sync(i32 0)
  ret void
}
declare void @llvm.nvvm.bar.warp.sync(i64)
