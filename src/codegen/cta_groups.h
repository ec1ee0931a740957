#pragma once

#include "isa/form.h"
#include "support/reporter.h"

#include <llvm/ADT/MapVector.h>

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace ferry::codegen {

/// The rule that all tcgen05 instructions of a kernel, in whatever function, use the same `cta_group`.
class CtaGroups {
public:
  /// Fails if `function` has used the other group. Ignores Mod::None.
  void use(const llvm::Function& function, isa::Mod group);
  void addCall(const llvm::Instruction& call, const llvm::Function& callee) { calls_[&callee].push_back(&call); }

  /// After all functions. False if it reported a call.
  bool checkCalls(Reporter& reporter);

private:
  llvm::MapVector<const llvm::Function*, isa::Mod> groups_;
  llvm::DenseMap<const llvm::Function*, llvm::SmallVector<const llvm::Instruction*, 1>> calls_; ///< By callee.
};

} // namespace ferry::codegen
