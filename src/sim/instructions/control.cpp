// Branches, and the instructions that only concern how a kernel is scheduled.
#include "sim/decoder.h"

namespace ferry::sim {
namespace {

void decodeIndexedBranch(Decoder& decoder) {
  const ptx::Operand& table = decoder.operand(Role::labels);
  if (table.kind != ptx::Operand::Kind::BranchTable)
    fail(Fault::Kind::Invalid, "brx.idx needs the label of a .branchtargets");
  const llvm::ArrayRef<const uint32_t*> targets = decoder.keep(llvm::to_vector(llvm::map_range(
      decoder.function().branchTables[table.index], [&](uint32_t label) { return decoder.label(label); })));
  decoder.emit([=, index = decoder.value(Role::index)](Warp& warp, Mask active) {
    const Lanes<uint32_t> indices = warp.read<uint32_t>(index);
    while (active != 0) {
      const uint32_t chosen = indices[firstLane(active)];
      if (chosen >= targets.size())
        fail(Fault::Kind::Illegal,
             "the index is " + llvm::Twine(chosen) + ", but there are " + llvm::Twine(targets.size()) + " targets",
             firstLane(active));
      const Mask lanes = active & lanesWhere([&](unsigned lane) { return indices[lane] == chosen; });
      warp.jump(lanes, *warp.path().frame, *targets[chosen]);
      active &= ~lanes;
    }
    return warp.moved();
  });
}

} // namespace

bool decodeControl(Decoder& decoder) {
  switch (decoder.op()) {
  case Op::bra:
    decoder.emit([target = decoder.label(decoder.operand(Role::label).index)](Warp& warp, Mask active) {
      if (active == warp.path().lanes) {
        warp.path().pc = *target;
        return Step::Moved;
      }
      warp.jump(active, *warp.path().frame, *target);
      return warp.moved();
    });
    break;
  case Op::brx_idx: decodeIndexedBranch(decoder); break;
  case Op::call: decodeCall(decoder); break;
  case Op::ret: decodeReturn(decoder); break;
  case Op::exit: decoder.emit([](Warp& warp, Mask active) { return warp.exit(active); }); break;
  case Op::trap:
  case Op::brkpt: decoder.emit([](Warp&, Mask) { fail(Fault::Kind::Trap, "the kernel trapped"); }); break;
  case Op::nanosleep: decoder.emit([](Warp&, Mask) { return Step::Yield; }); break;
  case Op::setmaxnreg:
  case Op::griddepcontrol:
  case Op::pmevent: decoder.emitNothing(); break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
