#include "numeric/format.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ferry::numeric {
namespace {

double powerOfTwo(int exponent) { return std::bit_cast<double>(static_cast<uint64_t>(exponent + F64.bias()) << 52); }

/// Encodes significand * 2^exponent.
uint64_t roundTo(Format format, bool negative, uint64_t significand, int exponent, Rounding rounding, bool saturate) {
  const uint64_t sign = negative ? format.signBit() : 0;
  if (significand == 0)
    return sign;
  const int leadingZeros = std::countl_zero(significand);
  significand <<= leadingZeros;
  const int biased = exponent + 63 - leadingZeros + format.bias();

  const int dropped = 63 - format.mantissaBits + std::max(1 - biased, 0);
  uint64_t magnitude = dropped >= 64 ? 0 : significand >> dropped;
  const uint64_t rest = dropped > 64 ? 1 : significand << (64 - dropped);
  constexpr uint64_t Half = uint64_t{1} << 63;
  const bool nearest = rounding == Rounding::NearestEven || rounding == Rounding::NearestAway;
  const bool outward = rounding == (negative ? Rounding::Down : Rounding::Up);
  if (nearest ? rest > Half || (rest == Half && (rounding == Rounding::NearestAway || magnitude % 2 != 0))
              : outward && rest != 0)
    ++magnitude;

  // The leading one, and any carry out of the mantissa, add to the exponent.
  magnitude += static_cast<uint64_t>(std::max(biased - 1, 0)) << format.mantissaBits;
  if (magnitude <= format.largest())
    return sign | magnitude;
  const bool infinite = !saturate && format.specials == Format::Specials::Ieee && (nearest || outward);
  return sign | (format.largest() + (infinite ? 1 : 0));
}

} // namespace

double decode(uint64_t bits, Format format) {
  if (format == F64)
    return std::bit_cast<double>(bits);
  const uint64_t magnitude = bits & (format.signBit() - 1);
  double value = std::numeric_limits<double>::quiet_NaN();
  if (magnitude <= format.largest()) {
    const int biased = std::max(static_cast<int>(magnitude >> format.mantissaBits), 1);
    const uint64_t significand = magnitude - (static_cast<uint64_t>(biased - 1) << format.mantissaBits);
    value = static_cast<double>(significand) * powerOfTwo(biased - format.bias() - format.mantissaBits);
  } else if (format.specials == Format::Specials::Ieee && magnitude == format.largest() + 1) {
    value = std::numeric_limits<double>::infinity();
  }
  return (bits & format.signBit()) != 0 ? -value : value;
}

uint64_t encode(double value, Format format, Rounding rounding, bool saturate) {
  const auto bits = std::bit_cast<uint64_t>(value);
  if (format == F64)
    return bits;
  if (std::isnan(value))
    return format.canonicalNan();
  if (std::isinf(value))
    rounding = Rounding::NearestEven;
  const auto biased = static_cast<int>(bits >> 52 & 0x7ff);
  const uint64_t significand = (bits & (F64.leastNormal() - 1)) | (biased != 0 ? F64.leastNormal() : 0);
  return roundTo(format, std::signbit(value), significand, std::max(biased, 1) - F64.bias() - 52, rounding, saturate);
}

uint64_t encodeInteger(uint64_t magnitude, bool negative, Format format, Rounding rounding) {
  return roundTo(format, negative, magnitude, 0, rounding, false);
}

double decodeScale(uint8_t bits) {
  return bits == 0xff ? std::numeric_limits<double>::quiet_NaN() : powerOfTwo(bits - 127);
}

uint8_t encodeScale(double value, Rounding rounding, bool saturate) {
  if (std::isnan(value))
    return 0xff;
  const double magnitude = std::clamp(std::abs(value), powerOfTwo(-127), powerOfTwo(128));
  const int exponent = std::ilogb(magnitude);
  const bool up = rounding == Rounding::Up && magnitude > powerOfTwo(exponent);
  return std::min(exponent + 127 + (up ? 1 : 0), saturate ? 0xfe : 0xff);
}

} // namespace ferry::numeric
