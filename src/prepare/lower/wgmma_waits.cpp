// A pipelined loop leaves its last wgmma in flight, and the wait for it stands after the point where the loop's exit
// joins the path that skips the loop. ptxas then sees the accumulators of that other path being set "in flight", and
// serialises every wgmma of the kernel (C7515). The same wait, repeated on the exit edge, ends the pipeline in time.
//
// This is safe for two reasons. Nothing is committed between the two waits, so the first waits for exactly what the
// second would, and the second stays. And the new wait is as convergent as `.aligned` demands: every iteration runs an
// aligned wgmma instruction before it reaches the loop's only exit, so a warp whose threads left in different
// iterations would have broken that rule already.
#include "prepare/lower/expand.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace ferry::prepare {
namespace {

using llvm::BasicBlock;
using llvm::StringRef;
namespace Intrinsic = llvm::Intrinsic;

/// The text of inline assembly from its first instruction on, if that has no guard.
StringRef assemblyOf(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (call == nullptr || !call->isInlineAsm())
    return {};
  StringRef text = llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString().ltrim();
  while (text.starts_with("//"))
    text = text.split('\n').second.ltrim();
  return text;
}

const llvm::IntrinsicInst* asIntrinsic(const llvm::Instruction& instruction, Intrinsic::ID id) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return call != nullptr && call->getIntrinsicID() == id ? call : nullptr;
}

bool commitsGroup(const llvm::Instruction& instruction) {
  return asIntrinsic(instruction, Intrinsic::nvvm_wgmma_commit_group_sync_aligned) != nullptr ||
         assemblyOf(instruction).starts_with("wgmma.commit_group");
}

/// The count of the `wgmma.wait_group` that is the first thing with an effect in a block with phis.
std::optional<uint64_t> leadingWait(const BasicBlock& join) {
  const auto first =
      llvm::find_if(join, [](const llvm::Instruction& candidate) { return candidate.mayHaveSideEffects(); });
  if (first == join.end() || join.phis().empty() || join.getUniquePredecessor() != nullptr)
    return std::nullopt;
  const llvm::Value* count = nullptr;
  StringRef text = assemblyOf(*first);
  if (const llvm::IntrinsicInst* wait = asIntrinsic(*first, Intrinsic::nvvm_wgmma_wait_group_sync_aligned)) {
    count = wait->getArgOperand(0);
  } else if (text.consume_front("wgmma.wait_group.sync.aligned")) {
    text = text.ltrim().split(';').first.rtrim();
    if (uint64_t literal = 0; !text.getAsInteger(0, literal))
      return literal;
    if (text == "$0" && first->getType()->isVoidTy() && first->getNumOperands() > 1)
      count = first->getOperand(0);
  }
  const auto* constant = llvm::dyn_cast_or_null<llvm::ConstantInt>(count);
  return constant != nullptr ? std::optional(constant->getLimitedValue()) : std::nullopt;
}

bool leavesPipelinedLoop(const BasicBlock& from, const BasicBlock& to, const llvm::DominatorTree& dominators,
                         const llvm::LoopInfo& loops) {
  const llvm::Loop* loop = loops.getLoopFor(&from);
  if (loop == nullptr || loop->contains(&to) || loop->getExitingBlock() != &from ||
      !llvm::isa<llvm::BranchInst>(from.getTerminator()))
    return false;
  for (const llvm::DomTreeNode* node = dominators.getNode(&from); loop->contains(node->getBlock());
       node = node->getIDom())
    if (llvm::any_of(*node->getBlock(), commitsGroup))
      return true;
  return false;
}

} // namespace

void waitOnLoopExits(llvm::Function& function) {
  llvm::SmallVector<std::pair<BasicBlock*, uint64_t>> joins;
  for (BasicBlock& block : function)
    if (const std::optional<uint64_t> count = leadingWait(block))
      joins.emplace_back(&block, *count);
  if (joins.empty())
    return;

  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  for (const auto& [join, count] : joins)
    for (BasicBlock* from : llvm::to_vector(llvm::predecessors(join))) {
      if (!leavesPipelinedLoop(*from, *join, dominators, loops))
        continue;
      BasicBlock* edge = llvm::SplitEdge(from, join, &dominators, &loops);
      llvm::IRBuilder<> b(edge->getTerminator());
      b.CreateIntrinsic(Intrinsic::nvvm_wgmma_wait_group_sync_aligned, {b.getInt64(count)});
    }
}

} // namespace ferry::prepare
