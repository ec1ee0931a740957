// The objects that a program holds handles to. A handle is a number that is never used again, so a stale or a wild one
// gets an error, and not a crash.
#pragma once

#include "core/call.h"

#include <deque>
#include <map>
#include <memory>
#include <vector>

namespace ferry::cuda {

/// The process's one T. It is made on first use and never destroyed, since programs make calls until their very end.
template <typename T>
T& immortal() {
  static T& object = *new T;
  return object;
}

/// This thread's T. A thread_local one would be destroyed before the program's destructors have made their calls.
template <typename T>
T& ofThisThread() {
  thread_local T* object = nullptr;
  if (!object)
    object = &immortal<std::deque<T>>().emplace_back();
  return *object;
}

/// Above any address in a program, since the runtime takes either a kernel's handle or its host function.
inline uint64_t lastHandle = uint64_t{1} << 56;

/// T has a member `handle`.
template <typename T>
class Handles {
public:
  using Handle = decltype(T::handle);

  static std::shared_ptr<T> make() {
    auto object = std::make_shared<T>();
    object->handle = static_cast<Handle>(pointerTo(lastHandle += 16));
    return all()[object->handle] = object;
  }

  static const std::shared_ptr<T>& get(const void* handle, int code = CUDA_ERROR_INVALID_HANDLE) {
    const auto found = all().find(handle);
    require(found != all().end(), code);
    return found->second;
  }

  static void remove(const void* handle, int code = CUDA_ERROR_INVALID_HANDLE) { require(all().erase(handle), code); }

  template <typename Predicate>
  static void removeIf(Predicate predicate) {
    std::erase_if(all(), [&](const auto& entry) { return predicate(*entry.second); });
  }

  /// In the order of their making.
  static std::map<const void*, std::shared_ptr<T>>& all() {
    return immortal<std::map<const void*, std::shared_ptr<T>>>();
  }
};

} // namespace ferry::cuda
