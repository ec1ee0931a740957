// Selection only appends, so a pure statement stands where it was first asked for. This pass moves it to the last block
// that dominates all its uses, but never into a loop or out of one. That is later for what only one path needs, and
// earlier for what the builder has shared between paths.
//
// Statements keep their relative order within a block, so definitions stay before their uses.
#include "codegen/ssa_function.h"

namespace ferry::codegen {
namespace {

using ptx::NoIndex;
using ptx::Operand;

class Placer {
public:
  Placer(SsaFunction& function, Liveness& live)
      : function_(function), blocks_(function.blocks), live_(live), needs_(function.code.body.size(), NoIndex),
        homes_(function.code.body.size()) {}

  void run() {
    for (auto [index, block] : llvm::enumerate(blocks_)) {
      need(block.tableIndex, index);
      for (const Edge& edge : block.edges) {
        need(edge.condition, index);
        need(edge.phiCopies, index);
      }
    }
    for (const Ties& ties : function_.ties)
      need(ties.copies, function_.registers[function_.copies[ties.copies.begin].to].block);

    bool moved = false;
    for (uint32_t block = blocks_.size(); block-- != 0;)
      for (uint32_t statement = blocks_[block].end; statement-- != blocks_[block].begin;) {
        homes_[statement] = live_.statements.test(statement) ? place(statement, block) : block;
        moved |= homes_[statement] != block;
      }
    if (moved)
      reorder();
  }

private:
  /// Notes that `operand` must be there in `block`.
  void need(const Operand& operand, uint32_t block) {
    if (operand.kind != Operand::Kind::Register)
      return;
    if (const Register& reg = function_.registers[operand.index]; reg.isPure) {
      uint32_t& needed = needs_[reg.statement];
      if (needed != reg.block)
        needed = needed == NoIndex ? block : function_.commonDominator(needed, block).value_or(reg.block);
    }
  }

  void need(CopyRange range, uint32_t block) {
    for (const Copy& copy : function_.copiesIn(range))
      if (live_.registers.test(copy.to))
        need(copy.from, block);
  }

  /// Computing later from two registers would keep both alive in place of one. A predicate is cheaper than its input.
  bool gainsBySinking(llvm::ArrayRef<Operand> operands) const {
    const auto isVariable = [](const Operand& input) {
      return input.kind == Operand::Kind::Register || input.kind == Operand::Kind::List;
    };
    return llvm::count_if(operands.drop_front(), isVariable) <= 1 &&
           function_.code.elementsOf(operands.front()).front().regClass != ptx::RegClass::Pred;
  }

  uint32_t place(uint32_t statement, uint32_t block) {
    if (uint32_t needed = needs_[statement]; needed != NoIndex) {
      const llvm::ArrayRef<Operand> operands = function_.code.operandsOf(function_.code.body[statement]);
      const llvm::ArrayRef<Operand> outputs = function_.code.elementsOf(operands.front());
      block = function_.registers[outputs.front().index].block;
      for (unsigned steps = 0; steps < MaxDominatorSteps && blocks_[needed].loop != blocks_[block].loop; ++steps)
        needed = blocks_[needed].dominator;
      if (needed != block && blocks_[needed].loop == blocks_[block].loop && gainsBySinking(operands))
        block = needed;
      for (const Operand& output : outputs)
        function_.registers[output.index].block = block;
    }
    for (const Operand& operand : function_.allOperands(statement))
      need(operand, block);
    return block;
  }

  /// A counting sort by block.
  void reorder() {
    for (Block& block : blocks_)
      block.end = 0;
    for (const uint32_t home : homes_)
      ++blocks_[home].end;
    for (uint32_t next = 0; Block& block : blocks_) {
      block.begin = std::exchange(next, next + block.end);
      block.end = block.begin;
    }

    std::vector<ptx::Statement> body(homes_.size());
    llvm::BitVector live(homes_.size());
    std::vector<uint32_t>& places = homes_;
    for (auto [statement, place] : llvm::enumerate(places)) {
      place = blocks_[place].end++;
      body[place] = function_.code.body[statement];
      live[place] = live_.statements.test(statement);
    }
    function_.code.body = std::move(body);
    live_.statements = std::move(live);
    for (Register& reg : function_.registers)
      if (reg.statement != NoIndex)
        reg.statement = places[reg.statement];
    for (Ties& ties : function_.ties)
      ties.statement = places[ties.statement];
  }

  SsaFunction& function_;
  std::vector<Block>& blocks_;
  Liveness& live_;
  std::vector<uint32_t> needs_; ///< By pure statement: the last block that dominates the uses seen so far.
  std::vector<uint32_t> homes_; ///< By statement.
};

} // namespace

void place(SsaFunction& function, Liveness& live) {
  if (function.blocks.size() > 1)
    Placer(function, live).run();
}

} // namespace ferry::codegen
