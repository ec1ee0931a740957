; Bulk copies with the older signatures, whose cluster destination is in address space 3, need no cvta.
; RUN: %ferry compile %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx80 -o %t.ptx
; RUN: FileCheck %s --check-prefixes=CHECK,WIDE --implicit-check-not=cvta < %t.ptx
; RUN: %ptxas %t.ptx
; RUN: %ferry compile %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx80 --nvptx-short-ptr -o %t.ptx
; RUN: FileCheck %s --check-prefixes=CHECK,SHORT --implicit-check-not=cvta < %t.ptx
; RUN: %ptxas %t.ptx

target triple = "nvptx64-nvidia-cuda"

declare void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(3), ptr addrspace(3), ptr addrspace(1), i32, i16, i64, i1, i1)
declare void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1), ptr addrspace(3), i32, i64, i1)
declare void @llvm.nvvm.cp.async.bulk.shared.cta.to.cluster(ptr addrspace(3), ptr addrspace(3), ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.prefetch.L2(ptr addrspace(1), i32, i64, i1)

; CHECK-LABEL: cp_async_bulk_g2s(
; CHECK-DAG: ld.param.{{.*}} [[SRC:%rd[0-9]+]], [cp_async_bulk_g2s_param_0];
; WIDE-DAG: ld.param.{{.*}} [[BAR:%rd[0-9]+]], [cp_async_bulk_g2s_param_1];
; SHORT-DAG: ld.param.{{.*}} [[BAR:%r[0-9]+]], [cp_async_bulk_g2s_param_1];
; WIDE-DAG: ld.param.{{.*}} [[DST:%rd[0-9]+]], [cp_async_bulk_g2s_param_2];
; SHORT-DAG: ld.param.{{.*}} [[DST:%r[0-9]+]], [cp_async_bulk_g2s_param_2];
; CHECK-DAG: ld.param.{{.*}} [[SIZE:%r[0-9]+]], [cp_async_bulk_g2s_param_3];
; CHECK-DAG: ld.param.{{.*}} [[CH:%rd[0-9]+]], [cp_async_bulk_g2s_param_5];
; CHECK: cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [[[DST]]], [[[SRC]]], [[SIZE]], [[[BAR]]];
; CHECK: cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.L2::cache_hint [[[DST]]], [[[SRC]]], [[SIZE]], [[[BAR]]], [[CH]];
; CHECK: cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [[[DST]]], [[[SRC]]], [[SIZE]], [[[BAR]]], %rs{{[0-9]+}};
; CHECK: cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster.L2::cache_hint [[[DST]]], [[[SRC]]], [[SIZE]], [[[BAR]]], %rs{{[0-9]+}}, [[CH]];
; CHECK-NEXT: ret;
define void @cp_async_bulk_g2s(ptr addrspace(1) %src, ptr addrspace(3) %bar, ptr addrspace(3) %dst, i32 %size, i16 %mc, i64 %ch) {
  tail call void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(3) %dst, ptr addrspace(3) %bar, ptr addrspace(1) %src, i32 %size, i16 0, i64 0, i1 0, i1 0)
  tail call void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(3) %dst, ptr addrspace(3) %bar, ptr addrspace(1) %src, i32 %size, i16 0, i64 %ch, i1 0, i1 1)
  tail call void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(3) %dst, ptr addrspace(3) %bar, ptr addrspace(1) %src, i32 %size, i16 %mc, i64 0, i1 1, i1 0)
  tail call void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(3) %dst, ptr addrspace(3) %bar, ptr addrspace(1) %src, i32 %size, i16 %mc, i64 %ch, i1 1, i1 1)
  ret void
}

; CHECK-LABEL: cp_async_bulk_s2g(
; WIDE-DAG: ld.param.{{.*}} [[SRC:%rd[0-9]+]], [cp_async_bulk_s2g_param_0];
; SHORT-DAG: ld.param.{{.*}} [[SRC:%r[0-9]+]], [cp_async_bulk_s2g_param_0];
; CHECK-DAG: ld.param.{{.*}} [[DST:%rd[0-9]+]], [cp_async_bulk_s2g_param_1];
; CHECK-DAG: ld.param.{{.*}} [[SIZE:%r[0-9]+]], [cp_async_bulk_s2g_param_2];
; CHECK-DAG: ld.param.{{.*}} [[CH:%rd[0-9]+]], [cp_async_bulk_s2g_param_3];
; CHECK: cp.async.bulk.global.shared::cta.bulk_group [[[DST]]], [[[SRC]]], [[SIZE]];
; CHECK: cp.async.bulk.global.shared::cta.bulk_group.L2::cache_hint [[[DST]]], [[[SRC]]], [[SIZE]], [[CH]];
; CHECK-NEXT: ret;
define void @cp_async_bulk_s2g(ptr addrspace(3) %src, ptr addrspace(1) %dst, i32 %size, i64 %ch) {
  tail call void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i64 0, i1 0)
  tail call void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i64 %ch, i1 1)
  ret void
}

; CHECK-LABEL: cp_async_bulk_cta_to_cluster(
; WIDE-DAG: ld.param.{{.*}} [[SRC:%rd[0-9]+]], [cp_async_bulk_cta_to_cluster_param_0];
; SHORT-DAG: ld.param.{{.*}} [[SRC:%r[0-9]+]], [cp_async_bulk_cta_to_cluster_param_0];
; WIDE-DAG: ld.param.{{.*}} [[BAR:%rd[0-9]+]], [cp_async_bulk_cta_to_cluster_param_1];
; SHORT-DAG: ld.param.{{.*}} [[BAR:%r[0-9]+]], [cp_async_bulk_cta_to_cluster_param_1];
; WIDE-DAG: ld.param.{{.*}} [[DST:%rd[0-9]+]], [cp_async_bulk_cta_to_cluster_param_2];
; SHORT-DAG: ld.param.{{.*}} [[DST:%r[0-9]+]], [cp_async_bulk_cta_to_cluster_param_2];
; CHECK-DAG: ld.param.{{.*}} [[SIZE:%r[0-9]+]], [cp_async_bulk_cta_to_cluster_param_3];
; CHECK: cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes [[[DST]]], [[[SRC]]], [[SIZE]], [[[BAR]]];
; CHECK-NEXT: ret;
define void @cp_async_bulk_cta_to_cluster(ptr addrspace(3) %src, ptr addrspace(3) %bar, ptr addrspace(3) %dst, i32 %size) {
  tail call void @llvm.nvvm.cp.async.bulk.shared.cta.to.cluster(ptr addrspace(3) %dst, ptr addrspace(3) %bar, ptr addrspace(3) %src, i32 %size)
  ret void
}

; CHECK-LABEL: cp_async_bulk_prefetch(
; CHECK-DAG: ld.param.{{.*}} [[SRC:%rd[0-9]+]], [cp_async_bulk_prefetch_param_0];
; CHECK-DAG: ld.param.{{.*}} [[SIZE:%r[0-9]+]], [cp_async_bulk_prefetch_param_1];
; CHECK-DAG: ld.param.{{.*}} [[CH:%rd[0-9]+]], [cp_async_bulk_prefetch_param_2];
; CHECK: cp.async.bulk.prefetch.L2.global.L2::cache_hint [[[SRC]]], [[SIZE]], [[CH]];
; CHECK: cp.async.bulk.prefetch.L2.global [[[SRC]]], [[SIZE]];
; CHECK-NEXT: ret;
define void @cp_async_bulk_prefetch(ptr addrspace(1) %src, i32 %size, i64 %ch) {
  tail call void @llvm.nvvm.cp.async.bulk.prefetch.L2(ptr addrspace(1) %src, i32 %size, i64 %ch, i1 1)
  tail call void @llvm.nvvm.cp.async.bulk.prefetch.L2(ptr addrspace(1) %src, i32 %size, i64 0, i1 0)
  ret void
}
