// The driver's calls about contexts.
#include "calls.h"
#include "core/gpu.h"
#include "core/report.h"
#include "core/stream.h"

namespace ferry::cuda::driver {
namespace {

unsigned primaryReferences = 0;

Context& primaryOf(CUdevice device) {
  requireDevice(device);
  return primaryContext();
}

unsigned checkedFlags(unsigned flags) {
  require((flags & ~CU_CTX_FLAGS_MASK) == 0);
  return flags;
}

size_t& limitOf(CUlimit limit) {
  Context& current = context();
  require(limit < current.limits.size(), CUDA_ERROR_UNSUPPORTED_LIMIT);
  return current.limits[limit];
}

} // namespace

void cuDevicePrimaryCtxRetain(CUcontext* handle, CUdevice device) {
  at(handle) = primaryOf(device).handle;
  primaryContext().isActive = true;
  ++primaryReferences;
}

void cuDevicePrimaryCtxRelease_v2(CUdevice device) {
  Context& primary = primaryOf(device);
  require(primaryReferences != 0, CUDA_ERROR_INVALID_CONTEXT);
  if (--primaryReferences == 0 && !primary.isUsedByRuntime)
    primary.reset();
}

void cuDevicePrimaryCtxReset_v2(CUdevice device) { primaryOf(device).reset(); }
void cuDevicePrimaryCtxSetFlags_v2(CUdevice device, unsigned flags) { primaryOf(device).flags = checkedFlags(flags); }

void cuDevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* active) {
  at(flags) = primaryOf(device).flags;
  at(active) = primaryOf(device).isActive;
}

void cuCtxCreate_v2(CUcontext* handle, unsigned flags, CUdevice device) {
  requireDevice(device);
  require(handle != nullptr);
  checkedFlags(flags);
  Context& made = *Handles<Context>::make();
  made.isActive = true;
  made.flags = flags;
  contextStack().push_back(&made);
  *handle = made.handle;
}

void cuCtxCreate_v3(CUcontext* handle, CUexecAffinityParam* affinities, int count, unsigned flags, CUdevice device) {
  require(!affinities || count == 0, CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY);
  driver::cuCtxCreate_v2(handle, flags, device);
}

void cuCtxCreate_v4(CUcontext* handle, CUctxCreateParams* given, unsigned flags, CUdevice device) {
  const CUctxCreateParams options = given ? *given : CUctxCreateParams{};
  if (options.cigParams)
    notImplemented("graphics");
  driver::cuCtxCreate_v3(handle, options.execAffinityParams, options.numExecAffinityParams, flags, device);
}

void cuCtxDestroy_v2(CUcontext handle) {
  require(handle != nullptr);
  Context& doomed = contextOf(handle);
  require(&doomed != &primaryContext(), CUDA_ERROR_INVALID_CONTEXT);
  doomed.reset();
  if (!contextStack().empty() && contextStack().back() == &doomed)
    contextStack().pop_back();
}

void cuCtxPushCurrent_v2(CUcontext handle) {
  require(handle != nullptr);
  contextStack().push_back(&contextOf(handle));
}

void cuCtxPopCurrent_v2(CUcontext* handle) {
  requireInitialized();
  require(!contextStack().empty(), CUDA_ERROR_INVALID_CONTEXT);
  offer(handle, contextStack().back()->handle);
  contextStack().pop_back();
}

void cuCtxSetCurrent(CUcontext handle) {
  requireInitialized();
  makeCurrent(handle ? &contextOf(handle) : nullptr);
}

void cuCtxGetCurrent(CUcontext* handle) {
  requireInitialized();
  at(handle) = contextStack().empty() ? nullptr : contextStack().back()->handle;
}

void cuCtxGetDevice_v2(CUdevice* device, CUcontext handle) {
  contextOf(handle);
  at(device) = 0;
}

void cuCtxGetApiVersion(CUcontext handle, unsigned* version) {
  contextOf(handle);
  at(version) = 3020;
}

void cuCtxGetDevice(CUdevice* device) { driver::cuCtxGetDevice_v2(device, nullptr); }
void cuCtxGetId(CUcontext handle, unsigned long long* id) { at(id) = addressOf(contextOf(handle).handle); }
void cuCtxGetFlags(unsigned* flags) { at(flags) = currentContext().flags; }
void cuCtxSetFlags(unsigned flags) { currentContext().flags = checkedFlags(flags); }
void cuCtxSynchronize() { synchronizeContext(currentContext()); }
void cuCtxSynchronize_v2(CUcontext handle) { synchronizeContext(contextOf(handle)); }
void cuCtxGetLimit(size_t* value, CUlimit limit) { at(value) = limitOf(limit); }
void cuCtxGetCacheConfig(CUfunc_cache* config) { at(config) = context().cacheConfig; }
void cuCtxResetPersistingL2Cache() { context(); }

void cuCtxSetLimit(CUlimit limit, size_t value) {
  // A driver may grant another value than it is asked for.
  if (limit != CU_LIMIT_MALLOC_HEAP_SIZE)
    limitOf(limit) = value;
  else if (value > limitOf(limit))
    sayWarning("the heap of malloc on the device stays at " + std::to_string(limitOf(limit) >> 20) + " MiB");
}

void cuCtxSetCacheConfig(CUfunc_cache config) {
  require(config <= CU_FUNC_CACHE_PREFER_EQUAL);
  context().cacheConfig = config;
}

void cuCtxGetStreamPriorityRange(int* least, int* greatest) {
  currentContext();
  offer(least, 0);
  offer(greatest, HighestStreamPriority);
}

} // namespace ferry::cuda::driver
