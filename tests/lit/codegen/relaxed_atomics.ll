; --relax-atomics drops the ordering of what clang makes of atomicAdd, and of nothing else.
; RUN: %ferry compile -mcpu=sm_90a --relax-atomics %s -o %t.ptx && %ptxas %t.ptx
; RUN: FileCheck %s --implicit-check-not=fence < %t.ptx

; CHECK: atom.relaxed.gpu.global.add
; CHECK: atom.acquire.sys.global.or
define ptx_kernel void @k(ptr %p) {
  atomicrmw add ptr %p, i32 1 seq_cst
  atomicrmw or ptr %p, i32 1 acquire
  ret void
}
