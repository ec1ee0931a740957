// Finds the loads, and the stores, that one wider instruction can do together. LLVM's LoadStoreVectorizer does this
// too, but takes longer than all the rest of code generation on a small kernel, and seconds on a large block.
#pragma once

#include "codegen/pointer_spaces.h"
#include "codegen/scalar.h"

#include <llvm/Support/Alignment.h>

#include <deque>

namespace llvm {
class LoadInst;
} // namespace llvm

namespace ferry::codegen {

class MergedAccesses {
public:
  /// Accesses to neighbouring bytes. Loads may all happen where the first stands, and stores where the last does.
  struct Run {
    llvm::SmallVector<const llvm::Instruction*, 4> members; ///< By address.
    llvm::Align alignment;

    // Selection's progress.
    Parts loaded;
    unsigned storesSeen = 0;
  };

  struct Member {
    Run* run;
    unsigned index;
    int64_t offset; ///< In bytes, from the start of the run.
  };

  void plan(llvm::ArrayRef<const llvm::BasicBlock*> blocks, const PointerSpaces& spaces, bool has256BitAccess);

  const Member* find(const llvm::Instruction* access) const {
    const auto member = members_.find(access);
    return member != members_.end() ? &member->second : nullptr;
  }

private:
  class Planner;

  std::deque<Run> runs_;
  llvm::DenseMap<const llvm::Instruction*, Member> members_;
};

/// Whether nothing writes the memory while the kernel runs, so that a global load may use the read-only cache.
bool isInvariant(const llvm::LoadInst& load);

} // namespace ferry::codegen
