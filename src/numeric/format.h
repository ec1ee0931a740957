// Binary floating-point formats, from 64 bits down to 4. A double holds any value of any of them exactly, so every
// conversion is a decode and an encode, and rounds once.
#pragma once

#include <bit>
#include <cstdint>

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

/// Ignores any bits above the sign.
double decode(uint64_t bits, Format format);
/// With `saturate`, or in a format without infinities, what is too large becomes the largest finite value.
uint64_t encode(double value, Format format, Rounding rounding = Rounding::NearestEven, bool saturate = false);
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
