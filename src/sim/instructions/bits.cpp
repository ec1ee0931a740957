// Logic, shifts and bit fields.
#include "sim/decoder.h"
#include "sim/instructions/types.h"

namespace ferry::sim {
namespace {

template <typename Function>
void bitwise(Decoder& decoder, Function function) {
  if (decoder.type() != Mod::pred)
    return withWord(decoder.type(),
                    [&]<typename T>(T) { decoder.vectorwise([=](T a, T b) { return function(a, b); }); });
  const Value a = decoder.value(Role::a);
  const Value b = decoder.value(Role::b);
  decoder.emit([=, d = decoder.result()](Warp& warp, Mask active) {
    warp.setMask(d, function(warp.mask(a), warp.mask(b)), active);
  });
}

void decodeLookupTable(Decoder& decoder) {
  const auto lookUp = [table = decoder.operand(Role::lookupTable).value](uint32_t a, uint32_t b, uint32_t c) {
    const auto entry = [&](unsigned index) { return (table >> index & 1) != 0 ? ~0U : 0U; };
    const auto choose = [](uint32_t mask, uint32_t ifSet, uint32_t ifClear) {
      return (mask & ifSet) | (~mask & ifClear);
    };
    const auto half = [&](unsigned base) {
      return choose(b, choose(c, entry(base + 3), entry(base + 2)), choose(c, entry(base + 1), entry(base)));
    };
    return choose(a, half(4), half(0));
  };
  if (!decoder.given(Role::q))
    return decoder.vectorwise(lookUp);
  const std::array inputs{decoder.value(Role::a), decoder.value(Role::b), decoder.value(Role::c),
                          decoder.value(Role::q)};
  decoder.emit(
      [=, d = decoder.result(), p = decoder.value(Role::p), isOr = decoder.has(Mod::or_)](Warp& warp, Mask active) {
        const auto [a, b, c, q] = inputs;
        const Lanes<uint32_t> words =
            mapLanes([&](unsigned lane) { return lookUp(warp.get(a, lane), warp.get(b, lane), warp.get(c, lane)); });
        const Mask isSet = lanesWhere([&](unsigned lane) { return words[lane] != 0; });
        warp.setMask(p, isOr ? isSet | warp.mask(q) : isSet & warp.mask(q), active);
        warp.write(d, words, active);
      });
}

void decodeShiftRight(Decoder& decoder) {
  withInteger(IntegerType::of(decoder.type()), [&]<typename T>(T) {
    decoder.vectorwise([](T a, uint32_t count) -> T {
      constexpr uint32_t Most = sizeof(T) * 8 - 1;
      return std::is_signed_v<T> || count <= Most ? a >> std::min(count, Most) : 0;
    });
  });
}

void decodePermute(Decoder& decoder) {
  // Each mode as four selectors of the default kind, for c = 0 to 3 from the low end.
  uint64_t selectors = 0;
  switch (decoder.get(FieldName::mode)) {
  case Mod::f4e: selectors = 0x6543'5432'4321'3210; break;
  case Mod::b4e: selectors = 0x0123'7012'6701'5670; break;
  case Mod::rc8: selectors = 0x3333'2222'1111'0000; break;
  case Mod::ecl: selectors = 0x3333'3222'3211'3210; break;
  case Mod::ecr: selectors = 0x3210'2210'1110'0000; break;
  case Mod::rc16: selectors = 0x3232'1010'3232'1010; break;
  default: break;
  }
  decoder.vectorwise([=](uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t control = selectors != 0 ? selectors >> c % 4 * 16 : c;
    const auto pick = [&](unsigned index) {
      const uint32_t selector = control >> 4 * index;
      const uint32_t byte = ((selector & 4) != 0 ? b : a) >> selector % 4 * 8 & 0xff;
      return ((selector & 8) != 0 ? (byte >> 7) * 0xff : byte) << 8 * index;
    };
    return pick(0) | pick(1) | pick(2) | pick(3);
  });
}

void decodeExtract(Decoder& decoder, IntegerType type) {
  withWord(decoder.type(), [&]<typename T>(T) {
    decoder.vectorwise([isSigned = type.isSigned](T a, uint32_t b, uint32_t c) -> T {
      constexpr uint32_t Bits = sizeof(T) * 8;
      const uint32_t position = b & 0xff;
      const uint32_t length = c & 0xff;
      const uint32_t end = std::min(position + length, Bits);
      const T top = a << (Bits - end) % Bits;
      const T sign = isSigned ? static_cast<std::make_signed_t<T>>(top) >> (Bits - 1) : 0;
      return length == 0 ? 0 : position >= Bits ? sign : ((top ^ sign) >> (Bits - end + position)) ^ sign;
    });
  });
}

uint64_t insertField(uint64_t a, uint64_t b, uint64_t position, uint64_t length) {
  position &= 0xff;
  if (position >= 64)
    return b;
  const uint64_t field = llvm::maskTrailingOnes<uint64_t>(std::min<uint64_t>(length & 0xff, 64)) << position;
  return (b & ~field) | (a << position & field);
}

uint64_t findNthSet(uint32_t mask, uint32_t base, int32_t offset) {
  if (offset == 0)
    return base < 32 && contains(mask, base) ? base : UINT32_MAX;
  int64_t left = std::abs(int64_t{offset});
  for (uint32_t position = base; position < 32; position += offset > 0 ? 1 : -1)
    if (contains(mask, position) && --left == 0)
      return position;
  return UINT32_MAX;
}

} // namespace

bool decodeBits(Decoder& decoder) {
  const IntegerType type = IntegerType::of(decoder.type());
  const auto limit = [clamps = decoder.has(Mod::clamp)](uint32_t count) {
    return clamps ? std::min(count, 32U) : count % 32;
  };
  switch (decoder.op()) {
  case Op::and_: bitwise(decoder, [](auto a, auto b) { return a & b; }); break;
  case Op::or_: bitwise(decoder, [](auto a, auto b) { return a | b; }); break;
  case Op::xor_: bitwise(decoder, [](auto a, auto b) { return a ^ b; }); break;
  case Op::not_: bitwise(decoder, [](auto a, auto) { return ~a; }); break;
  case Op::cnot: decoder.lanewise([=](uint64_t a) { return (a & type.mask()) == 0; }); break;
  case Op::lop3: decodeLookupTable(decoder); break;
  case Op::shl:
    withWord(decoder.type(), [&]<typename T>(T) {
      decoder.vectorwise([](T a, uint32_t count) -> T { return count < sizeof(T) * 8 ? a << count : 0; });
    });
    break;
  case Op::shr: decodeShiftRight(decoder); break;
  case Op::shf:
    decoder.vectorwise([=, left = decoder.has(Mod::l)](uint32_t a, uint32_t b, uint32_t count) -> uint32_t {
      return (uint64_t{b} << 32 | a) >> (left ? 32 - limit(count) : limit(count));
    });
    break;
  case Op::prmt: decodePermute(decoder); break;
  case Op::popc: decoder.lanewise([=](uint64_t a) { return std::popcount(a & type.mask()); }); break;
  case Op::clz: decoder.lanewise([=](uint64_t a) { return type.bits - std::bit_width(a & type.mask()); }); break;
  case Op::brev: decoder.lanewise([=](uint64_t a) { return llvm::reverseBits(a) >> (64 - type.bits); }); break;
  case Op::bfind:
    decoder.lanewise([=, asShift = decoder.has(Mod::shiftamt)](uint64_t a) {
      const int width = std::bit_width((type.decode(a) < 0 ? ~a : a) & type.mask());
      return asShift && width != 0 ? type.bits - width : width - 1;
    });
    break;
  case Op::fns:
    decoder.lanewise([](uint64_t mask, uint64_t base, uint64_t offset) { return findNthSet(mask, base, offset); });
    break;
  case Op::bfe: decodeExtract(decoder, type); break;
  case Op::bfi:
    decoder.lanewise([](uint64_t a, uint64_t b, uint64_t c, uint64_t d) { return insertField(a, b, c, d); });
    break;
  case Op::szext:
    decoder.lanewise([=](uint64_t a, uint64_t b) -> uint64_t {
      return limit(b) == 0 ? 0 : IntegerType{static_cast<uint8_t>(limit(b)), type.isSigned}.decode(a);
    });
    break;
  case Op::bmsk:
    decoder.lanewise([=](uint64_t a, uint64_t b) { return llvm::maskTrailingOnes<uint64_t>(limit(b)) << limit(a); });
    break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
