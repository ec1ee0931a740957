; Each linkage becomes the directive that llc gives it.
; RUN: %ferry compile -mcpu=sm_90 %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx
; RUN: %llc -mcpu=sm_90 %s -o - | FileCheck %s

; CHECK-DAG: .extern .func elsewhere
; CHECK-DAG: .weak .func replaceable
; CHECK-DAG: {{^}}.func private
; CHECK-DAG: .visible .func public
; CHECK-DAG: .alias other_name, public;
; CHECK-DAG: .extern .global {{.*}} imported
; CHECK-DAG: .common .global {{.*}} tentative
declare void @elsewhere()
@imported = external addrspace(1) global i32
@tentative = common addrspace(1) global i32 0
@other_name = alias void (), ptr @public

define linkonce_odr void @replaceable() {
  ret void
}
define internal void @private() {
  ret void
}
define void @public() {
  call void @elsewhere()
  call void @replaceable()
  call void @private()
  store i32 0, ptr addrspace(1) @imported
  ret void
}
