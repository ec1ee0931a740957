#include "sim/units/sparsity.h"

namespace ferry::sim {

uint64_t Sparsity::inRegister(const Row& metadata, unsigned selector, unsigned row) const {
  const unsigned width = isNarrow() ? 32 : 16;
  const unsigned parts = depth_ / group_ * 4 / width;
  uint64_t nibbles = 0;
  for (unsigned part = 0; part < parts; ++part) {
    const unsigned index = selector * parts + part;
    const unsigned thread = isNarrow() ? index * 2 + row / 8 : index;
    if (thread >= 4)
      fail(Fault::Kind::Illegal, "this shape has no sparsity selector " + llvm::Twine(selector));
    const uint32_t word = metadata[row % 8 * 4 + thread];
    nibbles |= uint64_t{isNarrow() ? word : word >> row / 8 * 16 & 0xffff} << part * width;
  }
  return nibbles;
}

uint64_t Sparsity::inColumns(const Row& first, const Row& second, unsigned lane) const {
  if (isNarrow())
    return first[lane] | uint64_t{second[lane]} << 32;
  const unsigned shift = lane / 8 % 2 * 16;
  return (first[lane & ~8U] >> shift & 0xffff) | first[lane | 8] >> shift << 16;
}

void Sparsity::expand(Matrix& a, unsigned row, uint64_t nibbles) const {
  const unsigned stored = group_ / 2;
  a.depth = depth_;
  const unsigned perUnit = std::max(group_ / 4, 1U);
  // From the end, so that nothing is overwritten before it is read.
  for (unsigned group = depth_ / group_; group-- > 0;) {
    const unsigned nibble = nibbles >> group * 4 & 15;
    std::array<float, 8> dense{};
    for (unsigned index = 0; index < stored; ++index) {
      const unsigned unit = nibble >> index / perUnit * 2 & 3;
      dense[unit * group_ / 4 + index % perUnit] += a.at(group * stored + index, row);
    }
    for (unsigned index = 0; index < group_; ++index)
      a.at(group * group_ + index, row) = dense[index];
  }
}

} // namespace ferry::sim
