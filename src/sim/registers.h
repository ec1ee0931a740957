// Registers are stored lane by lane, in rows of 32 words. A 64-bit register is a row of low words and a row of high
// ones, so reading a register at a narrower type needs no work. Above a 16-bit value, a word may hold anything.
#pragma once

#include "sim/lanes.h"

#include <cstring>
#include <type_traits>

namespace ferry::sim {

struct alignas(64) Row : Lanes<uint32_t> {};

/// Where an operand is: among the registers of a frame, or the constants of the kernel.
struct Value {
  uint32_t row = 0;
  uint8_t rows = 1; ///< 0 for a predicate, which is a mask in the first word of a row.
  bool isConstant = false;
  bool negated = false;

  /// The value that starts at one of this one's words.
  Value word(unsigned index, uint8_t count = 1) const { return {row + index, count, isConstant}; }
};

/// A register or a constant, plus an offset.
struct Address {
  Value base;
  uint64_t offset = 0;
};

class Registers {
public:
  Registers(Row* frame, const Row* constants) : frame_(frame), constants_(constants) {}

  const Row* rowsOf(Value value) const { return (value.isConstant ? constants_ : frame_) + value.row; }
  Row& target(Value value) const { return frame_[value.row]; }

  Mask mask(Value predicate) const { return rowsOf(predicate)->front() ^ (predicate.negated ? AllLanes : 0); }
  void setMask(Value predicate, Mask bits, Mask active) const {
    uint32_t& word = target(predicate).front();
    word = (word & ~active) | (bits & active);
  }

  /// Up to 64 bits of one lane.
  uint64_t get(Value value, unsigned lane) const {
    const Row* rows = rowsOf(value);
    return rows[0][lane] | (value.rows > 1 ? uint64_t{rows[1][lane]} << 32 : 0);
  }
  uint64_t get(Address address, unsigned lane) const { return wrap(address, get(address.base, lane) + address.offset); }
  void set(Value value, unsigned lane, uint64_t bits) const {
    target(value)[lane] = bits;
    if (value.rows > 1)
      target(value.word(1))[lane] = bits >> 32;
  }

  template <typename T>
  FERRY_INLINE Lanes<T> read(Value value) const {
    if constexpr (std::is_same_v<T, bool>) {
      return mapLanes([bits = mask(value)](unsigned lane) { return contains(bits, lane); });
    } else if constexpr (sizeof(T) == 8) {
      const Row& low = *rowsOf(value);
      const Row& high = value.rows > 1 ? rowsOf(value)[1] : constants_[ZeroRow];
      return mapLanes([&](unsigned lane) { return std::bit_cast<T>(low[lane] | uint64_t{high[lane]} << 32); });
    } else if constexpr (sizeof(T) == 4) {
      return std::bit_cast<Lanes<T>>(*rowsOf(value));
    } else {
      return mapLanes([&row = *rowsOf(value)](unsigned lane) { return static_cast<T>(row[lane]); });
    }
  }
  FERRY_INLINE Lanes<uint64_t> read(Address address) const {
    const Lanes<uint64_t> bases = read<uint64_t>(address.base);
    return mapLanes([&](unsigned lane) { return wrap(address, bases[lane] + address.offset); });
  }

  /// Fills the register's first row, and its second if the values have 64 bits and it has one.
  template <typename T>
  FERRY_INLINE void write(Value value, const Lanes<T>& values, Mask active) const {
    if constexpr (sizeof(T) == 8) {
      const auto half = [&](unsigned shift) FERRY_INLINE {
        return mapLanes([&](unsigned lane) -> uint32_t { return std::bit_cast<uint64_t>(values[lane]) >> shift; });
      };
      write(value, half(0), active);
      if (value.rows > 1)
        write(value.word(1), half(32), active);
    } else if constexpr (sizeof(T) == 4) {
      Row& row = target(value);
      auto words = std::bit_cast<Lanes<uint32_t>>(values);
      if (active != AllLanes)
        words = mapLanes([&](unsigned lane) {
          const uint32_t kept = contains(active, lane) ? 0 : ~0U;
          return (row[lane] & kept) | (words[lane] & ~kept);
        });
      std::memcpy(&row, &words, sizeof row);
    } else {
      write(value, mapLanes([&](unsigned lane) -> uint32_t { return values[lane]; }), active);
    }
  }

  /// The first constant is always zero.
  static constexpr uint32_t ZeroRow = 0;

protected:
  Row* frame_;

private:
  /// An address in a 32-bit register stays within 32 bits.
  static uint64_t wrap(Address address, uint64_t sum) {
    return sum & (address.base.rows > 1 ? UINT64_MAX : UINT32_MAX);
  }

  const Row* constants_;
};

} // namespace ferry::sim
