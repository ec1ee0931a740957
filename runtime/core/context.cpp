#include "core/context.h"

#include "core/lock.h"
#include "core/memory.h"
#include "core/module.h"
#include "core/report.h"
#include "core/stream.h"

namespace ferry::cuda {
namespace {

bool initialized = false;

} // namespace

void Context::throwIfFailed() {
  errorIsKnown = error != CUDA_SUCCESS;
  require(!errorIsKnown, error);
}

void Context::synchronize() {
  waitUntil([&] { return unfinishedTasks == 0; });
  flushKernelOutput();
}

void Context::reset() {
  synchronize();
  destroyStreamsOf(*this);
  unloadModulesOf(*this);
  releaseMemoryOf(*this);
  *this = {handle};
}

void initialize() {
  require(!isForked(), CUDA_ERROR_NOT_INITIALIZED);
  require(!isAside(), CUDA_ERROR_NOT_PERMITTED);
  if (initialized)
    return;
  session();
  watchProcess();
  initialized = true;
}

void requireInitialized() {
  require(initialized || currentCall().api == Api::Runtime, CUDA_ERROR_NOT_INITIALIZED);
  initialize();
}

void requireDevice(CUdevice device) {
  requireInitialized();
  require(device == 0, CUDA_ERROR_INVALID_DEVICE);
}

Context& primaryContext() {
  static Context& primary = *Handles<Context>::make();
  return primary;
}

std::vector<Context*>& contextStack() { return ofThisThread<std::vector<Context*>>(); }

void makeCurrent(Context* context) {
  std::vector<Context*>& stack = contextStack();
  if (!stack.empty())
    stack.pop_back();
  if (context)
    stack.push_back(context);
}

Context& currentContext() {
  requireInitialized();
  std::vector<Context*>& stack = contextStack();
  if (currentCall().api == Api::Runtime) {
    if (stack.empty())
      stack.push_back(&primaryContext());
    if (stack.back() == &primaryContext())
      stack.back()->isActive = stack.back()->isUsedByRuntime = true;
  }
  require(!stack.empty(), CUDA_ERROR_INVALID_CONTEXT);
  require(stack.back()->isActive, CUDA_ERROR_CONTEXT_IS_DESTROYED);
  return *stack.back();
}

Context& context() {
  Context& current = currentContext();
  current.throwIfFailed();
  return current;
}

Context& contextOf(CUcontext handle) {
  if (!handle)
    return currentContext();
  requireInitialized();
  Context& named = *Handles<Context>::get(handle, CUDA_ERROR_INVALID_CONTEXT);
  require(named.isActive || &named == &primaryContext(), CUDA_ERROR_INVALID_CONTEXT);
  return named;
}

} // namespace ferry::cuda
