// Contexts: what owns memory, modules, streams and events, and what a kernel's failure sticks to.
#pragma once

#include "core/handles.h"

#include <array>

namespace ferry::cuda {

struct Stream;
struct Task;

struct Context {
  static constexpr std::array<size_t, CU_LIMIT_PERSISTING_L2_CACHE_SIZE + 1> DefaultLimits{1024, 1 << 20, 8 << 20, 2,
                                                                                           2048, 64,      0};

  CUcontext handle = nullptr;
  bool isActive = false;        ///< A context that is destroyed stays, since threads may still have it current.
  bool isUsedByRuntime = false; ///< Which holds a reference to the primary context.
  unsigned flags = 0;
  CUfunc_cache cacheConfig = CU_FUNC_CACHE_PREFER_NONE;
  std::array<size_t, DefaultLimits.size()> limits = DefaultLimits;
  /// Once work has failed, no more runs, and every call that needs the context returns this.
  int error = CUDA_SUCCESS;
  bool errorIsKnown = false; ///< A call has returned it.
  size_t unfinishedTasks = 0;
  std::shared_ptr<Stream> legacyStream;
  std::vector<std::shared_ptr<Task>> orphanedTasks; ///< The last of each blocking stream that was destroyed early.

  void throwIfFailed();
  /// Waits for all of its work.
  void synchronize();
  /// Frees all that it owns, and clears the error.
  void reset();
};

void initialize();
/// The runtime initialises itself; the driver has to be told.
void requireInitialized();
void requireDevice(CUdevice device);

Context& primaryContext();
/// This thread's. The last is current.
std::vector<Context*>& contextStack();
void makeCurrent(Context* context);
/// Even if it has failed. For a call of the runtime, this is by default the primary one.
Context& currentContext();
/// The current context, which has not failed.
Context& context();
/// Null means the current one.
Context& contextOf(CUcontext handle);

} // namespace ferry::cuda
