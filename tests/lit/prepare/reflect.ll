; The branches that __nvvm_reflect rules out are gone before anything in them is checked.
; RUN: %ferry compile -mcpu=sm_80 %s | FileCheck %s --check-prefix=OLD --implicit-check-not=bulk --implicit-check-not=reflect
; RUN: %ferry compile -mcpu=sm_90 %s | FileCheck %s --check-prefix=NEW --implicit-check-not=membar
; RUN: %ferry compile -mcpu=sm_90 -nvvm-reflect-add=__CUDA_FTZ=0 %s | FileCheck %s --check-prefix=OLD
; OLD: membar.cta
; NEW: cp.async.bulk.commit_group

@arch = private constant [12 x i8] c"__CUDA_ARCH\00"
@ftz = private addrspace(4) constant [11 x i8] c"__CUDA_FTZ\00"

define ptx_kernel void @k() {
entry:
  %arch = call i32 @__nvvm_reflect(ptr @arch)
  %hopper = icmp sge i32 %arch, 900
  br i1 %hopper, label %ask, label %join
ask:
  %ftz = call i32 @llvm.nvvm.reflect(ptr addrspacecast (ptr addrspace(4) @ftz to ptr))
  br label %join
join:
  %choice = phi i32 [ 0, %entry ], [ %ftz, %ask ]
  switch i32 %choice, label %future [ i32 0, label %old
                                      i32 1, label %new ]
old:
  call void @llvm.nvvm.membar.cta()
  ret void
new:
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  ret void
future:
  call void @llvm.nvvm.not.invented.yet()
  ret void
}

declare i32 @__nvvm_reflect(ptr)
declare void @llvm.nvvm.not.invented.yet()

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
