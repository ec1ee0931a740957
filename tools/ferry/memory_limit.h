#pragma once

#include <llvm/Support/Compiler.h>

#include <algorithm>
#include <cstdint>
#include <sys/resource.h>

namespace ferry::tool {

/// While it lives, the process's memory is limited in proportion to the input. A few bytes of damaged bitcode can ask
/// for gigabytes; this makes that allocation fail at once.
class MemoryLimit {
public:
  explicit MemoryLimit(uint64_t inputBytes) {
    getrlimit(RLIMIT_DATA, &before_);
    const rlimit limit{std::min<rlim_t>(before_.rlim_cur, Base + (PerInputByte * inputBytes)), before_.rlim_max};
    if (!Sanitized)
      setrlimit(RLIMIT_DATA, &limit);
  }
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;
  ~MemoryLimit() { setrlimit(RLIMIT_DATA, &before_); }

private:
  static constexpr uint64_t Base = uint64_t{1} << 30;
  static constexpr uint64_t PerInputByte = 256;
  /// A sanitizer's shadow memory would count too.
  static constexpr bool Sanitized = LLVM_ADDRESS_SANITIZER_BUILD || LLVM_THREAD_SANITIZER_BUILD;

  rlimit before_{};
};

} // namespace ferry::tool
