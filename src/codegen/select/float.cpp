#include "codegen/select/float.h"

#include "codegen/select/integer.h"
#include "codegen/select/select.h"

#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

namespace ferry::codegen {
namespace {

using llvm::Instruction;
namespace pm = llvm::PatternMatch;

bool isHalf(Mod type) { return isa::bitsOf(type) == 16; }

isa::Mnemonic typed(isa::Mnemonic mnemonic, Mod type) {
  mnemonic.add(type);
  return mnemonic;
}

Parts splat(FunctionSelector& s, size_t count, Scalar value) {
  const llvm::MutableArrayRef<Scalar> result = s.allocate(count);
  std::ranges::fill(result, value);
  return result;
}

/// `neg` and `abs` change one bit and never flush, so where a type lacks them, logic does the same.
Parts changeSign(FunctionSelector& s, Op op, llvm::Type* type, Parts value) {
  const Mod element = floatType(type);
  Builder& b = s.builder();
  if (!b.output().supports({op, element})) {
    const Parts mask = splat(s, value.size(), Scalar::constant(16, op == Op::neg ? 0x8000 : 0x7fff));
    return mapWords(s, type, value, mask, [&](Scalar x, Scalar y) {
      return binary(b, op == Op::neg ? Instruction::Xor : Instruction::And, x, y);
    });
  }
  if (isHalf(element))
    return computeFloat(s, {op}, element, {value});
  return mapElements(s, type, [&](unsigned index) { return b.compute({op, element}, {value[index]}); });
}

bool mayContract(const FunctionSelector& s, const Instruction& instruction) {
  return s.context().output.options.contraction == Contraction::Fast || instruction.hasAllowContract();
}

/// Whether it is computed even if one user absorbs it. Flattening an if and its else leaves equal instructions
/// together.
bool isComputedAnyway(const llvm::Value* value) {
  const auto* instruction = llvm::dyn_cast<Instruction>(value);
  const Instruction* previous = instruction != nullptr ? instruction->getPrevNode() : nullptr;
  return !value->hasOneUse() || (previous != nullptr && previous->isIdenticalTo(instruction));
}

std::optional<Parts> matchFusedMultiplyAdd(FunctionSelector& s, const Instruction& add) {
  if (!mayContract(s, add))
    return std::nullopt;
  const unsigned first = isComputedAnyway(add.getOperand(0)) && !isComputedAnyway(add.getOperand(1)) ? 1 : 0;
  for (const unsigned side : {first, 1 - first}) {
    const auto* product = llvm::dyn_cast<Instruction>(add.getOperand(side));
    if (product == nullptr || product->getOpcode() != Instruction::FMul || !mayContract(s, *product) ||
        product->getParent() != add.getParent())
      continue;
    Parts factor = s.parts(product->getOperand(0));
    Parts addend = s.parts(add.getOperand(1 - side));
    if (add.getOpcode() == Instruction::FSub)
      (side == 0 ? addend : factor) = changeSign(s, Op::neg, add.getType(), side == 0 ? addend : factor);
    return computeFloat(s, {Op::fma, Mod::rn}, floatType(add.getType()),
                        {factor, s.parts(product->getOperand(1)), addend});
  }
  return std::nullopt;
}

Parts basicArithmetic(FunctionSelector& s, Op op, Mod rounding, Mod type, Parts x, Parts y) {
  // Before sm_90, fma is the only bfloat arithmetic.
  Output& output = s.builder().output();
  if (type != Mod::bf16 || output.supports({op, type}) || !output.supports({Op::fma, Mod::rn, type}))
    return computeFloat(s, {op, rounding}, type, {x, y});
  constexpr uint16_t One = 0x3f80;
  constexpr uint16_t Sign = 0x8000;
  if (op == Op::mul)
    return computeFloat(s, {Op::fma, Mod::rn}, type, {x, y, splat(s, x.size(), Scalar::constant(16, Sign))});
  const Parts unit = splat(s, x.size(), Scalar::constant(16, op == Op::add ? One : One | Sign));
  return computeFloat(s, {Op::fma, Mod::rn}, type, {y, unit, x});
}

bool approximatesSquareRoot(const FunctionSelector& s, const llvm::CallInst& call) {
  return !s.context().output.options.preciseSqrt.value_or(!call.hasApproxFunc());
}

Parts selectDivision(FunctionSelector& s, const Instruction& division) {
  const Mod type = floatType(division.getType());
  const llvm::Value* divisor = division.getOperand(1);
  const Parts x = s.parts(division.getOperand(0));

  if (const llvm::APFloat* constant = nullptr; pm::match(divisor, pm::m_APFloat(constant))) {
    llvm::APFloat inverse = llvm::APFloat::getOne(constant->getSemantics()) / *constant;
    if (constant->getExactInverse(nullptr) || (division.hasAllowReciprocal() && inverse.isNormal())) {
      const Scalar factor = Scalar::constant(isa::bitsOf(type), inverse.bitcastToAPInt().getZExtValue());
      return basicArithmetic(s, Op::mul, Mod::rn, type, x, splat(s, x.size(), factor));
    }
  }

  const Division level = type == Mod::f64 ? Division::Ieee
                                          : s.context().output.options.division.value_or(
                                                division.hasApproxFunc() ? Division::Approximate : Division::Ieee);
  const bool isReciprocal = pm::match(division.getOperand(0), pm::m_FPOne());
  if (const llvm::Value* radicand = nullptr; isReciprocal && level < Division::Ieee &&
                                             pm::match(divisor, pm::m_Sqrt(pm::m_Value(radicand))) &&
                                             approximatesSquareRoot(s, *llvm::cast<llvm::CallInst>(divisor)))
    return computeFloat(s, {Op::rsqrt, Mod::approx}, type, {s.parts(radicand)});

  // As llc does: the root is inexact already.
  if (const auto* root = llvm::dyn_cast<llvm::IntrinsicInst>(divisor); isReciprocal && root != nullptr)
    if (const bool flushes = root->getIntrinsicID() == llvm::Intrinsic::nvvm_sqrt_approx_ftz_f;
        flushes || root->getIntrinsicID() == llvm::Intrinsic::nvvm_sqrt_approx_f)
      return s.keep(s.builder().compute({Op::rsqrt, Mod::approx, when(flushes, Mod::ftz), type},
                                        {s.scalar(root->getArgOperand(0))}));

  const Parts y = s.parts(divisor);
  if (level == Division::IeeeNoFtz && type == Mod::f32)
    return mapElements(s, division.getType(), [&](unsigned index) {
      return s.builder().compute({Op::div, Mod::rn, type}, {x[index], y[index]});
    });
  if (isReciprocal)
    return computeFloat(s, {Op::rcp, level < Division::Ieee ? Mod::approx : Mod::rn}, type, {y});
  const Mod precision = level == Division::Approximate ? Mod::approx : level == Division::Full ? Mod::full : Mod::rn;
  return computeFloat(s, {Op::div, precision}, type, {x, y});
}

Scalar compareFloats(FunctionSelector& s, Mod comparison, Mod type, Scalar x, Scalar y) {
  if (type == Mod::bf16 && !s.builder().output().supports({Op::setp, comparison, type})) {
    x = convertFloat(s, x, type, Mod::f32);
    y = convertFloat(s, y, type, Mod::f32);
    return s.builder().compute({Op::setp, comparison, Mod::f32}, {Parts(), x, y});
  }
  return s.builder().compute({Op::setp, comparison, when(type == Mod::f32, s.ftz()), type}, {Parts(), x, y});
}

/// llvm.minimum and llvm.maximum, which give NaN if either operand is.
Parts extremeOrNan(FunctionSelector& s, Op op, llvm::Type* type, Parts x, Parts y) {
  const Mod element = floatType(type);
  if (element != Mod::f64 && s.builder().output().supports({op, Mod::NaN, element}))
    return computeFloat(s, {op, Mod::NaN}, element, {x, y});
  const Parts numbers = computeFloat(s, {op}, element, {x, y});
  const Scalar nan = Scalar::constant(x[0].bits, llvm::maskTrailingOnes<uint64_t>(x[0].bits - 1));
  return mapElements(s, type, [&](unsigned index) {
    return choose(s.builder(), compareFloats(s, Mod::nan, element, x[index], y[index]), nan, numbers[index]);
  });
}

Parts copySign(FunctionSelector& s, llvm::Type* type, Parts magnitude, Parts sign) {
  Builder& b = s.builder();
  const Mod element = floatType(type);
  if (!isHalf(element))
    return mapElements(
        s, type, [&](unsigned index) { return b.compute({Op::copysign, element}, {sign[index], magnitude[index]}); });
  return mapWords(s, type, magnitude, sign, [&](Scalar x, Scalar y) {
    return binary(b, Instruction::Or, binary(b, Instruction::And, x, Scalar::constant(x.bits, 0x7fff7fff)),
                  binary(b, Instruction::And, y, Scalar::constant(x.bits, 0x80008000)));
  });
}

Parts roundToIntegral(FunctionSelector& s, Mod rounding, llvm::Type* type, Parts value) {
  const Mod element = floatType(type);
  const Mod working = s.builder().output().supports({Op::cvt, rounding, element, element}) ? element : Mod::f32;
  return mapElements(s, type, [&](unsigned index) {
    const Scalar rounded =
        s.builder().compute({Op::cvt, rounding, when(element == Mod::f32, s.ftz()), working, working},
                            {convertFloat(s, value[index], element, working)});
    return convertFloat(s, rounded, working, element);
  });
}

} // namespace

Mod floatType(const llvm::Type* type) {
  switch (type->getScalarType()->getTypeID()) {
  case llvm::Type::HalfTyID: return Mod::f16;
  case llvm::Type::BFloatTyID: return Mod::bf16;
  case llvm::Type::FloatTyID: return Mod::f32;
  case llvm::Type::DoubleTyID: return Mod::f64;
  default: fail("PTX has no arithmetic on '" + spell(type) + "'; it has half, bfloat, float and double");
  }
}

std::optional<Parts> computeInPairs(FunctionSelector& s, isa::Mnemonic mnemonic, Mod type,
                                    llvm::ArrayRef<Parts> operands) {
  const size_t count = operands.front().size();
  if (count % 2 != 0 || type == Mod::f64)
    return std::nullopt;
  mnemonic.add(type == Mod::f16    ? Mod::f16x2
               : type == Mod::bf16 ? Mod::bf16x2
               : type == Mod::f32  ? Mod::f32x2
               : type == Mod::s16  ? Mod::s16x2
                                   : Mod::u16x2);
  Builder& b = s.builder();
  if (!b.output().supports(mnemonic))
    return std::nullopt;

  const llvm::MutableArrayRef<Scalar> result = s.allocate(count);
  for (size_t index = 0; index < count; index += 2) {
    PartVector pairs;
    for (const Parts operand : operands)
      pairs.push_back(concat(b, operand.slice(index, 2)));
    const Scalar pair = b.compute(mnemonic, llvm::SmallVector<Parts, 3>(pairs.begin(), pairs.end()));
    if (type == Mod::f32)
      llvm::copy(b.unpack(pair), &result[index]);
    else
      llvm::copy(regroup(b, pair, 16), &result[index]);
  }
  return result;
}

Parts computeFloat(FunctionSelector& s, isa::Mnemonic mnemonic, Mod type, llvm::ArrayRef<Parts> operands) {
  mnemonic.add(when(type == Mod::f32, s.ftz()));
  if (const std::optional<Parts> paired = computeInPairs(s, mnemonic, type, operands))
    return *paired;

  Builder& b = s.builder();
  const bool native = !isHalf(type) || b.output().supports(typed(mnemonic, type));
  const isa::Variant& variant = b.output().use(typed(mnemonic, native ? type : Mod::f32));
  const llvm::MutableArrayRef<Scalar> result = s.allocate(operands.front().size());
  for (auto [index, element] : llvm::enumerate(result)) {
    llvm::SmallVector<Parts, 3> inputs;
    for (const Parts operand : operands)
      inputs.push_back(native ? operand.slice(index, 1) : s.keep(convertFloat(s, operand[index], type, Mod::f32)));
    element = b.compute(variant, inputs);
    // Float has more than twice the precision of either half, so the second rounding does no harm, except to fma.
    if (!native)
      element = convertFloat(s, element, Mod::f32, type);
  }
  return result;
}

Scalar squareRoot(FunctionSelector& s, const llvm::CallInst& call, Scalar value) {
  return computeFloat(s, {Op::sqrt, approximatesSquareRoot(s, call) ? Mod::approx : Mod::rn}, Mod::f32, {value})
      .front();
}

Parts selectFloatArithmetic(FunctionSelector& s, const Instruction& instruction) {
  const unsigned opcode = instruction.getOpcode();
  if (opcode == Instruction::FNeg)
    return changeSign(s, Op::neg, instruction.getType(), s.parts(instruction.getOperand(0)));
  if (opcode == Instruction::FDiv)
    return selectDivision(s, instruction);
  if (opcode != Instruction::FMul)
    if (const std::optional<Parts> fused = matchFusedMultiplyAdd(s, instruction))
      return *fused;
  // Without an explicit rounding, ptxas is free to fuse.
  const Op op = opcode == Instruction::FAdd ? Op::add : opcode == Instruction::FSub ? Op::sub : Op::mul;
  const Mod type = floatType(instruction.getType());
  const Parts x = s.parts(instruction.getOperand(0));
  return basicArithmetic(s, op, when(!mayContract(s, instruction), Mod::rn), type, x,
                         s.parts(instruction.getOperand(1)));
}

Parts selectFloatCompare(FunctionSelector& s, const llvm::FCmpInst& compare) {
  // In the order of LLVM's predicates, from `false` to `true`.
  static constexpr std::array Comparisons{Mod::None, Mod::eq,  Mod::gt,  Mod::ge,  Mod::lt,  Mod::le,
                                          Mod::ne,   Mod::num, Mod::nan, Mod::equ, Mod::gtu, Mod::geu,
                                          Mod::ltu,  Mod::leu, Mod::neu, Mod::None};
  const Mod comparison = Comparisons[compare.getPredicate()];
  const Mod type = floatType(compare.getOperand(0)->getType());
  const Parts x = s.parts(compare.getOperand(0));
  const Parts y = s.parts(compare.getOperand(1));
  return mapElements(s, compare.getType(), [&](unsigned index) {
    return comparison == Mod::None ? Scalar::constant(1, compare.getPredicate())
                                   : compareFloats(s, comparison, type, x[index], y[index]);
  });
}

std::optional<Parts> selectFloatIntrinsic(FunctionSelector& s, const llvm::CallInst& call) {
  llvm::Type* type = call.getType();
  if (!type->isFPOrFPVectorTy())
    return std::nullopt;
  const Mod element = floatType(type);
  llvm::SmallVector<Parts, 3> x;
  for (const llvm::Value* argument : call.args())
    if (argument->getType() == type)
      x.push_back(s.parts(argument));

  switch (call.getIntrinsicID()) {
  case llvm::Intrinsic::fabs: return changeSign(s, Op::abs, type, x[0]);
  case llvm::Intrinsic::copysign: return copySign(s, type, x[0], x[1]);
  case llvm::Intrinsic::fmuladd:
    if (s.context().output.options.contraction == Contraction::Off && !call.hasAllowContract())
      return basicArithmetic(s, Op::add, Mod::rn, element, basicArithmetic(s, Op::mul, Mod::rn, element, x[0], x[1]),
                             x[2]);
    [[fallthrough]];
  case llvm::Intrinsic::fma: return computeFloat(s, {Op::fma, Mod::rn}, element, x);
  case llvm::Intrinsic::sqrt:
    return computeFloat(s, {Op::sqrt, element != Mod::f64 && approximatesSquareRoot(s, call) ? Mod::approx : Mod::rn},
                        element, x);
  case llvm::Intrinsic::minnum:
  case llvm::Intrinsic::minimumnum: return computeFloat(s, {Op::min}, element, x);
  case llvm::Intrinsic::maxnum:
  case llvm::Intrinsic::maximumnum: return computeFloat(s, {Op::max}, element, x);
  case llvm::Intrinsic::minimum: return extremeOrNan(s, Op::min, type, x[0], x[1]);
  case llvm::Intrinsic::maximum: return extremeOrNan(s, Op::max, type, x[0], x[1]);
  case llvm::Intrinsic::canonicalize: return computeFloat(s, {Op::min}, element, {x[0], x[0]});
  case llvm::Intrinsic::floor: return roundToIntegral(s, Mod::rmi, type, x[0]);
  case llvm::Intrinsic::ceil: return roundToIntegral(s, Mod::rpi, type, x[0]);
  case llvm::Intrinsic::trunc: return roundToIntegral(s, Mod::rzi, type, x[0]);
  case llvm::Intrinsic::rint:
  case llvm::Intrinsic::nearbyint:
  case llvm::Intrinsic::roundeven: return roundToIntegral(s, Mod::rni, type, x[0]);
  case llvm::Intrinsic::exp2: return computeFloat(s, {Op::ex2, Mod::approx}, element, x);
  default: break;
  }

  if (!call.hasApproxFunc())
    return std::nullopt;
  switch (call.getIntrinsicID()) {
  case llvm::Intrinsic::log2: return computeFloat(s, {Op::lg2, Mod::approx}, element, x);
  case llvm::Intrinsic::sin: return computeFloat(s, {Op::sin, Mod::approx}, element, x);
  case llvm::Intrinsic::cos: return computeFloat(s, {Op::cos, Mod::approx}, element, x);
  case llvm::Intrinsic::tanh:
    if (element != Mod::f32)
      return computeFloat(s, {Op::tanh, Mod::approx}, element, x);
    // It has no .ftz.
    return mapElements(
        s, type, [&](unsigned index) { return s.builder().compute({Op::tanh, Mod::approx, element}, {x[0][index]}); });
  default: return std::nullopt;
  }
}

} // namespace ferry::codegen
