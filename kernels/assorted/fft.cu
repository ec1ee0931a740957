// A radix-4 Stockham FFT of 256 points in each block of 64 threads.
#include "../device.h"

DEVICE Float2 operator+(Float2 a, Float2 b) { return {a.x + b.x, a.y + b.y}; }
DEVICE Float2 operator-(Float2 a, Float2 b) { return {a.x - b.x, a.y - b.y}; }
DEVICE Float2 rotate(Float2 a, float angle) {
  float c = __nvvm_cos_approx_f(angle), s = __nvvm_sin_approx_f(angle);
  return {a.x * c - a.y * s, a.x * s + a.y * c};
}

KERNEL fft(const Float2* in, Float2* out) {
  SHARED Float2 buffers[2][256];
  int t = threadIdx.x;
  for (int r = 0; r < 4; ++r)
    buffers[0][t + 64 * r] = in[blockIdx.x * 256 + t + 64 * r];
  Float2 *from = buffers[0], *to = buffers[1];
  for (int span = 1; span < 256; span *= 4) {
    __syncthreads();
    float angle = -1.57079632679f * (t % span) / span;
    Float2 a = from[t], b = rotate(from[t + 64], angle);
    Float2 c = rotate(from[t + 128], 2 * angle), d = rotate(from[t + 192], 3 * angle);
    Float2 turned = {b.y - d.y, d.x - b.x};
    int first = t / span * span * 4 + t % span;
    to[first] = (a + c) + (b + d);
    to[first + span] = (a - c) + turned;
    to[first + 2 * span] = (a + c) - (b + d);
    to[first + 3 * span] = (a - c) - turned;
    Float2* done = to;
    to = from;
    from = done;
  }
  __syncthreads();
  for (int r = 0; r < 4; ++r)
    out[blockIdx.x * 256 + t + 64 * r] = from[t + 64 * r];
}
