// ptxas unrolls a loop only if its test reads the counter after the increment, and LLVM often folds the increment into
// the bound instead: `do { ... } while (i < n - step, i += step)`. Starting the counter one step early and moving the
// increment to the top gives the same values, even where they wrap, in the form that ptxas knows.
#include "prepare/lower/expand.h"

#include <llvm/IR/PatternMatch.h>

namespace ferry::prepare {

void incrementBeforeTest(llvm::BasicBlock& latch) {
  namespace pm = llvm::PatternMatch;
  const auto* branch = llvm::dyn_cast<llvm::BranchInst>(latch.getTerminator());
  const auto* test =
      branch != nullptr && branch->isConditional() ? llvm::dyn_cast<llvm::ICmpInst>(branch->getCondition()) : nullptr;
  auto* counter = test != nullptr ? llvm::dyn_cast<llvm::PHINode>(test->getOperand(0)) : nullptr;
  if (counter == nullptr || counter->getNumIncomingValues() != 2)
    return;
  const int back = counter->getBasicBlockIndex(&latch);
  llvm::ConstantInt* step = nullptr;
  if (back < 0 || !pm::match(counter->getIncomingValue(back),
                             pm::m_OneUse(pm::m_Add(pm::m_Specific(counter), pm::m_ConstantInt(step)))))
    return;
  auto* increment = llvm::cast<llvm::Instruction>(counter->getIncomingValue(back));

  llvm::IRBuilder<> b(counter->getIncomingBlock(1 - back)->getTerminator());
  counter->setIncomingValue(1 - back, b.CreateSub(counter->getIncomingValue(1 - back), step));
  increment->moveBefore(counter->getParent()->getFirstInsertionPt());
  increment->dropPoisonGeneratingFlags();
  counter->replaceUsesWithIf(increment, [&](const llvm::Use& use) { return use.getUser() != increment; });
}

} // namespace ferry::prepare
