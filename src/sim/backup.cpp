#include "sim/backup.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::sim {

Backup::Backup(const Program& program) : program_(program), saved_(program.memory().allocations().size()) {
  if (program.heap())
    heap_ = *program.heap();
}

void Backup::prepareWrite(const GlobalMemory::Allocation& allocation) {
  Saved& saved = saved_[&allocation - program_.memory().allocations().data()];
  std::call_once(saved.once, [&] {
    saved.bytes.emplace(allocation.region.bytes, allocation.region.bytes + allocation.region.size);
  });
}

void Backup::keepAll() {
  for (const GlobalMemory::Allocation& allocation : program_.memory().allocations())
    if (!allocation.region.isReadOnly)
      prepareWrite(allocation);
}

void Backup::restore() const {
  for (auto [saved, allocation] : llvm::zip_equal(saved_, program_.memory().allocations()))
    if (saved.bytes)
      llvm::copy(*saved.bytes, allocation.region.bytes);
  if (heap_)
    *program_.heap() = *heap_;
}

std::optional<uint64_t> Backup::firstDifference() const {
  for (auto [saved, allocation] : llvm::zip_equal(saved_, program_.memory().allocations()))
    if (saved.bytes)
      if (const auto at = std::mismatch(saved.bytes->begin(), saved.bytes->end(), allocation.region.bytes).first;
          at != saved.bytes->end())
        return allocation.region.address + (at - saved.bytes->begin());
  return std::nullopt;
}

} // namespace ferry::sim
