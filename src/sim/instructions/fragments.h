// How mma and wgmma spread matrices over the registers of a warp.
#pragma once

#include "sim/decoder.h"
#include "sim/units/matrix.h"

namespace ferry::sim {

void requireFullWarp(Mask active);

struct MatrixShape {
  unsigned m = 0;
  unsigned n = 0;
  unsigned k = 0;

  static MatrixShape of(const Decoder& decoder);
};

/// d = a * b + c, for 16 rows of A to a warp. `c` is empty for none, and may be `d`.
void multiplyFragments(llvm::ArrayRef<Row*> d, Accumulator dType, llvm::ArrayRef<const Row*> c, Accumulator cType,
                       const Matrix& a, const Matrix& b);

} // namespace ferry::sim
