// A stand-in for libcuda.so.1, compiled against the real cuda.h. Device memory is host memory, and every module holds
// one kernel, `echo`, which writes down all that reached it. A word in the module's text makes it misbehave.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <initializer_list>
#include <string>
#include <thread>

namespace {

/// What this driver keeps in a CUtensorMap. It has rank 2.
struct Map {
  const int32_t* base;
  int32_t type, swizzle, dims[2], stride, box[2], steps[2];
};

struct Pair {
  int16_t small;
  const int32_t* buffer;
};

std::string moduleText;
int sharedLimit = 48 << 10;
bool capturing = false;
int capturedLaunches = 0;

bool says(const char* word) { return moduleText.find(word) != std::string::npos; }

template <typename T>
T load(const void* from) {
  T value;
  std::memcpy(static_cast<void*>(&value), from, sizeof(T));
  return value;
}

template <typename Handle>
CUresult create(Handle* handle) {
  *handle = reinterpret_cast<Handle>(&moduleText);
  return CUDA_SUCCESS;
}

void* host(CUdeviceptr address) { return load<void*>(&address); }

void echo(const CUlaunchConfig& launch, void** parameters) {
  auto* out = load<int64_t*>(parameters[0]);
  auto write = [&](std::initializer_list<int64_t> values) { out = std::copy(values.begin(), values.end(), out); };
  write({launch.gridDimX, launch.gridDimY, launch.gridDimZ, launch.blockDimX, launch.blockDimY, launch.blockDimZ});
  if (launch.numAttrs == 1 && launch.attrs->id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION) {
    auto cluster = launch.attrs->value.clusterDim;
    write({cluster.x, cluster.y, cluster.z});
  }
  auto pair = load<Pair>(parameters[2]);
  write({launch.sharedMemBytes, int64_t(load<float>(parameters[1]) * 4), pair.small,
         pair.buffer[1] + says("miscompute")});
  for (Map map : {load<Map>(parameters[3]), load<Map>(load<void*>(parameters[4]))})
    write({map.base[0], map.type, map.swizzle, map.dims[0], map.dims[1], map.stride, map.box[0], map.box[1],
           int64_t{map.steps[0]} * map.steps[1]});
  write({load<char*>(parameters[5])[255], load<int64_t>(parameters[6])});
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): cuda.h has its own style

CUresult cuInit(unsigned) { return std::getenv("FAKE_NO_DEVICE") ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS; }

CUresult cuGetErrorName(CUresult error, const char** name) {
  *name = error == CUDA_ERROR_NO_DEVICE         ? "CUDA_ERROR_NO_DEVICE"
          : error == CUDA_ERROR_ILLEGAL_ADDRESS ? "CUDA_ERROR_ILLEGAL_ADDRESS"
                                                : nullptr;
  return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  *device = ordinal;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char* name, int size, CUdevice) {
  std::snprintf(name, size, "Fake GPU");
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice) {
  *value = attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 9 : 0;
  return CUDA_SUCCESS;
}

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned, CUjit_option* options, void** values) {
  moduleText = static_cast<const char*>(image);
  if (!says("reject"))
    return create(module);
  if (options[0] == CU_JIT_ERROR_LOG_BUFFER && options[1] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
    std::snprintf(static_cast<char*>(values[0]), reinterpret_cast<size_t>(values[1]), "line 2: syntax error");
  return CUDA_ERROR_INVALID_PTX;
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule, const char* name) {
  return std::strcmp(name, "echo") == 0 ? create(function) : CUDA_ERROR_NOT_FOUND;
}

CUresult cuFuncSetAttribute(CUfunction, CUfunction_attribute attribute, int value) {
  if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
    sharedLimit = value;
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t size) {
  *address = reinterpret_cast<CUdeviceptr>(std::malloc(size));
  return size == 0 ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t size) {
  std::memcpy(host(to), from, size);
  return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t size) {
  std::memcpy(to, host(from), size);
  return CUDA_SUCCESS;
}

CUresult cuTensorMapEncodeTiled(CUtensorMap* encoded, CUtensorMapDataType type, cuuint32_t rank, void* base,
                                const cuuint64_t* dims, const cuuint64_t* strides, const cuuint32_t* box,
                                const cuuint32_t* steps, CUtensorMapInterleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion, CUtensorMapFloatOOBfill) {
  if (rank != 2 || reinterpret_cast<uintptr_t>(encoded) % 64 != 0)
    return CUDA_ERROR_INVALID_VALUE;
  Map map = {static_cast<int32_t*>(base),
             type,
             swizzle,
             {int32_t(dims[0]), int32_t(dims[1])},
             int32_t(strides[0]),
             {int32_t(box[0]), int32_t(box[1])},
             {int32_t(steps[0]), int32_t(steps[1])}};
  std::memcpy(encoded, &map, sizeof map);
  return CUDA_SUCCESS;
}

/// The corners stand in for the sizes, and the channels and pixels for the box.
CUresult cuTensorMapEncodeIm2col(CUtensorMap* encoded, CUtensorMapDataType type, cuuint32_t /*rank*/, void* base,
                                 const cuuint64_t* /*dims*/, const cuuint64_t* strides, const int* lower,
                                 const int* upper, cuuint32_t channels, cuuint32_t pixels, const cuuint32_t* steps,
                                 CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                 CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
  const cuuint64_t corners[] = {cuuint64_t(*lower), cuuint64_t(*upper)};
  const cuuint32_t box[] = {channels, pixels};
  return cuTensorMapEncodeTiled(encoded, type, 2, base, corners, strides, box, steps, interleave, swizzle, promotion,
                                fill);
}

CUresult cuLaunchKernelEx(const CUlaunchConfig* launch, CUfunction, void** parameters, void**) {
  if (int(launch->sharedMemBytes) > sharedLimit || !launch->hStream)
    return CUDA_ERROR_INVALID_VALUE;
  if (capturing)
    ++capturedLaunches;
  else
    echo(*launch, parameters);
  return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream) {
  if (says("hang"))
    std::this_thread::sleep_for(std::chrono::minutes(1));
  return says("fault") ? CUDA_ERROR_ILLEGAL_ADDRESS : CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture(CUstream, CUstreamCaptureMode) {
  capturing = true;
  return CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream, CUgraph* graph) {
  capturing = false;
  return create(graph);
}

/// A launch takes 2 microseconds, or 5.
CUresult cuEventElapsedTime(float* milliseconds, CUevent, CUevent) {
  *milliseconds = float(capturedLaunches) * (says("slow") ? 0.005F : 0.002F);
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice) { return create(context); }
CUresult cuCtxSetCurrent(CUcontext context) { return context ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT; }
CUresult cuStreamCreate(CUstream* stream, unsigned) { return create(stream); }
CUresult cuGraphInstantiateWithFlags(CUgraphExec* replay, CUgraph, unsigned long long) { return create(replay); }
CUresult cuGraphLaunch(CUgraphExec replay, CUstream) { return replay ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE; }
CUresult cuEventCreate(CUevent* event, unsigned) { return create(event); }
CUresult cuEventRecord(CUevent event, CUstream) { return event ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE; }

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
