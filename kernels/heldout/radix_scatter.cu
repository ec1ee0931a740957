// One pass of a radix sort: a block puts its 256 keys in the order of one 4-bit digit, stably.
#include "../device.h"

KERNEL radix_scatter(const uint32_t* __restrict__ keys, uint32_t* __restrict__ out, int shift) {
  SHARED int counts[16][8];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  uint32_t key = keys[globalThread()];
  int digit = key >> shift & 15, rank = 0;
  for (int value = 0; value < 16; ++value) {
    unsigned peers = __nvvm_vote_ballot_sync(wholeWarp, digit == value);
    if (digit == value)
      rank = __builtin_popcount(peers & ((1U << lane) - 1));
    if (lane == 0)
      counts[value][warp] = __builtin_popcount(peers);
  }
  __syncthreads();
  for (int cell = 0; cell < digit * 8 + warp; ++cell)
    rank += counts[cell / 8][cell % 8];
  out[blockIdx.x * 256 + rank] = key;
}
