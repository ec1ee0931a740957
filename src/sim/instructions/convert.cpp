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
  decoder.lanewise([=, flush = decoder.has(Mod::ftz)](uint64_t a) -> uint64_t {
    const double value = numeric::roundToInteger(from.decode(a, 0, flush), rounding);
    return std::isnan(value) ? forNan : to.saturate(static_cast<Wide>(std::clamp(value, -0x1p65, 0x1p65)));
  });
}

void decodeIntegerToFloat(Decoder& decoder, FloatType to, IntegerType from, Rounding rounding) {
  decoder.lanewise([=, finish = Finish{.saturate = decoder.has(Mod::sat)}](uint64_t a) {
    const Wide value = from.decode(a);
    return finish(numeric::encodeInteger(value < 0 ? -value : value, value < 0, to.format, rounding), to.format);
  });
}

void decodeFloatToFloat(Decoder& decoder, FloatType to, FloatType from, Rounding rounding) {
  const Mod toType = decoder.get(FieldName::dtype);
  const bool toScale = toType == Mod::ue8m0x2;
  const bool fromScale = decoder.get(FieldName::atype) == Mod::ue8m0x2;
  const numeric::Format format = toType == Mod::tf32 ? numeric::Tf32 : to.format;
  const unsigned padding = to.format.mantissaBits - format.mantissaBits;
  const bool toInteger = info(decoder.get(FieldName::rounding)).name.ends_with('i');
  const bool finite = decoder.has(Mod::satfinite);
  const bool flushInput = decoder.has(Mod::ftz) && from.stride == 32;
  const Finish finish{decoder.has(Mod::ftz) && to.stride == 32, decoder.has(Mod::sat), decoder.has(Mod::relu)};

  decoder.lanewise([=](uint64_t a, uint64_t b) {
    uint64_t packed = 0;
    for (unsigned index = 0; index < to.count; ++index) {
      // Of two separate inputs, the first becomes the upper element.
      const uint64_t raw = from.count == to.count ? from.element(a, index) : index == 0 ? b : a;
      double value = fromScale ? numeric::decodeScale(raw) : from.decode(raw, 0, flushInput);
      if (toInteger)
        value = numeric::roundToInteger(value, rounding);
      const uint64_t bits = toScale ? numeric::encodeScale(value, rounding, finite)
                                    : finish(numeric::encode(value, format, rounding, finite), format) << padding;
      packed |= bits << index * to.stride;
    }
    return packed;
  });
}

/// Each half of the random bits is added to the bits that its element loses.
void decodeStochastic(Decoder& decoder) {
  if (!decoder.given(Role::b))
    unsupported("stochastic rounding to 8 bits or fewer, whose use of the random bits the ISA does not give");
  const numeric::Format format = decoder.has(Mod::f16x2) ? numeric::F16 : numeric::Bf16;
  const unsigned lost = numeric::F32.mantissaBits - format.mantissaBits;
  const Finish finish{.relu = decoder.has(Mod::relu)};
  decoder.lanewise([=, finite = decoder.has(Mod::satfinite)](uint64_t a, uint64_t b, uint64_t random) {
    const auto round = [&](uint64_t input, uint64_t bits) {
      const double bias = static_cast<double>(bits % (1U << lost)) / (1U << lost);
      const double value = numeric::roundWithBias(numeric::decode(input, numeric::F32), format, bias);
      return finish(numeric::encode(value, format, Rounding::NearestEven, finite), format);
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
  if (toFloat && fromFloat)
    decodeFloatToFloat(decoder, *toFloat, *fromFloat, rounding);
  else if (toFloat)
    decodeIntegerToFloat(decoder, *toFloat, IntegerType::of(from), rounding);
  else if (fromFloat)
    decodeFloatToInteger(decoder, IntegerType::of(to), *fromFloat, rounding);
  else
    decodeIntegerToInteger(decoder, IntegerType::of(to), IntegerType::of(from));
  return true;
}

} // namespace ferry::sim
