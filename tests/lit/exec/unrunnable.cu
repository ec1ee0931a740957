// What cannot be run says what to change, and does not pass even though this program ignores every error.
// RUN: nvcc -arch=compute_90 %s -o %t && %status %ferry exec %t | FileCheck %s --check-prefix=STATIC
// STATIC-NOT:  error
// STATIC:      error: '{{.*}}unrunnable.cu.tmp' has CUDA's runtime linked in statically; {{.*}} -cudart shared
// STATIC-NEXT: status 1

// RUN: %nvcc_for -gencode arch=compute_90a,code=sm_90a %s -o %t && %status %ferry exec %t | FileCheck %s
// CHECK:      has no PTX, {{.*}} add to nvcc's flags: -gencode arch=compute_90a,code=compute_90a
// CHECK-NEXT: status 1

// RUN: %nvcc_for -gencode arch=compute_90a,code=sm_90a -gencode arch=compute_80,code=compute_80 %s -o %t
// RUN: %status %ferry exec %t | FileCheck %s --check-prefix=OTHER
// OTHER:      warning: {{.*}} runs from its PTX for sm_80, but a GPU would run its code for sm_90a
// OTHER:      error: unsupported: {{.*}}%pm0
// OTHER:      status 1

// A call that is not implemented only fails: the program may have another way.
// RUN: %status %ferry exec %t call | FileCheck %s --check-prefix=CALL
// CALL:      ferry: error: cudaIpcGetMemHandle is not implemented
// CALL-NEXT: cudaErrorNotSupported
// CALL-NEXT: status 0

#include <cstdio>

__global__ void count(unsigned* out) { asm volatile("mov.u32 %0, %%pm0;" : "=r"(*out)); }

int main(int argc, char**) {
  unsigned* out = nullptr;
  cudaMalloc(&out, 4);
  if (cudaIpcMemHandle_t handle; argc > 1)
    puts(cudaGetErrorName(cudaIpcGetMemHandle(&handle, out)));
  else
    count<<<1, 1>>>(out);
}
