// A 5x5 median filter of bytes, by an odd-even transposition network, with clamped edges.
#include "../device.h"

KERNEL median(const uint8_t* image, uint8_t* out, int width, int height) {
  SHARED uint8_t tile[12][20];
  int left = blockIdx.x * 16, top = blockIdx.y * 8;
  for (int i = threadIdx.y * 16 + threadIdx.x; i < 12 * 20; i += 128) {
    int x = min(max(left + i % 20 - 2, 0), width - 1), y = min(max(top + i / 20 - 2, 0), height - 1);
    tile[i / 20][i % 20] = image[y * width + x];
  }
  __syncthreads();
  uint8_t window[25];
#pragma unroll
  for (int i = 0; i < 25; ++i)
    window[i] = tile[threadIdx.y + i / 5][threadIdx.x + i % 5];
#pragma unroll
  for (int round = 0; round < 25; ++round) {
#pragma unroll
    for (int i = round % 2; i < 24; i += 2) {
      uint8_t low = min(window[i], window[i + 1]);
      window[i + 1] = max(window[i], window[i + 1]);
      window[i] = low;
    }
  }
  int x = left + threadIdx.x, y = top + threadIdx.y;
  if (x < width && y < height)
    out[y * width + x] = window[12];
}
