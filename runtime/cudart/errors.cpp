// The runtime's errors. Programs print these descriptions and tests match them, so they are worded as users know them.
#include "calls.h"
#include "core/context.h"
#include "error_names.h"

namespace ferry::cuda::cudart {

const char* cudaGetErrorName(cudaError_t error) {
#define FERRY_NAME(code)                                                                                               \
  case code: return #code;
  switch (error) { FERRY_RUNTIME_ERRORS(FERRY_NAME) }
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
  switch (error) {
  case cudaSuccess: return "no error";
  case cudaErrorInvalidValue: return "invalid argument";
  case cudaErrorMemoryAllocation: return "out of memory";
  case cudaErrorInitializationError: return "initialization error";
  case cudaErrorCudartUnloading: return "driver shutting down";
  case cudaErrorInvalidConfiguration: return "invalid configuration argument";
  case cudaErrorInvalidPitchValue: return "invalid pitch argument";
  case cudaErrorInvalidSymbol: return "invalid device symbol";
  case cudaErrorInvalidMemcpyDirection: return "invalid copy direction for memcpy";
  case cudaErrorMissingConfiguration: return "__global__ function call is not configured";
  case cudaErrorInvalidDeviceFunction: return "invalid device function";
  case cudaErrorNoDevice: return "no CUDA-capable device is detected";
  case cudaErrorInvalidDevice: return "invalid device ordinal";
  case cudaErrorInvalidKernelImage: return "device kernel image is invalid";
  case cudaErrorDeviceUninitialized: return "invalid device context";
  case cudaErrorNoKernelImageForDevice: return "no kernel image is available for execution on the device";
  case cudaErrorUnsupportedLimit: return "limit is not supported on this architecture";
  case cudaErrorInvalidPtx: return "a PTX JIT compilation failed";
  case cudaErrorFileNotFound: return "file not found";
  case cudaErrorInvalidResourceHandle: return "invalid resource handle";
  case cudaErrorIllegalState: return "the operation cannot be performed in the present state";
  case cudaErrorSymbolNotFound: return "named symbol not found";
  case cudaErrorNotReady: return "device not ready";
  case cudaErrorIllegalAddress: return "an illegal memory access was encountered";
  case cudaErrorLaunchOutOfResources: return "too many resources requested for launch";
  case cudaErrorContextIsDestroyed: return "context is destroyed";
  case cudaErrorAssert: return "device-side assert triggered";
  case cudaErrorHostMemoryAlreadyRegistered: return "part or all of the requested memory range is already mapped";
  case cudaErrorHostMemoryNotRegistered: return "pointer does not correspond to a registered memory region";
  case cudaErrorMisalignedAddress: return "misaligned address";
  case cudaErrorLaunchFailure: return "unspecified launch failure";
  case cudaErrorCooperativeLaunchTooLarge: return "too many blocks in cooperative launch";
  case cudaErrorNotPermitted: return "operation not permitted";
  case cudaErrorNotSupported: return "operation not supported";
  case cudaErrorStreamCaptureUnsupported: return "operation not permitted when stream is capturing";
  case cudaErrorStreamCaptureInvalidated: return "operation failed due to a previous error during capture";
  case cudaErrorUnknown: return "unknown error";
  default: return cudart::cudaGetErrorName(error);
  }
}

cudaError_t cudaPeekAtLastError() {
  // On a GPU, a kernel is still running when its launch returns. Only once its failure is known does it stick here.
  const Context& context = contextStack().empty() ? primaryContext() : *contextStack().back();
  return static_cast<cudaError_t>(context.errorIsKnown ? context.error : lastError());
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudart::cudaPeekAtLastError();
  lastError() = cudaSuccess;
  return error;
}

} // namespace ferry::cuda::cudart
