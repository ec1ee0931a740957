; A multiply and an add fuse only with leave. Otherwise both carry .rn, or ptxas would fuse them itself.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx
; RUN: %ferry compile -mcpu=sm_90a -fp-contract=fast %s | FileCheck %s --check-prefix=FAST

; CHECK-LABEL: strict(
; CHECK:       mul.rn.f32
; CHECK-NEXT:  add.rn.f32
; FAST-LABEL:  strict(
; FAST:        fma.rn.f32
define float @strict(float %a, float %b, float %c) {
  %p = fmul float %a, %b
  %s = fadd float %p, %c
  ret float %s
}

; CHECK-LABEL: flushing(
; CHECK:       neg.f32 [[C:%r[0-9]+]], %r2;
; CHECK-NEXT:  fma.rn.ftz.f32 {{.*}}, %r0, %r1, [[C]];
define float @flushing(float %a, float %b, float %c) "denormal-fp-math-f32"="preserve-sign" {
  %p = fmul contract float %a, %b
  %s = fsub contract float %p, %c
  ret float %s
}
