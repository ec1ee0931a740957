// Phis and branches become edges and copies beside the statements; linearize.cpp prints them.
#include "codegen/function_selector.h"
#include "codegen/select/integer.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/PatternMatch.h>

namespace ferry::codegen {
namespace {

namespace pm = llvm::PatternMatch;

/// A jump table pays from this many destinations, if it is not mostly holes.
constexpr size_t LeastTableTargets = 4;
constexpr uint64_t MostTableEntriesPerCase = 10;

/// In LLVM instructions.
constexpr unsigned ShortLoopSize = 16;

/// LLVM's unroller leaves a counter that moves by the unroll count until it equals its bound.
bool wasUnrolled(const llvm::ICmpInst& test) {
  const llvm::APInt* step = nullptr;
  return test.isEquality() && pm::match(test.getOperand(0), pm::m_Add(pm::m_Value(), pm::m_APInt(step))) &&
         step->abs().ugt(1);
}

/// A byte's register is wider than it. Clearing the rest on each edge is worth it only if something reads the rest.
bool isLooseByte(const llvm::PHINode& phi) {
  return phi.getType()->isIntegerTy(8) && llvm::none_of(phi.users(), [](const llvm::User* user) {
           return llvm::isa<llvm::ZExtInst, llvm::ICmpInst, llvm::SwitchInst, llvm::UIToFPInst>(user);
         });
}

} // namespace

Parts FunctionSelector::phiRegisters(const llvm::PHINode& phi) {
  Parts& known = phiRegisters_[&phi];
  if (known.empty()) {
    const TypeLayout& layout = layoutOf(phi.getType());
    const llvm::MutableArrayRef<Scalar> registers = allocate(layout.packedWidths.size());
    for (auto [reg, bits] : llvm::zip_equal(registers, layout.packedWidths)) {
      reg = builder_.newRegister(phi.getType()->isPointerTy() ? pointerBits(spaces_.of(&phi))
                                 : isLooseByte(phi)           ? 16
                                                              : bits);
      function_.registers[reg.index].block = indexOf(*phi.getParent());
    }
    known = registers;
  }
  return known;
}

/// Whether a loop that ends in a two-way branch is followed by a use of the value that its last trip began with.
bool FunctionSelector::outlivesLoop(const llvm::PHINode& phi) const {
  const uint32_t header = indexOf(*phi.getParent());
  if (function_.blocks[header].loop != header || phi.getNumIncomingValues() != 2)
    return false;
  const llvm::BasicBlock* latch = std::max(phi.getIncomingBlock(0), phi.getIncomingBlock(1),
                                           [&](auto* a, auto* b) { return indexOf(*a) < indexOf(*b); });
  return latch->getSingleSuccessor() == nullptr && llvm::any_of(phi.users(), [&](const llvm::User* user) {
           return indexOf(*llvm::cast<llvm::Instruction>(user)->getParent()) > indexOf(*latch);
         });
}

Parts FunctionSelector::selectPhi(const llvm::PHINode& phi) {
  Parts registers = phiRegisters(phi);
  // With a copy here, the back edge can set the phi before its branch. Else the loop would end in two branches.
  if (outlivesLoop(phi)) {
    const llvm::MutableArrayRef<Scalar> copies = allocate(registers.size());
    for (auto [copy, reg] : llvm::zip_equal(copies, registers)) {
      copy = builder_.newRegister(reg.bits);
      builder_.emit({Op::mov, bitType(reg.bits)}, {copy, reg}, Effect::None);
    }
    registers = copies;
  }
  const TypeLayout& layout = layoutOf(phi.getType());
  return layout.isPacked() || phi.getType()->isIntegerTy(8) ? keep(regroup(builder_, registers, layout.widths))
                                                            : registers;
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
    else if (phi.getType()->isIntegerTy(8))
      sources = keep(resizeLoosely(builder_, sources.front(), phiRegisters(phi).front().bits));
    for (auto [reg, source] : llvm::zip_equal(phiRegisters(phi), sources))
      // Even an undefined value must leave the rest of its register zero.
      if (!source.isUndefined() || reg.bits != registerBits(reg.bits))
        function_.copies.push_back({reg.index, builder_.movableOperand(source)});
  }
  advanceLoopPointers(edge.target);
  edge.phiCopies.end = function_.copies.size();
  function_.blocks[indexOf(from)].edges.push_back(edge);
}

/// Whether to branch on the opposite comparison, where the predicate would otherwise be negated. ptxas cannot count
/// the trips of a loop through a negation, and then does not unroll it; if it can, it may unroll it sixteen times.
///
/// That pays for a short loop. For one that is long, or that the front end has unrolled already, only a GPU can tell.
/// So those are left open to ptxas where llc leaves them: unless they are one block whose exit stands elsewhere in the
/// source, or the front end knew their trips and chose its own unroll count.
bool FunctionSelector::invertsTest(const llvm::BranchInst& branch, const llvm::ICmpInst& test) const {
  const llvm::BasicBlock& from = *branch.getParent();
  const llvm::BasicBlock& next = *branch.getSuccessor(0);
  const llvm::BasicBlock& otherwise = *branch.getSuccessor(1);
  if (indexOf(next) != indexOf(from) + 1)
    return false;
  if (indexOf(otherwise) > indexOf(from))
    return true;
  const bool isOneBlock = &otherwise == &from;
  if (isOneBlock && !wasUnrolled(test) && llvm::hasNItemsOrLess(from.getFirstNonPHIIt(), from.end(), ShortLoopSize))
    return true;
  const auto* bound = llvm::dyn_cast<llvm::Constant>(test.getOperand(1));
  return (!isOneBlock || from.getNextNode() == &next) && (bound == nullptr || bound->isNullValue());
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
      test->getOperand(0)->getType()->isIntegerTy() && invertsTest(branch, *test)) {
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
