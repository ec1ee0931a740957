; The floats of LLVM 23 and later keep their bits. A decimal is rounded once, to its own type.
; RUN: %ferry compile --emit=llvm %s | FileCheck %s

; CHECK: %pair = type { half, double }
%pair = type { half, double }

; CHECK: @bits = global [2 x float] [float 0x3EE4F8B580000000, float 0x36A0000000000000]
@bits = global [2 x float] [float f0x3727C5AC, float f0x00000001]
; CHECK: @narrow = global { half, bfloat, half, bfloat } { half 0xH3C01, bfloat 0xR3F81, half 0xH2E66, bfloat 0xRFF80 }
@narrow = global { half, bfloat, half, bfloat } { half f0x3C01, bfloat f0x3F81, half 9.997550e-02, bfloat -inf }
; CHECK: @named = global %pair { half 0xH7C00, double 1.200000e+01 }
@named = global %pair { half +inf, double 0x1.8p3 }
; CHECK: @nans = global [4 x float] [float 0x7FF8000000000000, float 0xFFF8000000000000, float 0x7FF0000020000000, float 0x7FF8000240000000]
@nans = global [4 x float] [float +qnan, float -qnan, float +snan(0x1), float +nan(0x12)]
; CHECK: @wide = global fp128 0xL00000000000000013FFF000000000000
@wide = global fp128 f0x3FFF0000000000000000000000000001
; Just above half way from 1 to the next float. By way of a double, it would round down.
; CHECK: @once = global float 0x3FF0000020000000
@once = global float 1.00000005960464477539062500000001
; CHECK: @f0x3727C5AC = global [9 x i8] c"float 0.1"
@f0x3727C5AC = global [9 x i8] c"float 0.1"

define float @f(float %x.1, double %-inf) {
; CHECK: f0x00000000:
f0x00000000:
  ; CHECK: fmul float %x.1, 0x3FA6E4E260000000
  %a = fmul float %x.1, 4.471500e-02
  ; CHECK: fadd double %-inf, 1.000000e-01
  %b = fadd double %-inf, 1.000000e-01
  br label %next
next:
  ; CHECK: phi float [ 0xFFF0000000000000, %f0x00000000 ]
  %c = phi float [ -inf, %f0x00000000 ]
  ret float %c
}
