// The driver's calls about itself and the device.
#include "calls.h"
#include "core/context.h"
#include "core/gpu.h"
#include "core/report.h"
#include "error_names.h"

#include <cstdio>

namespace ferry::cuda::driver {
namespace {

constexpr std::string_view PciBusId = "0000:01:00.0";

const Gpu& gpuOf(CUdevice device) {
  requireDevice(device);
  return gpu();
}

void copyText(char* buffer, int size, std::string_view text) {
  require(buffer && size > 0);
  buffer[text.copy(buffer, size - 1)] = '\0';
}

} // namespace

void cuInit(unsigned flags) {
  require(flags == 0);
  initialize();
}

void cuDriverGetVersion(int* version) { at(version) = CUDA_VERSION; }

void cuGetErrorName(CUresult error, const char** name) {
#define FERRY_NAME(code)                                                                                               \
  case code: at(name) = #code; return;
  switch (error) { FERRY_DRIVER_ERRORS(FERRY_NAME) }
  at(name) = nullptr;
  fail(CUDA_ERROR_INVALID_VALUE);
}

void cuGetErrorString(CUresult error, const char** text) {
  driver::cuGetErrorName(error, text);
  *text = cudart::cudaGetErrorString(static_cast<cudaError_t>(error));
}

void cuDeviceGetCount(int* count) {
  requireInitialized();
  at(count) = 1;
}

void cuDeviceGet(CUdevice* device, int ordinal) {
  requireDevice(ordinal);
  at(device) = ordinal;
}

void cuDeviceGetName(char* name, int size, CUdevice device) { copyText(name, size, gpuOf(device).name); }
void cuDeviceTotalMem_v2(size_t* bytes, CUdevice device) { at(bytes) = gpuOf(device).memoryBytes; }

void cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  at(value) = gpuOf(device).attribute(attribute);
}

void cuDeviceComputeCapability(int* major, int* minor, CUdevice device) {
  driver::cuDeviceGetAttribute(major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  driver::cuDeviceGetAttribute(minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
}

void cuDeviceGetUuid_v2(CUuuid* uuid, CUdevice device) {
  at(uuid) = {};
  std::snprintf(uuid->bytes, sizeof uuid->bytes, "ferry sm_%u", gpuOf(device).sm);
}

void cuDeviceGetPCIBusId(char* id, int size, CUdevice device) {
  requireDevice(device);
  copyText(id, size, PciBusId);
}

void cuDeviceGetByPCIBusId(CUdevice* device, const char* id) {
  require(&at(id) == PciBusId, CUDA_ERROR_INVALID_DEVICE);
  driver::cuDeviceGet(device, 0);
}

void cuDeviceCanAccessPeer(int* can, CUdevice device, CUdevice peer) {
  requireDevice(device);
  requireDevice(peer);
  at(can) = 0;
}

// As on a GPU with no profiler attached.
void cuProfilerStart() { context(); }
void cuProfilerStop() { context(); }

} // namespace ferry::cuda::driver
