#include "sim/frame_layout.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::sim {

FrameLayout::FrameLayout(const ptx::Function& function) : freedAfter_(function.body.size() + 1) {
  uint32_t latestLabel = 0;
  for (auto [index, statement] : llvm::enumerate(function.body)) {
    if (statement.kind == ptx::Statement::Kind::Label)
      latestLabel = index;
    if (statement.kind != ptx::Statement::Kind::Instruction)
      continue;

    const bool guarded = statement.guard != ptx::NoIndex;
    const bool isWgmma = statement.variant->op() == isa::Op::wgmma_mma_async;
    hasAccumulators_ |= isWgmma;
    const auto use = [&](const ptx::Operand& operand, bool written) {
      Register& reg = registers_[keyOf(operand)];
      if (reg.firstUse == ptx::NoIndex)
        reg = {.firstUse = static_cast<uint32_t>(index), .shortLived = !guarded};
      reg.lastUse = index;
      reg.accumulator |= written && isWgmma;
      if (reg.accumulator || reg.firstUse < latestLabel || (reg.firstUse == index && !written))
        reg.shortLived = false;
    };
    if (guarded)
      use(ptx::Operand::reg(ptx::RegClass::Pred, statement.guard), false);
    for (auto [slot, operand] : llvm::zip_equal(statement.variant->slots(), function.operandsOf(statement)))
      for (const ptx::Operand& element : function.elementsOf(operand))
        if (element.kind == ptx::Operand::Kind::Register)
          use(element, slot.is(isa::Slot::Output));
  }
}

Value FrameLayout::allocate(uint8_t rows, bool reuse) {
  if (!reuse || free_[rows].empty())
    return {std::exchange(rowCount_, rowCount_ + std::max<uint8_t>(rows, 1)), rows};
  const Value value = free_[rows].back();
  free_[rows].pop_back();
  return value;
}

Value FrameLayout::valueOf(const ptx::Operand& reg) {
  Register& known = registers_[keyOf(reg)];
  if (!known.value) {
    constexpr std::array<uint8_t, ptx::RegClassCount> Rows{0, 1, 1, 2, 4};
    known.value = allocate(Rows[static_cast<size_t>(reg.regClass)], known.shortLived);
    if (known.shortLived)
      freedAfter_[known.lastUse].push_back(*known.value);
  }
  return {known.value->row, known.value->rows, false, reg.negated};
}

Value FrameLayout::temporary(uint8_t rows) { return freedAfter_[statement_].emplace_back(allocate(rows, true)); }

void FrameLayout::finishStatement() {
  for (const Value value : freedAfter_[statement_++])
    free_[value.rows].push_back(value);
}

} // namespace ferry::sim
