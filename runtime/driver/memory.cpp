// The driver's calls that allocate memory, free it, and describe it.
#include "core/memory.h"

#include "calls.h"
#include "core/gpu.h"
#include "core/stream.h"

#include <algorithm>

namespace ferry::cuda::driver {
namespace {

CUmemoryPool defaultPool = nullptr;
CUmemoryPool currentPool = nullptr;

CUdeviceptr allocateNow(MemoryKind kind, size_t size, unsigned flags = 0) {
  refuseDuringCapture();
  return allocate(kind, size, flags);
}

/// As on a GPU, this waits for all work.
void releaseNow(CUdeviceptr address, std::initializer_list<MemoryKind> kinds) {
  Context& current = context();
  if (address == 0)
    return;
  require(std::ranges::count(kinds, at(allocationAt(address)).kind) != 0);
  refuseDuringCapture();
  current.synchronize();
  current.throwIfFailed();
  release(address);
}

Allocation hostAllocation(const void* pointer) {
  context();
  const std::optional<Allocation> found = findAllocation(addressOf(pointer));
  require(found && found->kind != MemoryKind::Device);
  return *found;
}

const std::shared_ptr<Pool>& poolOf(CUmemoryPool handle) {
  requireInitialized();
  return Handles<Pool>::get(handle, CUDA_ERROR_INVALID_VALUE);
}

std::shared_ptr<Stream> uncapturedStream(CUstream handle) {
  std::shared_ptr<Stream> stream = streamOf(handle);
  if (stream->end.capture) {
    stream->end.capture->isInvalidated = true;
    notImplemented("a stream that is being captured");
  }
  return stream;
}

/// Advice and prefetches change nothing that a program can see.
void checkManagedRange(CUdeviceptr address, size_t size, CUmemLocation location) {
  context();
  deviceBytes(address, size);
  require(findAllocation(address)->kind == MemoryKind::Managed);
  if (location.type == CU_MEM_LOCATION_TYPE_DEVICE)
    requireDevice(location.id);
}

CUmemLocation locationOf(CUdevice device) {
  return {device == CU_DEVICE_CPU ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE, device};
}

/// For an unknown address, the attribute is zero.
void describe(void* out, CUpointer_attribute attribute, CUdeviceptr address, const std::optional<Allocation>& found) {
  const auto put = [&]<typename T>(T value) { at(static_cast<T*>(out)) = found ? value : T{}; };
  const Allocation it = found.value_or(Allocation{});
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT: return put((it.context ? *it.context : primaryContext()).handle);
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE: return put(unsigned{it.isHost() ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE});
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: return put(address);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER: return put(it.kind == MemoryKind::Device ? 0 : address);
  case CU_POINTER_ATTRIBUTE_BUFFER_ID: return put(it.id);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED: return put(unsigned{it.kind == MemoryKind::Managed});
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: at(static_cast<int*>(out)) = found ? 0 : CU_DEVICE_INVALID; return;
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR: return put(it.region.address);
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE: return put(it.region.size);
  case CU_POINTER_ATTRIBUTE_MAPPED: return put(true);
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE: return put(it.pool ? it.pool->handle : nullptr);
  default: notImplemented("this attribute");
  }
}

} // namespace

void cuMemAlloc_v2(CUdeviceptr* address, size_t size) {
  require(address != nullptr);
  *address = allocateNow(MemoryKind::Device, size);
}

void cuMemAllocPitch_v2(CUdeviceptr* address, size_t* pitch, size_t width, size_t height, unsigned elementSize) {
  require(elementSize == 4 || elementSize == 8 || elementSize == 16);
  require(width <= INT32_MAX && height <= UINT32_MAX, CUDA_ERROR_OUT_OF_MEMORY);
  at(pitch) = (width + PitchAlignment - 1) / PitchAlignment * PitchAlignment;
  driver::cuMemAlloc_v2(address, *pitch * height);
}

void cuMemAllocManaged(CUdeviceptr* address, size_t size, unsigned flags) {
  require(address && (flags == CU_MEM_ATTACH_GLOBAL || flags == CU_MEM_ATTACH_HOST));
  *address = allocateNow(MemoryKind::Managed, size);
}

void cuMemHostAlloc(void** pointer, size_t size, unsigned flags) {
  require(pointer && flags < 2 * CU_MEMHOSTALLOC_WRITECOMBINED);
  context();
  *pointer = size == 0 ? nullptr : pointerTo(allocateNow(MemoryKind::Pinned, size, flags));
}

void cuMemAllocHost_v2(void** pointer, size_t size) { driver::cuMemHostAlloc(pointer, size, 0); }
void cuMemFree_v2(CUdeviceptr address) { releaseNow(address, {MemoryKind::Device, MemoryKind::Managed}); }
void cuMemFreeHost(void* pointer) { releaseNow(addressOf(pointer), {MemoryKind::Pinned}); }

void cuMemHostRegister_v2(void* pointer, size_t size, unsigned flags) {
  require(flags < 2 * CU_MEMHOSTREGISTER_READ_ONLY);
  registerHostMemory(pointer, size, flags);
}

void cuMemHostUnregister(void* pointer) {
  context();
  require(allocationAt(addressOf(pointer)) != nullptr, CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED);
  releaseNow(addressOf(pointer), {MemoryKind::Registered});
}

void cuMemHostGetDevicePointer_v2(CUdeviceptr* address, void* pointer, unsigned flags) {
  require(flags == 0);
  hostAllocation(pointer);
  at(address) = addressOf(pointer);
}

void cuMemHostGetFlags(unsigned* flags, void* pointer) {
  at(flags) = hostAllocation(pointer).flags | CU_MEMHOSTALLOC_DEVICEMAP;
}

void cuMemGetInfo_v2(size_t* free, size_t* total) {
  context();
  offer(free, gpu().memoryBytes - usedDeviceBytes());
  offer(total, gpu().memoryBytes);
}

void cuMemGetAddressRange_v2(CUdeviceptr* start, size_t* size, CUdeviceptr address) {
  context();
  const std::optional<Allocation> found = findAllocation(address);
  require(found.has_value(), CUDA_ERROR_NOT_FOUND);
  offer(start, found->region.address);
  offer(size, found->region.size);
}

void cuPointerGetAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr address) {
  requireInitialized();
  const std::optional<Allocation> found = findAllocation(address);
  require(found && (attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER || found->kind != MemoryKind::Device));
  describe(value, attribute, address, found);
}

void cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values, CUdeviceptr address) {
  requireInitialized();
  require(attributes && values);
  for (unsigned index = 0; index < count; ++index)
    describe(values[index], attributes[index], address, findAllocation(address));
}

void cuMemAdvise_v2(CUdeviceptr address, size_t size, CUmem_advise advice, CUmemLocation location) {
  require(advice >= CU_MEM_ADVISE_SET_READ_MOSTLY && advice <= CU_MEM_ADVISE_UNSET_ACCESSED_BY);
  checkManagedRange(address, size, advice <= CU_MEM_ADVISE_UNSET_READ_MOSTLY ? CUmemLocation{} : location);
}

void cuMemPrefetchAsync_v2(CUdeviceptr address, size_t size, CUmemLocation location, unsigned flags, CUstream stream) {
  require(flags == 0);
  streamOf(stream);
  checkManagedRange(address, size, location);
}

void cuMemAdvise(CUdeviceptr address, size_t size, CUmem_advise advice, CUdevice device) {
  driver::cuMemAdvise_v2(address, size, advice, locationOf(device));
}

void cuMemPrefetchAsync(CUdeviceptr address, size_t size, CUdevice device, CUstream stream) {
  driver::cuMemPrefetchAsync_v2(address, size, locationOf(device), 0, stream);
}

void cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t size, unsigned flags) {
  require(flags == CU_MEM_ATTACH_GLOBAL || flags == CU_MEM_ATTACH_HOST || flags == CU_MEM_ATTACH_SINGLE);
  streamOf(stream);
  checkManagedRange(address, size, {});
}

void cuDeviceGetDefaultMemPool(CUmemoryPool* pool, CUdevice device) {
  requireDevice(device);
  if (!defaultPool)
    defaultPool = Handles<Pool>::make()->handle;
  at(pool) = defaultPool;
}

void cuDeviceGetMemPool(CUmemoryPool* pool, CUdevice device) {
  driver::cuDeviceGetDefaultMemPool(pool, device);
  if (Handles<Pool>::all().contains(currentPool))
    *pool = currentPool;
}

void cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool) {
  requireDevice(device);
  currentPool = poolOf(pool)->handle;
}

void cuMemPoolCreate(CUmemoryPool* pool, const CUmemPoolProps* properties) {
  if (at(properties).location.type != CU_MEM_LOCATION_TYPE_DEVICE || properties->handleTypes != 0 ||
      properties->allocType != CU_MEM_ALLOCATION_TYPE_PINNED)
    notImplemented("pools that are shared, managed or on the host");
  requireDevice(properties->location.id);
  at(pool) = Handles<Pool>::make()->handle;
}

void cuMemPoolDestroy(CUmemoryPool pool) {
  require(pool != defaultPool);
  Handles<Pool>::remove(poolOf(pool)->handle);
}

void cuMemPoolTrimTo(CUmemoryPool pool, size_t /*bytes*/) { poolOf(pool); }

void cuMemPoolSetAttribute(CUmemoryPool handle, CUmemPool_attribute attribute, void* value) {
  Pool& pool = *poolOf(handle);
  if (attribute < CU_MEMPOOL_ATTR_RELEASE_THRESHOLD) {
    pool.settings[attribute] = at(static_cast<int*>(value));
  } else if (attribute == CU_MEMPOOL_ATTR_RELEASE_THRESHOLD) {
    pool.settings[attribute] = at(static_cast<uint64_t*>(value));
  } else {
    require(attribute == CU_MEMPOOL_ATTR_USED_MEM_HIGH || attribute == CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH);
    require(at(static_cast<uint64_t*>(value)) == 0);
    pool.mostUsed = pool.used;
  }
}

void cuMemPoolGetAttribute(CUmemoryPool handle, CUmemPool_attribute attribute, void* value) {
  Pool& pool = *poolOf(handle);
  require(attribute <= CU_MEMPOOL_ATTR_USED_MEM_HIGH);
  const bool isHigh = attribute == CU_MEMPOOL_ATTR_USED_MEM_HIGH || attribute == CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH;
  if (attribute < CU_MEMPOOL_ATTR_RELEASE_THRESHOLD)
    at(static_cast<int*>(value)) = pool.settings.try_emplace(attribute, 1).first->second;
  else if (attribute == CU_MEMPOOL_ATTR_RELEASE_THRESHOLD)
    at(static_cast<uint64_t*>(value)) = pool.settings[attribute];
  else
    at(static_cast<uint64_t*>(value)) = isHigh ? pool.mostUsed : pool.used;
}

void cuMemAllocFromPoolAsync(CUdeviceptr* address, size_t size, CUmemoryPool pool, CUstream stream) {
  require(address != nullptr);
  uncapturedStream(stream);
  *address = size == 0 ? 0 : allocate(MemoryKind::Device, size, 0, poolOf(pool));
}

void cuMemAllocAsync(CUdeviceptr* address, size_t size, CUstream stream) {
  CUmemoryPool pool = nullptr;
  driver::cuDeviceGetMemPool(&pool, 0);
  driver::cuMemAllocFromPoolAsync(address, size, pool, stream);
}

void cuMemFreeAsync(CUdeviceptr address, CUstream handle) {
  const std::shared_ptr<Stream> stream = uncapturedStream(handle);
  if (address == 0)
    return;
  require(at(allocationAt(address)).kind == MemoryKind::Device);
  stream->submit({CU_GRAPH_NODE_TYPE_MEM_FREE, [address] { release(address); }});
}

} // namespace ferry::cuda::driver
