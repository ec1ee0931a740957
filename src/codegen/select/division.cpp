// ptxas turns every `div` into a long sequence or a call, so division by a constant becomes a multiplication here.
#include "codegen/select/integer.h"

#include <llvm/Support/DivisionByConstantInfo.h>

namespace ferry::codegen {
namespace {

using llvm::Instruction;

Scalar shift(Builder& b, unsigned opcode, Scalar x, unsigned amount) {
  return binary(b, opcode, x, Scalar::u32(amount));
}

Scalar multiplyHigh(Builder& b, Scalar x, const llvm::APInt& factor, bool isSigned) {
  return b.compute({Op::mul, Mod::hi, intType(x.bits, isSigned)}, {x, Scalar::constant(x.bits, factor.getZExtValue())});
}

Scalar unsignedQuotient(Builder& b, Scalar x, const llvm::APInt& divisor, unsigned leadingZeros) {
  if (divisor.isPowerOf2())
    return shift(b, Instruction::LShr, x, divisor.logBase2());
  const auto magic = llvm::UnsignedDivisionByConstantInfo::get(divisor, leadingZeros);
  Scalar quotient = multiplyHigh(b, shift(b, Instruction::LShr, x, magic.PreShift), magic.Magic, false);
  if (magic.IsAdd)
    quotient =
        binary(b, Instruction::Add, shift(b, Instruction::LShr, binary(b, Instruction::Sub, x, quotient), 1), quotient);
  return shift(b, Instruction::LShr, quotient, magic.PostShift);
}

Scalar signedQuotient(Builder& b, Scalar x, const llvm::APInt& divisor) {
  const unsigned bits = x.bits;
  if (divisor.abs().isPowerOf2()) {
    // A shift rounds down, so a negative dividend first gains the divisor less one.
    const unsigned log = divisor.abs().logBase2();
    const Scalar bias =
        shift(b, Instruction::LShr, log == 1 ? x : shift(b, Instruction::AShr, x, bits - 1), bits - log);
    const Scalar quotient = shift(b, Instruction::AShr, binary(b, Instruction::Add, x, bias), log);
    return divisor.isNegative() ? binary(b, Instruction::Sub, Scalar::constant(bits, 0), quotient) : quotient;
  }
  const auto magic = llvm::SignedDivisionByConstantInfo::get(divisor);
  Scalar quotient = multiplyHigh(b, x, magic.Magic, true);
  if (magic.Magic.isNegative() != divisor.isNegative())
    quotient = binary(b, divisor.isNegative() ? Instruction::Sub : Instruction::Add, quotient, x);
  quotient = shift(b, Instruction::AShr, quotient, magic.ShiftAmount);
  return binary(b, Instruction::Add, quotient, shift(b, Instruction::LShr, quotient, bits - 1));
}

} // namespace

Scalar divide(Builder& b, unsigned opcode, Scalar x, Scalar y) {
  const bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  const bool isRemainder = opcode == Instruction::URem || opcode == Instruction::SRem;
  const unsigned bits = x.bits;
  if (y.is(0))
    return Scalar::undefined(bits);
  if (opcode == Instruction::URem && y.isConstant() && llvm::isPowerOf2_64(y.zext()))
    return binary(b, Instruction::And, x, Scalar::constant(bits, y.zext() - 1));

  const unsigned width = std::max(y.isConstant() ? 32U : 16U, registerBits(bits));
  x = resize(b, x, width, isSigned);
  y = resize(b, y, width, isSigned);
  if (!y.isConstant())
    return slice(b, b.compute({isRemainder ? Op::rem : Op::div, intType(width, isSigned)}, {x, y}), 0, bits);

  const llvm::APInt divisor(width, y.zext());
  Scalar result = isSigned ? signedQuotient(b, x, divisor) : unsignedQuotient(b, x, divisor, width - bits);
  if (isRemainder)
    result = binary(b, Instruction::Sub, x, binary(b, Instruction::Mul, result, y));
  return slice(b, result, 0, bits);
}

} // namespace ferry::codegen
