// Finds the space that each generic pointer really points into, so that its accesses need not be generic.
#pragma once

#include "codegen/spaces.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace ferry::codegen {

class PointerSpaces {
public:
  /// `blocks` are the reachable ones, each after its dominators.
  explicit PointerSpaces(llvm::ArrayRef<const llvm::BasicBlock*> blocks);

  /// For any scalar pointer: Generic if nothing better is known.
  unsigned of(const llvm::Value* pointer) const;

private:
  unsigned lookUp(const llvm::Value* pointer) const;
  unsigned derive(const llvm::Instruction& instruction) const;

  llvm::DenseMap<const llvm::Value*, unsigned> spaces_;
};

bool isKernel(const llvm::Function& function);

} // namespace ferry::codegen
