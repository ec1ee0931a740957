#include "support/guard.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ErrorHandling.h>

#include <array>
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <mutex>
#include <pthread.h>
#include <utility>

namespace ferry {
namespace {

struct Guard {
  sigjmp_buf resume;
  Interruption::Kind kind;
  const void* address;          ///< Of a bad access.
  std::array<char, 256> detail; ///< Filled without allocating: the heap may be full or damaged.
};

thread_local Guard* innermost = nullptr;

/// Returns only outside a guard.
void interrupt(Interruption::Kind kind, const char* detail) {
  if (innermost == nullptr)
    return;
  innermost->kind = kind;
  std::strncpy(innermost->detail.data(), detail, innermost->detail.size() - 1);
  siglongjmp(innermost->resume, 1);
}

template <Interruption::Kind Kind>
void onLlvmError(void* /*data*/, const char* reason, bool /*crashDiagnostics*/) {
  interrupt(Kind, reason);
  std::fprintf(stderr, "ferry: fatal error: %s\n", reason);
}

/// Whether `address` is where this thread's stack ends.
bool isStackLimit(const void* address) {
  constexpr uintptr_t Slack = uintptr_t{1} << 20;
  pthread_attr_t attributes;
  if (address == nullptr || pthread_getattr_np(pthread_self(), &attributes) != 0)
    return false;
  void* limit = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &limit, &size);
  pthread_attr_destroy(&attributes);
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(limit) + Slack < 2 * Slack;
}

constexpr std::array Signals{SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};

struct Host {
  std::mutex mutex;
  unsigned catchers = 0;
  std::array<struct sigaction, Signals.size()> actions;
  std::new_handler newHandler;
};
constinit Host host{};

void onSignal(int number, siginfo_t* info, void* context) {
  if (innermost != nullptr) {
    innermost->address = number == SIGSEGV ? info->si_addr : nullptr;
    interrupt(Interruption::Kind::Crash, strsignal(number));
  }
  // Julia, Go and Java take faults in their normal work.
  const struct sigaction& action = host.actions[llvm::find(Signals, number) - Signals.begin()];
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    sigaction(number, &action, nullptr);
    std::raise(number);
  } else if ((action.sa_flags & SA_SIGINFO) != 0) {
    action.sa_sigaction(number, info, context);
  } else {
    action.sa_handler(number);
  }
}

void onFailedNew() {
  interrupt(Interruption::Kind::OutOfMemory, "");
  if (host.newHandler == nullptr)
    throw std::bad_alloc();
  host.newHandler();
}

} // namespace

std::optional<Interruption> runGuarded(llvm::function_ref<void()> work) {
  static std::once_flag installed;
  std::call_once(installed, [] {
    llvm::install_fatal_error_handler(onLlvmError<Interruption::Kind::FatalError>);
    llvm::install_bad_alloc_error_handler(onLlvmError<Interruption::Kind::OutOfMemory>);
  });

  Guard guard{};
  Guard* const outer = std::exchange(innermost, &guard);
  if (sigsetjmp(guard.resume, 0) != 0) {
    innermost = outer;
    return Interruption{isStackLimit(guard.address) ? Interruption::Kind::StackOverflow : guard.kind,
                        guard.detail.data()};
  }
  work();
  innermost = outer;
  return std::nullopt;
}

CrashCatcher::CrashCatcher() {
  constexpr size_t HandlerStackBytes = size_t{64} << 10;
  stack_t stack{};
  if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
    handlerStack_ = std::make_unique_for_overwrite<char[]>(HandlerStackBytes);
    stack = {.ss_sp = handlerStack_.get(), .ss_size = HandlerStackBytes};
    sigaltstack(&stack, nullptr);
  }

  const std::scoped_lock lock(host.mutex);
  if (host.catchers++ != 0)
    return;
  struct sigaction ours{};
  ours.sa_sigaction = onSignal;
  // The handler leaves by a jump, which would keep the signal blocked.
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  // Two calls, so that the host's action is known before another thread can need it.
  for (auto [number, action] : llvm::zip_equal(Signals, host.actions))
    if (sigaction(number, nullptr, &action) == 0)
      sigaction(number, &ours, nullptr);
  host.newHandler = std::set_new_handler(onFailedNew);
}

CrashCatcher::~CrashCatcher() {
  if (handlerStack_) {
    const stack_t none{.ss_flags = SS_DISABLE};
    sigaltstack(&none, nullptr);
  }

  const std::scoped_lock lock(host.mutex);
  if (--host.catchers != 0)
    return;
  for (auto [number, action] : llvm::zip_equal(Signals, host.actions))
    if (struct sigaction last{}; sigaction(number, &action, &last) == 0 && last.sa_sigaction != onSignal)
      sigaction(number, &last, nullptr); // The host has set another since.
  std::set_new_handler(host.newHandler);
}

} // namespace ferry
