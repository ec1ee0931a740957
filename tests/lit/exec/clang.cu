// A program whose device code went through clang and `ferry compile`, and no part of nvcc but its packer.
// DEFINE: %{clang} = clang++ -O2 -gline-tables-only --cuda-path=%cuda --cuda-gpu-arch=sm_90a -nocudainc -nocudalib \
// DEFINE:   -Wno-unknown-cuda-version -Xclang -target-sdk-version=12.8 -isystem %cuda/include %s
// RUN: %{clang} --cuda-device-only -S -emit-llvm -o %t.ll
// RUN: %ferry compile -mcpu=sm_90a %t.ll -o %t.ptx
// RUN: fatbinary --create=%t.fatbin -64 --image3=kind=ptx,sm=90a,file=%t.ptx
// RUN: %{clang} --cuda-host-only -Xclang -fcuda-include-gpubinary -Xclang %t.fatbin -lcudart -o %t
// RUN: %ferry exec %t 64 | FileCheck %s
// RUN: not %ferry exec %t 63 2>&1 | FileCheck %s --check-prefix=FAULT

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime_api.h>

extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, void* stream = nullptr);

__attribute__((constant)) int offset = 5;

__attribute__((global)) void mirror(int* out) {
  __attribute__((shared)) int tile[64];
  const int thread = __nvvm_read_ptx_sreg_tid_x();
  tile[thread] = thread * thread + offset;
  __syncthreads();
  // FAULT: clang.cu:[[#@LINE+1]]:{{[0-9]+}}: note: compiled from this line
  out[thread] = tile[63 - thread];
}

int main(int, char** argv) {
  int* out = nullptr;
  cudaMallocManaged(reinterpret_cast<void**>(&out), atoi(argv[1]) * sizeof(int));
  const int thousand = 1000;
  cudaMemcpyToSymbol(&offset, &thousand, sizeof thousand);
  mirror<<<1, 64>>>(out);
  // CHECK: cudaSuccess 1009
  const cudaError_t error = cudaDeviceSynchronize();
  printf("%s %d\n", cudaGetErrorName(error), out[60]);
}
