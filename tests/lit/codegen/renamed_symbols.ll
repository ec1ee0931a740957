; A private name that PTX forbids is changed, without running into any other name.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

; CHECK-DAG: .b8 a_$_b[4];
; CHECK-DAG: .b8 a_$_b$1[4];
; CHECK-DAG: .b8 __unnamed_[4];
; CHECK-DAG: .b8 __unnamed_$L0[4];
; CHECK-DAG: .param .b32 f_param_0$
@"a_$_b" = addrspace(1) global i32 0
@a.b = internal addrspace(1) global i32 0
@0 = private addrspace(1) global i32 0
@"$L0" = internal addrspace(1) global i32 0
@f_param_0 = addrspace(1) global i32 0

define void @f(i32 %x) {
  store i32 %x, ptr addrspace(1) @f_param_0
  ret void
}
