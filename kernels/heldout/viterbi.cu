// The score of the best path through a hidden Markov model of 32 states, with a warp for each sequence.
#include "../device.h"

KERNEL viterbi(const float* __restrict__ transition, const float* __restrict__ emission, float* __restrict__ best,
               int steps) {
  int state = threadIdx.x % 32, sequence = globalThread() / 32;
  float score = 0;
  for (int step = 0; step < steps; ++step) {
    float arriving = -__builtin_inff();
    for (int from = 0; from < 32; ++from)
      arriving = __builtin_fmaxf(arriving,
                                 __nvvm_shfl_sync_idx_f32(wholeWarp, score, from, 31) + transition[from * 32 + state]);
    score = arriving + emission[(sequence * steps + step) * 32 + state];
  }
  best[sequence * 32 + state] = score;
}
