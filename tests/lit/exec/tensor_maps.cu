// Tensor maps, by every route to the driver, and in a program that names the real libraries' folder.
// RUN: %nvcc %s -o %t -lcuda -Xlinker --disable-new-dtags,-rpath,%cuda/lib,-rpath,%cuda/lib64/stubs
// RUN: %ferry exec %t 2>&1 | FileCheck %s --implicit-check-not=error:

#include "expect.h"

#include <cuda.h>
#include <dlfcn.h>
#include <numeric>

constexpr int Count = 32;

__global__ void load(const __grid_constant__ CUtensorMap map, bool im2col, int* out) {
  __shared__ alignas(128) int tile[Count];
  __shared__ uint64_t barrier;
  const unsigned to = __cvta_generic_to_shared(tile), at = __cvta_generic_to_shared(&barrier);
  asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.proxy.async;"
               "mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(at),
               "n"(sizeof tile)
               : "memory");
  if (im2col)
    asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.im2col.mbarrier::complete_tx::bytes"
                 " [%0], [%1, {0, -1, 0}], [%2], {0};" ::"r"(to),
                 "l"(&map), "r"(at)
                 : "memory");
  else
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
                 " [%0], [%1, {4, 1}], [%2];" ::"r"(to),
                 "l"(&map), "r"(at)
                 : "memory");
  asm volatile("{ .reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%0], 0; @!p bra again; }" ::"r"(at)
               : "memory");
  for (int index = 0; index < Count; ++index)
    out[index] = tile[index];
}

int *values, *out;
CUtensorMap map;
const cuuint32_t ones[] = {1, 1, 1};

/// A box of 4x8 in a matrix of 8x16.
CUresult encodeTiled(void* function, cuuint64_t stride = 64) {
  const cuuint64_t dims[] = {16, 8};
  const cuuint32_t box[] = {8, 4};
  return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(function)(
      &map, CU_TENSOR_MAP_DATA_TYPE_INT32, 2, values, dims, &stride, box, ones, CU_TENSOR_MAP_INTERLEAVE_NONE,
      CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
}

int loaded(int index, bool im2col = false) {
  load<<<1, 1>>>(map, im2col, out);
  OK(cudaDeviceSynchronize());
  return out[index];
}

int main() {
  values = managed<int>(256);
  out = managed<int>(Count);
  std::iota(values, values + 256, 1000);

  const char* name = "cuTensorMapEncodeTiled";
  void* routes[5] = {reinterpret_cast<void*>(cuTensorMapEncodeTiled), dlsym(dlopen("libcuda.so.1", RTLD_NOW), name)};
  OK(cuGetProcAddress(name, &routes[2], 12000, CU_GET_PROC_ADDRESS_DEFAULT, nullptr));
  OK(cudaGetDriverEntryPointByVersion(name, &routes[3], 12000, cudaEnableDefault));
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  OK(cudaGetDriverEntryPoint(name, &routes[4], cudaEnablePerThreadDefaultStream));
  for (void* route : routes) {
    map = {};
    OK(encodeTiled(route));
    EXPECT(loaded(8 * 2 + 3), 1000 + 16 * (1 + 2) + 4 + 3);
  }
  OK(cuTensorMapReplaceAddress(&map, values + 128));
  EXPECT(loaded(0), 1128 + 16 + 4);
  // CHECK: warning: cuTensorMapEncodeTiled fails: {{.*}}16
  EXPECT(encodeTiled(routes[0], 68), CUDA_ERROR_INVALID_VALUE);

  // Two images, each of 6 pixels with 4 channels, under a filter of 3 with a padding of 1.
  const cuuint64_t dims[] = {4, 6, 2}, strides[] = {16, 96};
  const int corner = -1;
  OK(cuTensorMapEncodeIm2col(&map, CU_TENSOR_MAP_DATA_TYPE_INT32, 3, values, dims, strides, &corner, &corner, 4, 8,
                             ones, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
                             CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE));
  const int pixels[] = {0, 1000, 1004, 1008, 1012, 1016, 0, 1024};
  for (int pixel = 0; pixel < 8; ++pixel)
    EXPECT(loaded(4 * pixel, true), pixels[pixel]);
}
