// From SSA to final PTX. The copies of an edge go before the branch where they can: ptxas peels or unrolls a loop that
// ends in two branches, and serialises wgmma if an accumulator is set in a block of its own.
#include "codegen/scalar.h"
#include "codegen/ssa_function.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::codegen {
namespace {

using ptx::NoIndex;
using ptx::Operand;
using ptx::Statement;

struct Move {
  Operand to;
  Operand from;
  bool harmless = false;
};
using Moves = llvm::SmallVector<Move, 4>;

class Linearizer {
public:
  Linearizer(SsaFunction& function, const Liveness& live, const Coalescing& coalescing, isa::VariantPool& variants)
      : function_(function), code_(function.code), live_(live), leaders_(coalescing.leaders),
        harmless_(coalescing.harmlessCopies), variants_(variants), numbers_(leaders_.size(), NoIndex),
        isTarget_(function.blocks.size()) {}

  void run() {
    body_.reserve(live_.statements.count() + 3 * function_.blocks.size() + function_.copies.size() / 4);
    llvm::ArrayRef<Ties> ties = function_.ties;
    for (auto [index, block] : llvm::enumerate(function_.blocks)) {
      addLabel(index);
      for (uint32_t statement = block.begin; statement < block.end; ++statement) {
        if (!ties.empty() && ties.front().statement == statement) {
          location_ = code_.body[statement].location;
          addMoves(movesFor(ties.consume_front().copies));
        }
        if (!live_.statements.test(statement))
          continue;
        for (Operand& operand : function_.allOperands(statement))
          operand = renamed(operand);
        body_.push_back(code_.body[statement]);
      }
      location_ = block.branchLocation;
      if (!block.edges.empty())
        addBranches(block, index + 1);
    }
    llvm::erase_if(body_, [&](const Statement& statement) {
      return statement.kind == Statement::Kind::Label && !isTarget_.test(statement.index);
    });
    code_.body = std::move(body_);
  }

private:
  uint32_t newNumber(ptx::RegClass regClass) { return code_.registerCounts[static_cast<size_t>(regClass)]++; }

  Operand renamed(Operand operand) {
    if (operand.kind == Operand::Kind::Register) {
      uint32_t& number = numbers_[leaders_[operand.index]];
      if (number == NoIndex)
        number = newNumber(operand.regClass);
      operand.index = number;
    }
    return operand;
  }

  Statement& add(const isa::Mnemonic& mnemonic, llvm::ArrayRef<Operand> operands) {
    body_.push_back({.variant = llvm::cantFail(variants_.intern(mnemonic)),
                     .firstOperand = static_cast<uint32_t>(code_.operands.size()),
                     .operandCount = static_cast<uint32_t>(operands.size()),
                     .location = location_});
    llvm::append_range(code_.operands, operands);
    return body_.back();
  }

  void addLabel(uint32_t label) { body_.push_back({.index = label, .kind = Statement::Kind::Label}); }

  void addJump(uint32_t label, Operand condition = {}) {
    isTarget_.set(label);
    Statement& jump = add({Op::bra, when(!condition, Mod::uni)}, Operand::of(Operand::Kind::Label, label));
    if (condition) {
      jump.guard = renamed(condition).index;
      jump.guardNegated = condition.negated;
    }
  }

  Moves movesFor(CopyRange range) {
    Moves moves;
    for (const Copy& copy : function_.copiesIn(range))
      if (live_.registers.test(copy.to) &&
          (copy.from.kind != Operand::Kind::Register || leaders_[copy.to] != leaders_[copy.from.index]))
        moves.push_back({renamed(Operand::reg(function_.registers[copy.to].regClass, copy.to)), renamed(copy.from),
                         harmless_.test(&copy - function_.copies.data())});
    return moves;
  }

  void addMove(Operand to, Operand from) { add({Op::mov, bitType(bitsOf(to.regClass))}, {to, from}); }

  /// Orders moves that are meant to happen at once: a register is overwritten only after its last reader. What
  /// remains after that are cycles, and a spare register breaks each.
  void addMoves(Moves moves) {
    if (moves.empty())
      return;
    struct Traffic {
      uint32_t writer = NoIndex;
      uint32_t readers = 0;
    };
    llvm::DenseMap<uint64_t, Traffic> traffic;
    const auto trafficOf = [&](const Operand& reg) -> Traffic& {
      return traffic[uint64_t{reg.index} << 8 | static_cast<uint64_t>(reg.regClass)];
    };
    for (auto [index, move] : llvm::enumerate(moves)) {
      trafficOf(move.to).writer = index;
      if (move.from.kind == Operand::Kind::Register)
        ++trafficOf(move.from).readers;
    }

    // Doing a move may free its source, whose own move is then next.
    const auto drain = [&](uint32_t index) {
      while (index != NoIndex && moves[index].to && trafficOf(moves[index].to).readers == 0) {
        const Move move = std::exchange(moves[index], {});
        addMove(move.to, move.from);
        if (move.from.kind != Operand::Kind::Register)
          return;
        --trafficOf(move.from).readers;
        index = trafficOf(move.from).writer;
      }
    };
    for (uint32_t index = 0; index < moves.size(); ++index)
      drain(index);
    for (Move& move : moves) {
      if (!move.to)
        continue;
      const Operand saved = std::exchange(move.from, Operand::reg(move.to.regClass, newNumber(move.to.regClass)));
      addMove(move.from, saved);
      trafficOf(move.from).readers = 1;
      trafficOf(saved).readers = 0;
      drain(trafficOf(saved).writer);
    }
  }

  struct Exit {
    uint32_t target;
    Operand condition;
    Moves moves;
    uint32_t label = NoIndex; ///< Where a branch along this edge goes: the target, or the edge's own moves.
  };

  void addBranches(const Block& block, uint32_t next) {
    llvm::SmallVector<Exit, 2> exits;
    for (const Edge& edge : block.edges)
      exits.push_back({edge.target, edge.condition, movesFor(edge.phiCopies)});

    for (Exit& exit : exits)
      if (llvm::all_of(exit.moves, [](const Move& move) { return move.harmless; }))
        addMoves(std::exchange(exit.moves, {}));

    // The last exit needs no label for its moves, and no jump if its target is next.
    if (exits.size() == 2 && !block.tableIndex) {
      const auto merit = [&](const Exit& exit) { return std::pair(!exit.moves.empty(), exit.target == next); };
      if (merit(exits[0]) > merit(exits[1])) {
        std::swap(exits[0], exits[1]);
        exits[0].condition = std::exchange(exits[1].condition, {});
        exits[0].condition.negated = !exits[0].condition.negated;
      }
    }

    llvm::SmallVector<Exit*, 2> detours;
    if (!block.tableIndex)
      detours.push_back(&exits.back());
    for (Exit& exit : llvm::drop_end(exits, detours.size())) {
      exit.label = exit.target;
      if (!exit.moves.empty()) {
        exit.label = isTarget_.size();
        isTarget_.push_back(true);
        detours.push_back(&exit);
      }
      if (exit.condition)
        addJump(exit.label, exit.condition);
    }
    if (block.tableIndex)
      addTableJump(block, exits);
    for (Exit* exit : detours) {
      if (exit->label != NoIndex)
        addLabel(exit->label);
      addMoves(std::move(exit->moves));
      if (exit != detours.back() || exit->target != next)
        addJump(exit->target);
    }
  }

  void addTableJump(const Block& block, llvm::ArrayRef<Exit> exits) {
    std::vector<uint32_t>& labels = code_.branchTables.emplace_back();
    for (const uint32_t edge : block.table) {
      labels.push_back(exits[edge].label);
      isTarget_.set(labels.back());
    }
    add({Op::brx_idx},
        {renamed(block.tableIndex), Operand::of(Operand::Kind::BranchTable, code_.branchTables.size() - 1)});
  }

  const SsaFunction& function_;
  ptx::Function& code_;
  const Liveness& live_;
  llvm::ArrayRef<uint32_t> leaders_;
  const llvm::BitVector& harmless_;
  isa::VariantPool& variants_;
  std::vector<uint32_t> numbers_; ///< By leader: the final number within its class.
  llvm::BitVector isTarget_;      ///< By label. Blocks have the first labels.
  std::vector<Statement> body_;
  uint32_t location_ = NoIndex;
};

} // namespace

void linearize(SsaFunction& function, const Liveness& live, const Coalescing& coalescing, isa::VariantPool& variants) {
  Linearizer(function, live, coalescing, variants).run();
}

} // namespace ferry::codegen
