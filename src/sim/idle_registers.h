// A loop that spins for ever may still count its trips, and so never come back to an earlier state. This finds such
// registers: those that, among the instructions that have lately run, feed nothing but each other.
#pragma once

#include "sim/frame_layout.h"
#include "sim/warp.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseSet.h>

namespace ferry::sim {

class IdleRegisters {
public:
  /// Nothing is noted until the first sample, which few kernels come to.
  void noteRun(uint32_t firstPc, uint32_t endPc) {
    if (!ran_.empty()) [[unlikely]]
      ran_.set(firstPc, endPc);
  }

  /// Two samples return the same number only if the idle registers had no effect on anything between them.
  uint64_t sample(const ptx::Module& module, const Kernel& kernel);
  /// The rows of a warp's frame that hold nothing else, as of the latest sample.
  llvm::BitVector rowsOf(const Kernel& kernel, const Warp& warp, const Frame& frame) const;

private:
  using Register = const FrameLayout::Register*;
  struct Roles {
    llvm::DenseSet<Register> idle;
    llvm::DenseSet<Register> needed;
  };

  void findRoles(const ptx::Module& module, const Kernel& kernel);

  llvm::BitVector ran_; ///< By pc.
  size_t ranCount_ = 0;
  uint64_t samples_ = 0;
  uint64_t epoch_ = 0;
  llvm::DenseMap<const Routine*, Roles> roles_;
};

} // namespace ferry::sim
