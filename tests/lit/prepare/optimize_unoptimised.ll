; clang -O0's `noinline optnone` gives way to --optimize. The programmer's own noinline does not.
; RUN: %ferry compile -mcpu=sm_90 --optimize --emit=llvm %s | FileCheck %s --implicit-check-not=alloca --implicit-check-not=@square
; CHECK: define internal i32 @kept(
; CHECK: define internal ptx_kernel void @k(
; CHECK-NEXT: entry:
; CHECK-NEXT: call i32 @kept(i32 9)

define linkonce_odr i32 @square(i32 %x) noinline optnone {
  %y = mul i32 %x, %x
  ret i32 %y
}

define internal i32 @kept(i32 %x) noinline {
  ret i32 %x
}

define internal ptx_kernel void @k(ptr %out) noinline optnone {
entry:
  %table = alloca [4 x i32]
  br label %fill
fill:
  %i = phi i32 [ 0, %entry ], [ %next, %fill ]
  %square = call i32 @square(i32 %i)
  %slot = getelementptr i32, ptr %table, i32 %i
  store i32 %square, ptr %slot
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %fill, label %done
done:
  %last = getelementptr i32, ptr %table, i32 3
  %nine = load i32, ptr %last
  %result = call i32 @kept(i32 %nine)
  store i32 %result, ptr %out
  ret void
}
