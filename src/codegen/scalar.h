// What selection knows of a value. An LLVM value is a list of scalars: one for each element of a vector or member of
// an aggregate, and one for each 64 bits of a wide integer. Rearranging such lists emits nothing.
#pragma once

#include "ptx/module.h"

#include <llvm/Support/MathExtras.h>

namespace ferry::codegen {

using isa::Mod;
using isa::Op;
using isa::when;

/// The width of the register that holds `bits` bits.
constexpr unsigned registerBits(unsigned bits) { return bits == 1 ? 1 : std::max(16U, std::bit_ceil(bits)); }

constexpr ptx::RegClass registerClass(unsigned bits) {
  return static_cast<ptx::RegClass>(bits == 1 ? 0 : std::countr_zero(registerBits(bits)) - 3);
}

constexpr unsigned bitsOf(ptx::RegClass regClass) {
  return regClass == ptx::RegClass::Pred ? 1 : 8U << static_cast<unsigned>(regClass);
}

/// The PTX types of the register that holds `bits` bits.
constexpr Mod bitType(unsigned bits) {
  return std::array{Mod::pred, Mod::b16, Mod::b32, Mod::b64, Mod::b128}[static_cast<size_t>(registerClass(bits))];
}
constexpr Mod intType(unsigned bits, bool isSigned) {
  if (isSigned)
    return bits <= 16 ? Mod::s16 : bits <= 32 ? Mod::s32 : Mod::s64;
  return bits <= 16 ? Mod::u16 : bits <= 32 ? Mod::u32 : Mod::u64;
}

/// Up to 64 bits (128 only as a Register), which may not have been computed yet: Builder emits the extraction of a
/// Slice, or the addition of an offset, only for a user that cannot absorb it.
struct Scalar {
  enum class Kind : uint8_t {
    Undefined, ///< Reads as zero, but is never worth a copy.
    Constant,  ///< `value`, zero-extended.
    Register,  ///< Register `index` plus `value`. The bits above `bits` are zero.
    Slice,     ///< `bits` bits of register `index`, from bit `shift` up.
    Named,     ///< An operand of kind `name`, such as a variable's address, plus `value`.
  };

  Kind kind = Kind::Undefined;
  uint8_t bits = 0;
  uint8_t shift = 0;
  ptx::Operand::Kind name = ptx::Operand::Kind::None;
  uint32_t index = 0;
  int64_t value = 0;

  static Scalar undefined(unsigned bits) { return {.bits = static_cast<uint8_t>(bits)}; }
  static Scalar constant(unsigned bits, uint64_t value) {
    return {.kind = Kind::Constant,
            .bits = static_cast<uint8_t>(bits),
            .value = static_cast<int64_t>(value & llvm::maskTrailingOnes<uint64_t>(bits))};
  }
  static Scalar u32(uint64_t value) { return constant(32, value); }
  static Scalar reg(unsigned bits, uint32_t index) {
    return {.kind = Kind::Register, .bits = static_cast<uint8_t>(bits), .index = index};
  }
  static Scalar named(ptx::Operand::Kind name, uint32_t index, unsigned bits = 64) {
    return {.kind = Kind::Named, .bits = static_cast<uint8_t>(bits), .name = name, .index = index};
  }
  /// Only as the source of a `mov`.
  static Scalar special(isa::Special special) {
    return named(ptx::Operand::Kind::Special, static_cast<uint32_t>(special), isa::bitsOf(info(special).type));
  }
  static Scalar sink() { return named(ptx::Operand::Kind::Sink, 0); }

  bool isUndefined() const { return kind == Kind::Undefined; }
  bool isConstant() const { return kind <= Kind::Constant; }
  bool is(uint64_t number) const { return isConstant() && value == constant(bits, number).value; }
  bool isPlainRegister() const { return kind == Kind::Register && value == 0; }
  uint64_t zext() const { return static_cast<uint64_t>(value); }
  int64_t sext() const { return llvm::SignExtend64(zext(), bits); }

  bool operator==(const Scalar&) const = default;
};

using Parts = llvm::ArrayRef<Scalar>;
using PartVector = llvm::SmallVector<Scalar, 8>;

} // namespace ferry::codegen
