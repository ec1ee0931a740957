; What the roles of a warp-specialised kernel have in common is not computed before they part: it would count against
; the role with the fewest registers.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && %ptxas %t.ptx && FileCheck %s < %t.ptx

; CHECK-NOT: div.s32
; CHECK:     setmaxnreg.dec
; CHECK:     div.s32
; CHECK:     setmaxnreg.inc
; CHECK:     div.s32
define ptx_kernel void @k(ptr addrspace(1) %p, i32 %x, i32 %y, i32 %role) "nvvm.maxnreg"="128" {
entry:
  %produces = icmp eq i32 %role, 0
  br i1 %produces, label %producer, label %consumer
producer:
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 24)
  %a = sdiv i32 %x, %y
  store i32 %a, ptr addrspace(1) %p
  ret void
consumer:
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 232)
  %b = sdiv i32 %x, %y
  store volatile i32 %b, ptr addrspace(1) %p
  ret void
}
