// The tensor memory of one block: 128 lanes by 512 columns of 32-bit cells. An address is (lane << 16) | column.
#pragma once

#include "sim/registers.h"

#include <optional>
#include <vector>

namespace ferry::sim {

class TensorMemory {
public:
  static constexpr uint32_t LaneCount = 128;
  static constexpr uint32_t ColumnCount = 512;
  static constexpr uint32_t ColumnsPerPage = 32;
  static constexpr unsigned LaneShift = 16;

  /// Stored column by column, so that each quarter is laid out like a register.
  struct Column : std::array<Row, LaneCount / WarpSize> {
    uint32_t& cell(unsigned lane) { return (*this)[lane / WarpSize][lane % WarpSize]; }
  };

  static uint32_t laneOf(uint32_t address) { return address >> LaneShift; }
  static uint32_t columnOf(uint32_t address) { return address & 0xffff; }

  /// The address, or none while there is no room.
  std::optional<uint32_t> allocate(uint32_t columns);
  void deallocate(uint32_t address, uint32_t columns);
  void relinquish() { mayAllocate_ = false; }
  uint64_t allocationCount() const { return allocationCount_; }

  /// Faults unless all are allocated.
  Column* columns(uint32_t address, uint32_t count);

private:
  static uint32_t pagesOf(uint32_t first, uint32_t count);

  std::vector<Column> columns_;
  uint32_t allocatedPages_ = 0;
  uint64_t allocationCount_ = 0;
  bool mayAllocate_ = true;
};

} // namespace ferry::sim
