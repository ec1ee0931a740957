// Hopper's matrix products. The four warps of a warpgroup meet at each one, and the last to come issues it for all;
// the first warp of the four owns it.
#include "sim/cluster.h"
#include "sim/instructions/fragments.h"
#include "sim/units/sparsity.h"

namespace ferry::sim {
namespace {

constexpr unsigned GroupSize = 4;

/// Runs `action`, given the registers of the four warps, once they are all at this instruction.
Step asWarpgroup(Warp& warp, llvm::function_ref<void(llvm::ArrayRef<Registers>)> action) {
  const unsigned first = warp.warpgroupLeader().index;
  if (first + GroupSize > warp.block.warps.size())
    fail(Fault::Kind::Illegal, "wgmma needs a whole warpgroup of 128 threads");
  llvm::SmallVector<Registers, GroupSize> registers;
  for (unsigned index = first; index < first + GroupSize; ++index) {
    const Warp& member = warp.block.warps[index];
    if (member.paths().size() != 1 || member.paths().front().pc != warp.path().pc || member.live() != AllLanes)
      return Step::Retry;
    registers.push_back(member.registersOf(*member.paths().front().frame));
  }
  action(registers);
  for (unsigned index = first; index < first + GroupSize; ++index)
    if (index != warp.index)
      warp.block.warps[index].skipInstruction();
  return Step::Next;
}

struct Product {
  MatrixShape shape;
  Mod aType;
  Mod bType;
  Accumulator dType;
  bool negates;
  bool transposesA;
  bool transposesB;
  llvm::ArrayRef<Value> d;
  llvm::ArrayRef<Value> aRegisters;
  Value aDescriptor;
  Value bDescriptor;
  Value accumulates;
  llvm::ArrayRef<Value> metadata; ///< None if A is dense.
  unsigned selector;

  void issue(Warp& warp, llvm::ArrayRef<Registers> group) const;
};

void Product::issue(Warp& warp, llvm::ArrayRef<Registers> group) const {
  const auto copiesOf = [&](llvm::ArrayRef<Value> values) {
    std::vector<Row> rows;
    for (const Registers& registers : group)
      for (const Value value : values)
        rows.push_back(*registers.rowsOf(value));
    return rows;
  };
  const SharedOperand aShared = SharedOperand::ofWgmma(warp.get(aDescriptor, 0), transposesA);
  const SharedOperand bShared = SharedOperand::ofWgmma(warp.get(bDescriptor, 0), transposesB);
  const bool keeps = warp.mask(accumulates) != 0;

  auto complete = [=, this, &warp, group = llvm::to_vector<GroupSize>(group), aFragments = copiesOf(aRegisters),
                   patterns = copiesOf(metadata)](Mask) {
    Matrix a(patterns.empty() ? shape.k : shape.k / 2, shape.m);
    Matrix b(shape.k, shape.n);
    if (aFragments.empty())
      aShared.load(warp, warp.block, aType, a, 0, shape.m);
    for (unsigned first = 0; first < aFragments.size(); first += 4)
      readFragment(llvm::to_vector<4>(llvm::make_pointer_range(llvm::ArrayRef(aFragments).slice(first, 4))), aType,
                   true, a, first * 4);
    const Sparsity sparsity(containerBits(aType), shape.k);
    for (unsigned row = 0; row < patterns.size() * 16; ++row)
      sparsity.expand(a, row, sparsity.inRegister(patterns[row / 16], selector, row % 16));
    bShared.load(warp, warp.block, bType, b, 0, shape.n);
    if (negates)
      a.negate();

    llvm::SmallVector<Row*, 512> targets(group.size() * d.size());
    auto* next = targets.begin();
    for (const Registers& registers : group)
      for (const Value value : d)
        *next++ = &registers.target(value);
    for (Row* target : keeps ? llvm::ArrayRef<Row*>() : llvm::ArrayRef(targets))
      *target = {};
    multiplyFragments(targets, dType, llvm::ArrayRef<const Row*>(targets.data(), targets.size()), dType, a, b);
  };
  warp.cluster.async.issueFor(
      warp.warpgroupLeader(), warp,
      {.unit = Unit::Wgmma, .ordered = true, .lanes = AllLanes, .complete = std::move(complete)});
}

void decodeProduct(Decoder& decoder) {
  if (decoder.has(Mod::b1))
    unsupported("wgmma on single bits");
  const auto constant = [&](Role role) { return decoder.operand(role).value; };
  const Product product{MatrixShape::of(decoder),
                        decoder.get(FieldName::atype),
                        decoder.get(FieldName::btype),
                        {decoder.get(FieldName::dtype), decoder.has(Mod::satfinite)},
                        (constant(Role::scaleA) < 0) != (constant(Role::scaleB) < 0),
                        constant(Role::transposeA) != 0,
                        constant(Role::transposeB) != 0,
                        decoder.values(Role::d),
                        decoder.values(Role::a),
                        decoder.value(Role::aDesc),
                        decoder.value(Role::bDesc),
                        decoder.value(Role::scaleD),
                        decoder.values(Role::metadata),
                        static_cast<unsigned>(constant(Role::selector))};
  decoder.emit([=](Warp& warp, Mask) {
    return asWarpgroup(warp, [&](llvm::ArrayRef<Registers> group) { product.issue(warp, group); });
  });
}

} // namespace

bool decodeWgmma(Decoder& decoder) {
  switch (decoder.op()) {
  case Op::wgmma_fence: decoder.emit([](Warp& warp, Mask) { return asWarpgroup(warp, [](auto) {}); }); break;
  case Op::wgmma_mma_async: decodeProduct(decoder); break;
  case Op::wgmma_commit_group:
    decoder.emit([](Warp& warp, Mask) {
      return asWarpgroup(warp, [&](auto) { warp.cluster.async.commit(warp.warpgroupLeader(), Unit::Wgmma, AllLanes); });
    });
    break;
  case Op::wgmma_wait_group:
    decoder.emit([pending = decoder.operand(Role::pending).value](Warp& warp, Mask) {
      warp.cluster.async.waitForGroups(warp.warpgroupLeader(), Unit::Wgmma, AllLanes, pending);
    });
    break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
