#include "prepare/reflect.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace ferry::prepare {
namespace {

uint64_t moduleFlag(const llvm::Module& module, llvm::StringRef name) {
  const auto* flag = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(module.getModuleFlag(name));
  return flag != nullptr ? flag->getLimitedValue() : 0;
}

uint64_t answer(llvm::StringRef question, const llvm::Module& module, isa::Target target) {
  if (question == "__CUDA_ARCH")
    return uint64_t{target.sm()} * 10;
  if (question == "__CUDA_FTZ")
    return moduleFlag(module, "nvvm-reflect-ftz");
  if (question == "__CUDA_PREC_SQRT")
    return moduleFlag(module, "nvvm-reflect-prec-sqrt");
  return 0;
}

std::optional<llvm::StringRef> questionOf(const llvm::CallInst& call) {
  llvm::StringRef question;
  if (call.arg_size() == 1 && call.getType()->isIntegerTy() && call.getArgOperand(0)->getType()->isPointerTy() &&
      llvm::getConstantStringInfo(call.getArgOperand(0)->stripPointerCasts(), question))
    return question;
  return std::nullopt;
}

/// Replaces instructions by what they are known to be, and follows each replacement as far as it goes.
class Propagation {
public:
  void replace(llvm::Instruction& instruction, llvm::Value& value) {
    for (llvm::User* user : instruction.users())
      if (user != &instruction)
        pending_.emplace_back(user);
    functions_.insert(instruction.getFunction());
    instruction.replaceAllUsesWith(&value);
  }

  void run() {
    // Deleting a branch leaves phis with one value, which may decide further branches.
    while (!pending_.empty()) {
      while (!pending_.empty())
        if (auto* instruction = llvm::cast_or_null<llvm::Instruction>(pending_.pop_back_val()))
          simplify(*instruction);
      for (llvm::Function* function : functions_.takeVector())
        prune(*function);
    }
    mergeChains();
  }

private:
  void simplify(llvm::Instruction& instruction) {
    llvm::BasicBlock* block = instruction.getParent();
    if (instruction.isTerminator()) {
      revisitJoins(*block);
      if (llvm::ConstantFoldTerminator(block)) {
        functions_.insert(block->getParent());
        straightened_.emplace_back(block);
      }
    } else if (llvm::Value* value = llvm::simplifyInstruction(&instruction, block->getDataLayout())) {
      replace(instruction, *value);
      if (llvm::isInstructionTriviallyDead(&instruction))
        instruction.eraseFromParent();
    }
  }

  /// Before `block` loses an edge: a phi that is left with one value disappears, so look at its users too.
  void revisitJoins(llvm::BasicBlock& block) {
    for (llvm::BasicBlock* successor : successors(&block))
      for (llvm::PHINode& phi : successor->phis()) {
        pending_.append(phi.user_begin(), phi.user_end());
        pending_.emplace_back(&phi);
      }
  }

  void prune(llvm::Function& function) {
    llvm::df_iterator_default_set<llvm::BasicBlock*> reachable;
    for ([[maybe_unused]] llvm::BasicBlock* block : llvm::depth_first_ext(&function, reachable)) {
    }
    llvm::SmallVector<llvm::BasicBlock*> dead;
    for (llvm::BasicBlock& block : function)
      if (!reachable.contains(&block)) {
        revisitJoins(block);
        dead.push_back(&block);
      }
    llvm::DeleteDeadBlocks(dead);
  }

  /// Joins what follows each deleted branch to its only predecessor: the arm that is left, and the old join.
  void mergeChains() {
    llvm::SmallPtrSet<llvm::BasicBlock*, 32> followers;
    llvm::SetVector<llvm::Function*> functions;
    for (const llvm::WeakVH& handle : straightened_)
      if (auto* block = llvm::cast_or_null<llvm::BasicBlock>(handle))
        if (llvm::BasicBlock* arm = block->getUniqueSuccessor()) {
          followers.insert_range(std::array{arm, arm->getUniqueSuccessor()});
          functions.insert(block->getParent());
        }
    // From the front, so that no instruction moves twice.
    for (llvm::Function* function : functions)
      for (llvm::BasicBlock* block : llvm::to_vector(llvm::depth_first(function)))
        if (followers.contains(block))
          llvm::MergeBlockIntoPredecessor(block);
  }

  llvm::SmallVector<llvm::WeakVH> pending_;
  llvm::SmallVector<llvm::WeakVH> straightened_;
  llvm::SetVector<llvm::Function*> functions_;
};

} // namespace

void foldReflection(llvm::Module& module, isa::Target target, const llvm::StringMap<uint32_t>& answers,
                    Reporter& reporter) {
  Propagation propagation;
  llvm::SetVector<llvm::GlobalVariable*> strings;
  for (const llvm::StringRef name : {"__nvvm_reflect", "__nvvm_reflect_ocl", "llvm.nvvm.reflect"}) {
    llvm::Function* reflect = module.getFunction(name);
    if (reflect == nullptr || !reflect->isDeclaration())
      continue;
    for (llvm::Use& use : llvm::make_early_inc_range(reflect->uses())) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
      const auto question = call != nullptr && call->isCallee(&use) ? questionOf(*call) : std::nullopt;
      if (!question) {
        reporter.error(llvm::isa<llvm::Instruction>(use.getUser()) ? *use.getUser() : *reflect,
                       name + " can only be called, with one constant string, for an integer");
        continue;
      }
      if (auto* string = llvm::dyn_cast<llvm::GlobalVariable>(call->getArgOperand(0)->stripPointerCasts()))
        strings.insert(string);
      const llvm::APInt value(64,
                              answers.contains(*question) ? answers.at(*question) : answer(*question, module, target));
      propagation.replace(
          *call, *llvm::ConstantInt::get(call->getType(), value.zextOrTrunc(call->getType()->getIntegerBitWidth())));
      call->eraseFromParent();
    }
    if (reflect->use_empty())
      reflect->eraseFromParent();
  }
  propagation.run();
  for (llvm::GlobalVariable* string : strings) {
    string->removeDeadConstantUsers();
    if (string->hasLocalLinkage() && string->use_empty())
      string->eraseFromParent();
  }
}

} // namespace ferry::prepare
