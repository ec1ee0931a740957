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

; Of two products, the one that nothing else needs is fused.
; CHECK-LABEL: either_product(
; CHECK:       mul.f32 [[KEPT:%r[0-9]+]], %r0, %r1;
; CHECK-NEXT:  fma.rn.f32 {{.*}}, %r2, %r3, [[KEPT]];
; CHECK-NOT:   mul
define float @either_product(float %a, float %b, float %c, float %d, i1 %plain) {
  %p = fmul contract float %a, %b
  %twin = fmul contract float %a, %b
  %q = fmul contract float %c, %d
  %s = fadd contract float %twin, %q
  %r = select i1 %plain, float %p, float %s
  ret float %r
}
