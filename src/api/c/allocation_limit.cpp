#include "api/c/allocation_limit.h"

#include <llvm/Support/MathExtras.h>

namespace ferry {
namespace {

/// No limit is lower. Smaller sizes skip the thread-local variable, which is slow to reach in a shared library.
constexpr size_t AlwaysAllowed = size_t{1} << 30;

thread_local size_t limit = SIZE_MAX;

bool allows(size_t size) { return size <= AlwaysAllowed || size <= limit; }

} // namespace

AllocationLimit::AllocationLimit(size_t bytes) { limit = bytes; }
AllocationLimit::~AllocationLimit() { limit = SIZE_MAX; }

// NOLINTBEGIN(readability-identifier-naming): the names are the linker's.
extern "C" {
void* __real_malloc(size_t size);
void* __real_calloc(size_t count, size_t size);
void* __real_realloc(void* block, size_t size);
void* __real_aligned_alloc(size_t alignment, size_t size);

void* __wrap_malloc(size_t size) { return allows(size) ? __real_malloc(size) : nullptr; }
void* __wrap_calloc(size_t count, size_t size) {
  return allows(llvm::SaturatingMultiply(count, size)) ? __real_calloc(count, size) : nullptr;
}
void* __wrap_realloc(void* block, size_t size) { return allows(size) ? __real_realloc(block, size) : nullptr; }
void* __wrap_aligned_alloc(size_t alignment, size_t size) {
  return allows(size) ? __real_aligned_alloc(alignment, size) : nullptr;
}
}
// NOLINTEND(readability-identifier-naming)

} // namespace ferry
