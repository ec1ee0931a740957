// Structured sparsity. A sparse A stores two of every four units of a row, and a nibble of metadata says which two.
// A unit is an element, or a pair of 4-bit elements, or half of a tf32.
#pragma once

#include "sim/units/matrix.h"

namespace ferry::sim {

class Sparsity {
public:
  /// `bits` is the width of an element, or of its container.
  Sparsity(unsigned bits, unsigned depth) : group_(bits == 32 ? 2 : bits == 4 ? 8 : 4), depth_(depth), bits_(bits) {}

  /// Whether whole words of metadata belong to one row. Otherwise rows 8 apart share them, half and half.
  bool isNarrow() const { return bits_ <= 8; }

  /// The nibbles of a row of a warp's 16, from the register that mma and wgmma take.
  uint64_t inRegister(const Row& metadata, unsigned selector, unsigned row) const;
  /// Those of the row in a lane of tensor memory, whose quarter of the metadata's columns these are.
  uint64_t inColumns(const Row& first, const Row& second, unsigned lane) const;

  /// Spreads a row of `a` over the whole depth, which `a` then has. Metadata that names one place twice is undefined,
  /// but is no fault: past the edge of a matrix, CUTLASS's is zeros or was never written.
  void expand(Matrix& a, unsigned row, uint64_t nibbles) const;

private:
  unsigned group_; ///< The elements that one nibble covers.
  unsigned depth_;
  unsigned bits_;
};

} // namespace ferry::sim
