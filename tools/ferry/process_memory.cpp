#include "process_memory.h"

#include <llvm/Support/Alignment.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/Compiler.h>

#include <algorithm>
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>

namespace ferry::tool {
namespace {

/// A sanitizer has its own heap, and shadow memory that would count against a limit.
constexpr bool Sanitized = LLVM_ADDRESS_SANITIZER_BUILD || LLVM_THREAD_SANITIZER_BUILD;
constexpr size_t MiB = size_t{1} << 20;

} // namespace

void growHeapInHugePages() {
#ifdef __GLIBC__
  if (Sanitized)
    return;
  constexpr size_t HugePage = 2 * MiB;
  constexpr size_t Step = 64 * MiB;
  mallopt(M_MMAP_THRESHOLD, 16 * MiB);
  mallopt(M_TRIM_THRESHOLD, 2 * Step);
  mallopt(M_TOP_PAD, Step);
  // A block larger than what malloc has in hand extends the heap by a step. It is then stretched up to the first huge
  // page, so that the next block starts there.
  constexpr size_t Probe = MiB / 4;
  char* filler = static_cast<char*>(std::malloc(Probe));
  if (filler == nullptr)
    return;
  const size_t gap = (2 * Probe) + llvm::offsetToAlignedAddr(filler + (2 * Probe), llvm::Align(HugePage));
  madvise(filler + gap, Step, MADV_HUGEPAGE);
  llvm::BuryPointer(std::realloc(filler, gap));
#endif
}

MemoryLimit::MemoryLimit(uint64_t bytes) {
  getrlimit(RLIMIT_DATA, &before_);
  const rlimit limit{std::min<rlim_t>(before_.rlim_cur, bytes), before_.rlim_max};
  if (!Sanitized)
    setrlimit(RLIMIT_DATA, &limit);
}

MemoryLimit::~MemoryLimit() { setrlimit(RLIMIT_DATA, &before_); }

} // namespace ferry::tool
