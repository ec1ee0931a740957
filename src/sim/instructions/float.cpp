// Floating-point arithmetic. f32 and f64, rounded to nearest, use the host's own; all else goes through numeric/.
// An approximate instruction gives a result within its documented error, not the bits that a GPU would.
#include "numeric/arithmetic.h"
#include "sim/decoder.h"
#include "sim/instructions/types.h"

#include <cmath>

namespace ferry::sim {
namespace {

Extreme extremeOf(const Decoder& decoder) {
  return {decoder.op() == Op::max, decoder.has(Mod::NaN), decoder.has(Mod::abs), decoder.has(Mod::xorsign)};
}

/// Within one unit in the last place, and exact for integers.
FERRY_INLINE inline float exp2(float x) {
  const float clamped = x > -160.0F ? std::min(x, 130.0F) : -160.0F;
  const float whole = std::nearbyint(clamped);
  const float fraction = clamped - whole;
  float power = 1.5252734e-5F;
  for (const float term :
       {1.5403530e-4F, 1.3333558e-3F, 9.6181291e-3F, 5.5504109e-2F, 2.4022651e-1F, 6.9314718e-1F, 1.0F})
    power = std::fma(power, fraction, term);
  const auto scale = [](int32_t exponent) { return std::bit_cast<float>((exponent + 127) << 23); };
  const auto exponent = static_cast<int32_t>(whole);
  return x != x ? x : power * scale(exponent / 2) * scale(exponent - exponent / 2);
}

template <typename T>
class Native {
public:
  explicit Native(Decoder& decoder) : decoder_(decoder) {}

  bool decode() {
    switch (decoder_.op()) {
    case Op::add: emit<T, T>([](T a, T b) { return a + b; }); break;
    case Op::sub: emit<T, T>([](T a, T b) { return a - b; }); break;
    case Op::mul: emit<T, T>([](T a, T b) { return a * b; }); break;
    case Op::mad:
    case Op::fma: emit<T, T, T>([](T a, T b, T c) { return std::fma(a, b, c); }); break;
    case Op::div: emit<T, T>([](T a, T b) { return a / b; }); break;
    case Op::rcp: emit<T>([](T a) { return 1 / a; }); break;
    case Op::sqrt: emit<T>([](T a) { return std::sqrt(a); }); break;
    case Op::rsqrt: emit<T>([](T a) -> T { return 1 / std::sqrt(double{a}); }); break;
    case Op::ex2: emit<T>([](T a) FERRY_INLINE -> T { return exp2(a); }); break;
    case Op::min:
    case Op::max: emit<T, T>(extremeOf(decoder_)); break;
    default: return false;
    }
    return true;
  }

private:
  template <typename... Inputs, typename Function>
  void emit(Function function) {
    const T least = decoder_.has(Mod::ftz) ? std::numeric_limits<T>::min() : 0;
    decoder_.vectorwise([=](Inputs... inputs) FERRY_INLINE {
      const auto flush = [&](T value) { return std::abs(value) < least ? std::copysign(T{0}, value) : value; };
      T result;
      FERRY_INLINE_CALL result = flush(function(flush(inputs)...));
      if constexpr (sizeof(T) == 4)
        return std::isnan(result) ? std::bit_cast<float>(uint32_t{numeric::F32.canonicalNan()}) : result;
      else
        return result;
    });
  }

  Decoder& decoder_;
};

/// Any operation on one element, in any format.
struct General {
  Op op;
  numeric::Format format;
  numeric::Rounding rounding;
  Extreme extreme;
  bool hasThirdInput;
  bool approximate;

  uint64_t operator()(double a, double b, double c) const {
    using namespace numeric;
    switch (op) {
    case Op::add: return add(a, b, format, rounding);
    case Op::sub: return add(a, -b, format, rounding);
    case Op::mul: return multiply(a, b, format, rounding);
    case Op::div:
      // div.approx multiplies by a reciprocal, which is flushed for a large divisor.
      return approximate && std::abs(b) > 0x1p126 ? multiply(a, std::copysign(0.0, b), format, rounding)
                                                  : divide(a, b, format, rounding);
    case Op::rcp: return divide(1, a, format, rounding);
    case Op::sqrt: return squareRoot(a, format, rounding);
    case Op::sin: return encode(std::sin(a), format);
    case Op::cos: return encode(std::cos(a), format);
    case Op::lg2: return encode(std::log2(a), format);
    case Op::ex2: return encode(std::exp2(a), format);
    case Op::tanh: return encode(std::tanh(a), format);
    case Op::min:
    case Op::max: return encode(hasThirdInput ? extreme(extreme(a, b), c) : extreme(a, b), format);
    default: return fusedMultiplyAdd(a, b, c, format, rounding);
    }
  }
};

void decodeGeneral(Decoder& decoder, FloatType type) {
  if (decoder.has(Mod::oob))
    unsupported("fma.oob, whose NaN the ISA does not give");
  const General compute{decoder.op(),
                        type.format,
                        roundingOf(decoder.get(FieldName::rounding)),
                        extremeOf(decoder),
                        decoder.given(Role::c),
                        decoder.has(Mod::approx)};
  const Finish finish{decoder.has(Mod::ftz), decoder.has(Mod::sat), decoder.has(Mod::relu)};
  // In mixed precision, all inputs but the addend are narrow.
  const FloatType aType = FloatType::of(decoder.get(FieldName::atype)).value_or(type);
  const FloatType bType = decoder.op() == Op::fma ? aType : type;
  decoder.lanewise([=](uint64_t a, uint64_t b, uint64_t c) {
    uint64_t packed = 0;
    for (unsigned index = 0; index < type.count; ++index) {
      const uint64_t bits = compute(aType.decode(a, index, finish.flush), bType.decode(b, index, finish.flush),
                                    type.decode(c, index, finish.flush));
      packed |= finish(bits, type.format) << index * type.stride;
    }
    return packed;
  });
}

/// These change the sign alone, even of a NaN.
void decodeSign(Decoder& decoder, FloatType type) {
  const uint64_t signs = type.format.signBit() | type.format.signBit() << (type.count - 1) * type.stride;
  const uint64_t flipped = decoder.op() == Op::neg ? signs : 0;
  const uint64_t kept = decoder.op() == Op::neg ? UINT64_MAX : ~signs;
  if (decoder.op() == Op::copysign)
    decoder.lanewise([=](uint64_t a, uint64_t b) { return (a & signs) | (b & ~signs); });
  else if (decoder.has(Mod::ftz))
    decoder.lanewise([=](uint64_t a) {
      uint64_t packed = 0;
      for (unsigned index = 0; index < type.count; ++index)
        packed |= type.format.flush(type.element(a, index)) << index * type.stride;
      return (packed & kept) ^ flipped;
    });
  else
    decoder.vectorwise([=](uint64_t a) { return (a & kept) ^ flipped; });
}

void decodeTest(Decoder& decoder, FloatType type) {
  const Value a = decoder.value(Role::a);
  decoder.emit([=, p = decoder.result(), test = decoder.get(FieldName::test)](Warp& warp, Mask active) {
    const auto holds = [&](unsigned lane) {
      const double value = type.decode(warp.get(a, lane), 0);
      const bool subnormal = value != 0 && type.decode(warp.get(a, lane), 0, true) == 0;
      switch (test) {
      case Mod::finite: return std::isfinite(value);
      case Mod::infinite: return std::isinf(value);
      case Mod::number: return !std::isnan(value);
      case Mod::notanumber: return std::isnan(value);
      case Mod::normal: return std::isfinite(value) && !subnormal; // The ISA counts zero as normal.
      default: return subnormal;
      }
    };
    warp.setMask(p, lanesWhere(holds), active);
  });
}

bool decodeNative(Decoder& decoder) {
  const bool plain = roundingOf(decoder.get(FieldName::rounding)) == numeric::Rounding::NearestEven &&
                     !decoder.has(Mod::sat) && decoder.get(FieldName::atype) == Mod::None;
  const bool isExtreme = decoder.op() == Op::min || decoder.op() == Op::max;
  if (!plain || (isExtreme && decoder.given(Role::c)) || (decoder.op() == Op::div && decoder.has(Mod::approx)))
    return false;
  return (decoder.type() == Mod::f32 && Native<float>(decoder).decode()) ||
         (decoder.type() == Mod::f64 && Native<double>(decoder).decode());
}

} // namespace

bool decodeFloat(Decoder& decoder) {
  const std::optional<FloatType> type = FloatType::of(decoder.type());
  if (!type)
    return false;
  switch (decoder.op()) {
  case Op::add:
  case Op::sub:
  case Op::mul:
  case Op::mad:
  case Op::fma:
  case Op::div:
  case Op::rcp:
  case Op::sqrt:
  case Op::rsqrt:
  case Op::sin:
  case Op::cos:
  case Op::lg2:
  case Op::ex2:
  case Op::tanh:
  case Op::min:
  case Op::max:
    if (!decodeNative(decoder))
      decodeGeneral(decoder, *type);
    break;
  case Op::abs:
  case Op::neg:
  case Op::copysign: decodeSign(decoder, *type); break;
  case Op::testp: decodeTest(decoder, *type); break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
