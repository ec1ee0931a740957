// Gives the two sides of a copy one register wherever their lives do not overlap.
//
// ptxas allocates registers anew, but it serialises wgmma if it sees an accumulator being copied while the
// instruction is in flight. So the copies of phis and tied operands have to go before ptxas sees them.
//
// Lives are sorted lists of half-open segments along the final order of the blocks. Each statement has two points: it
// reads at the first and writes at the second. Inline assembly may write before it has read all its inputs, so its
// outputs start at the first point, and only the inputs tied to them end before it.
#include "codegen/ssa_function.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace ferry::codegen {
namespace {

using ptx::NoIndex;
using ptx::Operand;

constexpr size_t BlockVisitsPerCandidate = 256;

struct Segment {
  uint32_t begin;
  uint32_t end;
};
using Life = llvm::SmallVector<Segment, 2>;

bool overlap(const Life& small, const Life& large) {
  return llvm::any_of(small, [&](const Segment& segment) {
    const Segment* next = std::ranges::upper_bound(large, segment.begin, {}, &Segment::end);
    return next != large.end() && next->begin < segment.end;
  });
}

/// Adds a segment that overlaps none of `life`, and joins it with those that it touches.
void insert(Life& life, Segment segment) {
  Segment* next = std::ranges::upper_bound(life, segment.begin, {}, &Segment::end);
  const bool touchesNext = next != life.end() && next->begin == segment.end;
  if (next != life.begin() && next[-1].end == segment.begin) {
    next[-1].end = touchesNext ? next->end : segment.end;
    if (touchesNext)
      life.erase(next);
  } else if (touchesNext) {
    next->begin = segment.begin;
  } else {
    life.insert(next, segment);
  }
}

class Coalescer {
public:
  Coalescer(const SsaFunction& function, const Liveness& live)
      : function_(function), live_(live), leaders_(function.registers.size()), candidateOf_(leaders_.size(), NoIndex) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  Coalescing run() {
    collectAffinities();
    llvm::BitVector harmless(function_.copies.size());
    if (candidates_.empty())
      return {std::move(leaders_), std::move(harmless)};

    collectUses();
    computeLives();
    for (const Copy* copy : affinities_)
      tryToJoin(copy->to, copy->from.index);
    for (const Candidate& candidate : candidates_)
      leaders_[candidate.reg] = find(candidate.reg);
    for (const Block& block : function_.blocks)
      if (block.edges.size() == 2 && !block.tableIndex)
        for (const unsigned side : {0, 1})
          findHarmless(block.edges[side], block.edges[1 - side], block.edges[0].condition, harmless);
    return {std::move(leaders_), std::move(harmless)};
  }

private:
  /// A register that takes part in a copy.
  struct Candidate {
    uint32_t reg;
    uint32_t lastUse = NoIndex;
    Life life; ///< For a leader, that of its whole class.
  };

  struct Use {
    uint32_t block;
    uint32_t end; ///< The point up to which the value must live.
    uint32_t earlier;
  };

  static uint32_t readPoint(uint32_t block, uint32_t statement) { return 2 * (statement + block + 1); }
  uint32_t startOf(uint32_t block) const { return 2 * (function_.blocks[block].begin + block); }
  uint32_t endOf(uint32_t block) const { return 2 * (function_.blocks[block].end + block + 1); }

  /// Ties first, then the edges of the deepest loops, where a copy costs most.
  void collectAffinities() {
    const auto addCandidate = [&](uint32_t reg) {
      if (candidateOf_[reg] == NoIndex) {
        candidateOf_[reg] = candidates_.size();
        candidates_.push_back({reg});
      }
    };
    const auto add = [&](CopyRange range) {
      for (const Copy& copy : function_.copiesIn(range)) {
        if (!live_.registers.test(copy.to))
          continue;
        addCandidate(copy.to);
        if (copy.from.kind == Operand::Kind::Register) {
          addCandidate(copy.from.index);
          affinities_.push_back(&copy);
        }
      }
    };
    candidates_.reserve(std::min(2 * function_.copies.size(), leaders_.size()));
    for (const Ties& ties : function_.ties)
      add(ties.copies);

    std::vector<std::pair<uint32_t, CopyRange>> edges;
    for (const Block& block : function_.blocks)
      for (const Edge& edge : block.edges)
        edges.emplace_back(std::min(block.loopDepth, function_.blocks[edge.target].loopDepth), edge.phiCopies);
    std::ranges::sort(edges, {}, [](const auto& edge) { return std::pair(~edge.first, edge.second.begin); });
    for (const auto& edge : edges)
      add(edge.second);
  }

  void addUse(const Operand& operand, uint32_t block, uint32_t end) {
    if (operand.kind == Operand::Kind::Register && candidateOf_[operand.index] != NoIndex)
      uses_.push_back({block, end, std::exchange(candidates_[candidateOf_[operand.index]].lastUse, uses_.size())});
  }

  void addUses(CopyRange range, uint32_t block, uint32_t end) {
    for (const Copy& copy : function_.copiesIn(range))
      if (live_.registers.test(copy.to))
        addUse(copy.from, block, end);
  }

  void collectUses() {
    predecessors_.resize(function_.blocks.size());
    for (auto [index, block] : llvm::enumerate(function_.blocks)) {
      for (uint32_t statement = block.begin; statement < block.end; ++statement)
        if (live_.statements.test(statement))
          for (const Operand& operand : function_.allOperands(statement))
            if (operand.kind == Operand::Kind::Register && function_.registers[operand.index].statement != statement)
              addUse(operand, index, readPoint(index, statement) + 1);
      addUse(block.tableIndex, index, endOf(index));
      for (const Edge& edge : block.edges) {
        predecessors_[edge.target].push_back(index);
        addUse(edge.condition, index, endOf(index));
        addUses(edge.phiCopies, index, endOf(index));
      }
    }
    for (const Ties& ties : function_.ties) {
      const uint32_t block = function_.registers[function_.copies[ties.copies.begin].to].block;
      addUses(ties.copies, block, readPoint(block, ties.statement));
    }
  }

  Segment definitionOf(const Register& reg) const {
    if (reg.statement == NoIndex)
      return {startOf(reg.block), startOf(reg.block) + 1};
    const uint32_t read = readPoint(reg.block, reg.statement);
    return {function_.code.body[reg.statement].kind == ptx::Statement::Kind::InlineAsm ? read : read + 1, read + 2};
  }

  /// Walks back from each use to the definition. Thousands of values alive in thousands of blocks would make that
  /// quadratic, so past a budget the rest are taken to live for ever, and keep their copies.
  void computeLives() {
    size_t budget = BlockVisitsPerCandidate * candidates_.size() + function_.blocks.size() * 64;
    std::vector<uint32_t> liveUntil(function_.blocks.size());
    std::vector<uint32_t> reached;
    for (Candidate& candidate : candidates_) {
      const Register& reg = function_.registers[candidate.reg];
      const Segment definition = definitionOf(reg);
      if (budget == 0) {
        candidate.life = {{definition.begin, endOf(function_.blocks.size() - 1)}};
        continue;
      }
      const auto reach = [&](uint32_t block, uint32_t end) {
        if (liveUntil[block] == 0)
          reached.push_back(block);
        liveUntil[block] = std::max(liveUntil[block], end);
      };
      reached.clear();
      reach(reg.block, definition.end);
      for (uint32_t use = candidate.lastUse; use != NoIndex; use = uses_[use].earlier)
        reach(uses_[use].block, uses_[use].end);
      for (size_t next = 1; next < reached.size(); ++next)
        for (const uint32_t predecessor : predecessors_[reached[next]])
          reach(predecessor, endOf(predecessor));
      budget -= std::min(budget, reached.size());

      std::ranges::sort(reached);
      for (const uint32_t block : reached)
        insert(candidate.life,
               {block == reg.block ? definition.begin : startOf(block), std::exchange(liveUntil[block], 0)});
    }
  }

  uint32_t find(uint32_t reg) {
    while (leaders_[reg] != reg)
      reg = leaders_[reg] = leaders_[leaders_[reg]];
    return reg;
  }

  void tryToJoin(uint32_t first, uint32_t second) {
    Candidate* small = &candidates_[candidateOf_[find(first)]];
    Candidate* large = &candidates_[candidateOf_[find(second)]];
    if (small->life.size() >= large->life.size())
      std::swap(small, large);
    if (small == large || overlap(small->life, large->life))
      return;
    for (const Segment segment : small->life)
      insert(large->life, segment);
    leaders_[small->reg] = large->reg;
  }

  Operand leaderOf(Operand operand) const {
    return operand.kind == Operand::Kind::Register ? Operand::reg(operand.regClass, leaders_[operand.index]) : operand;
  }

  /// A copy is harmless if the other edge neither reads its destination nor leads to where that is live, unless it
  /// makes the same copy itself.
  void findHarmless(const Edge& edge, const Edge& other, Operand condition, llvm::BitVector& harmless) const {
    const auto remains = [&](const Copy& copy) {
      return live_.registers.test(copy.to) &&
             (copy.from.kind != Operand::Kind::Register || leaders_[copy.to] != leaders_[copy.from.index]);
    };
    llvm::SmallDenseSet<uint32_t> read{leaders_[condition.index]};
    llvm::SmallDenseMap<uint32_t, Operand> written;
    for (const Copy& copy : llvm::make_filter_range(function_.copiesIn(other.phiCopies), remains)) {
      written[leaders_[copy.to]] = leaderOf(copy.from);
      if (copy.from.kind == Operand::Kind::Register)
        read.insert(leaders_[copy.from.index]);
    }
    const Life entry{{startOf(other.target), startOf(other.target) + 1}};
    for (const Copy& copy : llvm::make_filter_range(function_.copiesIn(edge.phiCopies), remains)) {
      const uint32_t leader = leaders_[copy.to];
      if (!read.contains(leader) &&
          (written.lookup(leader) == leaderOf(copy.from) || !overlap(entry, candidates_[candidateOf_[leader]].life)))
        harmless.set(&copy - function_.copies.data());
    }
  }

  const SsaFunction& function_;
  const Liveness& live_;
  std::vector<uint32_t> leaders_;
  std::vector<uint32_t> candidateOf_;
  std::vector<Candidate> candidates_;
  std::vector<const Copy*> affinities_;
  std::vector<Use> uses_;
  std::vector<llvm::SmallVector<uint32_t, 2>> predecessors_;
};

} // namespace

Coalescing coalesce(const SsaFunction& function, const Liveness& live) { return Coalescer(function, live).run(); }

} // namespace ferry::codegen
