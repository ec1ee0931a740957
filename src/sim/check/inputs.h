// Reads of an allocation that the launch never writes cannot race, and recording them is most of the cost of checking
// global memory. So one that is read before it is written is taken for an input. If that proves wrong, the launch
// starts again.
#pragma once

#include "sim/memory.h"

#include <atomic>

namespace ferry::sim::check {

/// Any thread may use it. Its guesses depend on the host's timing, but the findings of a run with no wrong one do not.
class Inputs {
public:
  explicit Inputs(const GlobalMemory& memory) : memory_(memory), roles_(memory.allocations().size()) {}

  /// Whether a read can go unrecorded. Something that polls expects a write.
  bool excusesRead(const GlobalMemory::Allocation& allocation, bool polls);
  /// Ends the run if the allocation was taken for an input.
  void noteWrite(const GlobalMemory::Allocation& allocation);
  /// Between runs: whether the latest guessed wrong. The next will not make the same mistake.
  bool learn();

private:
  enum class Role : uint8_t { Unknown, Input, Recorded, Mistaken };

  /// Gives it the role unless it has one, and returns the one that it has then.
  Role assign(const GlobalMemory::Allocation& allocation, Role role);
  std::atomic<Role>& roleOf(const GlobalMemory::Allocation& allocation) {
    return roles_[&allocation - memory_.allocations().data()];
  }

  const GlobalMemory& memory_;
  std::vector<std::atomic<Role>> roles_;
  unsigned mistakes_ = 0;
};

} // namespace ferry::sim::check
