#include "sim/instructions/types.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::sim {

using isa::Mod;

IntegerType IntegerType::of(Mod type) {
  const bool isSigned = info(type).name.starts_with('s');
  if (type == Mod::u16x2 || type == Mod::s16x2)
    return {16, isSigned, 2};
  return {static_cast<uint8_t>(std::min(isa::bitsOf(type), 64U)), isSigned};
}

std::optional<FloatType> FloatType::of(Mod type) {
  using namespace numeric;
  switch (type) {
  case Mod::f64: return {{F64, 64}};
  case Mod::f32:
  case Mod::tf32: return {{F32, 32}};
  case Mod::f32x2: return {{F32, 32, 2}};
  case Mod::f16: return {{F16, 16}};
  case Mod::f16x2: return {{F16, 16, 2}};
  case Mod::bf16: return {{Bf16, 16}};
  case Mod::bf16x2: return {{Bf16, 16, 2}};
  case Mod::e4m3: return {{E4m3, 8}};
  case Mod::e4m3x2: return {{E4m3, 8, 2}};
  case Mod::e5m2: return {{E5m2, 8}};
  case Mod::e5m2x2: return {{E5m2, 8, 2}};
  case Mod::e2m3: return {{E2m3, 8}};
  case Mod::e2m3x2: return {{E2m3, 8, 2}};
  case Mod::e3m2: return {{E3m2, 8}};
  case Mod::e3m2x2: return {{E3m2, 8, 2}};
  case Mod::e2m1: return {{E2m1, 4}};
  case Mod::e2m1x2: return {{E2m1, 4, 2}};
  case Mod::ue8m0x2: return {{{}, 8, 2}};
  default: return std::nullopt;
  }
}

numeric::Rounding roundingOf(Mod modifier) {
  using enum numeric::Rounding;
  switch (modifier) {
  case Mod::rna: return NearestAway;
  case Mod::rz:
  case Mod::rzi: return TowardZero;
  case Mod::rm:
  case Mod::rmi: return Down;
  case Mod::rp:
  case Mod::rpi: return Up;
  default: return NearestEven;
  }
}

Relation Relation::of(Mod compare) {
  const auto among = [&](std::initializer_list<Mod> mods) { return llvm::is_contained(mods, compare); };
  using enum Mod;
  return {among({ne, lt, le, lo, ls, neu, ltu, leu, num}), among({eq, le, ge, ls, hs, equ, leu, geu, num}),
          among({ne, gt, ge, hi, hs, neu, gtu, geu, num}), among({equ, neu, ltu, leu, gtu, geu, nan})};
}

Lanes<double> FloatType::decode(const Lanes<uint64_t>& raw, unsigned index, bool flush) const {
  return vectorised([=, &raw, type = *this] {
    return mapLanes([=, &raw](unsigned lane) { return type.decode(raw[lane], index, flush); });
  });
}

void Encoder::operator()(const Lanes<double>& values, Lanes<uint64_t>& packed, unsigned shift) const {
  vectorised([&, shift, encode = *this] {
    packed = mapLanes([=, &packed, &values](unsigned lane) { return packed[lane] | encode(values[lane]) << shift; });
  });
}

} // namespace ferry::sim
