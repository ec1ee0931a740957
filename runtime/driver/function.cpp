// The driver's calls about kernels: attributes, occupancy and launches.
#include "calls.h"
#include "core/launch.h"
#include "core/occupancy.h"

namespace ferry::cuda::driver {
namespace {

CUfunction asFunction(CUkernel kernel) { return reinterpret_cast<CUfunction>(kernel); }

} // namespace

void cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  at(value) = functionOf(function)->attribute(attribute);
}

void cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  functionOf(function)->setAttribute(attribute, value);
}

void cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config) {
  functionOf(function);
  require(config <= CU_FUNC_CACHE_PREFER_EQUAL);
}

void cuFuncGetParamInfo(CUfunction function, size_t index, size_t* offset, size_t* size) {
  const ferry_kernel& kernel = functionOf(function)->kernel();
  require(index < kernel.parameter_count);
  at(offset) = kernel.parameters[index].offset;
  offer(size, kernel.parameters[index].size);
}

void cuFuncGetName(const char** name, CUfunction function) { at(name) = functionOf(function)->name.c_str(); }
void cuFuncGetModule(CUmodule* module, CUfunction function) { at(module) = functionOf(function)->module->handle; }
void cuFuncLoad(CUfunction function) { functionOf(function)->kernel(); }

void cuFuncIsLoaded(CUfunctionLoadingState* state, CUfunction function) {
  driver::cuFuncLoad(function);
  at(state) = CU_FUNCTION_LOADING_STATE_LOADED;
}

void cuKernelGetFunction(CUfunction* function, CUkernel kernel) { at(function) = functionOf(kernel)->handle; }
void cuKernelGetName(const char** name, CUkernel kernel) { driver::cuFuncGetName(name, asFunction(kernel)); }

void cuKernelGetLibrary(CUlibrary* library, CUkernel kernel) {
  at(library) = reinterpret_cast<CUlibrary>(functionOf(kernel)->module->handle);
}

void cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t* offset, size_t* size) {
  driver::cuFuncGetParamInfo(asFunction(kernel), index, offset, size);
}

void cuKernelGetAttribute(int* value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device) {
  requireDevice(device);
  driver::cuFuncGetAttribute(value, attribute, asFunction(kernel));
}

void cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel, CUdevice device) {
  requireDevice(device);
  driver::cuFuncSetAttribute(asFunction(kernel), attribute, value);
}

void cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache config, CUdevice device) {
  requireDevice(device);
  driver::cuFuncSetCacheConfig(asFunction(kernel), config);
}

void cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, CUfunction function, int threads,
                                                          size_t sharedBytes, unsigned flags) {
  require(flags <= CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE);
  at(blocks) = activeBlocksPerMultiprocessor(*functionOf(function), threads, sharedBytes);
}

void cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function, int threads, size_t sharedBytes) {
  driver::cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, threads, sharedBytes, 0);
}

void cuOccupancyMaxPotentialBlockSizeWithFlags(int* grid, int* block, CUfunction handle, CUoccupancyB2DSize sharedFor,
                                               size_t sharedBytes, int limit, unsigned flags) {
  require(limit >= 0 && flags <= CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE);
  const std::shared_ptr<Function> function = functionOf(handle);
  const int most = function->attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  at(grid) = at(block) = 0;
  for (int threads = limit != 0 ? std::min(limit, most) : most; threads > 0; threads = (threads - 1) / 32 * 32) {
    const int blocks = gpu().multiprocessors *
                       activeBlocksPerMultiprocessor(*function, threads, sharedFor ? sharedFor(threads) : sharedBytes);
    if (blocks * threads > *grid * *block) {
      *grid = blocks;
      *block = threads;
    }
  }
}

void cuOccupancyMaxPotentialBlockSize(int* grid, int* block, CUfunction function, CUoccupancyB2DSize sharedFor,
                                      size_t sharedBytes, int limit) {
  driver::cuOccupancyMaxPotentialBlockSizeWithFlags(grid, block, function, sharedFor, sharedBytes, limit, 0);
}

void cuOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, CUfunction function, int blocks, int threads) {
  at(bytes) = availableSharedBytes(*functionOf(function), blocks, threads);
}

void cuOccupancyMaxPotentialClusterSize(int* blocks, CUfunction handle, const CUlaunchConfig* config) {
  Function& function = *functionOf(handle);
  const LaunchShape shape = LaunchShape::of(at(config));
  const uint64_t required = volume(function.requiredCluster());
  const bool fits = activeBlocksPerMultiprocessor(function, volume(shape.block), shape.sharedBytes) != 0;
  at(blocks) = required != 0 ? required : fits ? mostClusterBlocks(function) : 0;
}

void cuOccupancyMaxActiveClusters(int* clusters, CUfunction handle, const CUlaunchConfig* config) {
  Function& function = *functionOf(handle);
  LaunchShape shape = LaunchShape::of(at(config));
  shape.settleCluster(function);
  require(shape.cluster.x != 0, CUDA_ERROR_INVALID_CLUSTER_SIZE);
  at(clusters) = activeClusters(function, volume(shape.block), shape.sharedBytes, volume(shape.cluster));
}

void cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                    unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream, void** parameters,
                    void** extra) {
  const LaunchShape shape{{gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes};
  submitLaunch(functionOf(function), shape, stream, parameters, extra);
}

void cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                               unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream,
                               void** parameters) {
  const LaunchShape shape{{gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, {}, true};
  submitLaunch(functionOf(function), shape, stream, parameters);
}

void cuLaunchKernelEx(const CUlaunchConfig* config, CUfunction function, void** parameters, void** extra) {
  const LaunchShape shape = LaunchShape::of(at(config));
  submitLaunch(functionOf(function), shape, config->hStream, parameters, extra);
}

} // namespace ferry::cuda::driver
