// The read-modify-write operations that atom, red and the reducing copies share.
#pragma once

#include "sim/instructions/types.h"

namespace ferry::sim {

class Reduction {
public:
  /// `flush` is for additions to an f32 in global memory.
  Reduction(isa::Mod operation, isa::Mod type, bool flush);

  unsigned size() const { return size_; }
  /// Combines an operand with the element in memory, and returns what was there.
  uint64_t apply(std::byte* element, uint64_t operand) const;
  void applyAll(std::byte* target, const std::byte* source, size_t bytes) const;

private:
  uint64_t combine(uint64_t old, uint64_t operand) const;

  isa::Mod operation_;
  IntegerType integer_;
  std::optional<FloatType> float_;
  uint8_t size_;
  bool flush_;
};

} // namespace ferry::sim
