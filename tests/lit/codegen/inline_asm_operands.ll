; Each constraint gets its register, and an output never shares one with an input that is still needed.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

; CHECK-LABEL: constraints(
; CHECK:       // %p{{[0-9]+}} %rs{{[0-9]+}} %r{{[0-9]+}} %rd{{[0-9]+}} %rq{{[0-9]+}} -5 $ %r{{[0-9]+}}
define void @constraints(i1 %b, half %h, <2 x half> %r, ptr %l, i128 %q, { i32, i64 } %first) {
  call void asm sideeffect "// $0 $1 ${2} $3 $4 $5 $$ $6", "b,h,r,l,q,n,r"(i1 %b, half %h, <2 x half> %r, ptr %l, i128 %q, i32 -5, { i32, i64 } %first)
  ret void
}

; CHECK-LABEL: tied_input_lives_on(
; CHECK:       ld.param.b32 [[X:%r[0-9]+]]
; CHECK-NEXT:  mov.b32 [[COPY:%r[0-9]+]], [[X]];
; CHECK-NEXT:  neg.s32 [[COPY]], [[COPY]];
; CHECK-NEXT:  sub.s32 {{.*}}, [[COPY]], [[X]];
define i32 @tied_input_lives_on(i32 %x) {
  %y = call i32 asm "neg.s32 $0, $0;", "=r,0"(i32 %x)
  %z = sub i32 %y, %x
  ret i32 %z
}

; CHECK-LABEL: unique_labels(
; CHECK:       L[[#N:]]:
; CHECK:       L[[#N+1]]:
define void @unique_labels() {
  call void asm sideeffect "L${:uid}:", ""()
  call void asm sideeffect "L${:uid}:", ""()
  ret void
}
