// Converts a video frame from NV12 to RGBA in fixed point, 2x2 pixels for each thread.
#include "../device.h"

struct alignas(4) Pixel {
  uint8_t r, g, b, a;
};

DEVICE uint8_t saturate(int value) { return min(max(value >> 8, 0), 255); }

KERNEL nv12_to_rgba(const uint8_t* __restrict__ luma, const uint8_t* __restrict__ chroma, Pixel* __restrict__ out,
                    int width, int height) {
  int x = 2 * globalThread(), y = 2 * (blockIdx.y * blockDim.y + threadIdx.y);
  if (x >= width || y >= height)
    return;
  int u = chroma[y / 2 * width + x] - 128, v = chroma[y / 2 * width + x + 1] - 128;
  for (int dy = 0; dy < 2; ++dy) {
    for (int dx = 0; dx < 2; ++dx) {
      int at = (y + dy) * width + x + dx, l = 298 * (luma[at] - 16) + 128;
      out[at] = {saturate(l + 409 * v), saturate(l - 100 * u - 208 * v), saturate(l + 516 * u), 255};
    }
  }
}
