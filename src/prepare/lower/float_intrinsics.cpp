// The floating-point intrinsics that can be built exactly from those that PTX has, or approximately where the call's
// flags allow that.
#include "prepare/lower/expand.h"

#include <cmath>
#include <numbers>

namespace ferry::prepare {
namespace {

using llvm::APFloat;
using llvm::APInt;
using llvm::ConstantFP;
using llvm::ConstantInt;
using llvm::Type;
using llvm::Value;
namespace Intrinsic = llvm::Intrinsic;

const llvm::fltSemantics& formatOf(const Type* type) { return type->getScalarType()->getFltSemantics(); }

Type* integerLike(Type* type) {
  return type->getWithNewType(Type::getIntNTy(type->getContext(), type->getScalarSizeInBits()));
}

/// Adds the largest value below one half, so that only a true half carries.
Value* roundHalfAway(Builder& b, Value* x) {
  APFloat almostHalf(formatOf(x->getType()), "0.5");
  almostHalf.next(/*nextDown=*/true);
  Value* bias = b.CreateCopySign(ConstantFP::get(x->getType(), almostHalf), x);
  return b.CreateUnaryIntrinsic(Intrinsic::trunc, b.CreateFAdd(x, bias));
}

Value* saturatingConversion(Builder& b, Value* x, Type* to, bool isSigned) {
  const unsigned bits = to->getScalarSizeInBits();
  Value* result = isSigned ? b.CreateFPToSI(x, to) : b.CreateFPToUI(x, to);
  for (const bool upper : {false, true}) {
    const APInt limit = isSigned ? (upper ? APInt::getSignedMaxValue(bits) : APInt::getSignedMinValue(bits))
                                 : (upper ? APInt::getMaxValue(bits) : APInt::getZero(bits));
    APFloat bound(formatOf(x->getType()));
    bound.convertFromAPInt(limit, isSigned, APFloat::rmTowardZero);
    Value* beyond = b.CreateFCmp(upper ? llvm::CmpInst::FCMP_OGT : llvm::CmpInst::FCMP_OLT, x,
                                 ConstantFP::get(x->getType(), bound));
    result = b.CreateSelect(beyond, ConstantInt::get(to, limit), result);
  }
  return b.CreateSelect(b.CreateFCmpUNO(x, x), llvm::Constant::getNullValue(to), result);
}

/// Each class is a range of bit patterns, so a test is a few range checks.
Value* classify(Builder& b, Value* x, unsigned classes) {
  const llvm::fltSemantics& format = formatOf(x->getType());
  const unsigned width = x->getType()->getScalarSizeInBits();
  const APInt normal = APFloat::getSmallestNormalized(format).bitcastToAPInt();
  const APInt infinity = APFloat::getInf(format).bitcastToAPInt();
  const APInt sign = APInt::getSignMask(width);
  const std::array starts{APInt(width, 0), APInt(width, 1),           normal, infinity,
                          infinity + 1,    infinity + normal.lshr(1), sign};
  const std::array kinds{llvm::fcZero, llvm::fcSubnormal, llvm::fcNormal, llvm::fcInf, llvm::fcSNan, llvm::fcQNan};

  Value* bits = b.CreateBitCast(x, integerLike(x->getType()));
  const auto mask = static_cast<llvm::FPClassTest>(classes);
  const bool ignoresSign = llvm::fneg(mask) == mask;
  if (ignoresSign)
    bits = b.CreateAnd(bits, sign - 1);
  Value* result = ConstantInt::getFalse(x->getType()->getWithNewType(b.getInt1Ty()));
  for (const bool negative : {false, true}) {
    if (negative && ignoresSign)
      break;
    const llvm::FPClassTest wanted = mask & (llvm::fcNan | (negative ? llvm::fcNegative : llvm::fcPositive));
    for (size_t first = 0, end = 0; first < kinds.size(); first = ++end) {
      while (end < kinds.size() && (wanted & kinds[end]) != 0)
        ++end;
      if (end == first)
        continue;
      Value* distance =
          b.CreateSub(bits, ConstantInt::get(bits->getType(), negative ? starts[first] + sign : starts[first]));
      result =
          b.CreateOr(b.CreateICmpULT(distance, ConstantInt::get(bits->getType(), starts[end] - starts[first])), result);
    }
  }
  return result;
}

Value* clamp(Builder& b, Value* x, int64_t least, int64_t most) {
  x = b.CreateBinaryIntrinsic(Intrinsic::smax, x, ConstantInt::getSigned(x->getType(), least));
  return b.CreateBinaryIntrinsic(Intrinsic::smin, x, ConstantInt::getSigned(x->getType(), most));
}

/// Scales in double, in up to three steps of which only the last can round: a step down stops 53 bits short of the
/// denormals.
Value* scaleByPowerOfTwo(Builder& b, Value* x, Value* exponent) {
  constexpr int64_t Least = -1022;
  constexpr int64_t Most = 1023;
  constexpr int64_t SafeStepDown = Least + 53;
  Type* doubles = x->getType()->getWithNewType(b.getDoubleTy());
  Type* integers = integerLike(doubles);
  const auto constant = [&](int64_t value) { return ConstantInt::getSigned(integers, value); };
  Value* result = b.CreateFPCast(x, doubles);
  const auto scale = [&](Value* by) {
    result = b.CreateFMul(result, b.CreateBitCast(b.CreateShl(b.CreateAdd(by, constant(Most)), 52), doubles));
  };

  exponent = b.CreateSExtOrTrunc(exponent, integers);
  for (unsigned step = 0; step < (x->getType() == doubles ? 2 : 0); ++step) {
    Value* by =
        b.CreateSelect(b.CreateICmpSGT(exponent, constant(Most)), constant(Most),
                       b.CreateSelect(b.CreateICmpSLT(exponent, constant(Least)), constant(SafeStepDown), constant(0)));
    scale(by);
    exponent = b.CreateSub(exponent, by);
  }
  scale(clamp(b, exponent, Least, Most));
  return b.CreateFPCast(result, x->getType());
}

Value* splitExponent(Builder& b, Value* x, Type* resultType) {
  Type* type = x->getType();
  Type* integers = integerLike(type);
  const llvm::fltSemantics& format = formatOf(type);
  const int precision = static_cast<int>(APFloat::semanticsPrecision(format));
  const APInt exponentBits = APFloat::getInf(format).bitcastToAPInt();

  Value* isDenormal = classify(b, x, llvm::fcSubnormal);
  Value* bits = b.CreateBitCast(
      b.CreateSelect(isDenormal, b.CreateFMul(x, ConstantFP::get(type, std::ldexp(1.0, precision))), x), integers);
  const int bias = APFloat::semanticsMaxExponent(format) - 1;
  Value* exponent = b.CreateSub(
      b.CreateLShr(b.CreateAnd(bits, exponentBits), precision - 1),
      b.CreateSelect(isDenormal, ConstantInt::get(integers, bias + precision), ConstantInt::get(integers, bias)));
  Value* fraction =
      b.CreateBitCast(b.CreateOr(b.CreateAnd(bits, ~exponentBits), APFloat(format, "0.5").bitcastToAPInt()), type);

  Value* isSpecial = classify(b, x, llvm::fcZero | llvm::fcInf | llvm::fcNan);
  exponent = b.CreateSExtOrTrunc(b.CreateSelect(isSpecial, ConstantInt::get(integers, 0), exponent),
                                 resultType->getStructElementType(1));
  return b.CreateInsertValue(
      b.CreateInsertValue(llvm::PoisonValue::get(resultType), b.CreateSelect(isSpecial, x, fraction), 0), exponent, 1);
}

/// By repeated squaring, in a loop unless the exponent is known.
Value* integerPower(Builder& b, Value* base, Value* exponent) {
  Value* one = ConstantFP::get(base->getType(), 1.0);
  Value* power = nullptr;
  if (const auto* known = llvm::dyn_cast<ConstantInt>(exponent)) {
    for (APInt rest = known->getValue().abs(); !rest.isZero(); rest.lshrInPlace(1), base = b.CreateFMul(base, base))
      if (rest[0])
        power = power == nullptr ? base : b.CreateFMul(power, base);
    if (power == nullptr)
      return one;
    return known->isNegative() ? b.CreateFDiv(one, power) : power;
  }

  const auto pack = [&](std::array<Value*, 3> values) {
    Value* state = llvm::PoisonValue::get(llvm::StructType::get(base->getType(), base->getType(), exponent->getType()));
    for (auto [index, value] : llvm::enumerate(values))
      state = b.CreateInsertValue(state, value, index);
    return state;
  };
  Value* last = buildLoop(
      b, pack({one, base, b.CreateBinaryIntrinsic(Intrinsic::abs, exponent, b.getFalse())}), [&](Value* state) {
        Value* product = b.CreateExtractValue(state, 0);
        Value* square = b.CreateExtractValue(state, 1);
        Value* rest = b.CreateExtractValue(state, 2);
        product = b.CreateSelect(b.CreateTrunc(rest, b.getInt1Ty()), b.CreateFMul(product, square), product);
        rest = b.CreateLShr(rest, 1);
        return std::pair(pack({product, b.CreateFMul(square, square), rest}), b.CreateIsNotNull(rest));
      });
  power = b.CreateExtractValue(last, 0);
  return b.CreateSelect(b.CreateIsNeg(exponent), b.CreateFDiv(one, power), power);
}

Value* approximateByBaseTwo(Builder& b, llvm::IntrinsicInst& call, Intrinsic::ID function, double factor) {
  if (!call.hasApproxFunc() || call.getType()->getScalarSizeInBits() > 32)
    return nullptr;
  const auto scale = [&](Value* value) {
    return b.CreateFMulFMF(value, ConstantFP::get(call.getType(), factor), &call);
  };
  Value* x = call.getArgOperand(0);
  return function == Intrinsic::exp2 ? b.CreateUnaryIntrinsic(function, scale(x), &call)
                                     : scale(b.CreateUnaryIntrinsic(function, x, &call));
}

} // namespace

Value* expandFloatIntrinsic(Builder& b, llvm::IntrinsicInst& call) {
  Value* x = call.arg_empty() ? nullptr : call.getArgOperand(0);
  if (call.getIntrinsicID() == Intrinsic::convert_from_fp16)
    return b.CreateFPExt(b.CreateBitCast(x, b.getHalfTy()), call.getType());
  if (x == nullptr || !x->getType()->isFPOrFPVectorTy() || x->getType()->getScalarSizeInBits() > 64)
    return nullptr;
  using std::numbers::ln10;
  using std::numbers::ln2;
  switch (call.getIntrinsicID()) {
  case Intrinsic::convert_to_fp16: return b.CreateBitCast(b.CreateFPTrunc(x, b.getHalfTy()), call.getType());
  case Intrinsic::round: return roundHalfAway(b, x);
  case Intrinsic::lround:
  case Intrinsic::llround: return b.CreateFPToSI(roundHalfAway(b, x), call.getType());
  case Intrinsic::lrint:
  case Intrinsic::llrint: return b.CreateFPToSI(b.CreateUnaryIntrinsic(Intrinsic::rint, x), call.getType());
  case Intrinsic::fptosi_sat: return saturatingConversion(b, x, call.getType(), true);
  case Intrinsic::fptoui_sat: return saturatingConversion(b, x, call.getType(), false);
  case Intrinsic::is_fpclass: return classify(b, x, llvm::cast<ConstantInt>(call.getArgOperand(1))->getZExtValue());
  case Intrinsic::ldexp: return scaleByPowerOfTwo(b, x, call.getArgOperand(1));
  case Intrinsic::frexp: return splitExponent(b, x, call.getType());
  case Intrinsic::powi:
    return call.getArgOperand(1)->getType()->isIntegerTy(1) ? nullptr : integerPower(b, x, call.getArgOperand(1));
  case Intrinsic::exp: return approximateByBaseTwo(b, call, Intrinsic::exp2, 1 / ln2);
  case Intrinsic::exp10: return approximateByBaseTwo(b, call, Intrinsic::exp2, ln10 / ln2);
  case Intrinsic::log: return approximateByBaseTwo(b, call, Intrinsic::log2, ln2);
  case Intrinsic::log10: return approximateByBaseTwo(b, call, Intrinsic::log2, ln2 / ln10);
  default: return nullptr;
  }
}

} // namespace ferry::prepare
