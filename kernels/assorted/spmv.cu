// A sparse matrix times a vector, with a warp for each row.
#include "../device.h"

KERNEL spmv(const int* __restrict__ start, const int* __restrict__ length, const int* __restrict__ column,
            const float* __restrict__ value, const float* __restrict__ x, float* __restrict__ y, int rows) {
  int lane = threadIdx.x % 32;
  for (int row = globalThread() / 32; row < rows; row += gridDim.x * blockDim.x / 32) {
    float sum = 0;
    for (int i = start[row] + lane; i < start[row] + length[row]; i += 32)
      sum += value[i] * x[column[i]];
    sum = warpSum(sum);
    if (lane == 0)
      y[row] = sum;
  }
}
