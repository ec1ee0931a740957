// Calls. Parameters and results live in the callee's stack frame: a call copies the arguments in, and a return copies
// the results out.
#include "sim/cluster.h"
#include "sim/decoder.h"
#include "sim/instructions/system_call.h"

namespace ferry::sim {
namespace {

std::byte* slotIn(Warp& warp, const Frame& frame, unsigned lane, StackSlot slot) {
  const uint64_t base = warp.registersOf(frame).get(Routine::StackBase, lane);
  return warp.locate(lane, Access::Read, Space::Local, base + slot.offset, slot.size, 1);
}

size_t sizeOf(const Passed& passed) { return passed.slot ? passed.slot->size : sizeof(uint64_t); }

void readArgument(Warp& warp, unsigned lane, const Passed& argument, void* to, size_t size) {
  const uint64_t bits = argument.slot ? 0 : warp.get(argument.value, lane);
  const void* from = argument.slot ? static_cast<void*>(slotIn(warp, *warp.path().frame, lane, *argument.slot)) : &bits;
  std::memcpy(to, from, std::min(size, sizeOf(argument)));
}

void writeResult(Warp& warp, const Frame& caller, unsigned lane, const Passed& result, const void* from, size_t size) {
  uint64_t bits = 0;
  void* to = result.slot ? static_cast<void*>(slotIn(warp, caller, lane, *result.slot)) : &bits;
  std::memcpy(to, from, std::min(size, sizeOf(result)));
  if (!result.slot)
    warp.registersOf(caller).set(result.value, lane, bits);
}

llvm::ArrayRef<Passed> passedAs(Decoder& decoder, Role role) {
  llvm::SmallVector<Passed, 8> all;
  if (decoder.given(role))
    for (const ptx::Operand& operand : decoder.function().elementsOf(decoder.operand(role))) {
      const bool onStack = operand.kind == ptx::Operand::Kind::Variable &&
                           decoder.program().module().variables[operand.index].space == Mod::param;
      all.push_back(onStack ? Passed{decoder.stackSlot(operand.index)} : Passed{{}, decoder.value(operand)});
    }
  return decoder.keep(all);
}

bool matches(llvm::ArrayRef<Passed> passed, llvm::ArrayRef<StackSlot> declared) {
  return llvm::equal(passed, declared, [](const Passed& given, StackSlot wanted) {
    return given.slot ? given.slot->size == wanted.size : wanted.size <= sizeOf(given);
  });
}

void callSystem(Warp& warp, Mask lanes, const ptx::Function& function, llvm::ArrayRef<Passed> arguments,
                llvm::ArrayRef<Passed> results) {
  const SystemCall call = findSystemCall(function.name, arguments.size());
  if (!call)
    unsupported("'" + function.name + "' is not defined in this module");
  warp.forEachLane(lanes, [&](unsigned lane) {
    llvm::SmallVector<uint64_t, 5> values(arguments.size());
    for (auto [argument, value] : llvm::zip_equal(arguments, values))
      readArgument(warp, lane, argument, &value, sizeof value);
    const uint64_t result = call(warp, lane, values);
    if (!results.empty())
      writeResult(warp, *warp.path().frame, lane, results.front(), &result, sizeof result);
  });
}

void call(Warp& warp, Mask lanes, uint64_t address, llvm::ArrayRef<Passed> arguments, llvm::ArrayRef<Passed> results) {
  const Grid& grid = warp.cluster.grid;
  const std::optional<uint32_t> index = grid.program.functionAt(address);
  const ptx::Function* function = index ? &grid.program.module().functions[*index] : nullptr;
  if (function && !function->isDefinition)
    return callSystem(warp, lanes, *function, arguments, results);
  if (!function || function->isKernel || !grid.kernel.routines[*index])
    fail(Fault::Kind::Illegal, "a call of " + hex(address) + ", which is not the address of a function",
         firstLane(lanes));
  const Routine& routine = *grid.kernel.routines[*index];
  if (!matches(arguments, routine.parameters) || !matches(results, routine.results))
    fail(Fault::Kind::Illegal, "the call does not match the signature of '" + function->name + "'", firstLane(lanes));

  Frame& frame = warp.enter(lanes, routine);
  frame.results = results;
  for (const unsigned lane : lanesOf(lanes))
    for (auto [argument, parameter] : llvm::zip_equal(arguments, routine.parameters))
      if (parameter.size != 0)
        readArgument(warp, lane, argument, slotIn(warp, frame, lane, parameter), parameter.size);
  warp.jump(lanes, frame, routine.entry);
}

} // namespace

void decodeCall(Decoder& decoder) {
  const llvm::ArrayRef<Passed> arguments = passedAs(decoder, Role::arguments);
  const llvm::ArrayRef<Passed> results = passedAs(decoder, Role::results);
  decoder.emit([=, callee = decoder.value(Role::callee)](Warp& warp, Mask active) {
    const Lanes<uint64_t> addresses = warp.read<uint64_t>(callee);
    while (active != 0) {
      const uint64_t address = addresses[firstLane(active)];
      const Mask lanes = active & lanesWhere([&](unsigned lane) { return addresses[lane] == address; });
      call(warp, lanes, address, arguments, results);
      active &= ~lanes;
    }
    return warp.moved();
  });
}

void decodeReturn(Decoder& decoder) {
  decoder.emit([](Warp& warp, Mask active) {
    const Frame& frame = *warp.path().frame;
    if (!frame.caller)
      return warp.exit(active);
    // The frame may hold accumulators.
    warp.cluster.async.waitForAll(warp.warpgroupLeader(), Unit::Wgmma);
    for (const unsigned lane : lanesOf(active))
      for (auto [passed, result] : llvm::zip_equal(frame.results, frame.routine->results))
        if (result.size != 0)
          writeResult(warp, *frame.caller, lane, passed, slotIn(warp, frame, lane, result), result.size);
    warp.leave(active);
    warp.jump(active, *frame.caller, frame.callSite + 1);
    return warp.moved();
  });
}

} // namespace ferry::sim
