// The two ways in which bulk copies end: into shared memory, counted by mbarriers, and out of it, in bulk groups.
#pragma once

#include "sim/decoder.h"

#include <llvm/ADT/FunctionExtras.h>

namespace ferry::sim {

/// The same offset in each block that a multicast mask selects.
llvm::SmallVector<uint32_t, 2> multicastTargets(const Warp& warp, uint32_t address, uint32_t mask);

/// The operands that say where a copy into shared memory goes, and whom it tells.
class Delivery {
public:
  /// Takes the destination's bytes, and their address.
  using Writer = llvm::unique_function<void(std::byte*, uint32_t)>;
  struct Extent {
    uint32_t bytes;
    uint32_t alignment;
    uint32_t countedBytes = bytes;
  };

  Delivery(Decoder& decoder, Role destination, Space space, bool toAllBlocks = false);
  void issue(Warp& warp, unsigned lane, Extent extent, Writer write) const;

private:
  Space space_;
  Address destination_;
  Address barrier_;
  std::optional<Value> mask_;
  bool toAllBlocks_;
  bool inPairs_;
};

/// Calls `action` with each set of lanes that agree on all the operands, or with each lane alone if `separately`.
/// CUTLASS has a whole warp issue each store, and one copy does for them all.
void forEachAlike(Warp& warp, Mask active, llvm::ArrayRef<Value> operands, bool separately,
                  llvm::function_ref<void(Mask)> action);

/// Issues a copy that first reads shared memory, and later gives what it read to `write`.
void issueFromShared(Warp& warp, Mask lanes, uint32_t source, uint32_t bytes, uint32_t alignment,
                     llvm::unique_function<void(const std::byte*)> write);

} // namespace ferry::sim
