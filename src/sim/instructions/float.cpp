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
    case Op::max:
      if (const Extreme extreme = extremeOf(decoder_); decoder_.given(Role::c))
        emit<T, T, T>([=](T a, T b, T c) FERRY_INLINE { return extreme(extreme(a, b), c); });
      else
        emit<T, T>(extreme);
      break;
    default: return false;
    }
    return true;
  }

private:
  template <typename... Inputs, typename Function>
  void emit(Function function) {
    const T least = decoder_.has(Mod::ftz) ? std::numeric_limits<T>::min() : 0;
    const auto finished = [=](Inputs... inputs) FERRY_INLINE {
      const auto flush = [&](T value) { return std::abs(value) < least ? std::copysign(T{0}, value) : value; };
      T result;
      FERRY_INLINE_CALL result = flush(function(flush(inputs)...));
      if constexpr (sizeof(T) == 4)
        return std::isnan(result) ? std::bit_cast<float>(uint32_t{numeric::F32.canonicalNan()}) : result;
      else
        return result;
    };
    for (unsigned word = 0; word < (decoder_.has(Mod::f32x2) ? 2 : 1); ++word)
      decoder_.vectorwise(finished, word);
  }

  Decoder& decoder_;
};

/// Any operation, in any format, on one element of each lane. The results round correctly when they are encoded.
struct General {
  using Doubles = Lanes<double>;

  Op op;
  bool isDouble;
  numeric::Rounding rounding;
  Extreme extreme;
  bool approximate;

  FERRY_INLINE Doubles operator()(const Doubles& a, const Doubles& b, const Doubles& c) const {
    using namespace numeric;
    const auto each = [&](auto function) FERRY_INLINE {
      return mapLanes([&](unsigned lane) { FERRY_INLINE_CALL return function(a[lane], b[lane]); });
    };
    switch (op) {
    case Op::div:
      if (isDouble)
        return each([&](double x, double y) { return divide(x, y, rounding); });
      // div.approx multiplies by a reciprocal, which is flushed for a large divisor.
      return each([most = approximate ? 0x1p126 : HUGE_VAL](double x, double y) {
        return std::abs(y) > most ? x * std::copysign(0.0, y) : x / y;
      });
    case Op::rcp: return each([&](double x, double) { return isDouble ? divide(1, x, rounding) : 1 / x; });
    case Op::sqrt: return each([&](double x, double) { return isDouble ? squareRoot(x, rounding) : std::sqrt(x); });
    case Op::sin: return each([](double x, double) { return std::sin(x); });
    case Op::cos: return each([](double x, double) { return std::cos(x); });
    case Op::lg2: return each([](double x, double) { return std::log2(x); });
    case Op::tanh: return each([](double x, double) { return std::tanh(x); });
    case Op::ex2: return each([](float x, double) FERRY_INLINE -> double { return exp2(x); });
    case Op::min:
    case Op::max: return each(extreme);
    case Op::add:
    case Op::sub: return multiplyAndAdd(b, filled(op == Op::add ? 1 : -1), a);
    // This zero leaves a zero of either sign as it is.
    case Op::mul: return multiplyAndAdd(a, b, filled(rounding == Rounding::Down ? 0.0 : -0.0));
    default: return multiplyAndAdd(a, b, c);
    }
  }

  FERRY_INLINE static Doubles filled(double value) {
    return mapLanes([=](unsigned) { return value; });
  }

  FERRY_INLINE Doubles multiplyAndAdd(const Doubles& a, const Doubles& b, const Doubles& c) const {
    if (isDouble)
      return mapLanes([&](unsigned lane) { return numeric::fusedMultiplyAdd(a[lane], b[lane], c[lane], rounding); });
    return mapLanes(
        [&, mode = rounding](unsigned lane) { return numeric::sumRoundedToOdd(a[lane] * b[lane], c[lane], mode); });
  }
};

void decodeGeneral(Decoder& decoder, FloatType type) {
  if (decoder.has(Mod::oob))
    unsupported("fma.oob, whose NaN the ISA does not give");
  const Encoder encode{type.format, roundingOf(decoder.get(FieldName::rounding)), decoder.has(Mod::ftz),
                       decoder.has(Mod::sat), decoder.has(Mod::relu)};
  const General compute{decoder.op(), type.format == numeric::F64, encode.rounding, extremeOf(decoder),
                        decoder.has(Mod::approx)};
  // In mixed precision, all inputs but the addend are narrow.
  const FloatType aType = FloatType::of(decoder.get(FieldName::atype)).value_or(type);
  const std::array types{aType, decoder.op() == Op::fma ? aType : type, type};
  decoder.emitVectorised([=, inputs = decoder.keep(decoder.inputs()), d = decoder.result()](Warp& warp, Mask active) {
    Lanes<uint64_t> packed{};
    for (unsigned index = 0; index < type.count; ++index) {
      const auto input = [&](size_t which) FERRY_INLINE {
        return which < inputs.size() ? types[which].decode(warp.read<uint64_t>(inputs[which]), index, encode.flush)
                                     : General::Doubles{};
      };
      encode(compute(input(0), input(1), input(2)), packed, index * type.stride);
    }
    warp.write(d, packed, active);
  });
}

/// These change the sign alone, even of a NaN.
void decodeSign(Decoder& decoder, FloatType type) {
  const uint64_t signs = type.format.signBit() | type.format.signBit() << (type.count - 1) * type.stride;
  const uint64_t flipped = decoder.op() == Op::neg ? signs : 0;
  const uint64_t kept = decoder.op() == Op::neg ? UINT64_MAX : ~signs;
  if (decoder.op() == Op::copysign)
    decoder.vectorwise([=](uint64_t a, uint64_t b) { return (a & signs) | (b & ~signs); });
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
  if (!plain || (decoder.op() == Op::div && decoder.has(Mod::approx)))
    return false;
  return ((decoder.type() == Mod::f32 || decoder.type() == Mod::f32x2) && Native<float>(decoder).decode()) ||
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
