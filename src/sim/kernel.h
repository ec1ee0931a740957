// A kernel and the functions that it can call, decoded once: each instruction is a closure over its operands.
#pragma once

#include "sim/program.h"
#include "sim/registers.h"

#include <llvm/Support/Allocator.h>

namespace ferry::sim {

class FrameLayout;
class Warp;

/// What the lanes that ran an instruction do next.
enum class Step : uint8_t {
  Next,
  Moved, ///< The instruction has changed the warp's paths itself.
  Yield, ///< Go on to the next instruction, but let others run first.
  Retry, ///< Nothing was done: run it again once others have had a turn.
};

struct Instruction {
  Step (*run)(const void* closure, Warp& warp, Mask active);
  const void* closure;
  Value guard;
};

/// The statement that an instruction came from. One statement can give several, or none.
struct Origin {
  uint32_t function;
  uint32_t statement;
};

/// Some bytes of a stack frame.
struct StackSlot {
  uint32_t offset = 0;
  uint32_t size = 0;
};

/// An argument or a result, on the caller's side: a .param variable, or else a register or a constant.
struct Passed {
  std::optional<StackSlot> slot;
  Value value;
};

/// A decoded function.
struct Routine {
  // Every frame starts with these registers.
  static constexpr Value StackBase{0};   ///< The local address of the function's variables and parameters.
  static constexpr Value CallerStack{1}; ///< The stack pointer to go back to.
  static constexpr Value SharedBase{2};  ///< The block's own shared address 0.
  static constexpr Value Sink{3, 4};
  static constexpr uint32_t FixedRows = 7;

  uint32_t entry = 0;
  uint32_t rowCount = FixedRows;
  std::shared_ptr<const FrameLayout> layout;
  Layout stack;
  std::vector<StackSlot> parameters;
  std::vector<StackSlot> results;
};

struct Kernel {
  /// Instructions that ferry cannot run fail only if they are reached; invalid ones are thrown here, as a Fault.
  void decode(const Program& program, uint32_t function);

  std::vector<Instruction> code;
  std::vector<Origin> origins; ///< Beside `code`.
  std::vector<Row> constants;
  std::vector<std::unique_ptr<Routine>> routines; ///< By function; null for those that the kernel cannot reach.
  llvm::BumpPtrAllocator closures;

  /// The offset and the index of each, in order.
  std::vector<std::pair<uint32_t, uint32_t>> sharedVariables;
  /// Whether a cluster may take over the work of one that has not started.
  bool cancelsClusters = false;
  uint64_t staticSharedEnd = 0;
  uint64_t dynamicSharedStart = 0;
};

} // namespace ferry::sim
