#include "codegen/bits.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::codegen {
namespace {

using Kind = Scalar::Kind;

Scalar asSlice(uint32_t index, unsigned shift, unsigned bits) {
  return {
      .kind = Kind::Slice, .bits = static_cast<uint8_t>(bits), .shift = static_cast<uint8_t>(shift), .index = index};
}

/// The same bits in a register of another width.
Scalar moveToWidth(Builder& b, Scalar reg, unsigned bits, bool isSigned) {
  if (reg.bits == bits)
    return reg;
  return b.compute({Op::cvt, intType(bits, isSigned), intType(reg.bits, isSigned)}, {reg});
}

Scalar halfOf(Builder& b, Scalar whole, bool upper) {
  // ptxas narrows the arithmetic behind a cvt, and folds an unpacked half into the instruction that reads it.
  if (whole.bits == 64 && !upper)
    return moveToWidth(b, whole, 32, false);
  return b.unpack(whole)[upper ? 1 : 0];
}

/// A Slice that lies within one half of a 64-bit register, as a slice of that half.
Scalar narrowed(Builder& b, Scalar value) {
  const bool upper = value.shift >= 32;
  if (value.kind != Kind::Slice || b.storageOf(value).bits != 64 || (!upper && value.shift + value.bits > 32))
    return value;
  return slice(b, halfOf(b, b.storageOf(value), upper), value.shift % 32, value.bits);
}

/// Extends a field of a register to the full width of a register that holds `bits`.
Scalar extendField(Builder& b, Scalar field, unsigned bits, bool isSigned) {
  field = narrowed(b, field);
  const unsigned width = registerBits(bits);
  Scalar source = b.storageOf(field);
  const unsigned shift = field.shift;
  const unsigned signedBits = b.function().registers[field.index].signedBits;
  const bool isExtended =
      isSigned ? shift == 0 && signedBits != 0 && signedBits <= field.bits : field.kind == Kind::Register;
  if (field.bits == source.bits || isExtended)
    return moveToWidth(b, source, width, isSigned);
  if (width == 16 && source.bits == 32 && field.bits == 16 && shift % 16 == 0)
    return halfOf(b, source, shift != 0);
  if (isSigned && shift == 0 && field.bits >= 8 && llvm::isPowerOf2_32(field.bits))
    return b.compute({Op::cvt, intType(width, true), field.bits == 8 ? Mod::s8 : intType(field.bits, true)}, {source});

  const Mod type = intType(source.bits, isSigned);
  const Scalar mask = Scalar::constant(source.bits, llvm::maskTrailingOnes<uint64_t>(field.bits));
  if (shift + field.bits == source.bits) {
    source = b.compute({Op::shr, type}, {source, Scalar::u32(shift)});
  } else if (shift == 0 && !isSigned) {
    source = b.compute({Op::and_, bitType(source.bits)}, {source, mask});
  } else if (source.bits == 32 && field.bits == 8 && shift % 8 == 0) {
    const unsigned fill = isSigned ? 8 + shift / 8 : 7;
    source = b.compute({Op::prmt, Mod::b32}, {source, Scalar::u32(0), Scalar::u32(fill * 0x1110 + shift / 8)});
  } else {
    source = moveToWidth(b, source, std::max<unsigned>(source.bits, 32), false);
    source =
        b.compute({Op::bfe, intType(source.bits, isSigned)}, {source, Scalar::u32(shift), Scalar::u32(field.bits)});
  }
  return moveToWidth(b, source, width, isSigned);
}

/// Neighbouring slices of one register, as one.
std::optional<Scalar> rejoin(Builder& b, Parts parts) {
  std::optional<Scalar> first;
  unsigned offset = 0;
  for (const Scalar part : parts) {
    if (!part.isUndefined()) {
      if (part.kind != Kind::Slice || part.shift < offset)
        return std::nullopt;
      const Scalar start = asSlice(part.index, part.shift - offset, 0);
      if (first && *first != start)
        return std::nullopt;
      first = start;
    }
    offset += part.bits;
  }
  if (!first || first->shift + offset > b.storageOf(*first).bits)
    return std::nullopt;
  return slice(b, b.storageOf(*first), first->shift, offset);
}

/// Two floats that are rounded to 16 bits only to be packed take one instruction instead of three.
std::optional<Scalar> packRounded(Builder& b, Scalar low, Scalar high) {
  const Builder::Definition first = b.definitionOf(low, Op::cvt);
  const Builder::Definition second = b.definitionOf(high, Op::cvt);
  if (!first || first.variant != second.variant)
    return std::nullopt;
  const std::string_view text = first.variant->text();
  if (text != "cvt.rn.f16.f32" && text != "cvt.rn.bf16.f32")
    return std::nullopt;
  const isa::Mnemonic packed{Op::cvt, Mod::rn, first.variant->has(Mod::f16) ? Mod::f16x2 : Mod::bf16x2, Mod::f32};
  if (!b.output().supports(packed))
    return std::nullopt;
  return b.compute(packed, {second.inputs[0], first.inputs[0]});
}

Scalar packHalves(Builder& b, Scalar low, Scalar high) {
  // Halves that came out of one register.
  if (low.isPlainRegister() && high.isPlainRegister() && high.index == low.index + 1) {
    const SsaFunction& function = b.function();
    const uint32_t statement = function.registers[low.index].statement;
    if (statement != ptx::NoIndex && statement == function.registers[high.index].statement) {
      const ptx::Statement& unpack = function.code.body[statement];
      if (unpack.variant != nullptr && unpack.variant->op() == Op::mov)
        return Scalar::reg(2 * low.bits, function.code.operandsOf(unpack).back().index);
    }
  }
  if (low.bits == 16)
    if (const std::optional<Scalar> packed = packRounded(b, low, high))
      return *packed;
  return b.compute({Op::mov, bitType(2 * low.bits)}, {{low, high}});
}

/// Joins up to four bytes, two source registers at a time.
Scalar permuteBytes(Builder& b, Parts parts) {
  struct Gathered {
    Scalar word;
    unsigned selectors = 0; ///< For each byte of the result, a nibble that numbers a byte of `word`.
    unsigned provided = 0;  ///< 0xf in the nibbles of the bytes that come from `word`.
  };
  llvm::SmallVector<Gathered, 4> sources;
  unsigned position = 0;
  for (Scalar part : parts) {
    const unsigned bytes = part.bits / 8;
    if (!part.isUndefined()) {
      part = narrowed(b, part);
      const bool inPlace = part.kind == Kind::Slice && part.shift % 8 == 0 && b.storageOf(part).bits <= 32;
      const Scalar word = resizeLoosely(b, inPlace ? b.storageOf(part) : part, 32);
      auto* source = llvm::find_if(sources, [&](const Gathered& known) { return known.word == word; });
      if (source == sources.end())
        source = &sources.emplace_back(Gathered{word});
      for (unsigned byte = 0; byte < bytes; ++byte) {
        source->selectors |= ((inPlace ? part.shift / 8 : 0) + byte) << 4 * (position + byte);
        source->provided |= 0xf << 4 * (position + byte);
      }
    }
    position += bytes;
  }

  const auto merge = [&](const Gathered& x, const Gathered& y) {
    const Scalar selector = Scalar::u32(x.selectors | y.selectors | (y.provided & 0x4444));
    const unsigned provided = x.provided | y.provided;
    return Gathered{b.compute({Op::prmt, Mod::b32}, {x.word, y.word, selector}), provided & 0x3210, provided};
  };
  if (sources.size() == 1)
    sources.push_back({Scalar::u32(0)});
  for (size_t next = 0; next + 1 < sources.size(); next += 2)
    sources.push_back(merge(sources[next], sources[next + 1]));
  return slice(b, sources.back().word, 0, 8 * position);
}

Scalar shiftAndMerge(Builder& b, Parts parts, unsigned bits) {
  const unsigned width = registerBits(bits);
  std::optional<Scalar> result;
  unsigned offset = 0;
  for (const Scalar part : parts) {
    if (!part.is(0)) {
      Scalar placed;
      if (part.isConstant())
        placed = Scalar::constant(width, part.zext() << offset);
      else if (part.bits == 1 && part.isPlainRegister())
        placed = choose(b, part, Scalar::constant(width, uint64_t{1} << offset), Scalar::constant(width, 0));
      else if (placed = resize(b, part, width); offset != 0)
        placed = b.compute({Op::shl, bitType(width)}, {placed, Scalar::u32(offset)});
      result = result ? b.compute({Op::or_, bitType(width)}, {*result, placed}) : placed;
    }
    offset += part.bits;
  }
  return Scalar::reg(bits, b.inRegister(result.value_or(Scalar::constant(width, 0))).index);
}

/// The same bits before they were widened or permuted.
std::optional<Scalar> sliceOfSource(Builder& b, Scalar value, unsigned shift, unsigned bits) {
  if (const Builder::Definition cvt = b.definitionOf(value, Op::cvt)) {
    const std::string_view text = cvt.variant->text();
    if ((text == "cvt.u32.u16" || text == "cvt.u64.u32" || text == "cvt.s64.s32") && shift + bits <= cvt.inputs[0].bits)
      return slice(b, cvt.inputs[0], shift, bits);
  }
  const Builder::Definition prmt =
      bits == 8 && shift % 8 == 0 ? b.definitionOf(value, Op::prmt) : Builder::Definition();
  if (!prmt || prmt.variant->text() != "prmt.b32" || !prmt.inputs[2].isConstant())
    return std::nullopt;
  const unsigned byte = prmt.inputs[2].zext() >> shift / 2 & 0xf;
  return byte < 8 ? std::optional(slice(b, prmt.inputs[byte / 4], byte % 4 * 8, 8)) : std::nullopt;
}

Scalar logic(Builder& b, Op op, Scalar x, Scalar y) { return b.compute({op, Mod::pred}, {x, y}); }

Scalar choosePredicate(Builder& b, Scalar condition, Scalar ifTrue, Scalar ifFalse) {
  if (ifFalse.is(0))
    return ifTrue.is(1) ? condition : logic(b, Op::and_, condition, ifTrue);
  if (ifTrue.is(1))
    return logic(b, Op::or_, condition, ifFalse);
  const Scalar inverse = b.compute({Op::not_, Mod::pred}, {condition});
  if (ifTrue.isConstant() || ifFalse.isConstant())
    return choosePredicate(b, inverse, ifFalse, ifTrue);
  return logic(b, Op::or_, logic(b, Op::and_, condition, ifTrue), logic(b, Op::and_, inverse, ifFalse));
}

} // namespace

unsigned totalBits(Parts parts) {
  unsigned bits = 0;
  for (const Scalar part : parts)
    bits += part.bits;
  return bits;
}

Scalar slice(Builder& b, Scalar value, unsigned shift, unsigned bits) {
  if (bits == value.bits)
    return value;
  if (value.isConstant())
    return value.isUndefined() ? Scalar::undefined(bits) : Scalar::constant(bits, value.zext() >> shift);
  if (value.kind == Kind::Slice)
    return slice(b, b.storageOf(value), value.shift + shift, bits);
  // The address of a shared variable is often cut to 32 bits, and stays recognisable this way.
  if (value.name == ptx::Operand::Kind::Variable && shift == 0 && bits == 32 &&
      b.output().ptx.variables[value.index].space == Mod::shared) {
    value.bits = 32;
    return value;
  }

  value = b.inRegister(value);
  if (const Builder::Definition packed = b.definitionOf(value, Op::mov); packed.inputs.size() == 2) {
    const unsigned half = packed.inputs[0].bits;
    if (shift % half + bits <= half)
      return slice(b, packed.inputs[shift / half], shift % half, bits);
  }
  if (const std::optional<Scalar> source = sliceOfSource(b, value, shift, bits))
    return *source;
  if (value.bits == 128)
    return slice(b, b.unpack(value)[shift / 64], shift % 64, bits);
  return asSlice(value.index, shift, bits);
}

Scalar extendedFrom(Builder& b, Scalar result, unsigned bits, bool isSigned) {
  if (bits == result.bits || !result.isPlainRegister())
    return slice(b, result, 0, bits);
  if (!isSigned && registerClass(bits) == registerClass(result.bits))
    return Scalar::reg(bits, result.index);
  if (isSigned)
    b.function().registers[result.index].signedBits = bits;
  return slice(b, result, 0, bits);
}

Scalar extractSlice(Builder& b, Scalar value) {
  if (value.bits > 1)
    return Scalar::reg(value.bits, extendField(b, value, value.bits, false).index);
  const Scalar source = b.storageOf(value);
  const Mod type = bitType(source.bits);
  const Scalar bit = b.compute({Op::and_, type}, {source, Scalar::constant(source.bits, uint64_t{1} << value.shift)});
  return b.compute({Op::setp, Mod::ne, type}, {Parts(), bit, Scalar::constant(source.bits, 0)});
}

Scalar resize(Builder& b, Scalar value, unsigned bits, bool isSigned) {
  if (bits <= value.bits)
    return slice(b, value, 0, bits);
  if (value.isConstant())
    return Scalar::constant(bits, isSigned ? value.sext() : value.value);
  if (value.kind != Kind::Slice)
    value = b.inRegister(value);
  if (value.bits == 1 && value.kind == Kind::Register)
    return choose(b, value, Scalar::constant(bits, isSigned ? -1 : 1), Scalar::constant(bits, 0));
  const Scalar extended = extendField(b, value, bits, isSigned);
  return extendedFrom(b, extended, bits, isSigned);
}

Scalar resizeLoosely(Builder& b, Scalar value, unsigned bits) {
  if (bits <= value.bits || value.kind != Kind::Slice || value.shift != 0)
    return resize(b, value, bits);
  return resize(b, b.storageOf(value), bits);
}

Scalar concat(Builder& b, Parts parts) {
  if (parts.size() == 1)
    return parts.front();
  const unsigned bits = totalBits(parts);
  if (bits > 64) {
    const PartVector halves = regroup(b, parts, 64);
    return packHalves(b, b.inRegister(halves[0]), b.inRegister(halves[1]));
  }
  if (llvm::all_of(parts, [](Scalar part) { return part.isConstant(); })) {
    if (llvm::all_of(parts, [](Scalar part) { return part.isUndefined(); }))
      return Scalar::undefined(bits);
    uint64_t value = 0;
    for (const Scalar part : llvm::reverse(parts))
      value = value << part.bits | part.zext();
    return Scalar::constant(bits, value);
  }
  if (const std::optional<Scalar> joined = rejoin(b, parts))
    return *joined;

  const bool halves = parts.size() == 2 && parts[0].bits == parts[1].bits;
  if (halves && (bits == 64 || (bits == 32 && (parts[0].kind != Kind::Slice || parts[1].kind != Kind::Slice))))
    return packHalves(b, parts[0], parts[1]);
  if (!llvm::all_of(parts, [](Scalar part) { return part.bits % 8 == 0; }))
    return shiftAndMerge(b, parts, bits);
  if (bits <= 32)
    return permuteBytes(b, parts);
  const PartVector words = regroup(b, parts, 32);
  return slice(b, concat(b, words), 0, bits);
}

PartVector regroup(Builder& b, Parts parts, llvm::ArrayRef<uint8_t> widths) {
  PartVector result;
  result.reserve(widths.size());
  PartVector pieces;
  unsigned used = 0; // Of parts.front().
  for (const unsigned width : widths) {
    pieces.clear();
    unsigned missing = width;
    while (missing != 0 && !parts.empty()) {
      const unsigned taken = std::min(missing, parts.front().bits - used);
      pieces.push_back(slice(b, parts.front(), used, taken));
      missing -= taken;
      used += taken;
      if (used == parts.front().bits) {
        parts = parts.drop_front();
        used = 0;
      }
    }
    result.push_back(pieces.empty() ? Scalar::constant(width, 0) : resize(b, concat(b, pieces), width));
  }
  return result;
}

PartVector regroup(Builder& b, Parts parts, unsigned width) {
  return regroup(b, parts, llvm::SmallVector<uint8_t>(llvm::divideCeil(totalBits(parts), width), width));
}

Scalar offsetBy(Builder& b, Scalar value, int64_t offset) {
  if (offset == 0)
    return value;
  const uint64_t sum = value.zext() + static_cast<uint64_t>(offset);
  if (value.isConstant())
    return Scalar::constant(value.bits, sum);
  if (value.kind == Kind::Slice || value.name == ptx::Operand::Kind::Function)
    value = b.inRegister(value);
  value.value = llvm::SignExtend64(sum, value.bits);
  if (value.kind == Kind::Named && !llvm::isInt<32>(value.value)) {
    const int64_t large = std::exchange(value.value, 0);
    return offsetBy(b, b.inRegister(value), large);
  }
  return value;
}

Scalar choose(Builder& b, Scalar condition, Scalar ifTrue, Scalar ifFalse, bool isFloat) {
  if (condition.isConstant())
    return condition.is(1) ? ifTrue : ifFalse;
  if (ifTrue == ifFalse || ifFalse.isUndefined())
    return ifTrue;
  if (ifTrue.isUndefined())
    return ifFalse;
  if (ifTrue.bits == 1)
    return choosePredicate(b, condition, ifTrue, ifFalse);
  // The low bits of words are chosen where they are.
  const auto fitsWord = [&](Scalar x) {
    return x.isConstant() || (x.kind == Kind::Slice && x.shift == 0 && b.storageOf(x).bits == 32);
  };
  if (ifTrue.bits < 32 && fitsWord(ifTrue) && fitsWord(ifFalse) && !(ifTrue.isConstant() && ifFalse.isConstant()))
    return slice(b, choose(b, condition, resizeLoosely(b, ifTrue, 32), resizeLoosely(b, ifFalse, 32)), 0, ifTrue.bits);
  return Scalar::reg(
      ifTrue.bits,
      b.compute({Op::selp, isFloat ? Mod::f32 : bitType(ifTrue.bits)}, {ifTrue, ifFalse, condition}).index);
}

} // namespace ferry::codegen
