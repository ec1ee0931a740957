// Every gpu.module is compiled, for its own target, and the host's code is left out.
// RUN: %ferry compile %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not=host < %t.ptx
// RUN: %ptxas %t.ptx
// CHECK: .version 8.3
// CHECK: .target sm_90a
// CHECK-DAG: .entry first
// CHECK-DAG: .entry second

// RUN: %ferry compile -x mlir --gpu-module=b - < %s | FileCheck %s --check-prefix=ONE --implicit-check-not=first
// ONE: .entry second

// RUN: not %ferry compile --gpu-module=c %s 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: error: there is no gpu.module named 'c'; the input has a, b

module attributes {gpu.container_module} {
  func.func @host(%buffer: memref<4xf32>) {
    %one = arith.constant 1 : index
    scf.for %i = %one to %one step %one {
      gpu.launch_func @a::@first blocks in (%one, %one, %one) threads in (%one, %one, %one)
    }
    return
  }
  gpu.module @a [#nvvm.target<chip = "sm_90a", features = "+ptx83">] {
    llvm.func @first() attributes {gpu.kernel, nvvm.kernel} { llvm.return }
  }
  gpu.module @b [#nvvm.target<chip = "sm_90a", features = "+ptx83">] {
    llvm.func @second() attributes {gpu.kernel, nvvm.kernel} { llvm.return }
  }
}
