; Addresses in initialisers keep their space and offset, and each variable follows those that it names.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

; CHECK:      .func f()
; CHECK:      .visible .global .align 4 .u32 g[1] = {5};
; CHECK-NEXT: .visible .global .align 8 .u64 table[4] = {1, generic(g)+4, g, f};
; CHECK-NEXT: .visible .const .align 1 .u8 packed[9] = {7, 0xFF(g), 0xFF00(g),
; CHECK-NEXT: .weak .global .align 1 .u8 bits[1] = {5};
; CHECK-NEXT: .visible .global .align 4 .u32 mostly_zero[1000] = {0, 3};
@table = addrspace(1) global { i8, ptr, ptr addrspace(1), ptr } { i8 1, ptr addrspacecast (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 4) to ptr), ptr addrspace(1) @g, ptr @f }
@g = addrspace(1) global i32 5
@packed = addrspace(4) global <{ i8, ptr addrspace(1) }> <{ i8 7, ptr addrspace(1) @g }>, align 1
@bits = weak addrspace(1) global <3 x i1> <i1 1, i1 0, i1 1>
@mostly_zero = addrspace(1) global { i32, i32, [998 x i32] } { i32 0, i32 3, [998 x i32] zeroinitializer }, align 4

define void @f() {
  ret void
}
