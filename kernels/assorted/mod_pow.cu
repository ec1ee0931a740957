// Powers modulo an odd 62-bit number, by Montgomery multiplication.
#include "../device.h"

DEVICE uint64_t multiply(uint64_t a, uint64_t b, uint64_t modulus, uint64_t inverse) {
  unsigned __int128 product = static_cast<unsigned __int128>(a) * b;
  uint64_t high = product >> 64;
  uint64_t excess = static_cast<unsigned __int128>(uint64_t(product) * inverse) * modulus >> 64;
  return high < excess ? high - excess + modulus : high - excess;
}

KERNEL mod_pow(const uint64_t* base, const uint64_t* exponent, uint64_t* out, uint64_t modulus) {
  uint64_t inverse = modulus;
  for (int i = 0; i < 5; ++i)
    inverse *= 2 - modulus * inverse;
  uint64_t one = -modulus % modulus, square = base[globalThread()] % modulus, result = one;
  for (int i = 0; i < 64; ++i)
    square = 2 * square >= modulus ? 2 * square - modulus : 2 * square;
  for (uint64_t bits = exponent[globalThread()]; bits != 0; bits >>= 1) {
    if (bits & 1)
      result = multiply(result, square, modulus, inverse);
    square = multiply(square, square, modulus, inverse);
  }
  out[globalThread()] = multiply(result, 1, modulus, inverse);
}
