// What PTX's types and rounding modifiers mean for the bits in a register.
#pragma once

#include "isa/form.h"
#include "numeric/format.h"
#include "sim/lanes.h"

#include <llvm/Support/MathExtras.h>

#include <cmath>

namespace ferry::sim {

/// Holds any integer of PTX, signed or not, and any sum of two.
using Wide = __int128;

/// An integer type, or one element of a packed one.
struct IntegerType {
  uint8_t bits = 32;
  bool isSigned = false;
  uint8_t count = 1;

  static IntegerType of(isa::Mod type);

  uint64_t mask() const { return llvm::maskTrailingOnes<uint64_t>(bits); }
  Wide least() const { return isSigned ? -(Wide{1} << (bits - 1)) : 0; }
  Wide most() const { return mask() >> (isSigned ? 1 : 0); }
  Wide saturate(Wide value) const { return std::clamp(value, least(), most()); }
  /// The low bits of `raw`, extended to 64.
  FERRY_INLINE uint64_t extend(uint64_t raw) const {
    const unsigned spare = 64 - bits;
    return isSigned ? static_cast<int64_t>(raw << spare) >> spare : raw << spare >> spare;
  }
  /// The number in those bits.
  Wide decode(uint64_t raw) const { return isSigned ? Wide{static_cast<int64_t>(extend(raw))} : Wide{extend(raw)}; }
};

/// A floating-point type: `count` elements, `stride` bits apart.
struct FloatType {
  numeric::Format format;
  uint8_t stride = 32;
  uint8_t count = 1;

  /// None for integers and bits. tf32 is an f32, and ue8m0 has a format of no bits.
  static std::optional<FloatType> of(isa::Mod type);

  FERRY_INLINE uint64_t element(uint64_t raw, unsigned index) const {
    return raw >> index * stride & UINT64_MAX >> (64 - stride);
  }
  FERRY_INLINE double decode(uint64_t raw, unsigned index, bool flush = false) const {
    return numeric::decode(flush ? format.flush(element(raw, index)) : element(raw, index), format);
  }
  Lanes<double> decode(const Lanes<uint64_t>& raw, unsigned index, bool flush) const;
};

/// Nearest even for any modifier that is not a rounding one.
numeric::Rounding roundingOf(isa::Mod modifier);

/// How a result is rounded, and what its modifiers do to it.
struct Encoder {
  numeric::Format format;
  numeric::Rounding rounding = numeric::Rounding::NearestEven;
  bool flush = false;    ///< .ftz
  bool saturate = false; ///< .sat
  bool relu = false;
  bool finite = false; ///< .satfinite

  FERRY_INLINE uint64_t operator()(double value) const {
    const double clamped = saturate ? (value > 0 ? (value < 1 ? value : 1) : 0) : relu && value <= 0 ? 0 : value;
    const uint64_t bits = numeric::encode(clamped, format, rounding, finite);
    return flush ? format.flush(bits) : bits;
  }
  /// Adds each lane's result to `packed`, from bit `shift` on.
  void operator()(const Lanes<double>& values, Lanes<uint64_t>& packed, unsigned shift) const;
};

/// The outcomes for which a comparison holds.
struct Relation {
  bool less = false;
  bool equal = false;
  bool greater = false;
  bool unordered = false;

  static Relation of(isa::Mod compare);

  template <typename T>
  FERRY_INLINE bool operator()(T a, T b) const {
    const bool ordered = (a <= b) | (a > b);
    return (less & (a < b)) | (equal & (a == b)) | (greater & (a > b)) | (unordered & !ordered);
  }
};

/// min or max, with their modifiers.
struct Extreme {
  bool isMax;
  bool propagatesNan;
  bool ofMagnitudes;
  bool xorsSigns;

  template <typename T>
  FERRY_INLINE T operator()(T a, T b) const {
    const T x = ofMagnitudes ? std::abs(a) : a;
    const T y = ofMagnitudes ? std::abs(b) : b;
    const bool less = (x < y) | ((x == y) & std::signbit(x));
    const bool takesY = std::isnan(propagatesNan ? y : x);
    const T result = std::isunordered(x, y) ? (takesY ? y : x) : less == isMax ? y : x;
    return xorsSigns ? std::copysign(result, std::copysign(T{1}, a) * std::copysign(T{1}, b)) : result;
  }
};

/// Calls `function` with a value of the C++ type for a PTX integer type of 16, 32 or 64 bits.
template <typename Function>
void withInteger(IntegerType type, Function function) {
  if (type.bits == 16)
    type.isSigned ? function(int16_t{}) : function(uint16_t{});
  else if (type.bits == 32)
    type.isSigned ? function(int32_t{}) : function(uint32_t{});
  else
    type.isSigned ? function(int64_t{}) : function(uint64_t{});
}

/// For operations whose low bits depend only on the low bits of their inputs.
template <typename Function>
void withWord(isa::Mod type, Function function) {
  isa::bitsOf(type) == 64 ? function(uint64_t{}) : function(uint32_t{});
}

} // namespace ferry::sim
