// Lets a launch be run again: it keeps each allocation of global memory as it was before its first write.
#pragma once

#include "sim/program.h"

#include <deque>
#include <mutex>

namespace ferry::sim {

class Backup {
public:
  explicit Backup(const Program& program);

  /// Any thread may call it.
  void prepareWrite(const GlobalMemory::Allocation& allocation);
  void keepAll();
  void restore() const;
  /// The lowest address at which memory differs from what was kept.
  std::optional<uint64_t> firstDifference() const;

private:
  struct Saved {
    std::once_flag once;
    std::optional<std::vector<std::byte>> bytes;
  };

  const Program& program_;
  std::deque<Saved> saved_;
  std::optional<Heap> heap_;
};

} // namespace ferry::sim
