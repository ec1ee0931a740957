// Kernel outlining gives the kernels of one function the same name.
// RUN: not %ferry compile -mcpu=sm_90 %s 2>&1 | FileCheck %s
// CHECK: error: more than one module defines 'main_kernel'; compile one at a time, with --gpu-module=NAME

gpu.module @main_kernel {
  llvm.func @main_kernel() attributes {nvvm.kernel} { llvm.return }
}
gpu.module @main_kernel_0 {
  llvm.func @main_kernel() attributes {nvvm.kernel} { llvm.return }
}
