// The rules are those of NVIDIA's own calculator, which is a header of the toolkit.
#include "core/occupancy.h"

#include <cuda_occupancy.h>

namespace ferry::cuda {
namespace {

struct Calculator {
  cudaOccDeviceProp device;
  cudaOccFuncAttributes kernel;
  cudaOccDeviceState state;

  explicit Calculator(Function& function) {
    device.computeMajor = gpu().sm / 10;
    device.computeMinor = gpu().sm % 10;
    device.maxThreadsPerBlock = MaxBlockThreads;
    device.maxThreadsPerMultiprocessor = gpu().residentThreads;
    device.regsPerBlock = device.regsPerMultiprocessor = BlockRegisters;
    device.warpSize = 32;
    device.sharedMemPerBlock = DefaultSharedBytes;
    device.sharedMemPerMultiprocessor = gpu().sharedBytes;
    device.numSms = gpu().multiprocessors;
    device.sharedMemPerBlockOptin = gpu().sharedBytes - ReservedSharedBytes;
    device.reservedSharedMemPerBlock = ReservedSharedBytes;
    kernel.maxThreadsPerBlock = function.attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    kernel.numRegs = function.attribute(CU_FUNC_ATTRIBUTE_NUM_REGS);
    kernel.sharedSizeBytes = function.resources().shared_bytes;
    kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    kernel.maxDynamicSharedSizeBytes = function.attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
    kernel.numBlockBarriers = 1;
    state.carveoutConfig = function.attribute(CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT);
  }
};

} // namespace

int activeBlocksPerMultiprocessor(Function& function, int threads, size_t dynamicSharedBytes) {
  const Calculator in(function);
  require(threads > 0);
  if (threads > in.kernel.maxThreadsPerBlock || dynamicSharedBytes > in.kernel.maxDynamicSharedSizeBytes)
    return 0;
  cudaOccResult result;
  require(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &in.device, &in.kernel, &in.state, threads,
                                                  dynamicSharedBytes) == CUDA_OCC_SUCCESS);
  return result.activeBlocksPerMultiprocessor;
}

int activeClusters(Function& function, int threads, size_t dynamicSharedBytes, unsigned clusterBlocks) {
  // A cluster lies within one of eight groups of pairs of multiprocessors. Their sizes vary from chip to chip.
  constexpr int Groups = 8;
  const int blocks = activeBlocksPerMultiprocessor(function, threads, dynamicSharedBytes);
  int clusters = 0;
  for (int group = 0; group < Groups; ++group)
    clusters += (gpu().multiprocessors / 2 + group) / Groups * 2 * blocks / clusterBlocks;
  return clusters;
}

unsigned mostClusterBlocks(Function& function) {
  const bool allowsMore = function.attribute(CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED) != 0;
  const unsigned most = allowsMore && gpu().sm < 110 ? 2 * PortableClusterBlocks : PortableClusterBlocks;
  const unsigned own = function.kernel().max_cluster_blocks;
  return own != 0 ? std::min(own, most) : most;
}

size_t availableSharedBytes(Function& function, int blocks, int threads) {
  const Calculator in(function);
  size_t bytes = 0;
  require(cudaOccAvailableDynamicSMemPerBlock(&bytes, &in.device, &in.kernel, &in.state, blocks, threads) ==
          CUDA_OCC_SUCCESS);
  return bytes;
}

} // namespace ferry::cuda
