#include "core/call.h"

#include "core/handles.h"
#include "core/lock.h"
#include "core/report.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <pthread.h>
#include <thread>

namespace ferry::cuda {
namespace {

struct Lock {
  std::mutex mutex;
  std::condition_variable changed;
};

thread_local const Call* current = nullptr;
thread_local int last = 0;
thread_local bool aside = false;
std::atomic<bool> exiting = false;
bool forked = false;

void onExit() {
  exiting = true;
  enter({"exit", Api::Driver}, [] { flushKernelOutput(); });
  exiting = false; // Later handlers and destructors may still launch.
}

void onFork() {
  new (&immortal<Lock>()) Lock; // Another thread may have held it.
  forked = true;
}

} // namespace

int enter(const Call& call, void (*body)(const void*), const void* argument) {
  // As when a signal handler exits during a kernel.
  if (current)
    return CUDA_ERROR_NOT_PERMITTED;
  const std::scoped_lock lock(immortal<Lock>().mutex);
  current = &call;
  int code = CUDA_SUCCESS;
  try {
    body(argument);
  } catch (const Error& error) {
    code = error.code;
  } catch (const std::exception&) { // No memory, or no thread.
    code = CUDA_ERROR_OUT_OF_MEMORY;
  }
  current = nullptr;
  if (call.api == Api::Runtime && code != CUDA_SUCCESS && code != CUDA_ERROR_NOT_READY)
    last = code;
  return code;
}

const Call& currentCall() { return *current; }
int& lastError() { return last; }

void fail(int code) { throw Error{code}; }

void notImplemented(const char* what) {
  sayError(current->name + std::string(" is not implemented") + (what ? std::string(" for ") + what : ""));
  fail(CUDA_ERROR_NOT_SUPPORTED);
}

void waitUntil(const std::function<bool()>& condition) {
  Lock& lock = immortal<Lock>();
  std::unique_lock held(lock.mutex, std::adopt_lock);
  lock.changed.wait(held, condition);
  held.release(); // It is enter()'s to unlock.
}

void wakeWaiters() { immortal<Lock>().changed.notify_all(); }

void runAside(std::function<void()> unlocked, std::function<void()> locked) {
  std::thread([unlocked = std::move(unlocked), locked = std::move(locked)]() mutable {
    aside = true;
    unlocked();
    enter({"a stream", Api::Driver}, [&] {
      locked();
      // What they hold must be let go of under the lock.
      unlocked = locked = nullptr;
    });
  }).detach();
}

bool isAside() { return aside; }
bool isForked() { return forked; }
bool isExiting() { return exiting; }

void watchProcess() {
  std::atexit(onExit);
  pthread_atfork(nullptr, nullptr, onFork);
}

} // namespace ferry::cuda
