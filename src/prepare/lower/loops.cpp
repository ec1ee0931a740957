// Finds the loops that have one way in and one way round, which is nearly all, without the cost of LoopInfo.
#include "prepare/lower/expand.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace ferry::prepare {

void shapeLoops(llvm::Function& function) {
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> backEdges;
  llvm::FindFunctionBackedges(function, backEdges);
  for (const auto& [from, to] : backEdges) {
    auto& latch = const_cast<llvm::BasicBlock&>(*from);
    auto& header = const_cast<llvm::BasicBlock&>(*to);
    if (!header.hasNPredecessors(2) || header.isEHPad())
      continue;
    const auto other = llvm::find_if(llvm::predecessors(&header), [&](auto* block) { return block != &latch; });
    if (other == llvm::pred_end(&header) || !llvm::isa<llvm::BranchInst>((*other)->getTerminator()))
      continue;
    // ptxas keeps a loop's constants in uniform registers only if it has a block before the loop to load them in.
    llvm::BasicBlock* entry = *other;
    if (entry->getSingleSuccessor() == nullptr)
      entry = llvm::SplitCriticalEdge(entry, &header);
    shareSteps(header, *entry, latch);
    countDown(header, *entry, latch);
    incrementBeforeTest(latch);
  }
}

} // namespace ferry::prepare
