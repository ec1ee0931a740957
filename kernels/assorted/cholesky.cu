// Solves a damped symmetric 6x6 system for each thread, in double precision and in registers.
#include "../device.h"

constexpr int n = 6;

// Only the lower triangles are read. The batch is the innermost dimension.
KERNEL cholesky(const double* matrices, double* vectors, double damping, int batch) {
  int id = globalThread();
  if (id >= batch)
    return;
  double l[n][n], x[n];
#pragma unroll
  for (int i = 0; i < n; ++i) {
    x[i] = vectors[i * batch + id];
#pragma unroll
    for (int j = 0; j <= i; ++j) {
      double rest = matrices[(i * n + j) * batch + id];
      for (int k = 0; k < j; ++k)
        rest -= l[i][k] * l[j][k];
      l[i][j] = i == j ? __builtin_sqrt(rest + damping) : rest / l[j][j];
      x[i] = i == j ? x[i] / l[i][i] : x[i] - l[i][j] * x[j];
    }
  }
#pragma unroll
  for (int i = n - 1; i >= 0; --i) {
    for (int j = i + 1; j < n; ++j)
      x[i] -= l[j][i] * x[j];
    vectors[i * batch + id] = x[i] /= l[i][i];
  }
}
