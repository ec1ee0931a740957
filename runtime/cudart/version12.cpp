// The calls of libcudart.so.12 that CUDA 13 has dropped, or has changed.
#include "calls.h"
#include "cudart/convert.h"

#include <cstring>

namespace ferry::cuda::cudart12 {
namespace {

constexpr int Version = 12090;

/// cudaDeviceProp as it was: CUDA 13's, with more fields here and there.
class OldProperties {
public:
  static constexpr size_t Size = 1032;

  explicit OldProperties(char* out) : start_(out) { std::memset(out, 0, Size); }

  /// Copies the fields from `first` to `last`, which have the same layout in both.
  template <typename First, typename Last>
  void copy(const First& first, const Last& last) {
    append(&first, reinterpret_cast<const char*>(&last + 1) - reinterpret_cast<const char*>(&first), alignof(First));
  }

  void add(CUdevice_attribute attribute) {
    const int value = gpu().attribute(attribute);
    append(&value, sizeof value, alignof(int));
  }

private:
  void append(const void* bytes, size_t size, size_t alignment) {
    used_ = (used_ + alignment - 1) / alignment * alignment;
    std::memcpy(start_ + used_, bytes, size);
    used_ += size;
  }

  char* start_;
  size_t used_ = 0;
};

} // namespace

void cudaGetDeviceProperties_v2(void* properties, int device) {
  cudaDeviceProp it;
  cudart::cudaGetDeviceProperties(&it, device);
  OldProperties old(&at(static_cast<char*>(properties)));
  old.copy(it.name, it.maxGridSize);
  old.add(CU_DEVICE_ATTRIBUTE_CLOCK_RATE);
  old.copy(it.totalConstMem, it.texturePitchAlignment);
  old.add(CU_DEVICE_ATTRIBUTE_GPU_OVERLAP);
  old.copy(it.multiProcessorCount, it.multiProcessorCount);
  old.add(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT);
  old.copy(it.integrated, it.canMapHostMemory);
  old.add(CU_DEVICE_ATTRIBUTE_COMPUTE_MODE);
  old.copy(it.maxTexture1D, it.maxTexture1DMipmap);
  old.add(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH);
  old.copy(it.maxTexture2D, it.maxSurfaceCubemapLayered);
  old.copy(it.surfaceAlignment, it.unifiedAddressing);
  old.add(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE);
  old.copy(it.memoryBusWidth, it.localL1CacheSupported);
  old.copy(it.sharedMemPerMultiprocessor, it.hostNativeAtomicSupported);
  old.add(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO);
  old.copy(it.pageableMemoryAccess, it.cooperativeLaunch);
  old.add(CU_DEVICE_ATTRIBUTE_COOPERATIVE_MULTI_DEVICE_LAUNCH);
  old.copy(it.sharedMemPerBlockOptin, it.unifiedFunctionPointers);
}

void cudaRuntimeGetVersion(int* version) { at(version) = Version; }

void cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long flags,
                             cudaDriverEntryPointQueryResult* status) {
  cudart::cudaGetDriverEntryPointByVersion(name, function, Version, flags, status);
}

void cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, int device) {
  driver::cuMemAdvise(addressOf(pointer), size, static_cast<CUmem_advise>(advice), device);
}
void cudaMemPrefetchAsync(const void* pointer, size_t size, int device, cudaStream_t stream) {
  driver::cuMemPrefetchAsync(addressOf(pointer), size, device, stream);
}
void cudaStreamGetCaptureInfo_v2(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                                 cudaGraph_t* graph, const cudaGraphNode_t** nodes, size_t* count) {
  cudart::cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, nullptr, count);
}
void cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to, size_t count) {
  driver::cuGraphAddDependencies(graph, from, to, count);
}
void cudaEventElapsedTime_v2(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  cudart::cudaEventElapsedTime(milliseconds, start, end);
}

void cudaThreadExit() { cudart::cudaDeviceReset(); }
void cudaThreadSynchronize() { cudart::cudaDeviceSynchronize(); }
void cudaThreadGetLimit(size_t* value, cudaLimit limit) { cudart::cudaDeviceGetLimit(value, limit); }
void cudaThreadSetLimit(cudaLimit limit, size_t value) { cudart::cudaDeviceSetLimit(limit, value); }
void cudaThreadGetCacheConfig(cudaFuncCache* config) { cudart::cudaDeviceGetCacheConfig(config); }
void cudaThreadSetCacheConfig(cudaFuncCache config) { cudart::cudaDeviceSetCacheConfig(config); }

} // namespace ferry::cuda::cudart12
