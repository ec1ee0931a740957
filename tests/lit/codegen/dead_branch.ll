; An instruction that the target lacks is no error behind a branch that is never taken.
; RUN: %ferry compile -mcpu=sm_80 %s | FileCheck %s --implicit-check-not=cp.async.bulk

; CHECK: ret;
define ptx_kernel void @k() {
  br i1 false, label %hopper, label %done
hopper:
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  br label %done
done:
  ret void
}
