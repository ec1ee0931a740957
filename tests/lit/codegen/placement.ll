; What two paths need is computed once before them if it is dear, and a parameter is read only where it is needed.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && %ptxas %t.ptx
; RUN: FileCheck %s --implicit-check-not=div. --implicit-check-not=k_param_3] < %t.ptx

; CHECK: div.s32
; CHECK: bra
; CHECK: [k_param_3]
define ptx_kernel void @k(ptr addrspace(1) %p, i32 %x, i32 %y, i32 %rare) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %left, label %right
left:
  %a = sdiv i32 %x, %y
  store i32 %a, ptr addrspace(1) %p
  ret void
right:
  %b = sdiv i32 %x, %y
  %c = add i32 %b, %rare
  store i32 %c, ptr addrspace(1) %p
  ret void
}
