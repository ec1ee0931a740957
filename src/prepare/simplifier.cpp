#include "prepare/simplifier.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/BasicAliasAnalysis.h>
#include <llvm/Analysis/LastRunTrackingAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/SimplifyQuery.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InferAlignment.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/ScalarizeMaskedMemIntrin.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/LoopRotationUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace ferry::prepare {
namespace {

/// Tells the passes that the threads of a warp can take different branches.
class DivergentMachine final : public llvm::TargetTransformInfoImplCRTPBase<DivergentMachine> {
public:
  explicit DivergentMachine(const llvm::DataLayout& layout) : TargetTransformInfoImplCRTPBase(layout) {}

  bool hasBranchDivergence(const llvm::Function* /*function*/) const override { return true; }
  unsigned getFlatAddressSpace() const override { return 0; }
};

bool hasSlots(const llvm::Function& function) {
  return llvm::any_of(function.getEntryBlock(), llvm::IsaPred<llvm::AllocaInst>);
}

/// Moves each loop's test to its end: ptxas unrolls no other loop. LLVM leaves a loop whose test is convergent as it
/// is.
struct RotateLoops {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    constexpr unsigned MaxTestSize = 16;
    auto& loops = analyses.getResult<llvm::LoopAnalysis>(function);
    if (loops.empty())
      return llvm::PreservedAnalyses::all();
    auto& dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
    auto& assumptions = analyses.getResult<llvm::AssumptionAnalysis>(function);
    for (llvm::Loop* loop : llvm::to_vector(loops))
      llvm::simplifyLoop(loop, &dominators, &loops, nullptr, &assumptions, nullptr, /*PreserveLCSSA=*/false);
    for (llvm::Loop* loop : loops)
      llvm::formLCSSARecursively(*loop, dominators, &loops, nullptr);
    const auto outermostFirst = loops.getLoopsInPreorder();
    for (llvm::Loop* loop : llvm::reverse(outermostFirst))
      llvm::LoopRotation(loop, &loops, &analyses.getResult<llvm::TargetIRAnalysis>(function), &assumptions, &dominators,
                         nullptr, nullptr, function.getDataLayout(), /*RotationOnly=*/false, MaxTestSize,
                         /*IsUtilMode=*/false);
    return llvm::PreservedAnalyses::none();
  }
};

/// After a loop of one block with a constant number of trips, its counters are constants.
struct FoldLastValues {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    auto& evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
    for (const llvm::Loop* loop : analyses.getResult<llvm::LoopAnalysis>(function))
      if (loop->getNumBlocks() == 1)
        for (llvm::Instruction& value : *loop->getHeader())
          if (value.getType()->isIntegerTy())
            if (const auto* last = llvm::dyn_cast<llvm::SCEVConstant>(evolution.getSCEVAtScope(&value, nullptr)))
              value.replaceUsesOutsideBlock(last->getValue(), loop->getHeader());
    return llvm::PreservedAnalyses::none();
  }
};

llvm::SROAPass promotion() { return {llvm::SROAOptions::ModifyCFG}; }

/// Keeps the shape of loops, and neither hoists nor sinks: both can move code out from under a divergent branch.
llvm::SimplifyCFGPass cleanup() {
  return llvm::SimplifyCFGPass(llvm::SimplifyCFGOptions().convertSwitchRangeToICmp(true));
}

} // namespace

Simplifier::Simplifier() {
  const auto provide = [&]<typename... Analyses>() { (analyses_.registerPass([] { return Analyses(); }), ...); };
  provide.operator()<llvm::AssumptionAnalysis, llvm::BasicAA, llvm::DominatorTreeAnalysis,
                     llvm::LastRunTrackingAnalysis, llvm::LoopAnalysis, llvm::OptimizationRemarkEmitterAnalysis,
                     llvm::PassInstrumentationAnalysis, llvm::ScalarEvolutionAnalysis, llvm::TargetLibraryAnalysis>();
  analyses_.registerPass([&] { return llvm::ModuleAnalysisManagerFunctionProxy(moduleAnalyses_); });
  analyses_.registerPass([] {
    llvm::AAManager aliases;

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
  run(function, RotateLoops(), cleanup(), llvm::InferAlignmentPass());
  analyses_.clear();
}

void Simplifier::tidy(llvm::Function& function) {
  run(function, promotion(), llvm::InstSimplifyPass(), RotateLoops(), cleanup());
  // An array that is left, such as the sine's, stays in registers only if ptxas can tell which indices it takes.
  if (hasSlots(function))
    run(function, FoldLastValues(), llvm::InstCombinePass());
  analyses_.clear();
}

void Simplifier::promoteSlots(llvm::Function& function) {
  if (hasSlots(function))
    run(function, promotion());
  analyses_.clear();
}

void Simplifier::scalarizeMaskedAccesses(llvm::Function& function) {
  run(function, llvm::ScalarizeMaskedMemIntrinPass());
  analyses_.clear();
}

} // namespace ferry::prepare
