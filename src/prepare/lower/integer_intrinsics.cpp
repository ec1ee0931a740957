// Overflow, saturation, funnel shifts and three-way comparison, for any width and for vectors.
#include "prepare/lower/expand.h"

namespace ferry::prepare {
namespace {

using llvm::APInt;
using llvm::ConstantInt;
using llvm::Instruction;
using llvm::Value;
namespace Intrinsic = llvm::Intrinsic;

struct Checked {
  Value* result;
  Value* overflowed;
};

Checked checked(Builder& b, Instruction::BinaryOps opcode, bool isSigned, Value* x, Value* y) {
  llvm::Type* type = x->getType();
  Value* result = b.CreateBinOp(opcode, x, y);
  switch (opcode) {
  case Instruction::Add:
    return {result, isSigned ? b.CreateXor(b.CreateICmpSLT(result, x), b.CreateIsNeg(y)) : b.CreateICmpULT(result, x)};
  case Instruction::Sub:
    return {result, isSigned ? b.CreateXor(b.CreateICmpSGT(result, x), b.CreateIsNeg(y)) : b.CreateICmpULT(x, y)};
  case Instruction::Shl:
    return {result, b.CreateICmpNE(isSigned ? b.CreateAShr(result, y) : b.CreateLShr(result, y), x)};
  default: {
    const auto widen = [&](Value* value) { return b.CreateIntCast(value, type->getExtendedType(), isSigned); };
    return {result, b.CreateICmpNE(b.CreateMul(widen(x), widen(y)), widen(result))};
  }
  }
}

Value* saturating(Builder& b, Instruction::BinaryOps opcode, bool isSigned, Value* x, Value* y) {
  llvm::Type* type = x->getType();
  const unsigned bits = type->getScalarSizeInBits();
  const auto [result, overflowed] = checked(b, opcode, isSigned, x, y);
  // A signed result can overflow only away from zero, on the side of `x`.
  Value* limit =
      isSigned ? b.CreateSelect(b.CreateIsNeg(x), ConstantInt::get(type, APInt::getSignedMinValue(bits)),
                                ConstantInt::get(type, APInt::getSignedMaxValue(bits)))
               : ConstantInt::get(type, opcode == Instruction::Sub ? APInt::getZero(bits) : APInt::getAllOnes(bits));
  return b.CreateSelect(overflowed, limit, result);
}

Value* funnelShift(Builder& b, bool left, Value* high, Value* low, Value* amount) {
  llvm::Type* type = high->getType();
  const unsigned bits = type->getScalarSizeInBits();
  if (bits == 1)
    return left ? high : low;
  amount = b.CreateURem(amount, ConstantInt::get(type, bits));
  // The other side moves in two steps, as a shift by the full width is poison.
  Value* rest = b.CreateSub(ConstantInt::get(type, bits - 1), amount);
  if (left)
    return b.CreateOr(b.CreateShl(high, amount), b.CreateLShr(b.CreateLShr(low, 1), rest));
  return b.CreateOr(b.CreateShl(b.CreateShl(high, 1), rest), b.CreateLShr(low, amount));
}

/// A 64-bit funnel shift by a constant is two of 32 bits, which PTX has.
Value* funnelShiftByWords(Builder& b, bool left, Value* high, Value* low, uint64_t amount) {
  auto* pair = llvm::FixedVectorType::get(b.getInt32Ty(), 2);
  const int rightwards = static_cast<int>(left ? 64 - amount : amount);
  const auto wordsFrom = [&](int first) {
    return b.CreateShuffleVector(b.CreateBitCast(low, pair), b.CreateBitCast(high, pair), {first, first + 1});
  };
  Value* words = wordsFrom(rightwards / 32);
  if (rightwards % 32 != 0)
    words = b.CreateIntrinsic(Intrinsic::fshr, pair,
                              {wordsFrom(rightwards / 32 + 1), words, ConstantInt::get(pair, rightwards % 32)});
  return b.CreateBitCast(words, high->getType());
}

} // namespace

Value* expandIntegerIntrinsic(Builder& b, llvm::IntrinsicInst& call) {
  llvm::Type* type = call.getType();
  const auto operand = [&](unsigned index) { return call.getArgOperand(index); };
  if (const auto* operation = llvm::dyn_cast<llvm::BinaryOpIntrinsic>(&call)) {
    if (llvm::isa<llvm::SaturatingInst>(operation))
      return saturating(b, operation->getBinaryOp(), operation->isSigned(), operand(0), operand(1));
    const auto [result, overflowed] =
        checked(b, operation->getBinaryOp(), operation->isSigned(), operand(0), operand(1));
    return b.CreateInsertValue(b.CreateInsertValue(llvm::PoisonValue::get(type), result, 0), overflowed, 1);
  }
  if (const auto* comparison = llvm::dyn_cast<llvm::CmpIntrinsic>(&call))
    return b.CreateSub(b.CreateZExt(b.CreateICmp(comparison->getGTPredicate(), operand(0), operand(1)), type),
                       b.CreateZExt(b.CreateICmp(comparison->getLTPredicate(), operand(0), operand(1)), type));

  switch (const Intrinsic::ID id = call.getIntrinsicID()) {
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat: return saturating(b, Instruction::Shl, id == Intrinsic::sshl_sat, operand(0), operand(1));
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    if (type->getScalarSizeInBits() == 32)
      return nullptr;
    if (const auto* amount = llvm::dyn_cast<ConstantInt>(operand(2)); amount != nullptr && type->isIntegerTy(64))
      return funnelShiftByWords(b, id == Intrinsic::fshl, operand(0), operand(1), amount->getZExtValue() % 64);
    return funnelShift(b, id == Intrinsic::fshl, operand(0), operand(1), operand(2));
  default: return nullptr;
  }
}

} // namespace ferry::prepare
