// RUN: not %ferry compile -mcpu=sm_100a %s 2>&1 | FileCheck %s --implicit-check-not=error:

llvm.func @k(%tm: !llvm.ptr<6>) attributes {nvvm.kernel} {
  // CHECK: :[[#@LINE+1]]:3: error: 'nvvm.cp.async.bulk.wait_group' op attribute 'group'
  nvvm.cp.async.bulk.wait_group -1
  // CHECK: :[[#@LINE+1]]:3: error: 'nvvm.cp.async.bulk.wait_group' op attribute 'group'
  nvvm.cp.async.bulk.wait_group -2
  // CHECK: :[[#@LINE+1]]:8: error: nvvm.tcgen05.ld with shape 16x256b moves 4, 8, 16, 32, 64 or 128 registers, not 2
  %v = nvvm.tcgen05.ld %tm {shape = #nvvm.tcgen05_ldst_shape<shape_16x256b>} : vector<2xi32>
  // CHECK: :[[#@LINE+1]]:8: error: arith.constant cannot be compiled as it is; lower it to the llvm and nvvm dialects
  %c = arith.constant 1 : i32
  llvm.return
}
