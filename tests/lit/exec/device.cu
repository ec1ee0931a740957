// The GPU follows the program's PTX, or --target. Registers come from the cubin, and limit occupancy and launches.
// RUN: %nvcc_for %s -o %t -Xptxas -v -gencode arch=compute_80,code=compute_80 \
// RUN:   -gencode 'arch=compute_90a,code=[compute_90a,sm_90a]' -gencode arch=compute_100a,code=compute_100a 2>%t.ptxas
// RUN: %ferry exec %t | FileCheck %s --check-prefix=B200
// RUN: %ferry exec --target sm_90a %t >%t.out 2>&1 && cat %t.ptxas %t.out | FileCheck %s --check-prefix=H100
// RUN: %ferry exec --target=sm_80 %t | FileCheck %s --check-prefix=OLDER

// B200: NVIDIA B200, 10.0, 148 multiprocessors
// B200: code for 1000

// H100:      Compiling entry function 'hungry'
// H100:      Used [[REGISTERS:[0-9]+]] registers
// H100:      NVIDIA H100 80GB HBM3, 9.0, 132 multiprocessors
// H100-NEXT: code for 900
// H100-NEXT: hungry has [[REGISTERS]] registers
// H100-NEXT: a launch fails: the block is (1024,1,1), but 'hungry' has registers for only

// OLDER: NVIDIA H100
// OLDER: code for 800

#include "expect.h"

__global__ void report() {
#ifdef __CUDA_ARCH__
  __shared__ volatile int tile[256];
  tile[threadIdx.x] = __CUDA_ARCH__;
  printf("code for %d\n", tile[0]);
#endif
}

extern "C" __global__ void hungry(volatile float* values) {
  float held[100];
#pragma unroll
  for (int index = 0; index < 100; ++index)
    held[index] = values[index];
#pragma unroll
  for (int index = 0; index < 100; ++index)
    values[index] = held[99 - index];
}

__global__ void countByMultiprocessor(int* counts) {
  unsigned multiprocessor;
  asm("mov.u32 %0, %%smid;" : "=r"(multiprocessor));
  atomicAdd(counts + multiprocessor, 1);
}

int blocksOf(int threads, size_t shared) {
  int blocks = -1;
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, report, threads, shared));
  return blocks;
}

int main() {
  cudaDeviceProp gpu;
  OK(cudaGetDeviceProperties(&gpu, 0));
  printf("%s, %d.%d, %d multiprocessors\n", gpu.name, gpu.major, gpu.minor, gpu.multiProcessorCount);
  EXPECT(gpu.sharedMemPerBlockOptin, 227 << 10);
  EXPECT(gpu.maxGridSize[1], 65535);
  EXPECT(cudaSetDevice(1), cudaErrorInvalidDevice);
  int value = 0;
  OK(cudaDeviceGetAttribute(&value, cudaDevAttrClusterLaunch, 0));
  EXPECT(value, 1);
  EXPECT(cudaDeviceGetAttribute(&value, cudaDeviceAttr(9999), 0), cudaErrorInvalidValue);
  report<<<1, 1>>>();
  countByMultiprocessor<<<200, 1>>>(managed<int>(gpu.multiProcessorCount));
  OK(cudaDeviceSynchronize());

  cudaFuncAttributes kernel;
  OK(cudaFuncGetAttributes(&kernel, report));
  EXPECT(kernel.sharedSizeBytes, 1024);
  EXPECT(kernel.maxDynamicSharedSizeBytes, 47 << 10);
  EXPECT(blocksOf(32, 0), 32);
  EXPECT(blocksOf(768, 0), 2);
  EXPECT(blocksOf(32, 36 << 10), 228 / (36 + 1 + 1));
  EXPECT(blocksOf(32, 100 << 10), 0);
  OK(cudaFuncSetAttribute(report, cudaFuncAttributeMaxDynamicSharedMemorySize, 200 << 10));
  cudaLaunchAttribute pairs{cudaLaunchAttributeClusterDimension};
  pairs.val.clusterDim = {2, 1, 1};
  const cudaLaunchConfig_t config{2, 128, 200 << 10, nullptr, &pairs, 1};
  OK(cudaOccupancyMaxActiveClusters(&value, report, &config));
  EXPECT(value, gpu.multiProcessorCount / 2);
  OK(cudaOccupancyMaxPotentialClusterSize(&value, report, &config));
  EXPECT(value, 8);

  if (gpu.major == 9) {
    OK(cudaFuncGetAttributes(&kernel, hungry));
    printf("hungry has %d registers\n", kernel.numRegs);
    hungry<<<1, 1024>>>(nullptr);
    EXPECT(cudaGetLastError(), cudaErrorLaunchOutOfResources);
  }
}
