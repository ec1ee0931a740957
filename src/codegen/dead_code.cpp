// Selection emits freely and leaves the unused for this pass: a walk from each effect to the definitions that it reads.
#include "codegen/ssa_function.h"

namespace ferry::codegen {

Liveness markLive(const SsaFunction& function) {
  Liveness live{llvm::BitVector(function.code.body.size()), llvm::BitVector(function.registers.size())};

  // The copies into each register, as linked lists.
  std::vector<uint32_t> lastCopy(function.registers.size(), ptx::NoIndex);
  std::vector<uint32_t> earlierCopy(function.copies.size());
  for (auto [index, copy] : llvm::enumerate(function.copies))
    earlierCopy[index] = std::exchange(lastCopy[copy.to], index);

  std::vector<uint32_t> pending;
  const auto markOperand = [&](const ptx::Operand& operand) {
    if (operand.kind == ptx::Operand::Kind::Register && !live.registers.test(operand.index)) {
      live.registers.set(operand.index);
      pending.push_back(operand.index);
    }
  };
  const auto markStatement = [&](uint32_t statement) {
    if (statement == ptx::NoIndex || live.statements.test(statement))
      return;
    live.statements.set(statement);
    for (const ptx::Operand& operand : function.allOperands(statement))
      markOperand(operand);
  };

  for (const uint32_t statement : function.withEffect)
    markStatement(statement);
  for (const Block& block : function.blocks) {
    markOperand(block.tableIndex);
    for (const Edge& edge : block.edges)
      markOperand(edge.condition);
  }
  while (!pending.empty()) {
    const uint32_t reg = pending.back();
    pending.pop_back();
    markStatement(function.registers[reg].statement);
    for (uint32_t copy = lastCopy[reg]; copy != ptx::NoIndex; copy = earlierCopy[copy])
      markOperand(function.copies[copy].from);
  }
  return live;
}

} // namespace ferry::codegen
