// What malloc and free on the device hand out. It is one allocation, so an overrun within it goes unseen.
#pragma once

#include "sim/memory.h"

#include <map>

namespace ferry::sim {

class Heap {
public:
  /// The driver's default.
  static constexpr uint64_t Size = 8 << 20;

  explicit Heap(uint64_t address) : address_(address), gaps_{{address, address + Size}} {}

  /// Null if there is no room.
  uint64_t allocate(uint64_t size);
  /// False if the address is not that of an allocation.
  bool release(uint64_t address);
  bool holds(uint64_t address) const { return address - address_ < Size; }

private:
  uint64_t address_;
  // From each range's start to its end.
  std::map<uint64_t, uint64_t> gaps_;
  std::map<uint64_t, uint64_t> allocations_;
};

} // namespace ferry::sim
