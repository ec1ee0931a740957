; Slots that are never alive together share their memory.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

declare void @use(ptr)

; CHECK:      .local .align 16 .b8 {{.*}}[64];
; CHECK-NEXT: .local .align 4 .b8 {{.*}}[8];
; CHECK-NOT:  .local .align
define void @k() {
  %early = alloca [32 x i8], align 16
  %late = alloca [64 x i8], align 4
  %always = alloca [8 x i8], align 4
  call void @llvm.lifetime.start(ptr %always)
  call void @llvm.lifetime.start(ptr %early)
  call void @use(ptr %early)
  call void @llvm.lifetime.end(ptr %early)
  call void @llvm.lifetime.start(ptr %late)
  call void @use(ptr %late)
  call void @llvm.lifetime.end(ptr %late)
  call void @use(ptr %always)
  ret void
}
