// Binary floating-point formats, from 64 bits down to 4. A double holds any value of any of them exactly, so every
// conversion is a decode and an encode, and rounds once.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

namespace ferry::numeric {

enum class Rounding : uint8_t { NearestEven, NearestAway, TowardZero, Down, Up };

struct Format {
  enum class Specials : uint8_t {
    Ieee,    ///< The top exponent holds infinities and NaNs.
    NanOnly, ///< All ones is NaN.
    None,
  };

  uint8_t exponentBits = 0;
  uint8_t mantissaBits = 0;
  Specials specials = Specials::Ieee;

  constexpr int bias() const { return (1 << (exponentBits - 1)) - 1; }
  constexpr uint64_t signBit() const { return uint64_t{1} << (exponentBits + mantissaBits); }
  constexpr uint64_t leastNormal() const { return uint64_t{1} << mantissaBits; }
  /// The NaN that NVIDIA's GPUs produce; the largest value of a format that has none.
  constexpr uint64_t canonicalNan() const { return signBit() - 1; }
  constexpr uint64_t largest() const {
    return signBit() - 1 - (specials == Specials::Ieee ? leastNormal() : specials == Specials::NanOnly ? 1 : 0);
  }
  /// A subnormal becomes a zero of the same sign.
  constexpr uint64_t flush(uint64_t bits) const {
    return (bits & (signBit() - 1)) < leastNormal() ? bits & signBit() : bits;
  }
  bool operator==(const Format&) const = default;
};

inline constexpr Format F64{11, 52};
inline constexpr Format F32{8, 23};
inline constexpr Format Tf32{8, 10}; ///< In registers, it fills the top of a 32-bit word.
inline constexpr Format F16{5, 10};
inline constexpr Format Bf16{8, 7};
inline constexpr Format E5m2{5, 2};
inline constexpr Format E4m3{4, 3, Format::Specials::NanOnly};
inline constexpr Format E3m2{3, 2, Format::Specials::None};
inline constexpr Format E2m3{2, 3, Format::Specials::None};
inline constexpr Format E2m1{2, 1, Format::Specials::None};

// These have no branches that depend on the value, so that a loop over them becomes vector instructions.

[[gnu::always_inline]] inline double powerOfTwo(int64_t exponent) {
  return std::bit_cast<double>((exponent + F64.bias()) << F64.mantissaBits);
}

/// Ignores any bits above the sign.
[[gnu::always_inline]] inline double decode(uint64_t bits, Format format) {
  if (format.mantissaBits == F64.mantissaBits)
    return std::bit_cast<double>(bits);
  const uint64_t magnitude = bits & (format.signBit() - 1);
  const int64_t biased = magnitude < format.leastNormal() ? 1 : static_cast<int64_t>(magnitude >> format.mantissaBits);
  const auto significand = static_cast<int32_t>(magnitude - ((biased - 1) << format.mantissaBits));
  const double finite = significand * powerOfTwo(biased - format.bias() - format.mantissaBits);
  const uint64_t infinity = format.specials == Format::Specials::Ieee ? format.largest() + 1 : 0;
  const double special =
      magnitude == infinity ? std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
  const double value = magnitude <= format.largest() ? finite : special;
  return (bits & format.signBit()) != 0 ? -value : value;
}

/// Encodes significand * 2^(exponent - 61). Bit 61 is its highest, unless it is too small for a normal number.
[[gnu::always_inline]] inline uint64_t roundTo(Format format, bool negative, uint64_t significand, int64_t exponent,
                                               Rounding rounding, bool saturate) {
  const int64_t biased = exponent + format.bias();
  const int64_t dropped = std::min<int64_t>(61 - format.mantissaBits + (biased < 1 ? 1 - biased : 0), 63);
  const uint64_t half = uint64_t{1} << (dropped - 1);
  const bool nearest = rounding == Rounding::NearestEven || rounding == Rounding::NearestAway;
  const bool outward = negative ? rounding == Rounding::Down : rounding == Rounding::Up;
  const uint64_t tie = rounding == Rounding::NearestEven ? significand >> dropped & 1 : 1;
  const uint64_t increment = nearest ? half - 1 + tie : outward ? 2 * half - 1 : 0;
  // The leading one, and any carry out of the mantissa, add to the exponent.
  const uint64_t magnitude =
      ((significand + increment) >> dropped) + ((biased < 1 ? 0 : biased - 1) << format.mantissaBits);
  const bool hasInfinity = !saturate && format.specials == Format::Specials::Ieee;
  const uint64_t limit = format.largest() + (hasInfinity && (nearest || outward) ? 1 : 0);
  return (negative ? format.signBit() : 0) | (magnitude < limit ? magnitude : limit);
}

/// With `saturate`, or in a format without infinities, what is too large becomes the largest finite value.
[[gnu::always_inline]] inline uint64_t encode(double value, Format format, Rounding rounding = Rounding::NearestEven,
                                              bool saturate = false) {
  const auto bits = std::bit_cast<uint64_t>(value);
  if (format.mantissaBits == F64.mantissaBits)
    return bits;
  const auto biased = static_cast<int64_t>(bits >> F64.mantissaBits & 0x7ff);
  const uint64_t significand = (bits & (F64.leastNormal() - 1)) | (biased != 0 ? F64.leastNormal() : 0);
  const uint64_t rounded = roundTo(format, bits >> 63 != 0, significand << 9, biased - F64.bias(), rounding, saturate);
  const bool hasInfinity = !saturate && format.specials == Format::Specials::Ieee;
  const uint64_t infinity = (rounded & format.signBit()) | (format.largest() + (hasInfinity ? 1 : 0));
  return value != value ? format.canonicalNan() : biased == 0x7ff ? infinity : rounded;
}

uint64_t encodeInteger(uint64_t magnitude, bool negative, Format format, Rounding rounding);

/// ue8m0, the scale of a block: a power of two, or NaN.
double decodeScale(uint8_t bits);
uint8_t encodeScale(double value, Rounding rounding, bool saturate);

// The commonest conversions again, in a form that compilers turn into vector instructions. They round to nearest even.

inline float halfToFloat(uint16_t bits) { return std::bit_cast<_Float16>(bits); }
inline float bfloatToFloat(uint16_t bits) { return std::bit_cast<float>(uint32_t{bits} << 16); }

inline uint16_t floatToHalf(float value) {
  return value != value ? F16.canonicalNan() : std::bit_cast<uint16_t>(static_cast<_Float16>(value));
}

inline uint16_t floatToBfloat(float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  return value != value ? Bf16.canonicalNan() : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

} // namespace ferry::numeric
