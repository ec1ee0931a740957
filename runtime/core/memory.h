// Memory that kernels can reach. Device memory has addresses that the host cannot follow; the other kinds have the
// host's own. Any other address is pageable host memory.
#pragma once

#include "core/context.h"

#include <ferry/ferry.h>
#include <optional>

namespace ferry::cuda {

enum class MemoryKind : uint8_t { Device, Managed, Pinned, Registered };

/// Pools only keep count: memory is never used twice, so that a use after its release is a fault.
struct Pool {
  CUmemoryPool handle = nullptr;
  std::map<CUmemPool_attribute, uint64_t> settings;
  uint64_t used = 0;
  uint64_t mostUsed = 0;
};

struct Allocation {
  ferry_region region;
  MemoryKind kind;
  Context* context = nullptr; ///< Null for a module's variable.
  unsigned flags = 0;
  uint64_t id = 0;
  std::shared_ptr<Pool> pool;

  bool isHost() const { return kind == MemoryKind::Pinned || kind == MemoryKind::Registered; }
};

ferry_device* device();

CUdeviceptr allocate(MemoryKind kind, size_t size, unsigned flags = 0, std::shared_ptr<Pool> pool = nullptr);
void registerHostMemory(void* start, size_t size, unsigned flags);
/// What the program has allocated at exactly this address, or null.
const Allocation* allocationAt(CUdeviceptr address);
void release(CUdeviceptr address);
void releaseMemoryOf(const Context& context);
size_t usedDeviceBytes();

/// The one that holds the address.
std::optional<Allocation> findAllocation(CUdeviceptr address);
/// Where the host finds a range that must lie within one allocation.
std::byte* deviceBytes(CUdeviceptr address, size_t size, int code = CUDA_ERROR_INVALID_VALUE);
/// Whether the address is neither null, nor the device's, nor has ever been.
bool isPageable(CUdeviceptr address);

} // namespace ferry::cuda
