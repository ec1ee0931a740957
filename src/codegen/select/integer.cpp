#include "codegen/select/integer.h"

#include "codegen/select/float.h"
#include "codegen/select/select.h"

#include <llvm/IR/PatternMatch.h>

namespace ferry::codegen {
namespace {

using llvm::CmpInst;
using llvm::Instruction;
namespace pm = llvm::PatternMatch;

std::optional<Scalar> simplify(unsigned opcode, Scalar x, Scalar y) {
  const Scalar zero = Scalar::constant(x.bits, 0);
  if (Instruction::isShift(opcode) && opcode != Instruction::AShr &&
      (x.is(0) || (y.isConstant() && y.zext() >= x.bits)))
    return zero;
  if (!y.isConstant() || Instruction::isIntDivRem(opcode))
    return std::nullopt;
  if (y.is(0))
    return opcode == Instruction::Mul || opcode == Instruction::And ? zero : x;
  if ((opcode == Instruction::Mul && y.is(1)) || (opcode == Instruction::And && y.is(-1)))
    return x;
  if (opcode == Instruction::Or && y.is(-1))
    return y;
  if (!x.isConstant())
    return std::nullopt;
  switch (opcode) {
  case Instruction::Add: return Scalar::constant(x.bits, x.zext() + y.zext());
  case Instruction::Sub: return Scalar::constant(x.bits, x.zext() - y.zext());
  case Instruction::Mul: return Scalar::constant(x.bits, x.zext() * y.zext());
  case Instruction::And: return Scalar::constant(x.bits, x.zext() & y.zext());
  case Instruction::Or: return Scalar::constant(x.bits, x.zext() | y.zext());
  case Instruction::Xor: return Scalar::constant(x.bits, x.zext() ^ y.zext());
  case Instruction::Shl: return Scalar::constant(x.bits, x.zext() << y.zext());
  case Instruction::LShr: return Scalar::constant(x.bits, x.zext() >> y.zext());
  default: return Scalar::constant(x.bits, x.sext() >> std::min<uint64_t>(y.zext(), 63));
  }
}

Scalar bitwise(Builder& b, unsigned opcode, Scalar x, Scalar y) {
  const unsigned bits = x.bits;
  const unsigned width = registerBits(bits);
  const Op op = opcode == Instruction::And ? Op::and_ : opcode == Instruction::Or ? Op::or_ : Op::xor_;
  if (op == Op::and_ && x.kind == Scalar::Kind::Slice && x.shift != 0 && y.isConstant() && llvm::isMask_64(y.zext()))
    return resize(b, slice(b, x, 0, std::countr_one(y.zext())), bits);
  if (op == Op::xor_ && y.is(-1) && bits == width)
    return b.compute({Op::not_, bitType(bits)}, {x});
  const Scalar result = b.compute({op, bitType(bits)}, {resizeLoosely(b, x, width), resizeLoosely(b, y, width)});
  const unsigned looseInputs = unsigned{x.kind == Scalar::Kind::Slice} + unsigned{y.kind == Scalar::Kind::Slice};
  return looseInputs <= (op == Op::and_ ? 1 : 0) ? Scalar::reg(bits, result.index) : slice(b, result, 0, bits);
}

/// An operand of a 64-bit product that is really 32 bits wide.
std::optional<Scalar> narrowFactor(FunctionSelector& s, const llvm::Value* factor, bool isSigned) {
  if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(factor))
    if (isSigned ? constant->getValue().isSignedIntN(32) : constant->getValue().isIntN(32))
      return Scalar::u32(constant->getZExtValue());
  const auto* extension = llvm::dyn_cast<llvm::CastInst>(factor);
  if (!llvm::isa_and_nonnull<llvm::SExtInst, llvm::ZExtInst>(extension))
    return std::nullopt;
  const unsigned bits = extension->getSrcTy()->getScalarSizeInBits();
  const bool signExtended = llvm::isa<llvm::SExtInst>(extension);
  if (bits > 32 || (signExtended != isSigned && (signExtended || (bits == 32 && !extension->hasNonNeg()))))
    return std::nullopt;
  return resize(s.builder(), s.scalar(extension->getOperand(0)), 32, signExtended);
}

std::optional<Scalar> matchWideMultiply(FunctionSelector& s, const llvm::User& user, unsigned opcode) {
  const llvm::Value* y = user.getOperand(1);
  const auto* shift = opcode == Instruction::Shl ? llvm::dyn_cast<llvm::ConstantInt>(y) : nullptr;
  if (opcode != Instruction::Mul && (shift == nullptr || shift->uge(31)))
    return std::nullopt;
  for (const bool isSigned : {false, true}) {
    const std::optional<Scalar> left = narrowFactor(s, user.getOperand(0), isSigned);
    if (!left)
      continue;
    if (const std::optional<Scalar> right =
            shift != nullptr ? Scalar::u32(1U << shift->getZExtValue()) : narrowFactor(s, y, isSigned))
      return s.builder().compute({Op::mul, Mod::wide, intType(32, isSigned)}, {*left, *right});
  }
  return std::nullopt;
}

/// Constants last and registers by age, so that `x * y` and `y * x` are shared.
void order(Scalar& x, Scalar& y) {
  if (x.isConstant() || (!y.isConstant() && x.index > y.index))
    std::swap(x, y);
}

Scalar multiplyAdd(Builder& b, Scalar x, Scalar y, Scalar addend) {
  order(x, y);
  if (y.is(1) || addend.is(0))
    return binary(b, Instruction::Add, binary(b, Instruction::Mul, x, y), addend);
  return b.compute({Op::mad, Mod::lo, intType(x.bits, true)}, {x, y, addend});
}

/// `(base + steps) * stride + addend` in one instruction, if `base * stride + addend` is there already.
std::optional<Scalar> matchSteppedProduct(FunctionSelector& s, const llvm::Value* product, Scalar addend) {
  const llvm::Value* base = nullptr;
  const llvm::Value* stride = nullptr;
  uint64_t steps = 0;
  if (!product->getType()->isIntegerTy(32) ||
      !pm::match(product,
                 pm::m_c_Mul(pm::m_AddLike(pm::m_Value(base), pm::m_ConstantInt(steps)), pm::m_Value(stride))) ||
      llvm::isa<llvm::Constant>(stride))
    return std::nullopt;
  Builder& b = s.builder();
  const size_t firstNew = b.function().registers.size();
  const Scalar first = multiplyAdd(b, s.scalar(base), s.scalar(stride), addend);
  if (first.index >= firstNew)
    return std::nullopt;
  return multiplyAdd(b, s.scalar(stride), Scalar::u32(steps), first);
}

/// Unrolled code has many sums that differ only by a constant, or by a constant number of strides. Each is computed
/// as what they have in common, which they then share, plus the difference.
Scalar selectSum(FunctionSelector& s, const Instruction& add) {
  Builder& b = s.builder();
  std::array<const llvm::Value*, 2> terms{add.getOperand(0), add.getOperand(1)};
  uint64_t offset = 0;
  if (llvm::none_of(terms, llvm::IsaPred<llvm::Constant>))
    for (const llvm::Value*& term : terms) {
      const llvm::Value* base = nullptr;
      if (uint64_t constant = 0; pm::match(term, pm::m_AddLike(pm::m_Value(base), pm::m_ConstantInt(constant)))) {
        term = base;
        offset += constant;
      }
    }

  const std::array values{s.scalar(terms[0]), s.scalar(terms[1])};
  std::optional<Scalar> sum;
  for (unsigned side = 0; side < 2 && !sum; ++side) {
    const auto* product = llvm::dyn_cast<Instruction>(terms[side]);
    if (product == nullptr || product->getOpcode() != Instruction::Mul || !product->hasOneUse() ||
        product->getParent() != add.getParent())
      continue;
    sum = matchSteppedProduct(s, product, values[1 - side]);
    if (const Builder::Definition mul = b.definitionOf(values[side], Op::mul); !sum && mul && mul.variant->has(Mod::lo))
      sum = multiplyAdd(b, mul.inputs[0], mul.inputs[1], values[1 - side]);
  }
  if (!sum)
    sum = binary(b, Instruction::Add, values[0], values[1]);
  return binary(b, Instruction::Add, *sum, Scalar::constant(sum->bits, offset));
}

/// Whether the quotient that belongs to this remainder is computed too, so that a multiplication can finish the job.
bool hasTwinDivision(const llvm::User& remainder, unsigned division) {
  constexpr unsigned UsersToSearch = 16;
  const llvm::Value* dividend = remainder.getOperand(0);
  if (llvm::isa<llvm::Constant>(dividend) || dividend->hasNUsesOrMore(UsersToSearch))
    return false;
  return llvm::any_of(dividend->users(), [&](const llvm::User* user) {
    return llvm::Operator::getOpcode(user) == division && user->getOperand(0) == dividend &&
           user->getOperand(1) == remainder.getOperand(1);
  });
}

/// ptxas can fold a sum into a multiplication or an address, and cannot tell that a disjoint `or` is one. But it folds
/// a mask into an `or`.
bool isDisjointSum(const llvm::User& user) {
  const auto* bitwise = llvm::dyn_cast<llvm::PossiblyDisjointInst>(&user);
  const auto isMasked = [&](const llvm::Value* value) {
    const auto* mask = llvm::dyn_cast<Instruction>(value);
    return mask != nullptr && mask->getOpcode() == Instruction::And && mask->hasOneUse() &&
           mask->getParent() == bitwise->getParent();
  };
  return bitwise != nullptr && bitwise->isDisjoint() && user.getType()->isIntegerTy(32) &&
         !llvm::isa<llvm::Constant>(user.getOperand(1)) && llvm::none_of(user.operands(), isMasked);
}

/// `x << n >> n`, as in `__mul24`.
std::optional<Scalar> matchSignedField(FunctionSelector& s, const llvm::User& shift) {
  const llvm::Value* field = nullptr;
  uint64_t spare = 0;
  if (!shift.getType()->isIntegerTy(32) || !pm::match(shift.getOperand(1), pm::m_ConstantInt(spare)) || spare >= 32 ||
      !pm::match(shift.getOperand(0), pm::m_OneUse(pm::m_Shl(pm::m_Value(field), pm::m_SpecificInt(spare)))))
    return std::nullopt;
  return resize(s.builder(), slice(s.builder(), s.scalar(field), 0, 32 - spare), 32, /*isSigned=*/true);
}

Scalar selectScalarBinary(FunctionSelector& s, const llvm::User& user, unsigned opcode) {
  Builder& b = s.builder();
  if (user.getType()->isIntegerTy(64))
    if (const std::optional<Scalar> product = matchWideMultiply(s, user, opcode))
      return *product;
  if (isDisjointSum(user) || (opcode == Instruction::Add && llvm::isa<Instruction>(user)))
    return selectSum(s, llvm::cast<Instruction>(user));
  if (opcode == Instruction::Mul)
    if (const std::optional<Scalar> product = matchSteppedProduct(s, &user, Scalar::u32(0)))
      return *product;

  if (const std::optional<Scalar> field = opcode == Instruction::AShr ? matchSignedField(s, user) : std::nullopt)
    return *field;

  const Scalar x = s.scalar(user.getOperand(0));
  const Scalar y = s.scalar(user.getOperand(1));
  if (opcode == Instruction::URem || opcode == Instruction::SRem) {
    const unsigned division = opcode == Instruction::URem ? Instruction::UDiv : Instruction::SDiv;
    if (!y.isConstant() && hasTwinDivision(user, division))
      return binary(b, Instruction::Sub, x, binary(b, Instruction::Mul, divide(b, division, x, y), y));
  }
  if (opcode == Instruction::SDiv && llvm::cast<Instruction>(user).isExact() && y.isConstant() && y.sext() > 0 &&
      llvm::isPowerOf2_64(y.zext()))
    return binary(b, Instruction::AShr, x, Scalar::u32(llvm::Log2_64(y.zext())));
  return binary(b, opcode, x, y);
}

Mod comparison(CmpInst::Predicate predicate) {
  switch (llvm::ICmpInst::getSignedPredicate(predicate)) {
  case CmpInst::ICMP_EQ: return Mod::eq;
  case CmpInst::ICMP_NE: return Mod::ne;
  case CmpInst::ICMP_SLT: return Mod::lt;
  case CmpInst::ICMP_SLE: return Mod::le;
  case CmpInst::ICMP_SGT: return Mod::gt;
  default: return Mod::ge;
  }
}

} // namespace

Scalar binary(Builder& b, unsigned opcode, Scalar x, Scalar y) {
  if (Instruction::isCommutative(opcode))
    order(x, y);
  if (const std::optional<Scalar> simple = simplify(opcode, x, y))
    return *simple;
  if (Instruction::isBitwiseLogicOp(opcode))
    return bitwise(b, opcode, x, y);
  if (Instruction::isIntDivRem(opcode))
    return divide(b, opcode, x, y);
  if (x.name == ptx::Operand::Kind::Variable && y.isConstant() && opcode == Instruction::Add)
    return offsetBy(b, x, y.sext());
  if (opcode == Instruction::Mul && y.isConstant() && llvm::isPowerOf2_64(y.zext()))
    return binary(b, Instruction::Shl, x, Scalar::u32(llvm::Log2_64(y.zext())));

  const unsigned bits = x.bits;
  const unsigned width = std::max(16U, registerBits(bits));
  const bool needsCleanInput = opcode == Instruction::LShr || opcode == Instruction::AShr;
  x = needsCleanInput ? resize(b, x, width, opcode == Instruction::AShr) : resizeLoosely(b, x, width);
  y = Instruction::isShift(opcode) ? resize(b, y, 32) : resizeLoosely(b, y, width);
  const Mod type = intType(width, true);
  Scalar result;
  switch (opcode) {
  case Instruction::Add: result = b.compute({Op::add, type}, {x, y}); break;
  case Instruction::Sub: result = x.is(0) ? b.compute({Op::neg, type}, {y}) : b.compute({Op::sub, type}, {x, y}); break;
  case Instruction::Mul: result = b.compute({Op::mul, Mod::lo, type}, {x, y}); break;
  case Instruction::Shl: result = b.compute({Op::shl, bitType(width)}, {x, y}); break;
  default: result = b.compute({Op::shr, intType(width, opcode == Instruction::AShr)}, {x, y}); break;
  }
  return needsCleanInput ? extendedFrom(b, result, bits, opcode == Instruction::AShr) : slice(b, result, 0, bits);
}

Scalar compareIntegers(Builder& b, CmpInst::Predicate predicate, Parts x, Parts y) {
  const bool isSigned = CmpInst::isSigned(predicate);
  if (x.size() == 1) {
    if (x[0].bits == 1 && CmpInst::isEquality(predicate))
      return binary(b, Instruction::Xor, binary(b, Instruction::Xor, x[0], y[0]),
                    Scalar::constant(1, predicate == CmpInst::ICMP_EQ ? 1 : 0));
    if (x[0].isConstant() && y[0].isConstant())
      return Scalar::constant(1, llvm::ICmpInst::compare(llvm::APInt(x[0].bits, x[0].zext()),
                                                         llvm::APInt(x[0].bits, y[0].zext()), predicate));
    const unsigned width = std::max(16U, registerBits(x[0].bits));
    return b.compute(
        {Op::setp, comparison(predicate), CmpInst::isEquality(predicate) ? bitType(width) : intType(width, isSigned)},
        {Parts(), resize(b, x[0], width, isSigned), resize(b, y[0], width, isSigned)});
  }

  // The highest part that differs decides, and only the top part has a sign.
  const CmpInst::Predicate lower = llvm::ICmpInst::getUnsignedPredicate(predicate);
  Scalar result = compareIntegers(b, lower, x[0], y[0]);
  for (size_t part = 1; part < x.size(); ++part) {
    const Scalar here = compareIntegers(b, part + 1 == x.size() ? predicate : lower, x[part], y[part]);
    if (CmpInst::isEquality(predicate))
      result = binary(b, predicate == CmpInst::ICMP_EQ ? Instruction::And : Instruction::Or, result, here);
    else
      result = choose(b, compareIntegers(b, CmpInst::ICMP_EQ, x[part], y[part]), result, here);
  }
  return result;
}

Parts selectIntegerBinary(FunctionSelector& s, const llvm::User& user, unsigned opcode) {
  llvm::Type* type = user.getType();
  const unsigned bits = type->getScalarSizeInBits();
  if (!type->isVectorTy() && bits <= 64)
    return s.keep(selectScalarBinary(s, user, opcode));

  Builder& b = s.builder();
  const Parts x = s.parts(user.getOperand(0));
  const Parts y = s.parts(user.getOperand(1));
  if (Instruction::isBitwiseLogicOp(opcode))
    return mapWords(s, type, x, y, [&](Scalar left, Scalar right) { return binary(b, opcode, left, right); });
  if (opcode == Instruction::Add && bits == 16)
    if (const std::optional<Parts> sums = computeInPairs(s, {Op::add}, Mod::s16, {x, y}))
      return *sums;
  if (bits <= 64)
    return mapElements(s, type, [&](unsigned index) { return binary(b, opcode, x[index], y[index]); });
  const unsigned count = elementCount(type);
  return mapElements(s, type, [&](unsigned index) {
    return wideBinary(b, opcode, elementOf(x, count, index), elementOf(y, count, index));
  });
}

Parts selectIntegerCompare(FunctionSelector& s, const llvm::ICmpInst& compare) {
  const llvm::Value* left = compare.getOperand(0);
  const llvm::Value* right = compare.getOperand(1);
  // Two pointers into one space compare as their generic addresses would, unless a short one may have wrapped around.
  if (left->getType()->isPointerTy() && s.spaceOf(left) == s.spaceOf(right) &&
      (compare.isEquality() || s.pointerBits(s.spaceOf(left)) == 64))
    return s.keep(
        compareIntegers(s.builder(), compare.getPredicate(), s.pointer(left).address, s.pointer(right).address));

  const Parts x = s.parts(left);
  const Parts y = s.parts(right);
  const unsigned count = elementCount(compare.getType());
  return mapElements(s, compare.getType(), [&](unsigned index) {
    return compareIntegers(s.builder(), compare.getPredicate(), elementOf(x, count, index), elementOf(y, count, index));
  });
}

} // namespace ferry::codegen
