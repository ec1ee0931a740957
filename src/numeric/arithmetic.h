// Correctly rounded arithmetic in any IEEE format and rounding mode, whatever the host's own mode can do. Narrow
// formats are computed in doubles, which have more than twice their precision, and are rounded when they are encoded.
#pragma once

#include "numeric/format.h"

#include <cmath>

namespace ferry::numeric {

/// If the sum is inexact, its last bit is set, so that rounding it again to fewer bits gives the right answer.
[[gnu::always_inline]] inline double sumRoundedToOdd(double a, double b, Rounding rounding) {
  const double sum = rounding == Rounding::Down ? -(-a - b) : a + b; // They differ in the sign of a zero.
  const double partOfB = sum - a;
  const double error = (a - (sum - partOfB)) + (b - partOfB);
  const auto bits = std::bit_cast<uint64_t>(sum);
  // The error of a sum that is not finite is NaN.
  const bool isInexact = std::abs(error) > 0;
  return std::bit_cast<double>(isInexact ? ((error < 0) == (sum < 0) ? bits : bits - 1) | 1 : bits);
}

[[gnu::always_inline]] inline double roundToInteger(double a, Rounding rounding) {
  return rounding == Rounding::NearestEven  ? std::nearbyint(a)
         : rounding == Rounding::TowardZero ? std::trunc(a)
         : rounding == Rounding::Down       ? std::floor(a)
                                            : std::ceil(a);
}

/// Adds a fraction of a unit in the last place to the magnitude, and cuts to the precision of `format`.
double roundWithBias(double a, Format format, double bias);

// For f64 itself.
double fusedMultiplyAdd(double a, double b, double c, Rounding rounding);
double divide(double a, double b, Rounding rounding);
double squareRoot(double a, Rounding rounding);

} // namespace ferry::numeric
