// The runtime's calls about kernels and libraries.
#include "calls.h"
#include "cudart/convert.h"

namespace ferry::cuda::cudart {
namespace {

CUfunction handleOf(const void* function) { return kernelFor(function)->handle; }

CUlaunchConfig configOf(const cudaLaunchConfig_t* given) {
  const auto [grid, block, sharedBytes, stream, attributes, count] = at(given);
  require(sharedBytes <= UINT32_MAX);
  return {grid.x,
          grid.y,
          grid.z,
          block.x,
          block.y,
          block.z,
          static_cast<unsigned>(sharedBytes),
          stream,
          as<CUlaunchAttribute>(attributes),
          count};
}

} // namespace

void cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                      cudaStream_t stream) {
  submitLaunch(kernelFor(function), {shapeOf(grid), shapeOf(block), sharedBytes}, stream, arguments);
}

void cudaLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                                 cudaStream_t stream) {
  submitLaunch(kernelFor(function), {shapeOf(grid), shapeOf(block), sharedBytes, {}, true}, stream, arguments);
}

void cudaLaunchKernelExC(const cudaLaunchConfig_t* given, const void* function, void** arguments) {
  const CUlaunchConfig config = configOf(given);
  driver::cuLaunchKernelEx(&config, handleOf(function), arguments, nullptr);
}

void cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  cudaFuncAttributes& it = at(attributes);
  const auto read = [kernel = kernelFor(function)](auto& field, CUfunction_attribute attribute) {
    field = kernel->attribute(attribute);
  };
  read(it.sharedSizeBytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
  read(it.constSizeBytes, CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES);
  read(it.localSizeBytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
  read(it.maxThreadsPerBlock, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  read(it.numRegs, CU_FUNC_ATTRIBUTE_NUM_REGS);
  read(it.ptxVersion, CU_FUNC_ATTRIBUTE_PTX_VERSION);
  read(it.binaryVersion, CU_FUNC_ATTRIBUTE_BINARY_VERSION);
  read(it.cacheModeCA, CU_FUNC_ATTRIBUTE_CACHE_MODE_CA);
  read(it.maxDynamicSharedSizeBytes, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
  read(it.preferredShmemCarveout, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT);
  read(it.clusterDimMustBeSet, CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET);
  read(it.requiredClusterWidth, CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH);
  read(it.requiredClusterHeight, CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT);
  read(it.requiredClusterDepth, CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH);
  read(it.clusterSchedulingPolicyPreference, CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE);
  read(it.nonPortableClusterSizeAllowed, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED);
}

void cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
  driver::cuFuncSetAttribute(handleOf(function), static_cast<CUfunction_attribute>(attribute), value);
}
void cudaKernelSetAttributeForDevice(cudaKernel_t kernel, cudaFuncAttribute attribute, int value, int device) {
  driver::cuKernelSetAttribute(static_cast<CUfunction_attribute>(attribute), value, kernel, device);
}
void cudaFuncSetCacheConfig(const void* function, cudaFuncCache config) {
  driver::cuFuncSetCacheConfig(handleOf(function), static_cast<CUfunc_cache>(config));
}
void cudaFuncGetName(const char** name, const void* function) { driver::cuFuncGetName(name, handleOf(function)); }
void cudaFuncGetParamInfo(const void* function, size_t index, size_t* offset, size_t* size) {
  driver::cuFuncGetParamInfo(handleOf(function), index, offset, size);
}
void cudaGetFuncBySymbol(cudaFunction_t* handle, const void* function) { at(handle) = handleOf(function); }
void cudaGetKernel(cudaKernel_t* handle, const void* function) { at(as<CUfunction>(handle)) = handleOf(function); }

void cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function, int threads, size_t sharedBytes) {
  driver::cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks, handleOf(function), threads, sharedBytes);
}
void cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* function, int threads,
                                                            size_t sharedBytes, unsigned flags) {
  driver::cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, handleOf(function), threads, sharedBytes, flags);
}
void cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* function, int blocks, int threads) {
  driver::cuOccupancyAvailableDynamicSMemPerBlock(bytes, handleOf(function), blocks, threads);
}
void cudaOccupancyMaxPotentialClusterSize(int* blocks, const void* function, const cudaLaunchConfig_t* given) {
  const CUlaunchConfig config = configOf(given);
  driver::cuOccupancyMaxPotentialClusterSize(blocks, handleOf(function), &config);
}
void cudaOccupancyMaxActiveClusters(int* clusters, const void* function, const cudaLaunchConfig_t* given) {
  const CUlaunchConfig config = configOf(given);
  driver::cuOccupancyMaxActiveClusters(clusters, handleOf(function), &config);
}

void cudaLibraryLoadData(cudaLibrary_t* library, const void* code, cudaJitOption* options, void** values,
                         unsigned count, cudaLibraryOption* /*hints*/, void** /*hintValues*/, unsigned /*hintCount*/) {
  driver::cuLibraryLoadData(library, code, as<CUjit_option>(options), values, count, nullptr, nullptr, 0);
}
void cudaLibraryLoadFromFile(cudaLibrary_t* library, const char* path, cudaJitOption* options, void** values,
                             unsigned count, cudaLibraryOption* /*hints*/, void** /*hintValues*/,
                             unsigned /*hintCount*/) {
  driver::cuLibraryLoadFromFile(library, path, as<CUjit_option>(options), values, count, nullptr, nullptr, 0);
}
void cudaLibraryUnload(cudaLibrary_t library) { driver::cuLibraryUnload(library); }
void cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name) {
  driver::cuLibraryGetKernel(kernel, library, name);
}
void cudaLibraryGetKernelCount(unsigned* count, cudaLibrary_t from) { driver::cuLibraryGetKernelCount(count, from); }
void cudaLibraryEnumerateKernels(cudaKernel_t* kernels, unsigned count, cudaLibrary_t library) {
  driver::cuLibraryEnumerateKernels(kernels, count, library);
}
void cudaLibraryGetGlobal(void** pointer, size_t* size, cudaLibrary_t library, const char* name) {
  driver::cuLibraryGetGlobal(as<CUdeviceptr>(pointer), size, library, name);
}
void cudaLibraryGetManaged(void** pointer, size_t* size, cudaLibrary_t library, const char* name) {
  driver::cuLibraryGetManaged(as<CUdeviceptr>(pointer), size, library, name);
}

} // namespace ferry::cuda::cudart
