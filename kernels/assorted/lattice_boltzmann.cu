// One step of a D2Q9 lattice Boltzmann fluid on a torus: stream, then relax towards equilibrium.
#include "../device.h"

KERNEL lattice_boltzmann(const float* __restrict__ before, float* __restrict__ after, int width, int height,
                         float rate) {
  int x = globalThread(), y = blockIdx.y;
  if (x >= width)
    return;
  float f[9], density = 0, u = 0, v = 0;
  for (int q = 0; q < 9; ++q) {
    int dx = q % 3 - 1, dy = q / 3 - 1;
    f[q] = before[(q * height + (y - dy + height) % height) * width + (x - dx + width) % width];
    density += f[q];
    u += dx * f[q];
    v += dy * f[q];
  }
  u /= density;
  v /= density;
  for (int q = 0; q < 9; ++q) {
    int dx = q % 3 - 1, dy = q / 3 - 1;
    float along = dx * u + dy * v, weight = (dx ? 1 : 4) * (dy ? 1 : 4) / 36.0f;
    float equilibrium = weight * density * (1 + 3 * along + 4.5f * along * along - 1.5f * (u * u + v * v));
    after[(q * height + y) * width + x] = f[q] + rate * (equilibrium - f[q]);
  }
}
