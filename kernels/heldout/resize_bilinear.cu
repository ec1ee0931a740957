// Doubles the size of a planar image by bilinear interpolation.
#include "../device.h"

KERNEL resize_bilinear(const float* __restrict__ in, float* __restrict__ out, int planes, int height, int width) {
  int x = globalThread(), y = blockIdx.y;
  if (x >= 2 * width)
    return;
  int left = x / 2, top = y / 2, right = min(left + 1, width - 1), bottom = min(top + 1, height - 1);
  float across = x % 2 * 0.5f, down = y % 2 * 0.5f;
  for (int plane = 0; plane < planes; ++plane) {
    const float* p = in + size_t(plane) * height * width;
    float upper = p[top * width + left] * (1 - across) + p[top * width + right] * across;
    float lower = p[bottom * width + left] * (1 - across) + p[bottom * width + right] * across;
    out[(size_t(plane) * 2 * height + y) * 2 * width + x] = upper * (1 - down) + lower * down;
  }
}
