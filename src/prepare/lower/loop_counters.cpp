// Rewrites of the counter that ends a loop. They give the same values, even where those wrap.
#include "prepare/lower/expand.h"

#include <llvm/IR/PatternMatch.h>

namespace ferry::prepare {
namespace {

namespace pm = llvm::PatternMatch;

llvm::ICmpInst* testOf(llvm::BasicBlock& latch) {
  const auto* branch = llvm::dyn_cast<llvm::BranchInst>(latch.getTerminator());
  return branch != nullptr && branch->isConditional() ? llvm::dyn_cast<llvm::ICmpInst>(branch->getCondition())
                                                      : nullptr;
}

} // namespace

// ptxas unrolls a loop only if its test reads the counter after the increment, and LLVM often folds the increment into
// the bound instead: `do { ... } while (i < n - step, i += step)`. So the counter starts one step early, and the
// increment moves to the top.
void incrementBeforeTest(llvm::BasicBlock& latch) {
  const llvm::ICmpInst* test = testOf(latch);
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

void countDown(llvm::BasicBlock& header, llvm::BasicBlock& entry, llvm::BasicBlock& latch) {
  llvm::ICmpInst* test = testOf(latch);
  llvm::Value* previous = nullptr;
  llvm::ConstantInt* step = nullptr;
  if (&header != &latch || test == nullptr || !test->isEquality() || !test->hasOneUse() ||
      !pm::match(test->getOperand(0), pm::m_Add(pm::m_OneUse(pm::m_Value(previous)), pm::m_ConstantInt(step))))
    return;
  auto* increment = llvm::cast<llvm::Instruction>(test->getOperand(0));
  auto* counter = llvm::dyn_cast<llvm::PHINode>(previous);
  llvm::Value* bound = test->getOperand(1);
  const auto* computed = llvm::dyn_cast<llvm::Instruction>(bound);
  if (counter == nullptr || counter->getParent() != &header || counter->getIncomingValueForBlock(&latch) != increment ||
      !pm::match(counter->getIncomingValueForBlock(&entry), pm::m_Zero()) || !increment->hasNUses(2) ||
      test->getParent() != &latch || llvm::isa<llvm::Constant>(bound) ||
      (computed != nullptr && computed->getParent() == &latch))
    return;
  counter->setIncomingValueForBlock(&entry, bound);
  increment->setOperand(1, llvm::ConstantInt::get(step->getType(), -step->getValue()));
  increment->dropPoisonGeneratingFlags();
  test->setOperand(1, llvm::Constant::getNullValue(bound->getType()));
}

} // namespace ferry::prepare
