// Quantises groups of 32 floats to a half-precision scale and 4-bit codes.
#include "../device.h"

KERNEL quantise(const Float4* __restrict__ x, uint16_t* __restrict__ codes, _Float16* __restrict__ scales) {
  int i = globalThread();
  Float4 loaded = x[i];
  float values[4] = {loaded.x, loaded.y, loaded.z, loaded.w}, largest = 0;
  for (float value : values)
    largest = __builtin_fmaxf(largest, __builtin_fabsf(value));
  for (int distance = 1; distance < 8; distance *= 2)
    largest = __builtin_fmaxf(largest, __nvvm_shfl_sync_bfly_f32(wholeWarp, largest, distance, 31));
  float inverse = largest > 0 ? 7 / largest : 0;
  uint16_t packed = 0;
  for (int k = 0; k < 4; ++k)
    packed |= min(max(int(__builtin_rintf(values[k] * inverse)) + 8, 0), 15) << 4 * k;
  codes[i] = packed;
  if (i % 8 == 0)
    scales[i / 8] = _Float16(largest / 7);
}
