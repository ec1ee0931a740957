; libdevice is found without a flag. Only what is used comes in, inlined, with its reflection folded.
; RUN: %ferry compile -mcpu=sm_90 %s -o %t.ptx
; RUN: FileCheck %s --implicit-check-not=__nv --implicit-check-not=call < %t.ptx
; RUN: %ptxas %t.ptx
; CHECK: ex2.approx

; RUN: not %ferry compile -mcpu=sm_90 --cuda-path=%S %s 2>&1 | FileCheck %s --check-prefix=MISSING

define ptx_kernel void @k(ptr %p, float %x) {
; MISSING: :[[#@LINE+1]]:3: error: __nv_expf is not defined: there is no libdevice under
  %y = call float @__nv_expf(float %x)
  store float %y, ptr %p
  ret void
}
declare float @__nv_expf(float)
declare float @__nv_sinf(float)
