// A function between selection and layout: PTX statements in SSA form, with control flow and copies kept beside them.
//
// Registers are numbered densely across all classes. Blocks are in their final order, in which a block comes after
// those that dominate it, and their statements follow one another in `code.body`.
#pragma once

#include "ptx/module.h"

#include <llvm/ADT/BitVector.h>

namespace ferry::codegen {

/// A move that coalescing tries to make unnecessary. The copies of one edge, or of one statement, happen at once.
struct Copy {
  uint32_t to;
  ptx::Operand from;
};

struct CopyRange {
  uint32_t begin = 0;
  uint32_t end = 0;
};

struct Edge {
  uint32_t target = 0;
  ptx::Operand condition; ///< Taken if this predicate holds and no earlier edge is. Absent from the last edge.
  CopyRange phiCopies;
};

struct Block {
  uint32_t begin = 0;
  uint32_t end = 0;
  llvm::SmallVector<Edge, 2> edges;
  /// If set, the edges without a condition are reached through `brx.idx`: table[tableIndex] numbers the edge.
  ptx::Operand tableIndex;
  std::vector<uint32_t> table;
  uint32_t branchLocation = ptx::NoIndex;

  uint32_t loopDepth = 0;
  uint32_t loop = 0;      ///< The header of the innermost loop; 0 outside all loops.
  uint32_t dominator = 0; ///< The immediate one.
  /// The block's interval in a walk of the dominator tree.
  uint32_t domEnter = 0;
  uint32_t domLeave = 0;

  bool dominates(const Block& other) const { return domEnter <= other.domEnter && other.domLeave <= domLeave; }
};

struct Register {
  uint32_t statement = ptx::NoIndex; ///< The definition; NoIndex for a phi.
  uint32_t block = 0;
  ptx::RegClass regClass = ptx::RegClass::Pred;
  uint8_t signedBits = 0; ///< If not 0, it holds the sign extension of this many bits.
  bool isPure = false;    ///< Its statement depends on nothing but its inputs, and so may move.
};

/// Inputs of inline assembly that must share a register with an output.
struct Ties {
  uint32_t statement;
  CopyRange copies;
};

inline constexpr unsigned MaxDominatorSteps = 64;

struct SsaFunction {
  ptx::Function& code;
  std::vector<Block> blocks;
  std::vector<Register> registers;
  std::vector<Copy> copies;
  std::vector<Ties> ties;           ///< In the order of their statements.
  std::vector<uint32_t> withEffect; ///< The statements that stay even if their results are unused.

  /// The operands of a statement and the elements of its lists, which are stored just before them. An
  /// instruction's `index` is where those begin.
  llvm::MutableArrayRef<ptx::Operand> allOperands(uint32_t statement) const {
    const ptx::Statement& own = code.body[statement];
    const uint32_t begin = own.kind == ptx::Statement::Kind::Instruction ? own.index : own.firstOperand;
    return {code.operands.data() + begin, own.firstOperand + own.operandCount - begin};
  }
  /// The last block that dominates both, unless it is far up: a chain of dominators can be as long as the function.
  std::optional<uint32_t> commonDominator(uint32_t first, uint32_t second) const {
    for (unsigned steps = 0; steps < MaxDominatorSteps; ++steps, first = blocks[first].dominator)
      if (blocks[first].dominates(blocks[second]))
        return first;
    return std::nullopt;
  }
  llvm::ArrayRef<Copy> copiesIn(CopyRange range) const {
    return {copies.data() + range.begin, range.end - range.begin};
  }
};

struct Liveness {
  llvm::BitVector statements;
  llvm::BitVector registers; ///< Those that a live statement, copy or branch mentions.
};

/// Finds what contributes to an effect.
Liveness markLive(const SsaFunction& function);

/// Moves each pure statement to the block that it is needed in.
void place(SsaFunction& function, Liveness& live);

struct Coalescing {
  /// For each register, the one that stands for all those it shares its storage with.
  std::vector<uint32_t> leaders;
  /// The copies of two-way branches that may run before the branch, because the other path would not notice.
  llvm::BitVector harmlessCopies;
};

Coalescing coalesce(const SsaFunction& function, const Liveness& live);

/// Turns `function.code` into final PTX: labels, branches, the copies that remain, and registers numbered by class.
void linearize(SsaFunction& function, const Liveness& live, const Coalescing& coalescing, isa::VariantPool& variants);

} // namespace ferry::codegen
