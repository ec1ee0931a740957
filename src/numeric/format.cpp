#include "numeric/format.h"

#include <algorithm>
#include <cmath>

namespace ferry::numeric {
uint64_t encodeInteger(uint64_t magnitude, bool negative, Format format, Rounding rounding) {
  const int zeros = std::countl_zero(magnitude | 1);
  // Bits that are shifted out leave a trace in the last one, which is enough to round by.
  const uint64_t significand = magnitude << zeros >> 2 | ((magnitude << zeros & 3) != 0 ? 1 : 0);
  return roundTo(format, negative, significand, magnitude != 0 ? 63 - zeros : -format.bias(), rounding, false);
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
