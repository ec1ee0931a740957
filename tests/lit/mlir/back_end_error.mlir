// An error from the back end is on the op's line, and its loc(...) becomes a note.
// RUN: not %ferry compile -mcpu=sm_80 %s 2>&1 | FileCheck %s

llvm.func @k() attributes {nvvm.kernel} {
  nvvm.barrier0
  // CHECK: back_end_error.mlir:[[#@LINE+2]]:3: error: {{.*}}needs sm_90
  // CHECK: kernel.py:41:9: note: compiled from here
  nvvm.cp.async.bulk.commit.group loc(#commit)
  llvm.return
}
#commit = loc("kernel.py":41:9)
