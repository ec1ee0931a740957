// Selection makes a dense switch a jump table, and any other a chain of tests. This keeps those chains short.
#include "prepare/lower/expand.h"

#include <llvm/ADT/MapVector.h>

namespace ferry::prepare {
namespace {

using llvm::BasicBlock;

constexpr size_t LongestChain = 6;
/// Dense enough for any jump table.
constexpr uint64_t MostValuesPerCase = 8;

using Case = std::pair<llvm::ConstantInt*, BasicBlock*>;

bool needsNoSplit(llvm::ArrayRef<Case> cases) {
  return cases.size() <= LongestChain ||
         (cases.back().first->getValue() - cases.front().first->getValue()).ult(MostValuesPerCase * cases.size());
}

class SearchTree {
public:
  explicit SearchTree(llvm::SwitchInst& original) : original_(original), b_(&original) {}

  /// Ends `block` with a search of `cases`, which are sorted.
  void build(BasicBlock* block, llvm::ArrayRef<Case> cases) {
    b_.SetInsertPoint(block);
    if (needsNoSplit(cases)) {
      llvm::SwitchInst* leaf = b_.CreateSwitch(original_.getCondition(), original_.getDefaultDest(), cases.size());
      for (const auto& [value, target] : cases)
        leaf->addCase(value, target);
      for (BasicBlock* target : llvm::successors(leaf))
        sources_[target].push_back(block);
      return;
    }
    const size_t middle = cases.size() / 2;
    auto* upper = BasicBlock::Create(block->getContext(), "", block->getParent(), block->getNextNode());
    auto* lower = BasicBlock::Create(block->getContext(), "", block->getParent(), upper);
    b_.CreateCondBr(b_.CreateICmpSLT(original_.getCondition(), cases[middle].first), lower, upper);
    build(lower, cases.take_front(middle));
    build(upper, cases.drop_front(middle));
  }

  void redirectPhis(const BasicBlock* from) {
    for (auto& [target, leaves] : sources_)
      for (llvm::PHINode& phi : target->phis()) {
        llvm::Value* value = phi.getIncomingValueForBlock(from);
        phi.removeIncomingValueIf([&](unsigned index) { return phi.getIncomingBlock(index) == from; }, false);
        for (BasicBlock* leaf : leaves)
          phi.addIncoming(value, leaf);
      }
  }

private:
  llvm::SwitchInst& original_;
  llvm::IRBuilder<> b_;
  llvm::MapVector<BasicBlock*, llvm::SmallVector<BasicBlock*, 1>> sources_;
};

} // namespace

void splitSparseSwitch(llvm::SwitchInst& switchInst) {
  llvm::SmallVector<Case> cases;
  for (const auto& entry : switchInst.cases())
    cases.emplace_back(entry.getCaseValue(), entry.getCaseSuccessor());
  llvm::sort(cases, [](const Case& a, const Case& b) { return a.first->getValue().slt(b.first->getValue()); });
  if (needsNoSplit(cases))
    return;

  BasicBlock* block = switchInst.getParent();
  SearchTree tree(switchInst);
  tree.build(block, cases);
  tree.redirectPhis(block);
  switchInst.eraseFromParent();
}

} // namespace ferry::prepare
