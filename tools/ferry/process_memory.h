// The process's memory, for a command that does one job and exits.
#pragma once

#include <cstdint>
#include <sys/resource.h>

namespace ferry::tool {

/// Has malloc grow in huge pages and give nothing back, which saves most page faults.
void growHeapInHugePages();

/// While it lives, the process's memory is limited.
class MemoryLimit {
public:
  explicit MemoryLimit(uint64_t bytes);
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;
  ~MemoryLimit();

private:
  rlimit before_{};
};

} // namespace ferry::tool
