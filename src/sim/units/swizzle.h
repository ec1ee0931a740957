#pragma once

#include <cstdint>

namespace ferry::sim {

/// How 16-byte chunks are shuffled within the rows of a tile in shared memory. It acts on absolute addresses.
struct Swizzle {
  uint32_t span = 0;  ///< The bytes in a row: 32, 64 or 128, or 0 for no swizzle.
  uint32_t atom = 16; ///< The bytes that stay together.

  uint32_t operator()(uint32_t address) const {
    return span == 0 ? address : address ^ ((address >> 7) * atom & (span - 1));
  }
};

} // namespace ferry::sim
