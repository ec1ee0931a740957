#include "codegen/select/float.h"
#include "codegen/select/integer.h"
#include "codegen/select/select.h"

#include <llvm/IR/PatternMatch.h>

namespace ferry::codegen {
namespace {

using llvm::Instruction;
namespace pm = llvm::PatternMatch;

/// For targets without the instruction: rounds to nearest even by adding just under half a unit, plus the last bit.
Scalar floatToBfloat(Builder& b, Scalar value) {
  const Scalar bias = binary(b, Instruction::Add, resize(b, slice(b, value, 16, 1), 32), Scalar::u32(0x7fff));
  const Scalar isNan = b.compute({Op::setp, Mod::nan, Mod::f32}, {Parts(), value, value});
  return slice(b, choose(b, isNan, Scalar::u32(0x7fffffff), binary(b, Instruction::Add, value, bias)), 16, 16);
}

/// Rounds a value of type `from`, which may be an integer type, to a narrower floating-point type.
Scalar roundTo(FunctionSelector& s, Scalar value, Mod from, Mod to) {
  Builder& b = s.builder();
  const isa::Mnemonic direct{Op::cvt, Mod::rn, when(from == Mod::f64 && to == Mod::f32, s.ftz()), to, from};
  if (to != Mod::bf16 || b.output().supports(direct))
    return b.compute(direct, {value});
  if (from == Mod::f32)
    return floatToBfloat(b, value);
  // Of the two floats around the value, the odd one rounds to the same bfloat as the value itself.
  const Scalar below = b.compute({Op::cvt, Mod::rm, Mod::f32, from}, {value});
  const Scalar above = b.compute({Op::cvt, Mod::rp, Mod::f32, from}, {value});
  return roundTo(s, choose(b, slice(b, below, 0, 1), below, above), Mod::f32, to);
}

Scalar floatToInteger(FunctionSelector& s, Scalar value, Mod from, unsigned bits, bool isSigned) {
  Builder& b = s.builder();
  const Mod to = intType(bits, isSigned);
  if (from == Mod::bf16 && !b.output().supports({Op::cvt, Mod::rzi, to, from}))
    return floatToInteger(s, convertFloat(s, value, from, Mod::f32), Mod::f32, bits, isSigned);
  return slice(b, b.compute({Op::cvt, Mod::rzi, when(from == Mod::f32, s.ftz()), to, from}, {value}), 0, bits);
}

Parts selectBitCast(FunctionSelector& s, const llvm::User& cast) {
  const llvm::Value* source = cast.getOperand(0);
  if (cast.getType()->isPointerTy() && source->getType()->isPointerTy())
    return s.keepPointer(&cast, s.pointer(source));
  const Parts parts = s.parts(source);
  const TypeLayout& layout = s.layoutOf(cast.getType());
  if (std::ranges::equal(parts, layout.widths, {}, &Scalar::bits))
    return parts;
  return s.keep(regroup(s.builder(), parts, layout.widths));
}

} // namespace

Scalar convertFloat(FunctionSelector& s, Scalar value, Mod from, Mod to) {
  if (from == to)
    return value;
  if (isa::bitsOf(to) < isa::bitsOf(from))
    return roundTo(s, value, from, to);
  Builder& b = s.builder();
  const isa::Mnemonic direct{Op::cvt, when(from == Mod::f32, s.ftz()), to, from};
  if (from != Mod::bf16 || b.output().supports(direct))
    return b.compute(direct, {value});
  value = concat(b, {Scalar::constant(16, 0), value});
  return to == Mod::f32 ? value : b.compute({Op::cvt, to, Mod::f32}, {value});
}

Parts selectIntegerCast(FunctionSelector& s, const llvm::User& user, unsigned opcode) {
  if (opcode == Instruction::BitCast)
    return selectBitCast(s, user);
  Builder& b = s.builder();
  llvm::Type* type = user.getType();
  const unsigned bits = s.context().dataLayout.getTypeSizeInBits(type->getScalarType());
  const llvm::Value* source = user.getOperand(0);

  const unsigned count = elementCount(type);

  // A field that is shifted down and cut out stays where it is until someone needs it.
  const llvm::Value* whole = nullptr;
  if (const llvm::APInt* amount = nullptr;
      opcode == Instruction::Trunc &&
      pm::match(source, pm::m_OneUse(pm::m_Shr(pm::m_Value(whole), pm::m_APInt(amount)))) &&
      amount->ult(amount->getBitWidth())) {
    const unsigned shift = amount->getZExtValue();
    const Parts limbs = s.parts(whole);
    if (shift % 64 + bits <= limbs[shift / 64].bits)
      return mapElements(s, type, [&](unsigned index) {
        return slice(b, elementOf(limbs, count, index)[shift / 64], shift % 64, bits);
      });
  }

  const Parts value = s.parts(source);
  return mapElements(s, type, [&](unsigned index) {
    PartVector result = resizeInteger(b, elementOf(value, count, index), bits, opcode == Instruction::SExt);
    // In an address, a variable's name would also claim its space.
    if (opcode == Instruction::IntToPtr && result[0].kind == Scalar::Kind::Named &&
        type->getPointerAddressSpace() != Shared)
      result[0] = b.inRegister(result[0]);
    return result;
  });
}

Parts selectFloatCast(FunctionSelector& s, const Instruction& cast) {
  Builder& b = s.builder();
  llvm::Type* type = cast.getType();
  llvm::Type* sourceType = cast.getOperand(0)->getType();
  const Parts value = s.parts(cast.getOperand(0));
  const unsigned opcode = cast.getOpcode();
  const bool isSigned = opcode == Instruction::FPToSI || opcode == Instruction::SIToFP;
  const Mod from = sourceType->isFPOrFPVectorTy() ? floatType(sourceType) : Mod::None;
  const Mod to = type->isFPOrFPVectorTy() ? floatType(type) : Mod::None;
  const unsigned fromBits = sourceType->getScalarSizeInBits();
  const unsigned toBits = type->getScalarSizeInBits();
  if (std::max(fromBits, toBits) > 64)
    fail("an integer of " + llvm::Twine(std::max(fromBits, toBits)) + " bits is too wide to convert");

  if (from == Mod::f32 && toBits == 16 && to != Mod::None && value.size() % 2 == 0) {
    const isa::Mnemonic packed{Op::cvt, Mod::rn, to == Mod::f16 ? Mod::f16x2 : Mod::bf16x2, from};
    if (b.output().supports(packed))
      return mapElements(s, type, [&, pair = Scalar()](unsigned index) mutable {
        if (index % 2 == 0)
          pair = b.compute(packed, {value[index + 1], value[index]});
        return slice(b, pair, index % 2 * 16, 16);
      });
  }
  return mapElements(s, type, [&](unsigned index) {
    if (to == Mod::None)
      return floatToInteger(s, value[index], from, toBits, isSigned);
    if (from != Mod::None)
      return convertFloat(s, value[index], from, to);
    const Mod integer = intType(fromBits == 1 ? 32 : fromBits, isSigned);
    return roundTo(s, resize(b, value[index], isa::bitsOf(integer), isSigned), integer, to);
  });
}

} // namespace ferry::codegen
