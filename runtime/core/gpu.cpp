#include "core/gpu.h"

#include "core/handles.h"
#include "core/report.h"

#include <charconv>
#include <climits>

namespace ferry::cuda {
namespace {

constexpr unsigned Hopper = 90;
constexpr unsigned Blackwell = 100;

struct Choice {
  std::optional<Architecture> proposed;
  std::optional<Gpu> gpu;
};

Gpu gpuFor(Architecture target) {
  if (target.sm <= Hopper)
    return {target,   Hopper,    "NVIDIA H100 80GB HBM3", 85'029'158'912, 132, 1'980'000, 2'619'000, 5120,
            50 << 20, 32'768'000};
  Gpu gpu{target, target.sm, "NVIDIA B200", 191'503'007'744, 148, 1'965'000, 3'996'000, 7680, 132'644'864, 82'903'040};
  if (target.sm != Blackwell)
    gpu.name = "ferry sm_" + std::to_string(target.sm);
  if (target.sm >= 110) {
    gpu.residentThreads = 1536;
    gpu.residentBlocks = 24;
  }
  if (target.sm >= 120)
    gpu.sharedBytes = 100 << 10;
  return gpu;
}

} // namespace

std::optional<Architecture> Architecture::parse(std::string_view name) {
  if (!name.starts_with("sm_"))
    return std::nullopt;
  Architecture architecture;
  const auto [rest, error] = std::from_chars(name.data() + 3, name.data() + name.size(), architecture.sm);
  if (rest != name.data() + name.size())
    architecture.reach = *rest == 'a' ? Reach::Exact : *rest == 'f' ? Reach::Family : Reach::Later;
  return error == std::errc() ? std::optional(architecture) : std::nullopt;
}

std::string Architecture::suffix() const {
  return std::to_string(sm) + (reach == Reach::Exact ? "a" : reach == Reach::Family ? "f" : "");
}

bool Architecture::runsOn(unsigned gpu) const {
  return reach == Reach::Exact ? sm == gpu : sm <= gpu && (reach == Reach::Later || sm / 10 == gpu / 10);
}

void proposeTarget(Architecture architecture) {
  // The newest that an H100 or a B200 can run; failing that, the oldest.
  const auto merit = [](Architecture it) {
    return std::pair(it.sm <= Blackwell ? static_cast<int>(it.sm) : -static_cast<int>(it.sm), it.reach);
  };
  std::optional<Architecture>& proposed = immortal<Choice>().proposed;
  if (!proposed || merit(architecture) > merit(*proposed))
    proposed = architecture;
}

Gpu likelyGpu() {
  const Choice& choice = immortal<Choice>();
  if (choice.gpu)
    return *choice.gpu;
  if (const std::optional<Architecture> asked = Architecture::parse(session().target))
    return gpuFor(*asked);
  // Libraries that are loaded later should give the best that they have for this GPU.
  return gpuFor({std::max(Hopper, choice.proposed.value_or(Architecture{}).sm), Architecture::Reach::Exact});
}

const Gpu& gpu() {
  std::optional<Gpu>& chosen = immortal<Choice>().gpu;
  if (!chosen)
    chosen = likelyGpu();
  return *chosen;
}

int Gpu::attribute(CUdevice_attribute attribute) const {
  require(attribute > 0 && attribute < CU_DEVICE_ATTRIBUTE_MAX);
  switch (attribute) {
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return sm / 10;
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return sm % 10;
  case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: return multiprocessors;
  case CU_DEVICE_ATTRIBUTE_CLOCK_RATE: return clockKilohertz;
  case CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE: return memoryClockKilohertz;
  case CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH: return busBits;
  case CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE: return cacheBytes;
  case CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE: return persistingCacheBytes;
  case CU_DEVICE_ATTRIBUTE_MAX_ACCESS_POLICY_WINDOW_SIZE: return 128 << 20;
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR: return residentThreads;
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR: return residentBlocks;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR: return sharedBytes;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: return sharedBytes - ReservedSharedBytes;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK: return DefaultSharedBytes;
  case CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK: return ReservedSharedBytes;
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X:
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y: return MaxBlockThreads;
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z: return 64;
  case CU_DEVICE_ATTRIBUTE_MAX_PITCH:
  case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X: return INT_MAX;
  case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y:
  case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z: return UINT16_MAX;
  case CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY: return 64 << 10;
  case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK:
  case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR: return BlockRegisters;
  case CU_DEVICE_ATTRIBUTE_WARP_SIZE:
  case CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT: return 32;
  case CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT:
  case CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT: return PitchAlignment;
  case CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT: return 3;
  case CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO: return 2;
  case CU_DEVICE_ATTRIBUTE_MEM_SYNC_DOMAIN_COUNT: return 4;
  case CU_DEVICE_ATTRIBUTE_NUMA_ID: return -1;
  case CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY:
  case CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS:
  case CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM:
  case CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR:
  case CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH:
  case CU_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED:
  case CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS:
  case CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS:
  case CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH:
  case CU_DEVICE_ATTRIBUTE_ECC_ENABLED:
  case CU_DEVICE_ATTRIBUTE_GLOBAL_L1_CACHE_SUPPORTED:
  case CU_DEVICE_ATTRIBUTE_GPU_OVERLAP:
  case CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED:
  case CU_DEVICE_ATTRIBUTE_LOCAL_L1_CACHE_SUPPORTED:
  case CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY:
  case CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED:
  case CU_DEVICE_ATTRIBUTE_PCI_BUS_ID:
  case CU_DEVICE_ATTRIBUTE_READ_ONLY_HOST_REGISTER_SUPPORTED:
  case CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED:
  case CU_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED:
  case CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING: return 1;
  // What the GPU lacks, and what the stand-ins lack: textures, virtual memory management, IPC and the like.
  default: return 0;
  }
}

} // namespace ferry::cuda
