// What Blackwell's tensor core does for one thread: tcgen05.mma and tcgen05.cp, on one block or a pair.
#pragma once

#include "sim/warp.h"

namespace ferry::sim {

struct TensorCoreProduct {
  isa::Mod kind;
  unsigned blocks;
  unsigned scaleCount; ///< For each row of A; 0 for no scales.
  unsigned inputShift; ///< D is first divided by 2 to this power.
  bool aInTensorMemory;
  bool sparse;
  bool weightStationary;

  uint32_t d = 0;
  uint64_t a = 0; ///< A matrix descriptor, or an address in tensor memory.
  uint64_t b = 0;
  uint32_t aScales = 0;
  uint32_t bScales = 0;
  uint32_t metadata = 0;
  uint32_t descriptor = 0;
  bool accumulates = false;
  std::array<Mask, 8> disabledLanes{};

  void run(Warp& warp) const;
};

struct TensorCoreCopy {
  unsigned rows; ///< With fewer than 128, each goes to several lanes.
  unsigned bytes;
  bool pairsNeighbours; ///< Of 64 rows, quarters 0 and 1 get the same ones; else quarters 0 and 2 do.
  unsigned blocks;

  uint32_t address = 0;
  uint64_t descriptor = 0;

  void run(Warp& warp) const;
};

} // namespace ferry::sim
