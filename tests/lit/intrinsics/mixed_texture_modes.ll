; PTX has one texturing mode for a whole module.
; RUN: not %ferry compile %s -mcpu=sm_75 2>&1 | FileCheck %s

define ptx_kernel void @kernel(i64 %texture, i64 %sampler) {
  call {float, float, float, float} @llvm.nvvm.tex.1d.v4f32.s32(i64 %texture, i64 %sampler, i32 0)
  ; CHECK: :[[@LINE+1]]:3: error: a module cannot have both unified texture fetches and fetches with a sampler
  call {float, float, float, float} @llvm.nvvm.tex.unified.1d.v4f32.s32(i64 %texture, i32 0)
  ret void
}
