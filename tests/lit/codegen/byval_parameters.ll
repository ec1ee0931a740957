; A by-value parameter is copied to the stack only if it may be written.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

declare void @use(ptr)

; CHECK-LABEL: .entry read(
; CHECK-NOT:   .local
; CHECK:       ld.param.b32 {{.*}}, [%rd
define ptx_kernel void @read(ptr byval([8 x i32]) %a, i64 %i, ptr %out) {
  %p = getelementptr i32, ptr %a, i64 %i
  %v = load i32, ptr %p
  store i32 %v, ptr %out
  ret void
}

; CHECK-LABEL: .entry grid_constant(
; CHECK-NOT:   .local
; CHECK:       cvta.param.u64 {{.*}}, grid_constant_param_0;
define ptx_kernel void @grid_constant(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map) {
  call void @use(ptr %map)
  ret void
}

; CHECK-LABEL: .entry escapes(
; CHECK:       .local .align 4 .b8 {{.*}}[32];
; CHECK:       cvta.local.u64
define ptx_kernel void @escapes(ptr byval([8 x i32]) %a) {
  call void @use(ptr %a)
  ret void
}

; Unrolled, this copy would decide how many registers the kernel needs.
; CHECK-LABEL: large_copy(
; CHECK:       .pragma "nounroll";
; CHECK:       ld.param.v4
define ptx_kernel void @large_copy(ptr byval([1536 x i8]) align 16 %p) {
  call void asm sideeffect "// $0", "l"(ptr %p)
  ret void
}
