#include "core/memory.h"

#include "core/gpu.h"
#include "core/report.h"

namespace ferry::cuda {
namespace {

struct Memory {
  ferry_device* device = ferry_device_new();
  std::map<CUdeviceptr, Allocation> allocations;
  uint64_t count = 0;
  size_t usedBytes = 0;
  /// Around all the device memory that there has been.
  CUdeviceptr lowest = UINT64_MAX;
  CUdeviceptr highest = 0;
};

Memory& memory() { return immortal<Memory>(); }

/// For findings.
std::string nextName(MemoryKind kind) {
  constexpr std::array Names{"device", "managed", "pinned", "registered"};
  return Names[static_cast<size_t>(kind)] + (" allocation " + std::to_string(memory().count + 1));
}

void add(Allocation allocation) {
  Memory& all = memory();
  const ferry_region region = allocation.region;
  allocation.id = ++all.count;
  if (allocation.kind == MemoryKind::Device) {
    all.usedBytes += region.size;
    all.lowest = std::min<CUdeviceptr>(all.lowest, region.address);
    all.highest = std::max<CUdeviceptr>(all.highest, region.address + region.size);
  }
  if (Pool* pool = allocation.pool.get())
    pool->mostUsed = std::max(pool->mostUsed, pool->used += region.size);
  all.allocations.emplace(region.address, std::move(allocation));
}

} // namespace

ferry_device* device() {
  require(memory().device != nullptr, CUDA_ERROR_OUT_OF_MEMORY);
  return memory().device;
}

CUdeviceptr allocate(MemoryKind kind, size_t size, unsigned flags, std::shared_ptr<Pool> pool) {
  Allocation allocation{{}, kind, &context(), flags, 0, std::move(pool)};
  require(size != 0);
  const bool onDevice = kind == MemoryKind::Device;
  require(!onDevice || size <= likelyGpu().memoryBytes - usedDeviceBytes(), CUDA_ERROR_OUT_OF_MEMORY);
  require(ferry_allocate(device(), size, nextName(kind).c_str(), onDevice ? 0 : FERRY_MEMORY_HOST_ADDRESS,
                         &allocation.region, nullptr) == FERRY_OK,
          CUDA_ERROR_OUT_OF_MEMORY);
  add(allocation);
  return allocation.region.address;
}

void registerHostMemory(void* start, size_t size, unsigned flags) {
  Allocation allocation{{}, MemoryKind::Registered, &context(), flags};
  const CUdeviceptr address = addressOf(start);
  require(start && size != 0 && size <= UINT64_MAX - address);
  const auto next = memory().allocations.lower_bound(address);
  require(!findAllocation(address) && (next == memory().allocations.end() || next->first >= address + size),
          CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED);
  require(isPageable(address));
  const unsigned access = flags & CU_MEMHOSTREGISTER_READ_ONLY ? FERRY_MEMORY_READ_ONLY : 0;
  if (Result result; ferry_map(device(), start, size, nextName(allocation.kind).c_str(),
                               FERRY_MEMORY_HOST_ADDRESS | access, &allocation.region, result.slot()) != FERRY_OK)
    refuse(CUDA_ERROR_INVALID_VALUE, result.message());
  add(allocation);
}

const Allocation* allocationAt(CUdeviceptr address) {
  const auto found = memory().allocations.find(address);
  return found != memory().allocations.end() ? &found->second : nullptr;
}

void release(CUdeviceptr address) {
  const Allocation& allocation = at(allocationAt(address));
  if (allocation.kind == MemoryKind::Device)
    memory().usedBytes -= allocation.region.size;
  if (allocation.pool)
    allocation.pool->used -= allocation.region.size;
  ferry_release(device(), address);
  memory().allocations.erase(address);
}

void releaseMemoryOf(const Context& context) {
  for (const auto& [address, allocation] : std::map(memory().allocations))
    if (allocation.context == &context)
      release(address);
}

size_t usedDeviceBytes() { return memory().usedBytes; }

std::optional<Allocation> findAllocation(CUdeviceptr address) {
  ferry_region region;
  if (!ferry_find_region(device(), address, &region))
    return std::nullopt;
  if (const Allocation* allocation = allocationAt(region.address))
    return *allocation;
  return Allocation{region, region.address == addressOf(region.data) ? MemoryKind::Managed : MemoryKind::Device};
}

std::byte* deviceBytes(CUdeviceptr address, size_t size, int code) {
  ferry_region region;
  require(ferry_find_region(device(), address, &region) && size <= region.size - (address - region.address), code);
  return static_cast<std::byte*>(region.data) + (address - region.address);
}

bool isPageable(CUdeviceptr address) {
  return address != 0 && (address < memory().lowest || address > memory().highest) && !findAllocation(address);
}

} // namespace ferry::cuda
