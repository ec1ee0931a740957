; Each atomic keeps the ordering and the scope that the IR gives it.
; RUN: %ferry compile -mcpu=sm_90a %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -c %t.ptx

; CHECK:      atom.relaxed.gpu.global.add.u32
; CHECK-NEXT: atom.acq_rel.cta.global.max.s32
; CHECK-NEXT: fence.sc.sys;
; CHECK-NEXT: atom.acquire.sys.global.exch.b64
; CHECK-NEXT: ld.acquire.cluster.global.b32
; CHECK-NEXT: fence.sc.gpu;
; CHECK-NEXT: st.release.gpu.global.b32
; CHECK-NEXT: fence.acq_rel.cta;
; CHECK:      atom.release.gpu.global.cas.b32
define void @k(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("device") monotonic
  atomicrmw max ptr addrspace(1) %p, i32 1 syncscope("block") acq_rel
  atomicrmw xchg ptr addrspace(1) %p, i64 1 seq_cst
  %v = load atomic i32, ptr addrspace(1) %p syncscope("cluster") acquire, align 4
  store atomic i32 %v, ptr addrspace(1) %p syncscope("device") seq_cst, align 4
  fence syncscope("block") acq_rel
  atomicrmw nand ptr addrspace(1) %p, i8 1 syncscope("device") release
  ret void
}
