// The SIMD video instructions, which are behind CUDA's __vadd4 and its kin.
#include "sim/decoder.h"
#include "sim/instructions/types.h"

namespace ferry::sim {
namespace {

/// `function` of each pair of bytes or half-words. The results are packed, or with .add summed onto c.
template <typename Function>
void elementwise(Decoder& decoder, Function function) {
  const uint8_t bits = info(decoder.op()).name.ends_with('4') ? 8 : 16;
  const auto typeOf = [&](FieldName name) { return IntegerType{bits, decoder.get(name) == Mod::s32}; };
  decoder.lanewise([=, aType = typeOf(FieldName::atype), bType = typeOf(FieldName::btype),
                    dType = typeOf(FieldName::dtype), saturates = decoder.has(Mod::sat),
                    sums = decoder.has(Mod::add)](uint64_t a, uint64_t b, uint64_t c) {
    uint32_t result = sums ? c : 0;
    for (unsigned shift = 0; shift < 32; shift += bits) {
      const int32_t exact = function(aType.extend(a >> shift), bType.extend(b >> shift));
      result += sums ? exact : ((saturates ? dType.saturate(exact) : exact) & dType.mask()) << shift;
    }
    return result;
  });
}

} // namespace

bool decodeVideo(Decoder& decoder) {
  switch (decoder.op()) {
  case Op::vadd2:
  case Op::vadd4: elementwise(decoder, std::plus<int32_t>()); break;
  case Op::vsub2:
  case Op::vsub4: elementwise(decoder, std::minus<int32_t>()); break;
  case Op::vavrg2:
  case Op::vavrg4:
    elementwise(decoder, [](int32_t a, int32_t b) { return (a + b + (a + b >= 0 ? 1 : 0)) >> 1; });
    break;
  case Op::vabsdiff2:
  case Op::vabsdiff4: elementwise(decoder, [](int32_t a, int32_t b) { return std::abs(a - b); }); break;
  case Op::vmin2:
  case Op::vmin4: elementwise(decoder, [](int32_t a, int32_t b) { return std::min(a, b); }); break;
  case Op::vmax2:
  case Op::vmax4: elementwise(decoder, [](int32_t a, int32_t b) { return std::max(a, b); }); break;
  case Op::vset2:
  case Op::vset4:
    elementwise(decoder, [holds = Relation::of(decoder.get(FieldName::compare))](int32_t a, int32_t b) {
      return holds(a, b) ? 1 : 0;
    });
    break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
