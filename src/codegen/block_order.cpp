#include "codegen/block_order.h"

#include <llvm/ADT/PointerUnion.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Function.h>

namespace ferry::codegen {
namespace {

using llvm::BasicBlock;

/// A reverse post-order that keeps the source's order among the successors of a block.
std::vector<const BasicBlock*> reversePostOrder(const llvm::Function& source) {
  std::vector<uint32_t> position(source.getMaxBlockNumber());
  for (auto [index, block] : llvm::enumerate(source))
    position[block.getNumber()] = index;

  struct Visit {
    const BasicBlock* block;
    bool leaving;
  };
  std::vector<const BasicBlock*> order;
  llvm::BitVector seen(position.size());
  llvm::SmallVector<Visit> stack{{&source.getEntryBlock(), false}};
  while (!stack.empty()) {
    const Visit visit = stack.pop_back_val();
    if (visit.leaving) {
      order.push_back(visit.block);
    } else if (!seen.test(visit.block->getNumber())) {
      seen.set(visit.block->getNumber());
      stack.push_back({visit.block, true});
      const size_t firstSuccessor = stack.size();
      for (const BasicBlock* successor : llvm::successors(visit.block))
        stack.push_back({successor, false});
      std::ranges::sort(llvm::drop_begin(stack, firstSuccessor), {},
                        [&](const Visit& next) { return position[next.block->getNumber()]; });
    }
  }
  std::ranges::reverse(order);
  return order;
}

} // namespace

std::vector<const BasicBlock*> orderBlocks(const llvm::Function& source, SsaFunction& function) {
  // The analyses take a mutable function, and leave it as it is.
  const llvm::DominatorTree dominators(const_cast<llvm::Function&>(source));
  dominators.updateDFSNumbers();
  const llvm::LoopInfo loops(dominators);

  // Each loop stands among the members of its parent where its header stands in reverse post-order.
  using Member = llvm::PointerUnion<const BasicBlock*, const llvm::Loop*>;
  llvm::DenseMap<const llvm::Loop*, std::vector<Member>> members;
  for (const BasicBlock* block : reversePostOrder(source)) {
    const llvm::Loop* loop = loops.getLoopFor(block);
    if (loop != nullptr && loop->getHeader() == block)
      members[loop->getParentLoop()].emplace_back(loop);
    members[loop].emplace_back(block);
  }

  std::vector<const BasicBlock*> order;
  std::vector<uint32_t> indices(source.getMaxBlockNumber());
  std::vector<std::pair<Member, uint32_t>> pending;
  const auto enter = [&](const llvm::Loop* loop, uint32_t depth) {
    for (const Member member : llvm::reverse(members[loop]))
      pending.emplace_back(member, depth);
  };
  for (enter(nullptr, 0); !pending.empty();) {
    const auto [member, depth] = pending.back();
    pending.pop_back();
    if (const auto* block = llvm::dyn_cast<const BasicBlock*>(member)) {
      const llvm::DomTreeNode* node = dominators.getNode(block);
      indices[block->getNumber()] = order.size();
      order.push_back(block);
      function.blocks.push_back(
          {.loopDepth = depth,
           .loop = depth != 0 ? indices[loops.getLoopFor(block)->getHeader()->getNumber()] : 0,
           .dominator = node->getIDom() != nullptr ? indices[node->getIDom()->getBlock()->getNumber()] : 0,
           .domEnter = node->getDFSNumIn(),
           .domLeave = node->getDFSNumOut()});
    } else {
      enter(llvm::cast<const llvm::Loop*>(member), depth + 1);
    }
  }
  return order;
}

bool forbidsUnrolling(const BasicBlock& latch) {
  llvm::MDNode* loop = latch.getTerminator()->getMetadata(llvm::LLVMContext::MD_loop);
  if (loop == nullptr || loop->getNumOperands() == 0 || loop->getOperand(0) != loop)
    return false;
  if (llvm::findOptionMDForLoopID(loop, "llvm.loop.unroll.disable") != nullptr)
    return true;
  const llvm::MDNode* count = llvm::findOptionMDForLoopID(loop, "llvm.loop.unroll.count");
  const auto* times = count != nullptr && count->getNumOperands() == 2
                          ? llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(count->getOperand(1))
                          : nullptr;
  return times != nullptr && times->isOne();
}

} // namespace ferry::codegen
