// Appends PTX to a function in SSA form.
//
// Callers hand over scalars in any state. The builder reads the instruction's form to see what each operand may be,
// computes what has to be in a register, and refuses constants that the form rules out. Pure
// instructions are shared with an equal one that dominates them, and unused ones are dropped later, so a caller may
// emit freely.
#pragma once

#include "codegen/output.h"
#include "codegen/scalar.h"
#include "codegen/ssa_function.h"

namespace ferry::codegen {

enum class Effect : bool {
  None, ///< Dropped if its outputs are unused.
  Some,
};

/// Fails with "the 'size' operand of 'cp.async.bulk' " and `problem`.
[[noreturn]] void refuse(const isa::Variant& variant, const isa::Slot& slot, const llvm::Twine& problem);

/// Fails if the form rules out this value for the operand.
void checkConstant(const isa::Variant& variant, const isa::Slot& slot, int64_t value);

class Builder {
public:
  Builder(Output& output, SsaFunction& function) : output_(output), function_(function) {}

  Output& output() const { return output_; }
  SsaFunction& function() const { return function_; }
  void setBlock(uint32_t block) { block_ = block; }
  uint32_t block() const { return block_; }
  void setLocation(const llvm::DILocation* location) { location_ = location; }
  uint32_t location() const { return output_.lines.locate(location_); }

  /// A register for `emit` to define. The instruction must leave the bits above `bits` zero.
  Scalar newRegister(unsigned bits);

  /// `operands` has an entry for each operand of the form, outputs included. An entry is empty, or missing from the
  /// end, if the operand is left out.
  void emit(const isa::Variant& variant, llvm::ArrayRef<Parts> operands, Effect effect = Effect::Some);
  void emit(const isa::Mnemonic& mnemonic, llvm::ArrayRef<Parts> operands, Effect effect = Effect::Some) {
    emit(output_.use(mnemonic), operands, effect);
  }

  /// The one output of an instruction that depends on nothing but its inputs, which are the operands after the first.
  Scalar compute(const isa::Variant& variant, llvm::ArrayRef<Parts> inputs);
  Scalar compute(const isa::Mnemonic& mnemonic, llvm::ArrayRef<Parts> inputs) {
    return compute(output_.use(mnemonic), inputs);
  }

  /// The two halves of a 32-, 64- or 128-bit value.
  std::array<Scalar, 2> unpack(Scalar whole);

  /// Appends a statement that is no instruction. Its first `outputCount` operands are new registers.
  void append(ptx::Statement::Kind kind, uint32_t index, llvm::ArrayRef<ptx::Operand> operands, unsigned outputCount,
              Effect effect);

  void appendPragma(const std::string& text);

  /// The value in a register of its own, with no offset.
  Scalar inRegister(Scalar value);
  ptx::Operand registerOperand(Scalar value);
  /// What a `mov` can read: a register, a constant or a name.
  ptx::Operand movableOperand(Scalar value);

  /// The whole register that a Slice or Register refers to.
  Scalar storageOf(Scalar value) const {
    return Scalar::reg(bitsOf(function_.registers[value.index].regClass), value.index);
  }

  struct Definition {
    const isa::Variant* variant = nullptr;
    llvm::SmallVector<Scalar, 4> inputs; ///< With lists flattened.

    explicit operator bool() const { return variant != nullptr; }
  };
  /// How `value` was computed, if it is the one output of an `op` instruction.
  Definition definitionOf(Scalar value, Op op) const;

private:
  struct Pending;

  void prepare(Pending& pending, const isa::Variant& variant, llvm::ArrayRef<Parts> operands, unsigned firstSlot);
  ptx::Operand convert(const isa::Variant& variant, const isa::Slot& slot, Scalar value);
  ptx::Operand convertAddress(const isa::Slot& slot, Scalar address);
  uint32_t commit(const isa::Variant& variant, const Pending& pending);
  uint32_t computeShared(const isa::Variant& variant, llvm::ArrayRef<Parts> inputs, unsigned bits, unsigned count);
  bool isWorthHoisting(const Register& output) const;
  bool hoist(llvm::MutableArrayRef<Register> outputs);
  bool hasInputs(uint32_t statement, const Pending& pending) const;

  Output& output_;
  SsaFunction& function_;
  uint32_t block_ = 0;
  uint32_t lastRationed_ = 0; ///< The last block with a `setmaxnreg`. Warps that are short of registers share nothing.
  const llvm::DILocation* location_ = nullptr;
  llvm::DenseMap<uint32_t, uint32_t> computed_; ///< From the hash of a pure instruction to its first output.
};

} // namespace ferry::codegen
