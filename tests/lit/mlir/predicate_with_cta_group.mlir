// MLIR's inline PTX for a predicated copy has no .cta_group, so this one is put behind a branch.
// RUN: %ferry compile -mcpu=sm_100a %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: %ptxas %t.ptx
// CHECK: elect.sync {{.*}}|[[LEADER:%p[0-9]+]]
// CHECK: @![[LEADER]] bra
// CHECK: cp.async.bulk.tensor.1d.{{.*}}cta_group::2

llvm.func @k(%to: !llvm.ptr<7>, %map: !llvm.ptr, %bar: !llvm.ptr<3>, %x: i32) attributes {nvvm.kernel} {
  %leader = nvvm.elect.sync -> i1
  nvvm.cp.async.bulk.tensor.shared.cluster.global %to, %map, %bar, box[%x] predicate = %leader
      {group = #nvvm.cta_group<cta_2>} : !llvm.ptr<7>, !llvm.ptr
  nvvm.barrier0
  llvm.return
}
