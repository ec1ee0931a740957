// A 3x3 convolution of 32 int8 channels to 32 with mma.sync. A warp makes 16 pixels of a row, then ReLU.
#include "../device.h"

// The image is [row][column][channel] and the filters [filter][tap][channel], four channels to a word.
KERNEL conv_int8(const int* __restrict__ image, const int* __restrict__ filters, int* __restrict__ out, int width) {
  SHARED int weights[32 * 9 * 8];
  for (int i = threadIdx.x; i < 32 * 9 * 8; i += blockDim.x)
    weights[i] = filters[i];
  __syncthreads();
  int y = globalThread() / 32, x = blockIdx.y * 16 + threadIdx.x % 32 / 4, word = threadIdx.x % 4;
  int sums[4][4] = {};
  for (int tap = 0; tap < 9; ++tap) {
    const int* pixel = image + ((y + tap / 3) * (width + 2) + x + tap % 3) * 8 + word;
    int a[4] = {pixel[0], pixel[64], pixel[4], pixel[68]};
    for (int tile = 0; tile < 4; ++tile) {
      const int* filter = weights + ((tile * 8 + x % 8) * 9 + tap) * 8 + word;
      int* d = sums[tile];
      asm volatile(
          "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
          : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
          : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(filter[0]), "r"(filter[4]));
    }
  }
  for (int tile = 0; tile < 4; ++tile)
    for (int i = 0; i < 4; ++i)
      out[(y * width + x + i / 2 * 8) * 32 + tile * 8 + 2 * word + i % 2] = max(sums[tile][i], 0);
}
