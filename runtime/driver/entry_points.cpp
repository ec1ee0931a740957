// How programs and libraries find the driver's functions at run time.
#include "driver/entry_points.h"

#include "calls.h"
#include "core/report.h"

#include <algorithm>
namespace ferry::cuda::driver {

void cuGetProcAddress_v2(const char* name, void** function, int version, cuuint64_t flags,
                         CUdriverProcAddressQueryResult* status) {
  require(name && function && flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
  const bool perThread = flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM ||
                         (flags == CU_GET_PROC_ADDRESS_DEFAULT && currentCall().perThread);
  const auto versions = std::ranges::equal_range(entryPoints(), std::string_view(name), {},
                                                 [](const EntryPoint& entry) { return std::string_view(entry.name); });
  const EntryPoint* best = nullptr;
  for (const EntryPoint& entry : versions)
    if (entry.since <= version && (perThread || !entry.perThread))
      best = &entry;
  *function = best ? best->function : nullptr;
  offer(status, best               ? CU_GET_PROC_ADDRESS_SUCCESS
                : versions.empty() ? CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND
                                   : CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT);
}

void cuGetProcAddress(const char* name, void** function, int version, cuuint64_t flags) {
  driver::cuGetProcAddress_v2(name, function, version, flags, nullptr);
  require(*function != nullptr, CUDA_ERROR_NOT_FOUND);
}

// Only NVIDIA's own libraries know these tables of private functions. NVRTC does without them, so to fail is no news;
// the runtime cannot.
void cuGetExportTable(const void** table, const CUuuid* id) {
  constexpr std::string_view RuntimeTable = "\x6b\xd5\xfb\x6c\x5b\xf4\xe7\x4a\x89\x87\xd9\x39\x12\xfd\x9d\xf9";
  at(table) = nullptr;
  require(std::string_view(at(id).bytes, sizeof id->bytes) == RuntimeTable, CUDA_ERROR_NOT_SUPPORTED);
  const std::string file = fileOf(currentCall().caller);
  giveUp(CUDA_ERROR_NOT_SUPPORTED,
         "'" + file + "' has CUDA's runtime linked in statically; link it with nvcc's flag -cudart shared " +
             "(in CMake, set CMAKE_CUDA_RUNTIME_LIBRARY to Shared)" +
             (file.find(".so") != file.npos ? ". For this reason, NVIDIA's own libraries cannot run" : ""));
}

} // namespace ferry::cuda::driver
