#include "prepare/lower.h"

#include "prepare/lower/expand.h"
#include "prepare/simplifier.h"

#include <llvm/Analysis/MemoryBuiltins.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace ferry::prepare {
namespace {

using llvm::cast;
using llvm::Instruction;
namespace Intrinsic = llvm::Intrinsic;

/// A quick filter, which lets nearly all instructions of a typical kernel pass.
bool mayNeedExpansion(const Instruction& instruction) {
  switch (instruction.getOpcode()) {
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::SRem:
  case Instruction::FPToUI:
  case Instruction::FPToSI: return instruction.getType()->getScalarSizeInBits() > 64;
  case Instruction::UIToFP:
  case Instruction::SIToFP: return instruction.getOperand(0)->getType()->getScalarSizeInBits() > 64;
  case Instruction::Br:
    return instruction.getNumOperands() > 1 && llvm::isa<llvm::ConstantInt>(instruction.getOperand(0));
  case Instruction::FRem:
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
  case Instruction::VAArg:
  case Instruction::Switch:
  case Instruction::Invoke: return true;
  case Instruction::Call: {
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    return call != nullptr && !Intrinsic::isTargetIntrinsic(call->getIntrinsicID());
  }
  default: return false;
  }
}

class Lowering {
public:
  Lowering(isa::Target target, bool optimize) : target_(target), optimize_(optimize) {}

  void run(llvm::Function& function) {
    const bool optimize = optimize_ && !function.hasOptNone();
    // As llc does, promote the slots of a front end that has not.
    const bool copied = copyByValParameters(function);
    if (optimize && (copied || llvm::any_of(function.getEntryBlock(), isPromotable)))
      simplifier().promoteSlots(function);

    for (Instruction& instruction : instructions(function))
      if (mayNeedExpansion(instruction))
        pending_.emplace_back(&instruction);
    expandPending(function);
    if (std::exchange(hasMaskedAccess_, false))
      simplifier().scalarizeMaskedAccesses(function);

    if (!optimize)
      return;
    shareStackSlots(function);
    shapeLoops(function);
    if (target_.name() == "sm_90a")
      waitOnLoopExits(function);
  }

private:
  static bool isPromotable(const Instruction& instruction) {
    const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    return slot != nullptr && llvm::isAllocaPromotable(slot);
  }

  /// Setting up LLVM's passes takes as long as compiling a small kernel, and most kernels need none.
  Simplifier& simplifier() { return simplifier_ ? *simplifier_ : simplifier_.emplace(); }

  /// Last first, so that splitting a block moves each instruction once.
  void expandPending(llvm::Function& function) {
    const llvm::IRBuilderCallbackInserter enqueue([&](Instruction* built) {
      if (mayNeedExpansion(*built))
        pending_.emplace_back(built);
    });
    llvm::IRBuilder<llvm::ConstantFolder, llvm::IRBuilderCallbackInserter> builder(function.getContext(),
                                                                                   llvm::ConstantFolder(), enqueue);
    while (!pending_.empty()) {
      auto* instruction = llvm::cast_or_null<Instruction>(pending_.pop_back_val());
      if (instruction == nullptr)
        continue;
      builder.SetInsertPoint(instruction);
      llvm::Value* replacement = expand(builder, *instruction);
      if (replacement == nullptr)
        continue;
      if (!instruction->getType()->isVoidTy())
        instruction->replaceAllUsesWith(replacement);
      instruction->eraseFromParent();
    }
  }

  llvm::Value* expand(Builder& b, Instruction& instruction) {
    switch (instruction.getOpcode()) {
    case Instruction::AtomicRMW: return expandAtomicUpdate(b, cast<llvm::AtomicRMWInst>(instruction), target_);
    case Instruction::AtomicCmpXchg: return expandCompareExchange(b, cast<llvm::AtomicCmpXchgInst>(instruction));
    case Instruction::VAArg: return expandVaArg(b, cast<llvm::VAArgInst>(instruction));
    case Instruction::Switch:
      splitSparseSwitch(cast<llvm::SwitchInst>(instruction));
      return nullptr;
      // The path not taken may hold instructions that the target lacks.
    case Instruction::Br:
      llvm::ConstantFoldTerminator(instruction.getParent());
      return nullptr;
      // Nothing can throw on a GPU.
    case Instruction::Invoke: llvm::changeToCall(cast<llvm::InvokeInst>(&instruction)); return nullptr;
    case Instruction::Call: return expandIntrinsic(b, cast<llvm::IntrinsicInst>(instruction));
    default: return expandArithmetic(b, instruction);
    }
  }

  llvm::Value* expandIntrinsic(Builder& b, llvm::IntrinsicInst& call) {
    const auto isScalable = [](const llvm::Value* value) { return value->getType()->isScalableTy(); };
    if (isScalable(&call) || llvm::any_of(call.args(), isScalable))
      return nullptr;
    switch (call.getIntrinsicID()) {
    case Intrinsic::is_constant: return b.getInt1(llvm::isa<llvm::ConstantData>(call.getArgOperand(0)));
    case Intrinsic::objectsize: return llvm::lowerObjectSizeCall(&call, call.getDataLayout(), nullptr, true);
    case Intrinsic::masked_load:
    case Intrinsic::masked_store:
    case Intrinsic::masked_gather:
    case Intrinsic::masked_scatter:
    case Intrinsic::masked_expandload:
    case Intrinsic::masked_compressstore: hasMaskedAccess_ = true; return nullptr;
    default: break;
    }
    for (const auto expansion :
         {expandIntegerIntrinsic, expandFloatIntrinsic, expandVectorIntrinsic, expandMemoryIntrinsic})
      if (llvm::Value* replacement = expansion(b, call))
        return replacement;
    return nullptr;
  }

  isa::Target target_;
  bool optimize_;
  bool hasMaskedAccess_ = false;
  llvm::SmallVector<llvm::WeakVH> pending_;
  std::optional<Simplifier> simplifier_;
};

} // namespace

llvm::Value* buildLoop(Builder& b, llvm::Value* initial,
                       llvm::function_ref<std::pair<llvm::Value*, llvm::Value*>(llvm::Value*)> step) {
  llvm::BasicBlock* before = b.GetInsertBlock();
  llvm::BasicBlock* after = before->splitBasicBlock(b.GetInsertPoint());
  auto* body = llvm::BasicBlock::Create(b.getContext(), "", before->getParent(), after);
  before->getTerminator()->setSuccessor(0, body);

  b.SetInsertPoint(body);
  llvm::PHINode* carried = b.CreatePHI(initial->getType(), 2);
  const auto [next, again] = step(carried);
  b.CreateCondBr(again, body, after);
  carried->addIncoming(initial, before);
  carried->addIncoming(next, body);
  b.SetInsertPoint(after, after->begin());
  return next;
}

void lower(llvm::Module& module, isa::Target target, bool optimize) {
  Lowering lowering(target, optimize);
  for (llvm::Function& function : module)
    if (!function.isDeclaration())
      lowering.run(function);
}

} // namespace ferry::prepare
