// Narrow formats are computed in doubles, which have more than twice their precision; doubles go through APFloat.
#include "numeric/arithmetic.h"

#include <llvm/ADT/APFloat.h>

#include <array>
#include <cmath>

namespace ferry::numeric {
namespace {

llvm::RoundingMode modeOf(Rounding rounding) {
  using enum llvm::RoundingMode;
  constexpr std::array Modes{NearestTiesToEven, NearestTiesToAway, TowardZero, TowardNegative, TowardPositive};
  return Modes[static_cast<size_t>(rounding)];
}

uint64_t bitsOf(const llvm::APFloat& value) { return value.bitcastToAPInt().getZExtValue(); }

/// If the sum is inexact, its last bit is set, so that rounding it again to fewer bits gives the right answer.
double sumRoundedToOdd(double a, double b, Rounding rounding) {
  const double sum = a + b;
  if (sum == 0 && rounding == Rounding::Down)
    return -(-a - b);
  const double partOfB = sum - a;
  const double error = (a - (sum - partOfB)) + (b - partOfB);
  const auto bits = std::bit_cast<uint64_t>(sum);
  if (!std::isfinite(sum) || error == 0 || bits % 2 != 0)
    return sum;
  return std::bit_cast<double>((error < 0) == (sum < 0) ? bits + 1 : bits - 1);
}

} // namespace

uint64_t fusedMultiplyAdd(double a, double b, double c, Format format, Rounding rounding) {
  if (format != F64)
    return encode(sumRoundedToOdd(a * b, c, rounding), format, rounding);
  llvm::APFloat result(a);
  result.fusedMultiplyAdd(llvm::APFloat(b), llvm::APFloat(c), modeOf(rounding));
  return bitsOf(result);
}

uint64_t add(double a, double b, Format format, Rounding rounding) {
  return fusedMultiplyAdd(a, 1, b, format, rounding);
}

uint64_t multiply(double a, double b, Format format, Rounding rounding) {
  // This zero leaves a zero of either sign as it is.
  return fusedMultiplyAdd(a, b, rounding == Rounding::Down ? 0.0 : -0.0, format, rounding);
}

uint64_t divide(double a, double b, Format format, Rounding rounding) {
  if (format != F64)
    return encode(a / b, format, rounding);
  llvm::APFloat result(a);
  result.divide(llvm::APFloat(b), modeOf(rounding));
  return bitsOf(result);
}

uint64_t squareRoot(double a, Format format, Rounding rounding) {
  const double root = std::sqrt(a);
  const uint64_t bits = encode(root, format, rounding);
  if (format != F64 || !std::isnormal(root))
    return bits;
  // Scaled to near 1, so that the residual cannot underflow.
  const int exponent = std::ilogb(root);
  const double scaled = std::ldexp(root, -exponent);
  const double excess = std::fma(scaled, scaled, -std::ldexp(a, -2 * exponent));
  if (excess > 0 && (rounding == Rounding::Down || rounding == Rounding::TowardZero))
    return bits - 1;
  return excess < 0 && rounding == Rounding::Up ? bits + 1 : bits;
}

double roundToInteger(double a, Rounding rounding) {
  switch (rounding) {
  case Rounding::NearestEven: return std::nearbyint(a);
  case Rounding::NearestAway: return std::round(a);
  case Rounding::TowardZero: return std::trunc(a);
  case Rounding::Down: return std::floor(a);
  case Rounding::Up: return std::ceil(a);
  }
  return a;
}

double roundWithBias(double a, Format format, double bias) {
  if (!std::isnormal(a))
    return a;
  const double unit = std::ldexp(1, std::max(std::ilogb(a), 1 - format.bias()) - format.mantissaBits);
  return std::copysign(std::floor(std::abs(a) / unit + bias) * unit, a);
}

} // namespace ferry::numeric
