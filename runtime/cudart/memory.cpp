// The runtime's calls about memory.
#include "core/memory.h"

#include "calls.h"
#include "cudart/convert.h"

#include <bit>

namespace ferry::cuda {

Copy copyOf(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  require(kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  return {{addressOf(to), kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice},
          {addressOf(from), kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice},
          size};
}

Copy copyOf(const cudaMemcpy3DParms& given) {
  if (given.srcArray || given.dstArray)
    notImplemented("arrays");
  Copy copy = copyOf(given.dstPtr.ptr, given.srcPtr.ptr, given.extent.width, given.kind);
  copy.height = given.extent.height;
  copy.depth = given.extent.depth;
  const auto place = [](Rows& side, const cudaPitchedPtr& rows, const cudaPos& start) {
    side.address += (start.z * rows.ysize + start.y) * rows.pitch + start.x;
    side.pitch = rows.pitch;
    side.height = rows.ysize;
  };
  place(copy.to, given.dstPtr, given.dstPos);
  place(copy.from, given.srcPtr, given.srcPos);
  return copy;
}

} // namespace ferry::cuda

namespace ferry::cuda::cudart {
namespace {

Copy copy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
            cudaMemcpyKind kind) {
  require(width <= toPitch && width <= fromPitch, cudaErrorInvalidPitchValue);
  return copyOf({.srcPtr = {const_cast<void*>(from), fromPitch},
                 .dstPtr = {to, toPitch},
                 .extent = {width, height, 1},
                 .kind = kind});
}

/// `outward` is the direction that the call may have besides the two that always fit.
void* within(const void* symbol, size_t offset, size_t size, cudaMemcpyKind kind, cudaMemcpyKind outward) {
  const ferry_region variable = variableFor(symbol);
  require(offset <= variable.size && size <= variable.size - offset);
  require(kind == outward || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection);
  return pointerTo(variable.address + offset);
}

Copy toSymbol(const void* symbol, const void* from, size_t size, size_t offset, cudaMemcpyKind kind) {
  return copyOf(within(symbol, offset, size, kind, cudaMemcpyHostToDevice), from, size, kind);
}

Copy fromSymbol(void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  return copyOf(to, within(symbol, offset, size, kind, cudaMemcpyDeviceToHost), size, kind);
}

void fill3D(cudaPitchedPtr to, int value, cudaExtent extent, cudaStream_t stream, Blocking blocking) {
  for (size_t z = 0; z < extent.depth; ++z)
    submitFill({addressOf(to.ptr) + z * to.ysize * to.pitch, to.pitch, static_cast<uint8_t>(value), 1, extent.width,
                extent.height},
               stream, blocking);
}

/// Unlike the driver, the runtime gives a null pointer for no bytes.
bool isNothing(void** pointer, size_t size) {
  context();
  at(pointer) = nullptr;
  return size == 0;
}

} // namespace

void cudaMalloc(void** pointer, size_t size) {
  if (!isNothing(pointer, size))
    driver::cuMemAlloc_v2(as<CUdeviceptr>(pointer), size);
}

void cudaMallocManaged(void** pointer, size_t size, unsigned flags) {
  if (!isNothing(pointer, size))
    driver::cuMemAllocManaged(as<CUdeviceptr>(pointer), size, flags);
}

void cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  at(pitch) = 0;
  if (!isNothing(pointer, std::min(width, height)))
    driver::cuMemAllocPitch_v2(as<CUdeviceptr>(pointer), pitch, width, height, 4);
}

void cudaMalloc3D(cudaPitchedPtr* rows, cudaExtent extent) {
  require(extent.height <= UINT32_MAX && extent.depth <= UINT32_MAX, CUDA_ERROR_OUT_OF_MEMORY);
  at(rows) = {nullptr, 0, extent.width, extent.height};
  cudart::cudaMallocPitch(&rows->ptr, &rows->pitch, extent.width, extent.height * extent.depth);
}

// It returns no status, so a stub could not even fail.
cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

void cudaFree(void* pointer) { driver::cuMemFree_v2(addressOf(pointer)); }
void cudaMallocHost(void** pointer, size_t size) { driver::cuMemAllocHost_v2(pointer, size); }
void cudaHostAlloc(void** pointer, size_t size, unsigned flags) { driver::cuMemHostAlloc(pointer, size, flags); }
void cudaFreeHost(void* pointer) { driver::cuMemFreeHost(pointer); }
void cudaHostRegister(void* start, size_t size, unsigned flags) { driver::cuMemHostRegister_v2(start, size, flags); }
void cudaHostUnregister(void* start) { driver::cuMemHostUnregister(start); }
void cudaHostGetFlags(unsigned* flags, void* pointer) { driver::cuMemHostGetFlags(flags, pointer); }
void cudaMemGetInfo(size_t* free, size_t* total) { driver::cuMemGetInfo_v2(free, total); }
void cudaGetSymbolAddress(void** pointer, const void* symbol) { at(pointer) = pointerTo(variableFor(symbol).address); }
void cudaGetSymbolSize(size_t* size, const void* symbol) { at(size) = variableFor(symbol).size; }

void cudaHostGetDevicePointer(void** onDevice, void* onHost, unsigned flags) {
  driver::cuMemHostGetDevicePointer_v2(as<CUdeviceptr>(onDevice), onHost, flags);
}

// This leaves the reserved fields alone, which CUDA 12 lacks.
void cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  context();
  const std::optional<Allocation> found = findAllocation(addressOf(pointer));
  at(attributes).type = !found                              ? cudaMemoryTypeUnregistered
                        : found->isHost()                   ? cudaMemoryTypeHost
                        : found->kind == MemoryKind::Device ? cudaMemoryTypeDevice
                                                            : cudaMemoryTypeManaged;
  attributes->device = found ? 0 : cudaInvalidDeviceId;
  attributes->devicePointer = found ? const_cast<void*>(pointer) : nullptr;
  attributes->hostPointer = attributes->type == cudaMemoryTypeDevice ? nullptr : const_cast<void*>(pointer);
}

void cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  submitCopy(copyOf(to, from, size, kind), nullptr, Blocking::Yes);
}
void cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind, cudaStream_t stream) {
  submitCopy(copyOf(to, from, size, kind), stream, Blocking::No);
}
void cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                  cudaMemcpyKind kind) {
  submitCopy(copy2D(to, toPitch, from, fromPitch, width, height, kind), nullptr, Blocking::Yes);
}
void cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                       cudaMemcpyKind kind, cudaStream_t stream) {
  submitCopy(copy2D(to, toPitch, from, fromPitch, width, height, kind), stream, Blocking::No);
}
void cudaMemcpy3D(const cudaMemcpy3DParms* copy) { submitCopy(copyOf(at(copy)), nullptr, Blocking::Yes); }
void cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  submitCopy(copyOf(at(copy)), stream, Blocking::No);
}
void cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset, cudaMemcpyKind kind) {
  submitCopy(toSymbol(symbol, from, size, offset, kind), nullptr, Blocking::Yes);
}
void cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size, size_t offset, cudaMemcpyKind kind,
                             cudaStream_t stream) {
  submitCopy(toSymbol(symbol, from, size, offset, kind), stream, Blocking::No);
}
void cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  submitCopy(fromSymbol(to, symbol, size, offset, kind), nullptr, Blocking::Yes);
}
void cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind,
                               cudaStream_t stream) {
  submitCopy(fromSymbol(to, symbol, size, offset, kind), stream, Blocking::No);
}

void cudaMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice, size_t size, cudaStream_t stream) {
  requireDevice(toDevice | fromDevice);
  cudart::cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToDevice, stream);
}
void cudaMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t size) {
  cudart::cudaMemcpyPeerAsync(to, toDevice, from, fromDevice, size, nullptr);
}

void cudaMemset(void* to, int value, size_t size) { driver::cuMemsetD8_v2(addressOf(to), value, size); }
void cudaMemsetAsync(void* to, int value, size_t size, cudaStream_t stream) {
  driver::cuMemsetD8Async(addressOf(to), value, size, stream);
}
void cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  driver::cuMemsetD2D8_v2(addressOf(to), pitch, value, width, height);
}
void cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream) {
  driver::cuMemsetD2D8Async(addressOf(to), pitch, value, width, height, stream);
}
void cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  fill3D(to, value, extent, nullptr, Blocking::Yes);
}
void cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent, cudaStream_t stream) {
  fill3D(to, value, extent, stream, Blocking::No);
}

void cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, cudaMemLocation location) {
  driver::cuMemAdvise_v2(addressOf(pointer), size, static_cast<CUmem_advise>(advice),
                         std::bit_cast<CUmemLocation>(location));
}
void cudaMemPrefetchAsync(const void* pointer, size_t size, cudaMemLocation location, unsigned flags,
                          cudaStream_t stream) {
  driver::cuMemPrefetchAsync_v2(addressOf(pointer), size, std::bit_cast<CUmemLocation>(location), flags, stream);
}
void cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t size, unsigned flags) {
  driver::cuStreamAttachMemAsync(stream, addressOf(pointer), size, flags);
}

void cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream) {
  driver::cuMemAllocAsync(as<CUdeviceptr>(pointer), size, stream);
}
void cudaMallocFromPoolAsync(void** pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
  driver::cuMemAllocFromPoolAsync(as<CUdeviceptr>(pointer), size, pool, stream);
}
void cudaFreeAsync(void* pointer, cudaStream_t stream) { driver::cuMemFreeAsync(addressOf(pointer), stream); }
void cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) { driver::cuDeviceGetDefaultMemPool(pool, device); }
void cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) { driver::cuDeviceGetMemPool(pool, device); }
void cudaDeviceSetMemPool(int device, cudaMemPool_t pool) { driver::cuDeviceSetMemPool(device, pool); }
void cudaMemPoolDestroy(cudaMemPool_t pool) { driver::cuMemPoolDestroy(pool); }
void cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytes) { driver::cuMemPoolTrimTo(pool, bytes); }
void cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  driver::cuMemPoolCreate(pool, as<const CUmemPoolProps>(properties));
}
void cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  driver::cuMemPoolSetAttribute(pool, static_cast<CUmemPool_attribute>(attribute), value);
}
void cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  driver::cuMemPoolGetAttribute(pool, static_cast<CUmemPool_attribute>(attribute), value);
}

} // namespace ferry::cuda::cudart
