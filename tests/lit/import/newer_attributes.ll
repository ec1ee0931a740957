; The attributes, flags and types of LLVM 23 and later.
; RUN: %ferry compile -mcpu=sm_90 %s | FileCheck %s

; CHECK-LABEL: flushes(
; CHECK: add.rn.ftz.f32
define float @flushes(float %x) denormal_fpenv(float: preservesign) {
  %y = fadd float %x, %x
  ret float %y
}

; CHECK-LABEL: inherits(
; CHECK: add.rn.ftz.f32
define float @inherits(float %x) #0 {
  %y = fadd float %x, %x
  ret float %y
}

; CHECK-LABEL: overrides(
; CHECK: add.rn.f32
define float @overrides(float %x) denormal_fpenv(preservesign, float: ieee) {
  %y = fadd float %x, %x
  ret float %y
}

; CHECK-LABEL: hints(
; CHECK: ld.b32
; CHECK: cvt.rn.f32.u32
define float @hints(ptr dead_on_return(4) %p) #1 prefalign(16) {
  %bytes = load b32, ptr %p
  %i = bitcast b32 %bytes to i32
  %y = uitofp nnan nsz nneg i32 %i to float
  ret float %y
}

attributes #0 = { nounwind denormal_fpenv(preservesign|preservesign) }
attributes #1 = { flatten noipa nooutline memory(readwrite, target_mem: none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly, dialect: DW_LLVM_LANG_DIALECT_simt)
!1 = !DIFile(filename: "k.py", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
