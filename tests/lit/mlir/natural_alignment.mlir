// Under LLVM's default data layout, this load would be aligned to 4 bytes.
// RUN: %ferry compile --emit=llvm %s | FileCheck %s
// CHECK: load i64, ptr %{{.*}}, align 8

llvm.func @f(%p: !llvm.ptr) -> i64 {
  %v = llvm.load %p : !llvm.ptr -> i64
  llvm.return %v : i64
}
