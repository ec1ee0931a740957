// What has happened to an mbarrier: what its phases pass on, and who had a part in each.
#pragma once

#include "sim/check/knowledge.h"
#include "sim/check/trace.h"
#include "sim/observer.h"

#include <llvm/ADT/SmallVector.h>

namespace ferry::sim::check {

/// What one instruction did to a phase.
struct Contribution {
  Stamp first;
  MbarrierChange::Kind kind;
  int64_t amount;
};

struct Phase {
  Time start = 0;
  llvm::SmallVector<Contribution, 2> contributions;
  llvm::SmallVector<Stamp, 2> causes; ///< When all of these are over, so is the phase.
  std::vector<Trace::Point> operations;
};

struct Ledger {
  uint32_t address = 0;
  uint16_t number = 0;
  bool live = false;
  Stamp initialization;
  bool initializationFenced = false;

  /// Phases are counted on through each new initialisation, so that old knowledge stays true.
  uint32_t phasesOver = 0;
  uint32_t firstPhase = 0;
  uint32_t pending = 0;
  /// The current one, the latest that is over, and the one before.
  std::array<Phase, 3> phases;
  Knowledge arriving;
  Knowledge released;

  llvm::SmallVector<Stamp, 4> waits; ///< For each warp, its latest that passed during this phase.
  llvm::SmallVector<Stamp, 4> users; ///< For each warp, its latest use.

  uint32_t phase() const { return phasesOver - firstPhase; }
  /// Whether the phase `back` before the current one is known to be over. With `onTensorCore`, it need only end before
  /// the tensor core's next operation does.
  bool isKnownOver(unsigned back, const Knowledge& known, bool onTensorCore = false) const;
  void contribute(const Stamp& stamp, MbarrierChange::Kind kind, int64_t amount);
  void endPhase(Time now);
};

/// Replaces the same warp's earlier stamp.
void keepLatest(llvm::SmallVectorImpl<Stamp>& stamps, const Stamp& stamp);

} // namespace ferry::sim::check
