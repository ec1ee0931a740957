#include "prepare/simplifier.h"

#include "isa/address_space.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/BasicAliasAnalysis.h>
#include <llvm/Analysis/LastRunTrackingAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/ScalarizeMaskedMemIntrin.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Vectorize/LoadStoreVectorizer.h>

namespace ferry::prepare {
namespace {

/// Tells the passes that the threads of a warp can take different branches.
class DivergentMachine final : public llvm::TargetTransformInfoImplCRTPBase<DivergentMachine> {
public:
  explicit DivergentMachine(const llvm::DataLayout& layout) : TargetTransformInfoImplCRTPBase(layout) {}

  bool hasBranchDivergence(const llvm::Function* /*function*/) const override { return true; }
  unsigned getFlatAddressSpace() const override { return 0; }
};

/// Accesses to different spaces never overlap, and the pointers that a kernel is given are global.
class SpaceAliases : public llvm::AAResultBase {
public:
  SpaceAliases() = default;

  static llvm::AliasResult alias(const llvm::MemoryLocation& a, const llvm::MemoryLocation& b,
                                 llvm::AAQueryInfo& /*query*/, const llvm::Instruction* /*at*/) {
    const unsigned first = spaceOf(a.Ptr);
    const unsigned second = spaceOf(b.Ptr);
    return first != 0 && second != 0 && first != second ? llvm::AliasResult::NoAlias : llvm::AliasResult::MayAlias;
  }

private:
  static unsigned spaceOf(const llvm::Value* pointer) {
    if (pointer->getType()->getPointerAddressSpace() == isa::Generic)
      pointer = llvm::getUnderlyingObject(pointer);
    const unsigned space = pointer->getType()->getPointerAddressSpace();
    const auto* argument = llvm::dyn_cast<llvm::Argument>(pointer);
    if (space == isa::Generic && argument != nullptr && !argument->hasByValAttr() &&
        argument->getParent()->hasKernelCallingConv())
      return isa::Global;
    return space == isa::SharedCluster ? unsigned{isa::Shared} : space;
  }
};

struct SpaceAliasAnalysis : llvm::AnalysisInfoMixin<SpaceAliasAnalysis> {
  using Result = SpaceAliases;
  static inline llvm::AnalysisKey Key; // NOLINT: LLVM's name; only its address is used.
  static Result run(llvm::Function& /*function*/, llvm::FunctionAnalysisManager& /*analyses*/) { return {}; }
};

bool hasSlots(const llvm::Function& function) {
  return llvm::any_of(function.getEntryBlock(), llvm::IsaPred<llvm::AllocaInst>);
}

llvm::SROAPass promotion() { return {llvm::SROAOptions::ModifyCFG}; }

/// Keeps the shape of loops, and neither hoists nor sinks: both can move code out from under a divergent branch.
llvm::SimplifyCFGPass cleanup() {
  return llvm::SimplifyCFGPass(llvm::SimplifyCFGOptions().convertSwitchRangeToICmp(true));
}

} // namespace

Simplifier::Simplifier() {
  const auto provide = [&]<typename... Analyses>() { (analyses_.registerPass([] { return Analyses(); }), ...); };
  provide
      .operator()<llvm::AssumptionAnalysis, llvm::BasicAA, llvm::DominatorTreeAnalysis, llvm::LastRunTrackingAnalysis,
                  llvm::LoopAnalysis, llvm::OptimizationRemarkEmitterAnalysis, llvm::PassInstrumentationAnalysis,
                  llvm::ScalarEvolutionAnalysis, llvm::TargetLibraryAnalysis, SpaceAliasAnalysis>();
  analyses_.registerPass([&] { return llvm::ModuleAnalysisManagerFunctionProxy(moduleAnalyses_); });
  analyses_.registerPass([] {
    llvm::AAManager aliases;
    aliases.registerFunctionAnalysis<SpaceAliasAnalysis>();
    aliases.registerFunctionAnalysis<llvm::BasicAA>();
    return aliases;
  });
  analyses_.registerPass([] {
    return llvm::TargetIRAnalysis([](const llvm::Function& function) {
      return llvm::TargetTransformInfo(std::make_unique<DivergentMachine>(function.getDataLayout()));
    });
  });
}

template <typename... Passes>
void Simplifier::run(llvm::Function& function, Passes... passes) {
  (analyses_.invalidate(function, passes.run(function, analyses_)), ...);
}

void Simplifier::simplify(llvm::Function& function) {
  run(function, promotion(), llvm::EarlyCSEPass(), cleanup(), llvm::InstCombinePass());
  // ptxas unrolls well, but too late to keep an array in registers.
  const bool asked = llvm::any_of(function, [](const llvm::BasicBlock& block) {
    return llvm::findOptionMDForLoopID(block.getTerminator()->getMetadata(llvm::LLVMContext::MD_loop),
                                       "llvm.loop.unroll.enable") != nullptr;
  });
  if (asked || hasSlots(function)) {
    const auto onlyInFull =
        llvm::LoopUnrollOptions(3).setPartial(false).setRuntime(false).setPeeling(false).setUpperBound(false);
    run(function, llvm::LoopUnrollPass(onlyInFull), cleanup(), promotion(), llvm::EarlyCSEPass(),
        llvm::InstCombinePass());
  }
  run(function, cleanup());
  analyses_.clear();
}

void Simplifier::tidy(llvm::Function& function) {
  run(function, promotion(), llvm::InstSimplifyPass(), cleanup());
  analyses_.clear();
}

void Simplifier::promoteSlots(llvm::Function& function) {
  if (hasSlots(function))
    run(function, promotion());
  analyses_.clear();
}

void Simplifier::mergeAccesses(llvm::Function& function) {
  run(function, llvm::LoadStoreVectorizerPass());
  analyses_.clear();
}

void Simplifier::scalarizeMaskedAccesses(llvm::Function& function) {
  run(function, llvm::ScalarizeMaskedMemIntrinPass());
  analyses_.clear();
}

} // namespace ferry::prepare
