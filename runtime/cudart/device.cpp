// The runtime's calls about itself and the device.
#include "calls.h"
#include "cudart/convert.h"

namespace ferry::cuda::cudart {

void cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  cudaDeviceProp& it = at(properties) = {};
  driver::cuDeviceGetName(it.name, sizeof it.name, device);
  driver::cuDeviceGetUuid_v2(&it.uuid, device);
  driver::cuDeviceTotalMem_v2(&it.totalGlobalMem, device);
  const auto read = [](auto& field, cudaDeviceAttr attribute) {
    field = gpu().attribute(static_cast<CUdevice_attribute>(attribute));
  };
  read(it.major, cudaDevAttrComputeCapabilityMajor);
  read(it.minor, cudaDevAttrComputeCapabilityMinor);
  read(it.multiProcessorCount, cudaDevAttrMultiProcessorCount);
  read(it.warpSize, cudaDevAttrWarpSize);
  read(it.maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock);
  read(it.maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor);
  read(it.maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor);
  for (const int axis : {0, 1, 2}) {
    read(it.maxThreadsDim[axis], static_cast<cudaDeviceAttr>(cudaDevAttrMaxBlockDimX + axis));
    read(it.maxGridSize[axis], static_cast<cudaDeviceAttr>(cudaDevAttrMaxGridDimX + axis));
  }
  read(it.regsPerBlock, cudaDevAttrMaxRegistersPerBlock);
  read(it.regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor);
  read(it.sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock);
  read(it.sharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin);
  read(it.sharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor);
  read(it.reservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock);
  read(it.totalConstMem, cudaDevAttrTotalConstantMemory);
  read(it.memPitch, cudaDevAttrMaxPitch);
  read(it.memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth);
  read(it.l2CacheSize, cudaDevAttrL2CacheSize);
  read(it.persistingL2CacheMaxSize, cudaDevAttrMaxPersistingL2CacheSize);
  read(it.accessPolicyMaxWindowSize, cudaDevAttrMaxAccessPolicyWindowSize);
  read(it.textureAlignment, cudaDevAttrTextureAlignment);
  read(it.texturePitchAlignment, cudaDevAttrTexturePitchAlignment);
  read(it.surfaceAlignment, cudaDevAttrSurfaceAlignment);
  read(it.asyncEngineCount, cudaDevAttrAsyncEngineCount);
  read(it.pciBusID, cudaDevAttrPciBusId);
  read(it.deviceNumaId, cudaDevAttrNumaId);
  read(it.canMapHostMemory, cudaDevAttrCanMapHostMemory);
  read(it.canUseHostPointerForRegisteredMem, cudaDevAttrCanUseHostPointerForRegisteredMem);
  read(it.clusterLaunch, cudaDevAttrClusterLaunch);
  read(it.computePreemptionSupported, cudaDevAttrComputePreemptionSupported);
  read(it.concurrentKernels, cudaDevAttrConcurrentKernels);
  read(it.concurrentManagedAccess, cudaDevAttrConcurrentManagedAccess);
  read(it.cooperativeLaunch, cudaDevAttrCooperativeLaunch);
  read(it.ECCEnabled, cudaDevAttrEccEnabled);
  read(it.globalL1CacheSupported, cudaDevAttrGlobalL1CacheSupported);
  read(it.hostRegisterReadOnlySupported, cudaDevAttrHostRegisterReadOnlySupported);
  read(it.hostRegisterSupported, cudaDevAttrHostRegisterSupported);
  read(it.localL1CacheSupported, cudaDevAttrLocalL1CacheSupported);
  read(it.managedMemory, cudaDevAttrManagedMemory);
  read(it.memoryPoolsSupported, cudaDevAttrMemoryPoolsSupported);
  read(it.streamPrioritiesSupported, cudaDevAttrStreamPrioritiesSupported);
  read(it.unifiedAddressing, cudaDevAttrUnifiedAddressing);
}

void cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  driver::cuDeviceGetAttribute(value, static_cast<CUdevice_attribute>(attribute), device);
}

void cudaSetDevice(int device) {
  requireDevice(device);
  makeCurrent(&primaryContext());
  currentContext();
}

void cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
  requireDevice(device);
  if (flags & cudaInitDeviceFlagsAreValid)
    cudart::cudaSetDeviceFlags(deviceFlags);
}

void cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  require(wanted != nullptr);
  driver::cuDeviceGet(device, 0);
}

void cudaGetDeviceFlags(unsigned* flags) { at(flags) = currentContext().flags | cudaDeviceMapHost; }
void cudaSetDeviceFlags(unsigned flags) { driver::cuDevicePrimaryCtxSetFlags_v2(0, flags); }
void cudaGetDevice(int* device) { driver::cuDeviceGet(device, 0); }
void cudaGetDeviceCount(int* count) { driver::cuDeviceGetCount(count); }
void cudaDriverGetVersion(int* version) { driver::cuDriverGetVersion(version); }
void cudaRuntimeGetVersion(int* version) { driver::cuDriverGetVersion(version); }
void cudaDeviceSynchronize() { driver::cuCtxSynchronize(); }
void cudaDeviceCanAccessPeer(int* can, int device, int peer) { driver::cuDeviceCanAccessPeer(can, device, peer); }
void cudaDeviceGetPCIBusId(char* id, int size, int device) { driver::cuDeviceGetPCIBusId(id, size, device); }
void cudaDeviceGetByPCIBusId(int* device, const char* id) { driver::cuDeviceGetByPCIBusId(device, id); }
void cudaDeviceGetLimit(size_t* value, cudaLimit limit) { driver::cuCtxGetLimit(value, static_cast<CUlimit>(limit)); }
void cudaDeviceSetLimit(cudaLimit limit, size_t value) { driver::cuCtxSetLimit(static_cast<CUlimit>(limit), value); }
void cudaDeviceGetCacheConfig(cudaFuncCache* config) { driver::cuCtxGetCacheConfig(as<CUfunc_cache>(config)); }
void cudaDeviceSetCacheConfig(cudaFuncCache config) { driver::cuCtxSetCacheConfig(static_cast<CUfunc_cache>(config)); }
void cudaDeviceGetStreamPriorityRange(int* least, int* most) { driver::cuCtxGetStreamPriorityRange(least, most); }
void cudaCtxResetPersistingL2Cache() { driver::cuCtxResetPersistingL2Cache(); }
void cudaProfilerStart() { driver::cuProfilerStart(); }
void cudaProfilerStop() { driver::cuProfilerStop(); }

// Banks have had one width since Maxwell, so a GPU ignores this too.
void cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  context();
  require(config <= cudaSharedMemBankSizeEightByte);
}

void cudaDeviceReset() {
  driver::cuDevicePrimaryCtxReset_v2(0);
  lastError() = cudaSuccess;
}

void cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned version, unsigned long long flags,
                                      cudaDriverEntryPointQueryResult* status) {
  // Programs go on to call the driver without cuInit.
  currentContext();
  driver::cuGetProcAddress_v2(name, function, version, flags, as<CUdriverProcAddressQueryResult>(status));
}

void cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long flags,
                             cudaDriverEntryPointQueryResult* status) {
  cudart::cudaGetDriverEntryPointByVersion(name, function, CUDA_VERSION, flags, status);
}

} // namespace ferry::cuda::cudart
