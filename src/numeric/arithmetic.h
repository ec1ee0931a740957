// Correctly rounded arithmetic in any IEEE format and rounding mode, whatever the host's own mode can do. Operands are
// values of the format, as doubles; results are encoded.
#pragma once

#include "numeric/format.h"

namespace ferry::numeric {

uint64_t fusedMultiplyAdd(double a, double b, double c, Format format, Rounding rounding);
uint64_t add(double a, double b, Format format, Rounding rounding);
uint64_t multiply(double a, double b, Format format, Rounding rounding);
uint64_t divide(double a, double b, Format format, Rounding rounding);
uint64_t squareRoot(double a, Format format, Rounding rounding);
double roundToInteger(double a, Rounding rounding);
/// Adds a fraction of a unit in the last place to the magnitude, and cuts to the precision of `format`.
double roundWithBias(double a, Format format, double bias);

} // namespace ferry::numeric
