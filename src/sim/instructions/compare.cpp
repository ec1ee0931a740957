// Comparisons and selections.
#include "sim/decoder.h"
#include "sim/instructions/types.h"

namespace ferry::sim {
namespace {

/// Compares one element of `a` and `b` into the predicate `d`.
void compareInto(Decoder& decoder, Value d, unsigned element) {
  const Value a = decoder.value(Role::a);
  const Value b = decoder.value(Role::b);
  const Relation relation = Relation::of(decoder.get(FieldName::compare));
  const auto native = [&]<typename T>(T) {
    decoder.emitVectorised([=](Warp& warp, Mask active) {
      const Lanes<T> left = warp.read<T>(a);
      const Lanes<T> right = warp.read<T>(b);
      warp.setMask(d, lanesWhere([&](unsigned lane) { return relation(left[lane], right[lane]); }), active);
    });
  };

  const std::optional<FloatType> type = FloatType::of(decoder.type());
  const bool flush = decoder.has(Mod::ftz);
  if (!type)
    return withInteger(IntegerType::of(decoder.type()), native);
  if (type->stride >= 32 && !flush)
    return type->stride == 32 ? native(float{}) : native(double{});
  decoder.emitVectorised([=](Warp& warp, Mask active) {
    const Lanes<double> left = type->decode(warp.read<uint64_t>(a), element, flush);
    const Lanes<double> right = type->decode(warp.read<uint64_t>(b), element, flush);
    warp.setMask(d, lanesWhere([&](unsigned lane) { return relation(left[lane], right[lane]); }), active);
  });
}

/// The two results of a comparison: its outcome and the opposite, or for pairs one for each element.
struct Outcomes {
  Value first;
  Value second;
  Value other;
  Mod combine;

  explicit Outcomes(Decoder& decoder)
      : first(decoder.temporaryPredicate()), second(first), other(decoder.value(Role::c)),
        combine(decoder.get(FieldName::combine)) {
    compareInto(decoder, first, 0);
    if (isPair(decoder))
      compareInto(decoder, second = decoder.temporaryPredicate(), 1);
    else
      second.negated = true;
  }
  static bool isPair(const Decoder& decoder) { return decoder.type() == Mod::f16x2 || decoder.type() == Mod::bf16x2; }

  std::pair<Mask, Mask> read(const Warp& warp) const {
    const auto combined = [&, c = warp.mask(other)](Mask t) {
      return combine == Mod::and_ ? t & c : combine == Mod::xor_ ? t ^ c : t | c;
    };
    return {combined(warp.mask(first)), combined(warp.mask(second))};
  }
};

void decodeSetPredicate(Decoder& decoder) {
  const Value p = decoder.value(Role::p);
  if (!decoder.given(Role::q) && !decoder.given(Role::c))
    return compareInto(decoder, p, 0);
  const Outcomes outcomes(decoder);
  decoder.emit([=, q = decoder.value(Role::q)](Warp& warp, Mask active) {
    const auto [first, second] = outcomes.read(warp);
    warp.setMask(p, first, active);
    warp.setMask(q, second, active);
  });
}

void decodeSet(Decoder& decoder) {
  const std::optional<FloatType> type = FloatType::of(decoder.get(FieldName::dtype));
  const bool isPair = Outcomes::isPair(decoder);
  const uint32_t low = type ? numeric::encode(1, type->format) : isPair ? 0xffff : UINT32_MAX;
  const uint32_t high = isPair ? low << 16 : 0;
  const Outcomes outcomes(decoder);
  decoder.emit([=, d = decoder.result()](Warp& warp, Mask active) {
    const auto [first, second] = outcomes.read(warp);
    for (const unsigned lane : lanesOf(active))
      warp.set(d, lane, (contains(first, lane) ? low : 0) | (contains(second, lane) ? high : 0));
  });
}

void decodeSelectBySign(Decoder& decoder) {
  const std::optional<FloatType> type = FloatType::of(decoder.get(FieldName::ctype));
  decoder.lanewise([=, flush = decoder.has(Mod::ftz)](uint64_t a, uint64_t b, uint64_t c) {
    return (type ? type->decode(c, 0, flush) >= 0 : static_cast<int32_t>(c) >= 0) ? a : b;
  });
}

} // namespace

bool decodeCompare(Decoder& decoder) {
  switch (decoder.op()) {
  case Op::setp: decodeSetPredicate(decoder); break;
  case Op::set: decodeSet(decoder); break;
  case Op::slct: decodeSelectBySign(decoder); break;
  case Op::selp:
    withWord(decoder.type(), [&]<typename T>(T) { decoder.vectorwise([](T a, T b, bool c) { return c ? a : b; }); });
    break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
