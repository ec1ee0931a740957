// LLVM's function passes, put together by hand: PassBuilder would link all of LLVM's code generator.
#pragma once

#include <llvm/IR/PassManager.h>

namespace ferry::prepare {

class Simplifier {
public:
  Simplifier();

  /// Promotes stack slots, folds, and unrolls the loops whose counter indexes a stack slot or that ask for it.
  void simplify(llvm::Function& function);
  /// Less, for code that has been optimised before.
  void tidy(llvm::Function& function);
  /// Only what removes stack slots, for a function that others were inlined into.
  void promoteSlots(llvm::Function& function);
  /// Turns masked loads and stores into branches around plain ones.
  void scalarizeMaskedAccesses(llvm::Function& function);

private:
  template <typename... Passes>
  void run(llvm::Function& function, Passes... passes);

  llvm::ModuleAnalysisManager moduleAnalyses_;
  llvm::FunctionAnalysisManager analyses_;
};

} // namespace ferry::prepare
