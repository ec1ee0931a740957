// Strength reduction. An address that is `base + counter * scale` in a loop becomes a register of its own, which the
// back edge advances. Computed afresh, it would keep both itself and its base alive. Only 64-bit counters are
// reduced, such as MLIR's: from a 32-bit one, an address is a single instruction, and an advance is two.
//
// The phi exists only in the SSA function. Its start is computed by pure statements that name the preheader as their
// block, so that place() moves them there.
#include "codegen/function_selector.h"
#include "codegen/select/select.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/IR/PatternMatch.h>

namespace ferry::codegen {

namespace pm = llvm::PatternMatch;

/// Past this many, recomputing an address is cheaper than a register for it.
constexpr size_t MaxLoopPointers = 16;

std::optional<Scalar> FunctionSelector::loopPointer(const LinearSum::Term& term, llvm::function_ref<Scalar()> base) {
  const uint32_t here = builder_.block();
  const uint32_t header = function_.blocks[here].loop;
  const uint32_t entry = function_.blocks[header].dominator;
  const auto* counter = llvm::dyn_cast<llvm::PHINode>(term.value);
  if (counter == nullptr || counter->getParent() != order_[header] || !counter->getType()->isIntegerTy(64) ||
      counter->getNumIncomingValues() != 2 || order_[entry]->getSingleSuccessor() != order_[header] ||
      !context_.output.options.optimize)
    return std::nullopt;
  const unsigned back = counter->getIncomingBlock(0) == order_[entry] ? 1 : 0;
  const uint32_t latch = indexOf(*counter->getIncomingBlock(back));
  const llvm::Value* step = nullptr;
  if (latch < here || latch == ptx::NoIndex ||
      !pm::match(counter->getIncomingValue(back), pm::m_c_Add(pm::m_Specific(counter), pm::m_Value(step))))
    return std::nullopt;
  if (const auto* computed = llvm::dyn_cast<llvm::Instruction>(step);
      computed != nullptr && indexOf(*computed->getParent()) >= header)
    return std::nullopt;

  builder_.setBlock(entry);
  const llvm::scope_exit restore([&] { builder_.setBlock(here); });
  Scalar start = addTerm(*this, base(), {counter->getIncomingValue(1 - back), term.scale, term.isSigned});
  const int64_t offset = start.kind == Scalar::Kind::Register ? std::exchange(start.value, 0) : 0;
  const LinearSum::Term advance{step, term.scale, term.isSigned};
  llvm::SmallVector<LoopPointer, 0>& pointers = loopPointers_[header];
  const auto* known = llvm::find_if(
      pointers, [&](const LoopPointer& other) { return other.start == start && other.advance == advance; });
  if (known == pointers.end()) {
    if (pointers.size() == MaxLoopPointers)
      return std::nullopt;
    const ptx::Operand first = builder_.movableOperand(start);
    builder_.setBlock(header);
    known = &pointers.emplace_back(LoopPointer{builder_.newRegister(start.bits), start, first, advance});
  }
  return offsetBy(builder_, known->phi, offset);
}

void FunctionSelector::advanceLoopPointers(uint32_t header) {
  const auto pointers = loopPointers_.find(header);
  if (pointers == loopPointers_.end())
    return;
  for (const LoopPointer& pointer : pointers->second)
    function_.copies.push_back(
        {pointer.phi.index, builder_.movableOperand(addTerm(*this, pointer.phi, pointer.advance))});
}

/// An edge's copies lie together, so those of the preheader's move to the end to be joined by the new ones.
void FunctionSelector::startLoopPointers() {
  for (const auto& [header, pointers] : loopPointers_) {
    CopyRange& range = function_.blocks[function_.blocks[header].dominator].edges.front().phiCopies;
    const llvm::SmallVector<Copy> own(function_.copiesIn(range));
    range.begin = function_.copies.size();
    llvm::append_range(function_.copies, own);
    for (const LoopPointer& pointer : pointers)
      function_.copies.push_back({pointer.phi.index, pointer.first});
    range.end = function_.copies.size();
  }
}

} // namespace ferry::codegen
