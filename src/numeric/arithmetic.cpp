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

} // namespace

double fusedMultiplyAdd(double a, double b, double c, Rounding rounding) {
  if (rounding == Rounding::NearestEven)
    return std::fma(a, b, c);
  llvm::APFloat result(a);
  result.fusedMultiplyAdd(llvm::APFloat(b), llvm::APFloat(c), modeOf(rounding));
  return result.convertToDouble();
}

double divide(double a, double b, Rounding rounding) {
  llvm::APFloat result(a);
  result.divide(llvm::APFloat(b), modeOf(rounding));
  return result.convertToDouble();
}

double squareRoot(double a, Rounding rounding) {
  const double root = std::sqrt(a);
  if (!std::isnormal(root))
    return root;
  // Scaled to near 1, so that the residual cannot underflow.
  const int exponent = std::ilogb(root);
  const double scaled = std::ldexp(root, -exponent);
  const double excess = std::fma(scaled, scaled, -std::ldexp(a, -2 * exponent));
  if (excess > 0 && (rounding == Rounding::Down || rounding == Rounding::TowardZero))
    return std::nextafter(root, 0);
  return excess < 0 && rounding == Rounding::Up ? std::nextafter(root, HUGE_VAL) : root;
}

double roundWithBias(double a, Format format, double bias) {
  if (!std::isnormal(a))
    return a;
  const double unit = std::ldexp(1, std::max(std::ilogb(a), 1 - format.bias()) - format.mantissaBits);
  return std::copysign(std::floor(std::abs(a) / unit + bias) * unit, a);
}

} // namespace ferry::numeric
