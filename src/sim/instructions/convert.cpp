// Conversions between number formats. A destination register wider than its type is filled by extension.
#include "numeric/arithmetic.h"
#include "sim/decoder.h"
#include "sim/instructions/types.h"

#include <cmath>

namespace ferry::sim {
namespace {

using numeric::Rounding;

void decodeIntegerToInteger(Decoder& decoder, IntegerType to, IntegerType from) {
  if (decoder.has(Mod::sat))
    return decoder.lanewise([=](uint64_t a) -> uint64_t { return to.saturate(from.decode(a)); });
  // Extends from the narrower type's width, then cuts to an unsigned destination's.
  const IntegerType narrower = from.bits < to.bits ? from : to;
  const uint64_t sign = narrower.isSigned ? uint64_t{1} << (narrower.bits - 1) : 0;
  const uint64_t kept = to.isSigned ? UINT64_MAX : to.mask();
  withWord(decoder.result().rows > 1 ? Mod::b64 : Mod::b32, [&]<typename T>(T) {
    decoder.vectorwise([mask = static_cast<T>(narrower.mask()), sign = static_cast<T>(sign),
                        kept = static_cast<T>(kept)](T a) -> T { return (((a & mask) ^ sign) - sign) & kept; });
  });
}

/// The conversions in the inner loops of most kernels.
bool decodeCommon(Decoder& decoder, Mod to, Mod from, Rounding rounding) {
  using namespace numeric;
  if (rounding != Rounding::NearestEven || decoder.result().rows > 1 ||
      llvm::any_of(std::array{Mod::ftz, Mod::sat, Mod::relu, Mod::satfinite},
                   [&](Mod mod) { return decoder.has(mod); }))
    return false;
  if (to == Mod::f32 && from == Mod::f16)
    decoder.vectorwise([](uint16_t a) { return halfToFloat(a); });
  else if (to == Mod::f32 && from == Mod::bf16)
    decoder.vectorwise([](uint16_t a) { return bfloatToFloat(a); });
  else if (to == Mod::f32 && from == Mod::s32)
    decoder.vectorwise([](int32_t a) { return static_cast<float>(a); });
  else if (to == Mod::f16 && from == Mod::f32)
    decoder.vectorwise([](float a) { return floatToHalf(a); });
  else if (to == Mod::bf16 && from == Mod::f32)
    decoder.vectorwise([](float a) { return floatToBfloat(a); });
  else if (to == Mod::f16x2 && from == Mod::f32)
    decoder.vectorwise([](float a, float b) { return uint32_t{floatToHalf(a)} << 16 | floatToHalf(b); });
  else if (to == Mod::bf16x2 && from == Mod::f32)
    decoder.vectorwise([](float a, float b) { return uint32_t{floatToBfloat(a)} << 16 | floatToBfloat(b); });
  else
    return false;
  return true;
}

void decodeFloatToInteger(Decoder& decoder, IntegerType to, FloatType from, Rounding rounding) {
  const uint64_t forNan = to.bits == 64 || from.stride == 64 ? to.decode(uint64_t{1} << (to.bits - 1)) : 0;
  decoder.vectorwise([=, flush = decoder.has(Mod::ftz), least = static_cast<double>(to.least()),
                      most = static_cast<uint64_t>(to.most()),
                      end = static_cast<double>(to.most() + 1)](uint64_t a) -> uint64_t {
    const double value = numeric::roundToInteger(from.decode(a, 0, flush), rounding);
    const double inRange = value < end ? (value > least ? value : least) : 0;
    const auto magnitude = static_cast<uint64_t>(std::abs(inRange));
    return value != value ? forNan : value >= end ? most : inRange < 0 ? -magnitude : magnitude;
  });
}

void decodeIntegerToFloat(Decoder& decoder, IntegerType from, Encoder encode) {
  // A double holds a narrower integer exactly, and .sat leaves only 0 or 1.
  if (from.bits == 64 && !encode.saturate)
    return decoder.lanewise([=](uint64_t a) {
      const bool negative = from.decode(a) < 0;
      return numeric::encodeInteger(negative ? -a : a, negative, encode.format, encode.rounding);
    });
  decoder.vectorwise([=](uint64_t a) {
    return encode(from.isSigned ? static_cast<double>(static_cast<int64_t>(from.extend(a)))
                                : static_cast<double>(from.extend(a)));
  });
}

/// From or to ue8m0x2.
void decodeScales(Decoder& decoder, FloatType to, FloatType from, Encoder encode) {
  decoder.lanewise([=, toScale = decoder.get(FieldName::dtype) == Mod::ue8m0x2](uint64_t a, uint64_t b) {
    const auto convert = [&](uint64_t raw) -> uint64_t {
      return toScale ? numeric::encodeScale(from.decode(raw, 0), encode.rounding, encode.finite)
                     : encode(numeric::decodeScale(raw));
    };
    return from.count == 1 ? convert(a) << to.stride | convert(b)
                           : convert(from.element(a, 1)) << to.stride | convert(from.element(a, 0));
  });
}

void decodeFloatToFloat(Decoder& decoder, FloatType to, FloatType from, Encoder encode) {
  const unsigned padding = to.format.mantissaBits - encode.format.mantissaBits;
  const bool toInteger = info(decoder.get(FieldName::rounding)).name.ends_with('i');
  const bool flush = decoder.has(Mod::ftz) && from.stride == 32;
  decoder.emitVectorised([=, inputs = decoder.keep(decoder.inputs()), d = decoder.result()](Warp& warp, Mask active) {
    Lanes<uint64_t> packed{};
    for (unsigned index = 0; index < to.count; ++index) {
      // Of two separate inputs, the first becomes the upper element.
      const bool separate = from.count != to.count;
      Lanes<double> values =
          from.decode(warp.read<uint64_t>(inputs[separate ? 1 - index : 0]), separate ? 0 : index, flush);
      if (toInteger)
        values = mapLanes(
            [&, mode = encode.rounding](unsigned lane) { return numeric::roundToInteger(values[lane], mode); });
      encode(values, packed, index * to.stride + padding);
    }
    warp.write(d, packed, active);
  });
}

/// Each half of the random bits is added to the bits that its element loses.
void decodeStochastic(Decoder& decoder) {
  if (!decoder.given(Role::b))
    unsupported("stochastic rounding to 8 bits or fewer, whose use of the random bits the ISA does not give");
  const Encoder encode{.format = decoder.has(Mod::f16x2) ? numeric::F16 : numeric::Bf16,
                       .relu = decoder.has(Mod::relu),
                       .finite = decoder.has(Mod::satfinite)};
  const unsigned lost = numeric::F32.mantissaBits - encode.format.mantissaBits;
  decoder.lanewise([=](uint64_t a, uint64_t b, uint64_t random) {
    const auto round = [&](uint64_t input, uint64_t bits) {
      const double bias = static_cast<double>(bits % (1U << lost)) / (1U << lost);
      return encode(numeric::roundWithBias(numeric::decode(input, numeric::F32), encode.format, bias));
    };
    return round(a, random >> 16) << 16 | round(b, random);
  });
}

void decodePack(Decoder& decoder) {
  const IntegerType to = IntegerType::of(decoder.get(FieldName::dtype));
  decoder.lanewise([=](uint64_t a, uint64_t b, uint64_t c) {
    const auto narrow = [&](int32_t value) -> uint64_t { return to.saturate(value) & to.mask(); };
    return (c << to.bits | narrow(a)) << to.bits | narrow(b);
  });
}

} // namespace

bool decodeConvert(Decoder& decoder) {
  if (decoder.op() == Op::cvt_pack) {
    decodePack(decoder);
    return true;
  }
  if (decoder.op() != Op::cvt)
    return false;
  if (decoder.has(Mod::rs)) {
    decodeStochastic(decoder);
    return true;
  }

  const Mod to = decoder.get(FieldName::dtype);
  const Mod from = decoder.get(FieldName::atype);
  const std::optional<FloatType> toFloat = FloatType::of(to);
  const std::optional<FloatType> fromFloat = FloatType::of(from);
  const Rounding rounding = roundingOf(decoder.get(FieldName::rounding));
  if (decodeCommon(decoder, to, from, rounding))
    return true;
  if (!toFloat) {
    if (fromFloat)
      decodeFloatToInteger(decoder, IntegerType::of(to), *fromFloat, rounding);
    else
      decodeIntegerToInteger(decoder, IntegerType::of(to), IntegerType::of(from));
    return true;
  }
  const Encoder encode{to == Mod::tf32 ? numeric::Tf32 : toFloat->format,
                       rounding,
                       decoder.has(Mod::ftz) && toFloat->stride == 32,
                       decoder.has(Mod::sat),
                       decoder.has(Mod::relu),
                       decoder.has(Mod::satfinite)};
  if (!fromFloat)
    decodeIntegerToFloat(decoder, IntegerType::of(from), encode);
  else if (decoder.has(Mod::ue8m0x2))
    decodeScales(decoder, *toFloat, *fromFloat, encode);
  else
    decodeFloatToFloat(decoder, *toFloat, *fromFloat, encode);
  return true;
}

} // namespace ferry::sim
