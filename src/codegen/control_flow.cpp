// Phis and branches become edges and copies beside the statements; linearize.cpp prints them.
#include "codegen/function_selector.h"
#include "codegen/select/integer.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Constants.h>

namespace ferry::codegen {
namespace {

/// A jump table pays from this many destinations, if it is not mostly holes.
constexpr size_t LeastTableTargets = 4;
constexpr uint64_t MostTableEntriesPerCase = 10;

/// In LLVM instructions.
constexpr unsigned ShortLoopSize = 16;

} // namespace

Parts FunctionSelector::phiRegisters(const llvm::PHINode& phi) {
  Parts& known = phiRegisters_[&phi];
  if (known.empty()) {
    const TypeLayout& layout = layoutOf(phi.getType());
    const llvm::MutableArrayRef<Scalar> registers = allocate(layout.packedWidths.size());
    for (auto [reg, bits] : llvm::zip_equal(registers, layout.packedWidths)) {
      reg = builder_.newRegister(phi.getType()->isPointerTy() ? pointerBits(spaces_.of(&phi)) : bits);
      function_.registers[reg.index].block = indexOf(*phi.getParent());
    }
    known = registers;
  }
  return known;
}

Parts FunctionSelector::selectPhi(const llvm::PHINode& phi) {
  const TypeLayout& layout = layoutOf(phi.getType());
  return layout.isPacked() ? keep(regroup(builder_, phiRegisters(phi), layout.widths)) : phiRegisters(phi);
}

/// Searching each phi for its block would be quadratic in the predecessors. The phis of a block mostly list them in
/// the same order, so the first one's order is tried first.
const llvm::Value* FunctionSelector::incomingValue(const llvm::PHINode& phi, const llvm::BasicBlock& from) {
  constexpr unsigned ShortList = 8;
  if (phi.getNumIncomingValues() > ShortList) {
    const llvm::BasicBlock* to = phi.getParent();
    if (!incomingHints_.contains({&from, to}))
      for (auto [index, block] : llvm::enumerate(to->phis().begin()->blocks()))
        incomingHints_[{block, to}] = index;
    if (const unsigned hint = incomingHints_.lookup({&from, to}); phi.getIncomingBlock(hint) == &from)
      return phi.getIncomingValue(hint);
  }
  return phi.getIncomingValueForBlock(&from);
}

void FunctionSelector::addEdge(const llvm::BasicBlock& from, const llvm::BasicBlock& to,
                               std::optional<Scalar> condition) {
  Edge edge{.target = indexOf(to)};
  if (condition) {
    const Builder::Definition inverted = builder_.definitionOf(*condition, Op::not_);
    edge.condition = builder_.registerOperand(inverted ? inverted.inputs.front() : *condition);
    edge.condition.negated = static_cast<bool>(inverted);
  }

  edge.phiCopies.begin = function_.copies.size();
  for (const llvm::PHINode& phi : to.phis()) {
    const llvm::Value* incoming = incomingValue(phi, from);
    const TypeLayout& layout = layoutOf(phi.getType());
    Parts sources = phi.getType()->isPointerTy() ? keepPointer(&phi, pointer(incoming)) : parts(incoming);
    if (layout.isPacked())
      sources = keep(regroup(builder_, sources, layout.packedWidths));
    for (auto [reg, source] : llvm::zip_equal(phiRegisters(phi), sources))
      // Even an undefined value must leave the rest of its register zero.
      if (!source.isUndefined() || reg.bits != registerBits(reg.bits))
        function_.copies.push_back({reg.index, builder_.movableOperand(source)});
  }
  edge.phiCopies.end = function_.copies.size();
  function_.blocks[indexOf(from)].edges.push_back(edge);
}

/// Whether to branch on the opposite comparison, where the predicate would otherwise be negated. ptxas cannot count
/// the trips of a loop through a negation, and then does not unroll it. That is just as well for the back edge of a
/// long loop, which the front end has usually unrolled already, and which ptxas would unroll sixteen times more.
bool FunctionSelector::invertsTest(const llvm::BranchInst& branch) const {
  const llvm::BasicBlock& from = *branch.getParent();
  const llvm::BasicBlock& otherwise = *branch.getSuccessor(1);
  const bool isShortLoop =
      &otherwise == &from && llvm::hasNItemsOrLess(from.getFirstNonPHIIt(), from.end(), ShortLoopSize);
  return indexOf(*branch.getSuccessor(0)) == indexOf(from) + 1 && (indexOf(otherwise) > indexOf(from) || isShortLoop);
}

void FunctionSelector::selectBranch(const llvm::BranchInst& branch) {
  const llvm::BasicBlock& from = *branch.getParent();
  if (branch.isUnconditional() || branch.getSuccessor(0) == branch.getSuccessor(1))
    return addEdge(from, *branch.getSuccessor(0), std::nullopt);
  const Scalar condition = scalar(branch.getCondition());
  if (condition.isConstant())
    return addEdge(from, *branch.getSuccessor(condition.is(1) ? 0 : 1), std::nullopt);
  const auto* test = llvm::dyn_cast<llvm::ICmpInst>(branch.getCondition());
  if (test != nullptr && test->hasOneUse() && test->getParent() == &from &&
      test->getOperand(0)->getType()->isIntegerTy() && invertsTest(branch)) {
    const Parts left = parts(test->getOperand(0));
    addEdge(from, *branch.getSuccessor(1),
            compareIntegers(builder_, test->getInversePredicate(), left, parts(test->getOperand(1))));
    return addEdge(from, *branch.getSuccessor(0), std::nullopt);
  }
  addEdge(from, *branch.getSuccessor(0), condition);
  addEdge(from, *branch.getSuccessor(1), std::nullopt);
}

void FunctionSelector::selectSwitch(const llvm::SwitchInst& switchInst) {
  const llvm::BasicBlock& from = *switchInst.getParent();
  const llvm::BasicBlock& fallback = *switchInst.getDefaultDest();
  llvm::MapVector<const llvm::BasicBlock*, llvm::SmallVector<const llvm::ConstantInt*, 2>> casesByTarget;
  const llvm::ConstantInt* least = nullptr;
  const llvm::ConstantInt* most = nullptr;
  for (const auto& entry : switchInst.cases()) {
    const llvm::ConstantInt* value = entry.getCaseValue();
    if (entry.getCaseSuccessor() != &fallback)
      casesByTarget[entry.getCaseSuccessor()].push_back(value);
    least = least == nullptr || value->getValue().slt(least->getValue()) ? value : least;
    most = most == nullptr || value->getValue().sgt(most->getValue()) ? value : most;
  }

  const Parts value = parts(switchInst.getCondition());
  const bool hasFallback = !switchInst.defaultDestUnreachable() || casesByTarget.empty();
  const uint64_t span = casesByTarget.empty() ? 0 : (most->getValue() - least->getValue()).getLimitedValue();
  if (value.size() > 1 || casesByTarget.size() < LeastTableTargets ||
      span >= MostTableEntriesPerCase * switchInst.getNumCases()) {
    for (const auto& [target, cases] : casesByTarget) {
      Scalar taken = Scalar::constant(1, 0);
      for (const llvm::ConstantInt* constant : cases)
        taken = binary(builder_, llvm::Instruction::Or, taken,
                       compareIntegers(builder_, llvm::CmpInst::ICMP_EQ, value, parts(constant)));
      addEdge(from, *target, hasFallback || target != casesByTarget.back().first ? std::optional(taken) : std::nullopt);
    }
    if (hasFallback)
      addEdge(from, fallback, std::nullopt);
    return;
  }

  const Scalar index = binary(builder_, llvm::Instruction::Sub, value.front(), scalar(least));
  if (hasFallback)
    addEdge(from, fallback,
            compareIntegers(builder_, llvm::CmpInst::ICMP_UGT, index, Scalar::constant(index.bits, span)));
  Block& block = function_.blocks[indexOf(from)];
  block.tableIndex = builder_.registerOperand(resize(builder_, index, 32));
  block.table.assign(span + 1, 0);
  for (const auto& [target, cases] : casesByTarget) {
    for (const llvm::ConstantInt* constant : cases)
      block.table[(constant->getValue() - least->getValue()).getZExtValue()] = block.edges.size();
    addEdge(from, *target, std::nullopt);
  }
}

} // namespace ferry::codegen
