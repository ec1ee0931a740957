// What every call of either API goes through. Calls take turns under one lock, and report an error by throwing it.
#pragma once

#include <cstdint>
#include <cuda.h>
#include <driver_types.h>
#include <utility>

/// For libcudart, which is a library of its own.
#define FERRY_CUDA_EXPORT __attribute__((visibility("default")))

namespace ferry::cuda {

/// cudaStreamCallback_t, whose header libcudart.so.12 would contradict.
using RuntimeCallback = void (*)(cudaStream_t, cudaError_t, void*);

enum class Api : uint8_t { Driver, Runtime };

struct Call {
  const char* name;
  Api api;
  bool perThread; ///< The null stream is the thread's own, and not the legacy one.
  const void* caller;
};

/// A CUresult or a cudaError_t. They have the same number for all that both have.
struct Error {
  int code;
};

/// Returns the code that `body` threw, or 0.
FERRY_CUDA_EXPORT int enter(const Call& call, void (*body)(const void*), const void* argument);

template <typename Body>
int enter(const Call& call, const Body& body) {
  return enter(call, [](const void* argument) { (*static_cast<const Body*>(argument))(); }, &body);
}

/// The call that this thread is in.
const Call& currentCall();
/// This thread's, for cudaGetLastError.
int& lastError();

[[noreturn]] void fail(int code);
/// Says that the current call is not implemented, or only `what` of it, and fails.
[[noreturn]] FERRY_CUDA_EXPORT void notImplemented(const char* what = nullptr);

inline void require(bool condition, int code = CUDA_ERROR_INVALID_VALUE) {
  if (!condition)
    fail(code);
}

/// Where the APIs differ.
inline int byApi(CUresult driver, cudaError_t runtime) {
  return currentCall().api == Api::Driver ? static_cast<int>(driver) : static_cast<int>(runtime);
}

/// What a pointer that must not be null points to.
template <typename T>
T& at(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

/// Stores a result that the caller need not ask for.
template <typename T, typename Value>
void offer(T* pointer, const Value& value) {
  if (pointer)
    *pointer = value;
}

inline CUdeviceptr addressOf(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }
// NOLINTNEXTLINE(performance-no-int-to-ptr)
inline void* pointerTo(CUdeviceptr address) { return reinterpret_cast<void*>(address); }

} // namespace ferry::cuda
