; Neighbouring loads and stores become one, but never across an access that might overlap them.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx
; RUN: %ferry compile -mcpu=sm_90a -O0 %s | FileCheck %s --check-prefix=O0
; O0-NOT: .v2

; CHECK-LABEL: interleaved(
; CHECK:       ld.global.v2.b32 {[[A:%r[0-9]+]], [[B:%r[0-9]+]]}
; CHECK-DAG:   add.s32 [[C:%r[0-9]+]], [[A]], 1;
; CHECK-DAG:   add.s32 [[D:%r[0-9]+]], [[B]], 2;
; CHECK:       st.global.v2.b32 [{{.*}}], {[[C]], [[D]]};
define void @interleaved(ptr addrspace(1) %p) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  %a = load i32, ptr addrspace(1) %p, align 8
  %c = add i32 %a, 1
  store i32 %c, ptr addrspace(1) %p, align 8
  %b = load i32, ptr addrspace(1) %q, align 4
  %d = add i32 %b, 2
  store i32 %d, ptr addrspace(1) %q, align 4
  ret void
}

; CHECK-LABEL: might_overlap(
; CHECK:       ld.global.b32
; CHECK-NEXT:  st.global.b32
; CHECK-NEXT:  ld.global.b32
define i32 @might_overlap(ptr addrspace(1) %p, ptr addrspace(1) %other) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  %a = load i32, ptr addrspace(1) %p, align 8
  store i32 %a, ptr addrspace(1) %other
  %b = load i32, ptr addrspace(1) %q, align 4
  ret i32 %b
}

; The stores sink to the second, so the load of what the first wrote cannot rise above it.
; CHECK-LABEL: sinking_store(
; CHECK:       ld.global.b32 {{.*}}+8]
; CHECK:       st.global.v2.b32
; CHECK:       ld.global.b32 {{.*}}+12]
define i32 @sinking_store(ptr addrspace(1) %p, i32 %x) {
  %p2 = getelementptr i32, ptr addrspace(1) %p, i64 2
  %p3 = getelementptr i32, ptr addrspace(1) %p, i64 3
  store i32 %x, ptr addrspace(1) %p3, align 4
  %a = load i32, ptr addrspace(1) %p2, align 8
  store i32 %a, ptr addrspace(1) %p2, align 8
  %b = load i32, ptr addrspace(1) %p3, align 4
  ret i32 %b
}

@first = external addrspace(3) global [0 x i32], align 16
@second = external addrspace(3) global [0 x i32], align 16

; CHECK-LABEL: dynamic_shared_arrays_overlap(
; CHECK:       ld.shared.b32
; CHECK-NEXT:  st.shared.b32
; CHECK-NEXT:  ld.shared.b32
define i32 @dynamic_shared_arrays_overlap() {
  %a = load i32, ptr addrspace(3) @first, align 8
  store i32 %a, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @second, i64 1)
  %b = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @first, i64 1)
  ret i32 %b
}

; CHECK-LABEL: across_a_barrier(
; CHECK:       st.shared.b32
; CHECK-NEXT:  bar.sync
; CHECK-NEXT:  st.shared.b32
define void @across_a_barrier() {
  store i32 1, ptr addrspace(3) @first, align 8
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  store i32 2, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @first, i64 1)
  ret void
}
