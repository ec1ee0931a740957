#include "sim/units/tensor_memory.h"

#include "sim/fault.h"

namespace ferry::sim {

uint32_t TensorMemory::pagesOf(uint32_t first, uint32_t count) {
  return (2U << (first + count - 1) / ColumnsPerPage) - (1U << first / ColumnsPerPage);
}

std::optional<uint32_t> TensorMemory::allocate(uint32_t columns) {
  if (!std::has_single_bit(columns) || columns < ColumnsPerPage || columns > ColumnCount)
    fail(Fault::Kind::TensorMemory,
         "tensor memory is allocated by 32, 64, 128, 256 or 512 columns, not " + llvm::Twine(columns));
  if (!mayAllocate_)
    fail(Fault::Kind::TensorMemory, "the block has given up its right to allocate tensor memory");
  columns_.reserve(ColumnCount);
  for (uint32_t first = 0; first < ColumnCount; first += columns) {
    if ((allocatedPages_ & pagesOf(first, columns)) != 0)
      continue;
    allocatedPages_ |= pagesOf(first, columns);
    columns_.resize(std::max<size_t>(columns_.size(), first + columns));
    ++allocationCount_;
    return first;
  }
  return std::nullopt;
}

void TensorMemory::deallocate(uint32_t address, uint32_t columns) {
  if (address % ColumnsPerPage != 0 || columns % ColumnsPerPage != 0 || laneOf(address) != 0)
    fail(Fault::Kind::TensorMemory,
         llvm::Twine(columns) + " columns at " + hex(address) + " are not an allocation of tensor memory");
  this->columns(address, columns);
  allocatedPages_ &= ~pagesOf(address, columns);
}

TensorMemory::Column* TensorMemory::columns(uint32_t address, uint32_t count) {
  const uint32_t first = columnOf(address);
  if (count - 1 >= ColumnCount || first + count > ColumnCount || (pagesOf(first, count) & ~allocatedPages_) != 0)
    fail(Fault::Kind::TensorMemory, "columns " + llvm::Twine(first) + " to " + llvm::Twine(int64_t{first} + count - 1) +
                                        " of tensor memory are not all allocated");
  return &columns_[first];
}

} // namespace ferry::sim
