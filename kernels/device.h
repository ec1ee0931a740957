// The little of CUDA's headers that these kernels need. The threadIdx family comes with clang.
#pragma once
#include <__clang_cuda_builtin_vars.h>
#include <stddef.h>
#include <stdint.h>

#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE static inline __attribute__((device, always_inline))
#define SHARED __attribute__((shared))
#define CONSTANT static __attribute__((constant)) const

struct alignas(8) Float2 {
  float x, y;
};
struct alignas(16) Float4 {
  float x, y, z, w;
};
struct alignas(16) Words4 {
  uint32_t at[4];
};

constexpr unsigned wholeWarp = ~0U;

template <typename T>
DEVICE T min(T a, T b) {
  return a < b ? a : b;
}
template <typename T>
DEVICE T max(T a, T b) {
  return a > b ? a : b;
}
DEVICE int globalThread() { return blockIdx.x * blockDim.x + threadIdx.x; }

DEVICE float warpSum(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __nvvm_shfl_sync_bfly_f32(wholeWarp, value, distance, 31);
  return value;
}
