// The driver's copies and fills.
#include "core/copy.h"

#include "calls.h"

namespace ferry::cuda::driver {
namespace {

Rows onDevice(CUdeviceptr address) { return {address, true}; }
Rows onHost(const void* pointer) { return {addressOf(pointer)}; }

Copy copyOf(const CUDA_MEMCPY2D* given) {
  const CUDA_MEMCPY2D& flat = at(given);
  return Copy::of({.srcXInBytes = flat.srcXInBytes,
                   .srcY = flat.srcY,
                   .srcMemoryType = flat.srcMemoryType,
                   .srcHost = flat.srcHost,
                   .srcDevice = flat.srcDevice,
                   .srcPitch = flat.srcPitch,
                   .dstXInBytes = flat.dstXInBytes,
                   .dstY = flat.dstY,
                   .dstMemoryType = flat.dstMemoryType,
                   .dstHost = flat.dstHost,
                   .dstDevice = flat.dstDevice,
                   .dstPitch = flat.dstPitch,
                   .WidthInBytes = flat.WidthInBytes,
                   .Height = flat.Height,
                   .Depth = 1});
}

void copyNow(const Copy& copy) { submitCopy(copy, nullptr, Blocking::Yes); }
void copyIn(CUstream stream, const Copy& copy) { submitCopy(copy, stream, Blocking::No); }

template <typename Element>
void fillNow(CUdeviceptr to, Element value, size_t width, size_t height = 1, size_t pitch = 0) {
  submitFill({to, pitch, value, sizeof value, width, height}, nullptr, Blocking::Yes);
}

template <typename Element>
void fillIn(CUstream stream, CUdeviceptr to, Element value, size_t width, size_t height = 1, size_t pitch = 0) {
  submitFill({to, pitch, value, sizeof value, width, height}, stream, Blocking::No);
}

} // namespace

void cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) { copyNow({{to}, {from}, size}); }
void cuMemcpyHtoD_v2(CUdeviceptr to, const void* from, size_t size) { copyNow({onDevice(to), onHost(from), size}); }
void cuMemcpyDtoH_v2(void* to, CUdeviceptr from, size_t size) { copyNow({onHost(to), onDevice(from), size}); }
void cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t size) { copyNow({onDevice(to), onDevice(from), size}); }
void cuMemcpy2D_v2(const CUDA_MEMCPY2D* copy) { copyNow(copyOf(copy)); }
void cuMemcpy2DUnaligned_v2(const CUDA_MEMCPY2D* copy) { copyNow(copyOf(copy)); }
void cuMemcpy3D_v2(const CUDA_MEMCPY3D* copy) { copyNow(Copy::of(at(copy))); }

void cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  copyIn(stream, {{to}, {from}, size});
}
void cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void* from, size_t size, CUstream stream) {
  copyIn(stream, {onDevice(to), onHost(from), size});
}
void cuMemcpyDtoHAsync_v2(void* to, CUdeviceptr from, size_t size, CUstream stream) {
  copyIn(stream, {onHost(to), onDevice(from), size});
}
void cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  copyIn(stream, {onDevice(to), onDevice(from), size});
}
void cuMemcpy2DAsync_v2(const CUDA_MEMCPY2D* copy, CUstream stream) { copyIn(stream, copyOf(copy)); }
void cuMemcpy3DAsync_v2(const CUDA_MEMCPY3D* copy, CUstream stream) { copyIn(stream, Copy::of(at(copy))); }

void cuMemsetD8_v2(CUdeviceptr to, uint8_t value, size_t count) { fillNow(to, value, count); }
void cuMemsetD16_v2(CUdeviceptr to, uint16_t value, size_t count) { fillNow(to, value, count); }
void cuMemsetD32_v2(CUdeviceptr to, uint32_t value, size_t count) { fillNow(to, value, count); }
void cuMemsetD8Async(CUdeviceptr to, uint8_t value, size_t count, CUstream in) { fillIn(in, to, value, count); }
void cuMemsetD16Async(CUdeviceptr to, uint16_t value, size_t count, CUstream in) { fillIn(in, to, value, count); }
void cuMemsetD32Async(CUdeviceptr to, uint32_t value, size_t count, CUstream in) { fillIn(in, to, value, count); }

void cuMemsetD2D8_v2(CUdeviceptr to, size_t pitch, uint8_t value, size_t width, size_t height) {
  fillNow(to, value, width, height, pitch);
}
void cuMemsetD2D16_v2(CUdeviceptr to, size_t pitch, uint16_t value, size_t width, size_t height) {
  fillNow(to, value, width, height, pitch);
}
void cuMemsetD2D32_v2(CUdeviceptr to, size_t pitch, uint32_t value, size_t width, size_t height) {
  fillNow(to, value, width, height, pitch);
}
void cuMemsetD2D8Async(CUdeviceptr to, size_t pitch, uint8_t value, size_t width, size_t height, CUstream stream) {
  fillIn(stream, to, value, width, height, pitch);
}
void cuMemsetD2D16Async(CUdeviceptr to, size_t pitch, uint16_t value, size_t width, size_t height, CUstream stream) {
  fillIn(stream, to, value, width, height, pitch);
}
void cuMemsetD2D32Async(CUdeviceptr to, size_t pitch, uint32_t value, size_t width, size_t height, CUstream stream) {
  fillIn(stream, to, value, width, height, pitch);
}

} // namespace ferry::cuda::driver
