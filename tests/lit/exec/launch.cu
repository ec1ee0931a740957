// Every way to launch a kernel, and the errors of a launch that a GPU would refuse.
// RUN: %nvcc %s -o %t
// RUN: %ferry exec %t 2>&1 | FileCheck %s --implicit-check-not=error:

#include "expect.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

struct Affine {
  char tag;
  double scale;
  short offset;
};

template <typename T>
__global__ void apply(char tag, Affine f, T* out) {
  out[blockIdx.y * blockDim.x + threadIdx.x] = f.scale * threadIdx.x + f.offset + (tag == f.tag) + blockIdx.y;
}

__global__ void readNeighbour(int* out) {
  extern __shared__ int mine[];
  const cg::cluster_group cluster = cg::this_cluster();
  *mine = blockIdx.x;
  cluster.sync();
  out[blockIdx.x] = *cluster.map_shared_rank(mine, (cluster.block_rank() + 1) % cluster.num_blocks());
  cluster.sync();
}

__global__ void __cluster_dims__(2) __launch_bounds__(64) pair(int* out) {
  out[blockIdx.x] = cg::this_cluster().num_blocks();
}

__block_size__((4, 1, 1), (2, 1, 1)) __global__ void countedInClusters(int* out) {
  if (blockIdx.x == 0 && threadIdx.x == 0)
    *out = gridDim.x * 100 + blockDim.x;
}

__global__ void reverse(int* values, int* out) {
  const cg::grid_group grid = cg::this_grid();
  values[grid.thread_rank()] = grid.thread_rank();
  grid.sync();
  out[grid.thread_rank()] = values[grid.size() - 1 - grid.thread_rank()];
}

__global__ void greet(int number) { printf("kernel %d\n", number); }

cudaError_t launchInClusters(void (*kernel)(int*), unsigned blocks, unsigned cluster, size_t shared, int* out) {
  cudaLaunchAttribute attribute{cudaLaunchAttributeClusterDimension};
  attribute.val.clusterDim = {cluster, 1, 1};
  const cudaLaunchConfig_t config{blocks, 1, shared, nullptr, &attribute, 1};
  return cudaLaunchKernelEx(&config, kernel, out);
}

int main() {
  int* out = managed<int>(256);
  apply<<<dim3(1, 2), 32>>>('t', {'t', 2.0, -3}, out);
  OK(cudaDeviceSynchronize());
  EXPECT(out[32 + 5], 2 * 5 - 3 + 1 + 1);

  OK(launchInClusters(readNeighbour, 8, 4, 4, out));
  OK(cudaDeviceSynchronize());
  EXPECT(out[6], 7);
  EXPECT(out[7], 4);
  pair<<<4, 1>>>(out);
  OK(cudaDeviceSynchronize());
  EXPECT(out[3], 2);
  countedInClusters<<<3, 1>>>(out);
  OK(cudaDeviceSynchronize());
  EXPECT(*out, 3 * 2 * 100 + 4);

  int* values = managed<int>(256);
  void* arguments[] = {&values, &out};
  OK(cudaLaunchCooperativeKernel(reverse, 4, 64, arguments));
  OK(cudaDeviceSynchronize());
  EXPECT(out[1], 254);

  // What a kernel prints comes out at the next synchronisation.
  // CHECK:      launched
  // CHECK-NEXT: kernel 1
  // CHECK-NEXT: synchronised
  greet<<<1, 1>>>(1);
  puts("launched");
  OK(cudaDeviceSynchronize());
  puts("synchronised");

  // CHECK: warning: a launch fails: no GPU can run 'greet(int)' with grid (0,1,1) and block (1,1,1)
  greet<<<0, 1>>>(2);
  EXPECT(cudaPeekAtLastError(), cudaErrorInvalidConfiguration);
  EXPECT(cudaGetLastError(), cudaErrorInvalidConfiguration);
  OK(cudaGetLastError());
  // CHECK: the block is (65,1,1), but 'pair(int*)' has launch bounds of 64 threads
  pair<<<2, 65>>>(out);
  EXPECT(cudaGetLastError(), cudaErrorInvalidValue);
  EXPECT(launchInClusters(pair, 4, 4, 0, out), cudaErrorInvalidClusterSize);
  EXPECT(launchInClusters(readNeighbour, 6, 4, 4, out), cudaErrorInvalidClusterSize);
  EXPECT(cudaLaunchCooperativeKernel(reverse, 132 * 32 + 1, 64, arguments), cudaErrorCooperativeLaunchTooLarge);
  EXPECT(cudaLaunchKernel(main, 1, 1, arguments), cudaErrorInvalidDeviceFunction);

  // CHECK: without cudaFuncAttributeNonPortableClusterSizeAllowed
  EXPECT(launchInClusters(readNeighbour, 16, 16, 4, out), cudaErrorInvalidClusterSize);
  OK(cudaFuncSetAttribute(readNeighbour, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
  OK(launchInClusters(readNeighbour, 16, 16, 4, out));

  // CHECK: is given 232448 bytes of dynamic shared memory, but its cudaFuncAttributeMaxDynamicSharedMemorySize is 49152
  constexpr int Most = 227 << 10;
  EXPECT(launchInClusters(readNeighbour, 1, 1, Most, out), cudaErrorInvalidValue);
  EXPECT(cudaFuncSetAttribute(readNeighbour, cudaFuncAttributeMaxDynamicSharedMemorySize, Most + 1),
         cudaErrorInvalidValue);
  OK(cudaFuncSetAttribute(readNeighbour, cudaFuncAttributeMaxDynamicSharedMemorySize, Most));
  OK(launchInClusters(readNeighbour, 1, 1, Most, out));

  // CHECK: kernel 3
  greet<<<1, 1>>>(3);
}
