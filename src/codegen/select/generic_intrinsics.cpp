// LLVM's target-independent intrinsics that PTX has instructions for. prepare::lower has expanded the others.
#include "codegen/select/float.h"
#include "codegen/select/integer.h"
#include "codegen/select/memory.h"
#include "codegen/select/select.h"

namespace ferry::codegen {
namespace {

using llvm::Instruction;
namespace Intrinsic = llvm::Intrinsic;

Scalar countLeadingZeros(Builder& b, Parts x) {
  Scalar count = Scalar::u32(0);
  for (const Scalar part : x) {
    const unsigned width = std::max(32U, registerBits(part.bits));
    const Scalar here = binary(b, Instruction::Sub, b.compute({Op::clz, bitType(width)}, {resize(b, part, width)}),
                               Scalar::u32(width - part.bits));
    // The lower parts count only below a part that is all zero.
    const Scalar lower =
        count.is(0) ? count
                    : choose(b, compareIntegers(b, llvm::CmpInst::ICMP_EQ, part, Scalar::constant(part.bits, 0)), count,
                             Scalar::u32(0));
    count = binary(b, Instruction::Add, here, lower);
  }
  return count;
}

Scalar countOnes(Builder& b, Parts x) {
  Scalar count = Scalar::u32(0);
  for (const Scalar part : x) {
    const unsigned width = std::max(32U, registerBits(part.bits));
    count = binary(b, Instruction::Add, count, b.compute({Op::popc, bitType(width)}, {resize(b, part, width)}));
  }
  return count;
}

/// The parts in reverse order, each with its bits reversed.
PartVector reverseBits(Builder& b, Parts x) {
  PartVector reversed;
  for (const Scalar part : llvm::reverse(x)) {
    const unsigned width = std::max(32U, registerBits(part.bits));
    reversed.push_back(
        slice(b, b.compute({Op::brev, bitType(width)}, {resizeLoosely(b, part, width)}), width - part.bits, part.bits));
  }
  return reversed;
}

PartVector extreme(Builder& b, Intrinsic::ID id, Parts x, Parts y) {
  const llvm::CmpInst::Predicate picksFirst = llvm::MinMaxIntrinsic::getPredicate(id);
  const bool isSigned = llvm::CmpInst::isSigned(picksFirst);
  if (x.size() == 1) {
    const Mod type = intType(x[0].bits, isSigned);
    const Scalar left = resize(b, x[0], isa::bitsOf(type), isSigned);
    const Op op = llvm::ICmpInst::isLT(picksFirst) ? Op::min : Op::max;
    return {extendedFrom(b, b.compute({op, type}, {left, resize(b, y[0], left.bits, isSigned)}), x[0].bits, isSigned)};
  }
  const Scalar first = compareIntegers(b, picksFirst, x, y);
  PartVector result;
  for (auto [left, right] : llvm::zip_equal(x, y))
    result.push_back(choose(b, first, left, right));
  return result;
}

PartVector absolute(Builder& b, Parts x) {
  if (x.size() > 1)
    return extreme(b, Intrinsic::smax, x,
                   wideBinary(b, Instruction::Sub, resizeInteger(b, Scalar::u32(0), totalBits(x), false), x));
  const Mod type = intType(x[0].bits, true);
  return {slice(b, b.compute({Op::abs, type}, {resize(b, x[0], isa::bitsOf(type), true)}), 0, x[0].bits)};
}

std::optional<Parts> selectIntegerIntrinsic(FunctionSelector& s, const llvm::CallInst& call) {
  Builder& b = s.builder();
  llvm::Type* type = call.getType();
  if (!type->isIntOrIntVectorTy())
    return std::nullopt;
  const Intrinsic::ID id = call.getIntrinsicID();
  const unsigned bits = type->getScalarSizeInBits();
  const unsigned count = elementCount(type);
  llvm::SmallVector<Parts, 3> operands;
  for (const llvm::Value* argument : call.args())
    if (argument->getType() == type)
      operands.push_back(s.parts(argument));

  const auto each = [&](auto compute) {
    return mapElements(s, type, [&](unsigned index) {
      llvm::SmallVector<Parts, 3> x;
      for (const Parts operand : operands)
        x.push_back(elementOf(operand, count, index));
      return compute(x);
    });
  };
  const auto asCount = [&](Scalar number) { return resizeInteger(b, number, bits, false); };
  const auto asElement = [&](Parts parts) { return regroup(b, parts, s.layoutOf(type->getScalarType()).widths); };
  using Operands = llvm::ArrayRef<Parts>;

  switch (id) {
  case Intrinsic::smin:
  case Intrinsic::smax:
  case Intrinsic::umin:
  case Intrinsic::umax:
    if (bits == 16)
      if (auto paired = computeInPairs(s, {id == Intrinsic::smin || id == Intrinsic::umin ? Op::min : Op::max},
                                       intType(16, llvm::MinMaxIntrinsic::isSigned(id)), operands))
        return paired;
    return each([&](Operands x) { return extreme(b, id, x[0], x[1]); });
  case Intrinsic::abs: return each([&](Operands x) { return absolute(b, x[0]); });
  case Intrinsic::ctpop: return each([&](Operands x) { return asCount(countOnes(b, x[0])); });
  case Intrinsic::ctlz: return each([&](Operands x) { return asCount(countLeadingZeros(b, x[0])); });
  case Intrinsic::cttz:
    return each([&](Operands x) { return asCount(countLeadingZeros(b, asElement(reverseBits(b, x[0])))); });
  case Intrinsic::bitreverse: return each([&](Operands x) { return asElement(reverseBits(b, x[0])); });
  case Intrinsic::bswap:
    return each([&](Operands x) {
      PartVector bytes = regroup(b, x[0], 8);
      std::ranges::reverse(bytes);
      return asElement(bytes);
    });
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    if (bits != 32)
      return std::nullopt;
    return each([&](Operands x) {
      return b.compute({Op::shf, id == Intrinsic::fshl ? Mod::l : Mod::r, Mod::wrap, Mod::b32}, {x[1], x[0], x[2]});
    });
  default: return std::nullopt;
  }
}

Parts readCounter(FunctionSelector& s, isa::Special counter) {
  const Scalar value = s.builder().newRegister(64);
  s.builder().emit({Op::mov, Mod::u64}, {value, Scalar::special(counter)});
  return s.keep(value);
}

} // namespace

Parts selectGenericIntrinsic(FunctionSelector& s, const llvm::CallInst& call) {
  Builder& b = s.builder();
  switch (call.getIntrinsicID()) {
  case Intrinsic::assume:
  case Intrinsic::donothing:
  case Intrinsic::sideeffect:
  case Intrinsic::fake_use:
  case Intrinsic::pseudoprobe:
  case Intrinsic::prefetch:
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
  case Intrinsic::invariant_start:
  case Intrinsic::invariant_end:
  case Intrinsic::var_annotation:
  case Intrinsic::codeview_annotation:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::vaend: return call.getType()->isVoidTy() ? Parts() : s.parts(llvm::PoisonValue::get(call.getType()));
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::annotation:
  case Intrinsic::ptr_annotation:
  case Intrinsic::arithmetic_fence:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::strip_invariant_group: return s.parts(call.getArgOperand(0));
  case Intrinsic::trap:
  case Intrinsic::ubsantrap: b.emit({Op::trap}, {}); return {};
  case Intrinsic::debugtrap: b.emit({Op::brkpt}, {}); return {};
  case Intrinsic::readcyclecounter: return readCounter(s, isa::Special::clock64);
  case Intrinsic::readsteadycounter: return readCounter(s, isa::Special::globaltimer);
  case Intrinsic::vastart: {
    const Pointer list = s.pointer(call.getArgOperand(0));
    checkWritable(list.space);
    storeBits(s, {list, llvm::Align(8)}, variableArguments(s));
    return {};
  }
  case Intrinsic::stacksave: {
    const Scalar top = b.newRegister(64);
    b.emit({Op::stacksave, Mod::u64}, {top});
    return s.keepPointer(&call, {top, Local});
  }
  case Intrinsic::stackrestore:
    b.emit({Op::stackrestore, Mod::u64}, {resize(b, s.addressIn(Local, s.pointer(call.getArgOperand(0))), 64)});
    return {};
  default: break;
  }
  if (const std::optional<Parts> result = selectIntegerIntrinsic(s, call))
    return *result;
  if (const std::optional<Parts> result = selectFloatIntrinsic(s, call))
    return *result;
  fail("PTX has nothing for '" + call.getCalledFunction()->getName() + "'");
}

} // namespace ferry::codegen
