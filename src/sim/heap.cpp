#include "sim/heap.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace ferry::sim {

uint64_t Heap::allocate(uint64_t size) {
  size = llvm::alignTo(std::clamp<uint64_t>(size, 1, 2 * Size), 16);
  const auto gap = llvm::find_if(gaps_, [&](const auto& range) { return range.second - range.first >= size; });
  if (gap == gaps_.end())
    return 0;
  const auto [start, end] = *gap;
  gaps_.erase(gap);
  if (start + size != end)
    gaps_[start + size] = end;
  allocations_[start] = start + size;
  return start;
}

bool Heap::release(uint64_t address) {
  const auto allocation = allocations_.extract(address);
  if (!allocation)
    return false;
  const auto after = gaps_.extract(allocation.mapped());
  const auto next = gaps_.upper_bound(address);
  const bool joinsPrevious = next != gaps_.begin() && std::prev(next)->second == address;
  gaps_[joinsPrevious ? std::prev(next)->first : address] = after ? after.mapped() : allocation.mapped();
  return true;
}

} // namespace ferry::sim
