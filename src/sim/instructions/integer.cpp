// Integer arithmetic.
#include "sim/decoder.h"
#include "sim/instructions/types.h"

namespace ferry::sim {
namespace {

/// The part of a product that .lo, .hi or .wide selects.
struct Product {
  IntegerType operands;
  unsigned shift;

  explicit Product(const Decoder& decoder) : operands(IntegerType::of(decoder.type())), shift(operands.bits) {
    if (decoder.op() == Op::mul24 || decoder.op() == Op::mad24) {
      operands.bits = 24;
      shift = 16;
    }
    if (!decoder.has(Mod::hi))
      shift = 0;
  }
  uint64_t operator()(uint64_t a, uint64_t b) const {
    return static_cast<unsigned __int128>(operands.decode(a)) * operands.decode(b) >> shift;
  }
  /// For operands of up to 32 bits. What lies above the result's own bits is arbitrary.
  FERRY_INLINE uint64_t narrow(uint64_t a, uint64_t b) const {
    return operands.extend(a) * operands.extend(b) >> shift;
  }
};

void decodeCarry(Decoder& decoder) {
  const Op op = decoder.op();
  const bool multiplies = op == Op::mad || op == Op::madc;
  const bool subtracts = op == Op::sub || op == Op::subc;
  const bool carriesIn = op == Op::addc || op == Op::subc || op == Op::madc;
  const bool carriesOut = decoder.has(Mod::cc);
  const Product product(decoder);
  const uint64_t mask = product.operands.mask();
  const Value a = decoder.value(Role::a);
  const Value b = decoder.value(Role::b);
  const Value c = decoder.value(Role::c);
  decoder.emit([=, d = decoder.result()](Warp& warp, Mask active) {
    for (const unsigned lane : lanesOf(active)) {
      const Wide left = (multiplies ? product(warp.get(a, lane), warp.get(b, lane)) : warp.get(a, lane)) & mask;
      const Wide right = Wide{warp.get(multiplies ? c : b, lane) & mask} + (carriesIn && contains(warp.carry, lane));
      const Wide result = subtracts ? left - right : left + right;
      warp.set(d, lane, result);
      if (carriesOut)
        warp.carry = (warp.carry & ~maskOf(lane)) | (result < 0 || result > mask ? maskOf(lane) : 0);
    }
  });
}

/// For each element of packed operands, a function of their values.
template <typename Function>
void elementwise(Decoder& decoder, Function function) {
  decoder.lanewise([=, type = IntegerType::of(decoder.type())](uint64_t a, uint64_t b) {
    uint64_t packed = 0;
    for (unsigned shift = 0; shift < type.count * type.bits; shift += type.bits)
      packed |= static_cast<uint64_t>(function(type.decode(a >> shift), type.decode(b >> shift)) & type.mask())
                << shift;
    return packed;
  });
}

void decodeAddOrSubtract(Decoder& decoder) {
  const IntegerType type = IntegerType::of(decoder.type());
  const bool adds = decoder.op() == Op::add;
  if (const bool saturates = decoder.has(Mod::sat); saturates || type.count > 1)
    return elementwise(decoder, [=](Wide a, Wide b) {
      const Wide result = adds ? a + b : a - b;
      return saturates ? type.saturate(result) : result;
    });
  withWord(decoder.type(), [&]<typename T>(T) {
    adds ? decoder.vectorwise([](T a, T b) { return a + b; }) : decoder.vectorwise([](T a, T b) { return a - b; });
  });
}

/// mul is mad with no addend, and an input that is left out reads as zero.
void decodeMultiply(Decoder& decoder) {
  const IntegerType type = IntegerType::of(decoder.type());
  const Product product(decoder);
  if (decoder.has(Mod::wide) && type.bits == 32 && type.isSigned)
    decoder.vectorwise([](int32_t a, int32_t b, uint64_t c) -> uint64_t { return int64_t{a} * b + c; });
  else if (decoder.has(Mod::wide) && type.bits == 32)
    decoder.vectorwise([](uint32_t a, uint32_t b, uint64_t c) { return uint64_t{a} * b + c; });
  else if (decoder.has(Mod::lo) && product.operands.bits == type.bits)
    withWord(decoder.type(), [&]<typename T>(T) { decoder.vectorwise([](T a, T b, T c) { return a * b + c; }); });
  else if (decoder.has(Mod::sat))
    decoder.lanewise([=](uint64_t a, uint64_t b, uint64_t c) -> uint64_t {
      return type.saturate(type.decode(product(a, b)) + type.decode(c));
    });
  else if (type.bits < 64)
    decoder.vectorwise([=](uint64_t a, uint64_t b, uint64_t c) { return product.narrow(a, b) + c; });
  else
    decoder.lanewise([=](uint64_t a, uint64_t b, uint64_t c) { return product(a, b) + c; });
}

void decodeMinOrMax(Decoder& decoder) {
  const IntegerType type = IntegerType::of(decoder.type());
  const bool isMax = decoder.op() == Op::max;
  if (const bool relu = decoder.has(Mod::relu); relu || type.count > 1)
    return elementwise(decoder, [=](Wide a, Wide b) {
      const Wide result = (a < b) == isMax ? b : a;
      return relu ? std::max<Wide>(result, 0) : result;
    });
  withInteger(type, [&]<typename T>(T) { decoder.vectorwise([=](T a, T b) { return (a < b) == isMax ? b : a; }); });
}

/// The ISA leaves the result of a division by zero open.
void decodeDivide(Decoder& decoder) {
  withInteger(IntegerType::of(decoder.type()), [&]<typename T>(T) {
    decoder.lanewise([remainder = decoder.op() == Op::rem](uint64_t rawA, uint64_t rawB) -> uint64_t {
      const auto a = static_cast<T>(rawA);
      const auto b = static_cast<T>(rawB);
      if (b == 0)
        return UINT64_MAX;
      if (std::is_signed_v<T> && b == static_cast<T>(-1))
        return remainder ? 0 : -rawA;
      return remainder ? a % b : a / b;
    });
  });
}

void decodeDotProduct(Decoder& decoder) {
  const unsigned count = decoder.op() == Op::dp4a ? 4 : 2;
  const IntegerType aType{static_cast<uint8_t>(32 / count), decoder.get(FieldName::atype) == Mod::s32};
  const IntegerType bType{8, decoder.get(FieldName::btype) == Mod::s32};
  decoder.vectorwise([=, firstByte = decoder.has(Mod::hi) ? 2U : 0U](uint64_t a, uint64_t b, uint32_t c) {
    const auto term = [&](unsigned index) FERRY_INLINE -> uint32_t {
      return aType.extend(a >> index * aType.bits) * bType.extend(b >> (firstByte + index) * 8);
    };
    return c + term(0) + term(1) + (count == 4 ? term(2) + term(3) : 0);
  });
}

} // namespace

bool decodeInteger(Decoder& decoder) {
  const IntegerType type = IntegerType::of(decoder.type());
  switch (decoder.op()) {
  case Op::add:
  case Op::sub: decoder.has(Mod::cc) ? decodeCarry(decoder) : decodeAddOrSubtract(decoder); break;
  case Op::mul:
  case Op::mad:
  case Op::mul24:
  case Op::mad24: decoder.has(Mod::cc) ? decodeCarry(decoder) : decodeMultiply(decoder); break;
  case Op::addc:
  case Op::subc:
  case Op::madc: decodeCarry(decoder); break;
  case Op::min:
  case Op::max: decodeMinOrMax(decoder); break;
  case Op::div:
  case Op::rem: decodeDivide(decoder); break;
  case Op::dp2a:
  case Op::dp4a: decodeDotProduct(decoder); break;
  case Op::abs: decoder.vectorwise([=](uint64_t a) { return type.extend(a) >> 63 != 0 ? -a : a; }); break;
  case Op::neg: withWord(decoder.type(), [&]<typename T>(T) { decoder.vectorwise([](T a) { return -a; }); }); break;
  case Op::sad:
    decoder.lanewise(
        [=](uint64_t a, uint64_t b, uint64_t c) { return c + (type.decode(a) < type.decode(b) ? b - a : a - b); });
    break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
