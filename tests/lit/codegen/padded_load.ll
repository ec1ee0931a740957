; Three floats of an aligned four are one load from PTX 8.3 on. The fourth is past the buffer here, and is not touched.
; RUN: %ferry compile -mcpu=sm_90a -mattr=+ptx83 %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas %t.ptx
; RUN: %ferry run %t.ptx --grid 1 --block 1 out=%t.in.npy,f32,3 out=%t.out.npy,f32,1
; RUN: not %ferry run %t.ptx --grid 1 --block 1 out=%t.in.npy,f32,2 out=%t.out.npy,f32,1 2>&1 | grep 'out of bounds'
; RUN: %ferry compile -mcpu=sm_90a -mattr=+ptx82 %s | not grep pragma

; CHECK:      .pragma "used_bytes_mask 0xfff";
; CHECK-NEXT: ld.global.v4.b32
define ptx_kernel void @k(ptr %in, ptr %out) {
  %point = load <3 x float>, ptr %in, align 16
  %sum = call float @llvm.vector.reduce.fadd(float 0.0, <3 x float> %point)
  store float %sum, ptr %out
  ret void
}
