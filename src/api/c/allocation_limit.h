// A library must not set its host's rlimits, so the library's memory limit is on single allocations. The linker sends
// the library's own calls of malloc and its kin here, LLVM's and the C++ runtime's among them.
#pragma once

#include <cstddef>

namespace ferry {

/// While it lives, larger allocations fail on this thread.
class AllocationLimit {
public:
  explicit AllocationLimit(size_t bytes);
  AllocationLimit(const AllocationLimit&) = delete;
  AllocationLimit& operator=(const AllocationLimit&) = delete;
  ~AllocationLimit();
};

} // namespace ferry
