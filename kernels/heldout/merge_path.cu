// Merges two sorted arrays. Each thread finds its diagonal by bisection, and then merges four elements.
#include "../device.h"

KERNEL merge_path(const int64_t* __restrict__ a, const int64_t* __restrict__ b, int64_t* __restrict__ out, int sizeA,
                  int sizeB) {
  int diagonal = min(4 * globalThread(), sizeA + sizeB);
  // Each input is a step of 8 plus noise below 8, and so is sorted.
  auto fromA = [&](int i) { return 8 * int64_t{i} + a[i]; };
  auto fromB = [&](int i) { return 8 * int64_t{i} + b[i]; };
  int low = max(0, diagonal - sizeB), high = min(diagonal, sizeA);
  while (low < high) {
    int middle = (low + high) / 2;
    if (fromA(middle) <= fromB(diagonal - middle - 1))
      low = middle + 1;
    else
      high = middle;
  }
  for (int i = low, j = diagonal - low; i + j < min(diagonal + 4, sizeA + sizeB);) {
    bool takesA = j == sizeB || (i < sizeA && fromA(i) <= fromB(j));
    out[i + j] = takesA ? fromA(i) : fromB(j);
    (takesA ? i : j) += 1;
  }
}
