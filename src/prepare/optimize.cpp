// Functions are visited callees first, so that each is inlined at its final size.

#include "prepare/optimize.h"

#include "prepare/simplifier.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/GlobalStatus.h>

namespace ferry::prepare {
namespace {

using llvm::Attribute;

/// A call costs a GPU far more than a CPU: its arguments go through memory, and no pointer keeps its space.
constexpr unsigned MaxInlinedSize = 500;
/// Inlining is exponential in the depth of the calls, so the module may grow only by this factor and amount.
constexpr uint64_t GrowthFactor = 16;
constexpr uint64_t GrowthAllowance = 200'000;

class Optimizer {
public:
  /// Without `library`, for all functions.
  Optimizer(llvm::Module& module, const llvm::StringSet<>* library)
      : module_(module), library_(library), budget_((GrowthFactor * module.getInstructionCount()) + GrowthAllowance) {}

  void run() {
    for (const auto& [function, recursive] : calleesFirst()) {
      if (covers(*function))
        unlock(*function);
      const bool grew = inlineCalls(*function);
      if (library_ == nullptr || (covers(*function) && unoptimized_.contains(function)))
        simplifier_.simplify(*function);
      else if (covers(*function))
        simplifier_.tidy(*function);
      else if (grew)
        simplifier_.promoteSlots(*function);
      if (covers(*function) && !recursive && llvm::isInlineViable(*function).isSuccess())
        inlinableSizes_[function] = function->getInstructionCount();
    }
    removeUnused();
    markConstants();
  }

private:
  bool covers(const llvm::GlobalValue& global) const {
    return library_ == nullptr || library_->contains(global.getName());
  }

  /// Each definition that can be called, and whether it is recursive.
  std::vector<std::pair<llvm::Function*, bool>> calleesFirst() {
    llvm::CallGraph graph(module_);
    for (llvm::Function& function : module_)
      if (function.hasKernelCallingConv())
        graph.getExternalCallingNode()->addCalledFunction(nullptr, graph[&function]);
    std::vector<std::pair<llvm::Function*, bool>> order;
    for (auto group = llvm::scc_begin(&graph); !group.isAtEnd(); ++group)
      for (const llvm::CallGraphNode* node : *group)
        if (llvm::Function* function = node->getFunction(); function != nullptr && !function->isDeclaration())
          order.emplace_back(function, group.hasCycle());
    return order;
  }

  void unlock(llvm::Function& function) {
    // clang -O0 puts this pair on every function. A noinline on its own is the programmer's.
    if (function.hasOptNone()) {
      function.removeFnAttr(Attribute::OptimizeNone);
      function.removeFnAttr(Attribute::NoInline);
      unoptimized_.insert(&function);
    }
    // Any assembly or callee may hold a barrier, and few front ends say so. The passes neither copy nor sink such
    // calls.
    for (llvm::Instruction& instruction : instructions(function))
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
        if (call->getIntrinsicID() == llvm::Intrinsic::not_intrinsic)
          call->setConvergent();
  }

  bool shouldInline(const llvm::CallBase& call) const {
    const llvm::Function* callee = call.getCalledFunction();
    const auto size = inlinableSizes_.find(callee);
    if (size == inlinableSizes_.end() || size->second > budget_ || call.isNoInline() || callee->isInterposable() ||
        callee->hasKernelCallingConv())
      return false;
    // Library code takes on its caller's treatment of denormals; other code keeps its own.
    const auto denormals = [](const llvm::Function* f) { return f->getDenormalMode(llvm::APFloat::IEEEsingle()); };
    if (library_ == nullptr && denormals(callee) != denormals(call.getCaller()) &&
        denormals(callee) != llvm::DenormalMode::getDynamic())
      return false;
    return size->second <= MaxInlinedSize || call.hasFnAttr(Attribute::AlwaysInline) ||
           (callee->isDiscardableIfUnused() && callee->hasOneUse());
  }

  bool inlineCalls(llvm::Function& caller) {
    llvm::SmallVector<llvm::CallBase*> calls;
    for (llvm::Instruction& instruction : instructions(caller))
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction); call != nullptr && shouldInline(*call))
        calls.push_back(call);
    // Last first, so that splitting a block moves each instruction once.
    for (llvm::CallBase* call : llvm::reverse(calls)) {
      if (!shouldInline(*call))
        continue;
      budget_ -= inlinableSizes_.lookup(call->getCalledFunction());
      llvm::InlineFunctionInfo info;
      llvm::InlineFunction(*call, info, /*MergeAttributes=*/false, nullptr, /*InsertLifetime=*/true);
    }
    return !calls.empty();
  }

  /// Functions that nothing can call any more, and the library's variables that only those used.
  void removeUnused() {
    llvm::SmallVector<llvm::WeakVH> pending;
    for (llvm::Function& function : module_)
      pending.emplace_back(&function);
    while (!pending.empty()) {
      auto* function = llvm::cast_or_null<llvm::Function>(pending.pop_back_val());
      if (function == nullptr || !covers(*function) || function->hasKernelCallingConv() || !isUnused(*function))
        continue;
      for (llvm::Instruction& instruction : instructions(*function))
        for (llvm::Value* operand : instruction.operand_values())
          if (llvm::isa<llvm::Function>(operand))
            pending.emplace_back(operand);
      function->eraseFromParent();
    }
    for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module_.globals()))
      if (library_ != nullptr && covers(variable) && isUnused(variable))
        variable.eraseFromParent();
  }

  /// libdevice's tables are never written, but do not say so, and only a constant is read through the read-only cache.
  void markConstants() {
    for (llvm::GlobalVariable& variable : module_.globals()) {
      llvm::GlobalStatus status;
      if (library_ != nullptr && covers(variable) && variable.hasLocalLinkage() &&
          !variable.isExternallyInitialized() && !llvm::GlobalStatus::analyzeGlobal(&variable, status) &&
          status.StoredType == llvm::GlobalStatus::NotStored)
        variable.setConstant(true);
    }
  }

  static bool isUnused(const llvm::GlobalValue& global) {
    return global.isDiscardableIfUnused() && (global.removeDeadConstantUsers(), global.use_empty());
  }

  llvm::Module& module_;
  const llvm::StringSet<>* library_;
  uint64_t budget_;
  Simplifier simplifier_;
  llvm::DenseMap<const llvm::Function*, unsigned> inlinableSizes_;
  llvm::SmallPtrSet<const llvm::Function*, 8> unoptimized_;
};

} // namespace

void optimize(llvm::Module& module) { Optimizer(module, nullptr).run(); }

void optimizeLibrary(llvm::Module& module, const llvm::StringSet<>& library) { Optimizer(module, &library).run(); }

} // namespace ferry::prepare
