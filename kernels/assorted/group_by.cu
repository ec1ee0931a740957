// Sums values by key in a shared hash table with linear probing, then gives each row its key's sum.
#include "../device.h"

constexpr unsigned slots = 509;

DEVICE unsigned home(uint64_t key) {
  key = (key ^ key >> 33) * 0xFF51AFD7ED558CCD;
  key = (key ^ key >> 33) * 0xC4CEB9FE1A85EC53;
  return (key ^ key >> 33) % slots;
}

KERNEL group_by(const unsigned long long* keys, const int* values, int* totals, int rows) {
  SHARED unsigned long long table[slots];
  SHARED int sums[slots];
  for (unsigned i = threadIdx.x; i < slots; i += blockDim.x)
    table[i] = sums[i] = 0;
  __syncthreads();
  for (int row = threadIdx.x; row < rows; row += blockDim.x) {
    for (unsigned slot = home(keys[row]);; slot = (slot + 1) % slots) {
      unsigned long long found = 0;
      __atomic_compare_exchange_n(&table[slot], &found, keys[row], false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
      if (found == 0 || found == keys[row]) {
        __atomic_fetch_add(&sums[slot], values[row], __ATOMIC_RELAXED);
        break;
      }
    }
  }
  __syncthreads();
  for (int row = threadIdx.x; row < rows; row += blockDim.x) {
    unsigned slot = home(keys[row]);
    while (table[slot] != keys[row])
      slot = (slot + 1) % slots;
    totals[row] = sums[slot];
  }
}
