// Where a block has more threads than a value has elements, Triton has several threads load each element and only one
// store it. So an update in place races with the spare loads, whose values go nowhere. A race between a load from
// global memory and a store of the same block is therefore judged when the cluster ends, by whether the load's lanes
// stored anything that was computed from it.
#pragma once

#include "sim/check/ordering.h"

#include <map>

namespace ferry::sim::check {

/// The lanes that have written global memory, by their warp and the pc.
using Writers = llvm::DenseMap<std::pair<uint32_t, uint32_t>, Mask>;

class SpareReads {
public:
  explicit SpareReads(const Context& context) : context_(context) {}

  /// Takes a conflict over one byte, unless it is a race whatever its lanes go on to do.
  bool defer(const Conflict& conflict);
  void settle(uint32_t cluster, const Writers& writers, Findings& findings);

private:
  /// Where a load's value can go, on any path.
  struct Reach {
    /// To anything but the address or the value of a write to global memory: a branch, a guard, shared memory.
    bool escapes = false;
    bool crossesLanes = false;
    std::vector<uint32_t> writes;
  };

  struct Deferred {
    Conflict conflict;
    Mask exposed = 0; ///< The lanes that could load either value.
  };

  const Reach& reachOf(uint32_t load);
  void findUsers();

  const Context& context_;
  llvm::DenseMap<uint64_t, llvm::SmallVector<uint32_t, 2>> users_; ///< By register.
  std::map<uint32_t, Reach> reaches_;
  /// By the cluster, the load's warp and pc, and the write's pc.
  std::map<std::array<uint32_t, 4>, Deferred> deferred_;
};

} // namespace ferry::sim::check
