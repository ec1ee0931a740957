// The video instructions, on parts of registers. The SIMD ones are behind CUDA's __vadd4 and its kin.
#include "sim/decoder.h"
#include "sim/instructions/types.h"

namespace ferry::sim {
namespace {

/// Empty if the operand has none.
llvm::StringRef selectorOf(const Decoder& decoder, Role role) {
  return decoder.given(role) ? decoder.program().module().selectors[decoder.operand(role).index] : llvm::StringRef();
}

[[noreturn]] void failSelecting(const Decoder& decoder, llvm::StringRef selector) {
  fail(Fault::Kind::Invalid,
       "'." + selector + "' is not a selector that '" + llvm::StringRef(info(decoder.op()).name) + "' takes there");
}

/// A byte, a half-word or the whole word.
struct Part {
  IntegerType type;
  unsigned shift = 0;

  Wide of(uint64_t word) const { return type.decode(word >> shift); }
  uint64_t merge(Wide value, uint64_t word) const {
    return (word & ~(type.mask() << shift)) | (value & type.mask()) << shift;
  }
};

Part partOf(const Decoder& decoder, FieldName type, Role role) {
  const bool isSigned = decoder.get(type) == Mod::s32;
  const llvm::StringRef selector = selectorOf(decoder, role);
  if (selector.empty())
    return {{32, isSigned}};
  const uint8_t bits = selector[0] == 'b' ? 8 : 16;
  const unsigned shift = (selector[1] - '0') * bits;
  if (selector.size() != 2 || shift >= 32)
    failSelecting(decoder, selector);
  return {{bits, isSigned}, shift};
}

/// `function` of one part of a and one of b. The result is combined with c, or replaces a part of it.
template <typename Function>
void scalar(Decoder& decoder, Function function) {
  const Mod secondary = decoder.get(FieldName::secondary);
  const bool merges = decoder.given(Role::dsel);
  if ((secondary != Mod::None ? 1 : 0) + (merges ? 1 : 0) != (decoder.given(Role::c) ? 1 : 0))
    fail(Fault::Kind::Invalid, "'c' goes with either a secondary operation or a selector on 'd'");
  decoder.lanewise([=, aPart = partOf(decoder, FieldName::atype, Role::asel),
                    bPart = partOf(decoder, FieldName::btype, Role::bsel),
                    dPart = partOf(decoder, FieldName::dtype, Role::dsel),
                    saturates = decoder.has(Mod::sat)](uint64_t a, uint64_t b, uint64_t c) {
    Wide result = function(aPart.of(a), bPart.of(b));
    if (saturates)
      result = dPart.type.saturate(result);
    if (secondary != Mod::None) {
      const Wide other = dPart.of(c);
      result = secondary == Mod::add   ? result + other
               : secondary == Mod::min ? std::min(result, other)
                                       : std::max(result, other);
    }
    return dPart.merge(result, c);
  });
}

/// The parts of b:a that a SIMD source is made of, lowest first.
std::array<Part, 4> sourcesOf(const Decoder& decoder, uint8_t bits, FieldName type, Role role) {
  const unsigned count = 32 / bits;
  const llvm::StringRef selector = selectorOf(decoder, role);
  if (!selector.empty() && (selector.size() != count + 1 || (selector[0] == 'b') != (bits == 8)))
    failSelecting(decoder, selector);
  std::array<Part, 4> parts;
  for (unsigned index = 0; index < count; ++index) {
    const unsigned source = !selector.empty()    ? selector[count - index] - '0'
                            : role == Role::bsel ? count + index
                                                 : index;
    if (source >= 2 * count)
      failSelecting(decoder, selector);
    parts[index] = {{bits, decoder.get(type) == Mod::s32}, source * bits};
  }
  return parts;
}

/// One bit for each SIMD result that counts.
Mask resultsOf(const Decoder& decoder, uint8_t bits) {
  const llvm::StringRef selector = selectorOf(decoder, Role::dsel);
  if (selector.empty())
    return llvm::maskTrailingOnes<Mask>(32 / bits);
  Mask results = 0;
  for (const char digit : selector.drop_front())
    results |= maskOf(digit - '0');
  if ((selector[0] == 'b') != (bits == 8) || results >> 32 / bits != 0)
    failSelecting(decoder, selector);
  return results;
}

/// `function` of each pair of bytes or half-words. The results replace parts of c, or with .add are summed onto it.
template <typename Function>
void elementwise(Decoder& decoder, uint8_t bits, Function function) {
  decoder.lanewise([=, aParts = sourcesOf(decoder, bits, FieldName::atype, Role::asel),
                    bParts = sourcesOf(decoder, bits, FieldName::btype, Role::bsel), results = resultsOf(decoder, bits),
                    dType = IntegerType{bits, decoder.get(FieldName::dtype) == Mod::s32},
                    saturates = decoder.has(Mod::sat),
                    sums = decoder.has(Mod::add)](uint64_t a, uint64_t b, uint64_t c) {
    const uint64_t both = b << 32 | static_cast<uint32_t>(a);
    for (const unsigned index : lanesOf(results)) {
      const Wide exact = function(aParts[index].of(both), bParts[index].of(both));
      c = sums ? c + exact : Part{dType, index * bits}.merge(saturates ? dType.saturate(exact) : exact, c);
    }
    return c;
  });
}

/// For an operation that has a scalar form and SIMD ones.
template <typename Function>
void eachPart(Decoder& decoder, Function function) {
  const char last = info(decoder.op()).name.back();
  if (last == '2' || last == '4')
    elementwise(decoder, last == '4' ? 8 : 16, function);
  else
    scalar(decoder, function);
}

void decodeShift(Decoder& decoder) {
  scalar(decoder, [wraps = decoder.has(Mod::wrap), left = decoder.op() == Op::vshl](Wide a, Wide b) {
    const auto count = static_cast<unsigned>(wraps ? b % 32 : std::min<Wide>(b, 32));
    // The intermediate result has 34 bits.
    return left ? llvm::SignExtend64<34>(a << count) : a >> count;
  });
}

void decodeMultiplyAdd(Decoder& decoder) {
  const Part aPart = partOf(decoder, FieldName::atype, Role::asel);
  const Part bPart = partOf(decoder, FieldName::btype, Role::bsel);
  decoder.lanewise([=, type = IntegerType{32, aPart.type.isSigned || bPart.type.isSigned},
                    one = decoder.has(Mod::po) ? 1 : 0,
                    scale = decoder.has(Mod::shr7)    ? 7
                            : decoder.has(Mod::shr15) ? 15
                                                      : 0,
                    saturates = decoder.has(Mod::sat)](uint64_t a, uint64_t b, uint64_t c) -> uint64_t {
    const Wide result = (aPart.of(a) * bPart.of(b) + type.decode(c) + one) >> scale;
    return saturates ? type.saturate(result) : result;
  });
}

} // namespace

bool decodeVideo(Decoder& decoder) {
  switch (decoder.op()) {
  case Op::vadd:
  case Op::vadd2:
  case Op::vadd4: eachPart(decoder, std::plus<Wide>()); break;
  case Op::vsub:
  case Op::vsub2:
  case Op::vsub4: eachPart(decoder, std::minus<Wide>()); break;
  case Op::vavrg2:
  case Op::vavrg4: eachPart(decoder, [](Wide a, Wide b) { return (a + b + (a + b >= 0 ? 1 : 0)) >> 1; }); break;
  case Op::vabsdiff:
  case Op::vabsdiff2:
  case Op::vabsdiff4: eachPart(decoder, [](Wide a, Wide b) { return a < b ? b - a : a - b; }); break;
  case Op::vmin:
  case Op::vmin2:
  case Op::vmin4: eachPart(decoder, [](Wide a, Wide b) { return std::min(a, b); }); break;
  case Op::vmax:
  case Op::vmax2:
  case Op::vmax4: eachPart(decoder, [](Wide a, Wide b) { return std::max(a, b); }); break;
  case Op::vset:
  case Op::vset2:
  case Op::vset4:
    eachPart(decoder, [holds = Relation::of(decoder.get(FieldName::compare))](Wide a, Wide b) -> Wide {
      return holds(a, b) ? 1 : 0;
    });
    break;
  case Op::vshl:
  case Op::vshr: decodeShift(decoder); break;
  case Op::vmad: decodeMultiplyAdd(decoder); break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
