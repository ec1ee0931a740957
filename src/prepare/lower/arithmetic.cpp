// The instructions that PTX lacks: division and conversion of wide integers, and an exact `frem`.
#include "prepare/lower/expand.h"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/IntegerDivision.h>

namespace ferry::prepare {
namespace {

using llvm::ConstantFP;
using llvm::Instruction;
using llvm::Value;
namespace Intrinsic = llvm::Intrinsic;

/// Code generation refuses what is left, with this limit in its message.
constexpr unsigned MaxBits = 1024;

constexpr unsigned DoubleFractionBits = 52;
constexpr unsigned DoubleBias = 1023;

Value* scalarize(Builder& b, Instruction& instruction) {
  Value* result = llvm::PoisonValue::get(instruction.getType());
  for (unsigned lane = 0; lane < llvm::cast<llvm::FixedVectorType>(instruction.getType())->getNumElements(); ++lane) {
    Instruction* scalar = instruction.clone();
    scalar->mutateType(instruction.getType()->getScalarType());
    for (llvm::Use& operand : scalar->operands())
      operand.set(b.CreateExtractElement(operand, lane));
    result = b.CreateInsertElement(result, b.Insert(scalar), lane);
  }
  return result;
}

/// Long division in floating point. Each subtraction is between values within a factor of two, and so is exact.
Value* exactRemainder(Builder& b, Value* x, Value* y) {
  llvm::Type* type = x->getType();
  Value* dividend = b.CreateUnaryIntrinsic(Intrinsic::fabs, x);
  Value* divisor = b.CreateUnaryIntrinsic(Intrinsic::fabs, y);
  Value* isDefined = b.CreateAnd(b.CreateFCmpOLT(dividend, ConstantFP::getInfinity(type)),
                                 b.CreateFCmpOGT(divisor, ConstantFP::getZero(type)));
  Value* isTrivial = b.CreateOr(b.CreateNot(isDefined), b.CreateFCmpOLT(dividend, divisor));
  Value* one = ConstantFP::get(type, 1.0);
  Value* start = b.CreateSelect(isTrivial, one, dividend);
  Value* unit = b.CreateSelect(isTrivial, one, divisor);

  Value* largest = buildLoop(b, unit, [&](Value* multiple) {
    Value* doubled = b.CreateFAdd(multiple, multiple);
    Value* fits = b.CreateFCmpOLE(doubled, start);
    return std::pair(b.CreateSelect(fits, doubled, multiple), fits);
  });
  Value* initial = b.CreateInsertElement(b.CreateVectorSplat(2, start), largest, 1);
  Value* last = buildLoop(b, initial, [&](Value* state) {
    Value* rest = b.CreateExtractElement(state, uint64_t{0});
    Value* multiple = b.CreateExtractElement(state, 1);
    rest = b.CreateSelect(b.CreateFCmpOGE(rest, multiple), b.CreateFSub(rest, multiple), rest);
    Value* halved = b.CreateFMul(multiple, ConstantFP::get(type, 0.5));
    return std::pair(b.CreateInsertElement(b.CreateVectorSplat(2, rest), halved, 1), b.CreateFCmpOGT(multiple, unit));
  });
  Value* magnitude = b.CreateSelect(isTrivial, dividend, b.CreateExtractElement(last, uint64_t{0}));
  return b.CreateSelect(isDefined, b.CreateCopySign(magnitude, x), ConstantFP::getNaN(type));
}

Value* floatRemainder(Builder& b, Instruction& remainder) {
  Value* x = remainder.getOperand(0);
  Value* y = remainder.getOperand(1);
  if (!remainder.hasApproxFunc())
    return exactRemainder(b, x, y);
  Value* quotient = b.CreateUnaryIntrinsic(Intrinsic::trunc, b.CreateFDivFMF(x, y, &remainder));
  Value* rest = b.CreateFSubFMF(x, b.CreateFMulFMF(quotient, y, &remainder), &remainder);
  if (remainder.hasNoInfs())
    return rest;
  Value* isInfinite =
      b.CreateFCmpOEQ(b.CreateUnaryIntrinsic(Intrinsic::fabs, y), ConstantFP::getInfinity(y->getType()));
  return b.CreateSelect(isInfinite, x, rest);
}

/// Converts the top 64 bits, with a sticky bit for the rest so that the one rounding is right, and scales the result.
Value* wideToFloat(Builder& b, Value* value, llvm::Type* to, bool isSigned) {
  llvm::Type* type = value->getType();
  Value* magnitude = isSigned ? b.CreateBinaryIntrinsic(Intrinsic::abs, value, b.getFalse()) : value;
  Value* zeros = b.CreateTrunc(b.CreateBinaryIntrinsic(Intrinsic::ctlz, magnitude, b.getFalse()), b.getInt64Ty());
  Value* dropped = b.CreateBinaryIntrinsic(Intrinsic::usub_sat, b.getInt64(type->getIntegerBitWidth() - 64), zeros);
  Value* shift = b.CreateZExt(dropped, type);
  Value* top = b.CreateLShr(magnitude, shift);
  Value* sticky = b.CreateZExt(b.CreateICmpNE(b.CreateShl(top, shift), magnitude), b.getInt64Ty());
  Value* rounded = b.CreateUIToFP(b.CreateOr(b.CreateTrunc(top, b.getInt64Ty()), sticky), to);
  Value* scale =
      b.CreateBitCast(b.CreateShl(b.CreateAdd(dropped, b.getInt64(DoubleBias)), DoubleFractionBits), b.getDoubleTy());
  Value* result = b.CreateFMul(rounded, b.CreateFPCast(scale, to));
  return isSigned ? b.CreateSelect(b.CreateIsNeg(value), b.CreateFNeg(result), result) : result;
}

Value* floatToWide(Builder& b, Value* value, llvm::Type* to) {
  constexpr uint64_t LeadingOne = uint64_t{1} << DoubleFractionBits;
  Value* bits = b.CreateBitCast(b.CreateFPCast(value, b.getDoubleTy()), b.getInt64Ty());
  Value* significand = b.CreateOr(b.CreateAnd(bits, LeadingOne - 1), LeadingOne);
  Value* exponent = b.CreateSub(b.CreateAnd(b.CreateLShr(bits, DoubleFractionBits), 0x7ff),
                                b.getInt64(DoubleBias + DoubleFractionBits));
  Value* small =
      b.CreateLShr(significand, b.CreateBinaryIntrinsic(Intrinsic::umin, b.CreateNeg(exponent), b.getInt64(63)));
  Value* large = b.CreateShl(b.CreateZExt(significand, to), b.CreateZExt(exponent, to));
  Value* magnitude = b.CreateSelect(b.CreateIsNeg(exponent), b.CreateZExt(small, to), large);
  return b.CreateSelect(b.CreateIsNeg(bits), b.CreateNeg(magnitude), magnitude);
}

Value* wideDivision(Builder& b, llvm::BinaryOperator& division) {
  namespace pm = llvm::PatternMatch;
  Value* x = division.getOperand(0);
  if (const llvm::APInt* divisor = nullptr; pm::match(division.getOperand(1), pm::m_Power2(divisor))) {
    if (division.getOpcode() == Instruction::UDiv)
      return b.CreateLShr(x, divisor->logBase2());
    if (division.getOpcode() == Instruction::URem)
      return b.CreateAnd(x, *divisor - 1);
  }
  // LLVM's loop expects to find an instruction that does not fold away.
  for (llvm::Use& operand : division.operands())
    operand.set(b.CreateFreeze(operand));
  if (division.getOpcode() == Instruction::UDiv || division.getOpcode() == Instruction::SDiv)
    llvm::expandDivision(&division);
  else
    llvm::expandRemainder(&division);
  return nullptr;
}

} // namespace

Value* expandArithmetic(Builder& b, Instruction& instruction) {
  llvm::Type* type = instruction.getType();
  Value* x = instruction.getOperand(0);
  const auto isUnsupported = [](const llvm::Type* candidate) {
    return candidate->isScalableTy() ||
           candidate->getScalarSizeInBits() > (candidate->isFPOrFPVectorTy() ? 64 : MaxBits);
  };
  if (isUnsupported(type) || isUnsupported(x->getType()))
    return nullptr;
  if (type->isVectorTy())
    return scalarize(b, instruction);
  switch (instruction.getOpcode()) {
  case Instruction::FRem: return floatRemainder(b, instruction);
  case Instruction::UIToFP:
  case Instruction::SIToFP: return wideToFloat(b, x, type, instruction.getOpcode() == Instruction::SIToFP);
  case Instruction::FPToUI:
  case Instruction::FPToSI: return floatToWide(b, x, type);
  default: return wideDivision(b, llvm::cast<llvm::BinaryOperator>(instruction));
  }
}

} // namespace ferry::prepare
