#pragma once

#include "codegen/ssa_function.h"

namespace llvm {
class BasicBlock;
class Function;
} // namespace llvm

namespace ferry::codegen {

/// The reachable blocks in the order in which they are printed: each after its dominators, and each loop in one
/// piece, without which ptxas neither unrolls nor pipelines it. Adds a Block for each to `function`.
std::vector<const llvm::BasicBlock*> orderBlocks(const llvm::Function& source, SsaFunction& function);

/// Whether `latch` closes a loop whose metadata forbids unrolling.
bool forbidsUnrolling(const llvm::BasicBlock& latch);

} // namespace ferry::codegen
