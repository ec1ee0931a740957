; LLVM allows types in an overloaded intrinsic for which PTX has no instruction.
; RUN: not %ferry compile %s -mcpu=sm_90 2>&1 | FileCheck %s

define void @overloads(ptr %p, i64 %wide, double %double, <4 x half> %halves, half %half, i16 %short) {
  ; CHECK: :[[@LINE+1]]:{{.*}} error: cannot compile 'llvm.nvvm.fshl.clamp.i64'
  %a = call i64 @llvm.nvvm.fshl.clamp(i64 %wide, i64 %wide, i64 %wide)
  store i64 %a, ptr %p
  ; CHECK: :[[@LINE+1]]:{{.*}} error: cannot compile 'llvm.nvvm.ex2.approx.f64'
  %b = call double @llvm.nvvm.ex2.approx(double %double)
  store volatile double %b, ptr %p
  ; CHECK: :[[@LINE+1]]:{{.*}} error: cannot compile {{.*}} for the type <4 x half>
  %c = call <4 x half> @llvm.nvvm.fabs(<4 x half> %halves)
  store volatile <4 x half> %c, ptr %p
  ; CHECK: :[[@LINE+1]]:{{.*}} error: cannot compile {{.*}} a 16-bit integer has only .cas
  call i16 @llvm.nvvm.atomic.add.gen.i.cta(ptr %p, i16 %short)
  ; CHECK: :[[@LINE+1]]:{{.*}} error: cannot compile {{.*}} only .u32 has .inc and .dec
  call i64 @llvm.nvvm.atomic.inc.gen.i.cta(ptr %p, i64 %wide)
  ret void
}
