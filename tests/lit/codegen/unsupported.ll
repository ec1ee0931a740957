; What PTX cannot express is an error on its own line, and one error does not hide or cause another.
; RUN: not %ferry compile -mcpu=sm_80 %s 2>&1 | FileCheck %s --implicit-check-not=error:

; CHECK-DAG: :[[@LINE+1]]:1: error: shared memory cannot have an initialiser
@filled = addrspace(3) global i32 7
; CHECK-DAG: :[[@LINE+1]]:1: error: 'a.b' is not a name that PTX allows
@a.b = addrspace(1) global i32 0
; CHECK-DAG: :[[@LINE+1]]:1: error: the initialiser of 'self' leads back to its own address
@self = global ptr @self
@table = addrspace(4) global i32 1

define ptx_kernel void @k(ptr %p, fp128 %q, float %x) {
  ; CHECK-DAG: :[[@LINE+1]]:3: error: PTX has no arithmetic on 'fp128'
  %sum = fadd fp128 %q, %q
  store fp128 %sum, ptr %p
  store i32 0, ptr addrspace(1) @a.b
  ; CHECK-DAG: :[[@LINE+1]]:3: error: constant memory (address space 4) is read-only
  store i32 0, ptr addrspace(4) @table
  ; CHECK-DAG: :[[@LINE+1]]:3: error: an atomic access of 8 bytes must be aligned to its size
  atomicrmw add ptr %p, i64 1 monotonic, align 4
  ; CHECK-DAG: :[[@LINE+1]]:3: error: '{{atom.*b128}}' needs sm_90 and PTX 8.{{.}}; the target is sm_80
  atomicrmw xchg ptr %p, i128 1 monotonic
  ; CHECK-DAG: :[[@LINE+1]]:3: error: PTX has no scope "agent"
  fence syncscope("agent") acquire
  ; CHECK-DAG: :[[@LINE+1]]:3: error: PTX has no inline assembly constraint 'm'
  call void asm "", "m"(ptr %p)
  ; CHECK-DAG: :[[@LINE+1]]:3: error: 'k' is a kernel, which can be launched but not called
  call ptx_device void @k(ptr %p, fp128 %q, float %x)
  ret void
}
