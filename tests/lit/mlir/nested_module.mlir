// mlir-translate skips a nested module without a word.
// RUN: %ferry compile -mcpu=sm_90 %s | FileCheck %s
// CHECK: .entry inner

module {
  module {
    llvm.func @inner() attributes {nvvm.kernel} { llvm.return }
  }
}
