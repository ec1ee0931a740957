#include "support/guard.h"

#include <llvm/Support/ErrorHandling.h>

#include <array>
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <mutex>
#include <sys/resource.h>
#include <utility>

namespace ferry {
namespace {

struct Guard {
  sigjmp_buf resume;
  Interruption::Kind kind;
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

/// Whether `address` is where the stack ends, for a stack that holds the innermost guard.
bool isStackLimit(const void* address) {
  constexpr uintptr_t Slack = uintptr_t{1} << 20;
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  const uintptr_t depth = reinterpret_cast<uintptr_t>(innermost) - reinterpret_cast<uintptr_t>(address);
  return depth + Slack > stack.rlim_cur && depth < stack.rlim_cur + Slack;
}

void onSignal(int number, siginfo_t* info, void* /*context*/) {
  const bool overflow = number == SIGSEGV && isStackLimit(info->si_addr);
  interrupt(overflow ? Interruption::Kind::StackOverflow : Interruption::Kind::Crash, strsignal(number));
  std::signal(number, SIG_DFL);
  std::raise(number);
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
    return Interruption{guard.kind, guard.detail.data()};
  }
  work();
  innermost = outer;
  return std::nullopt;
}

void guardAgainstCrashes() {
  static std::array<char, size_t{64} << 10> handlerStack;
  const stack_t stack{.ss_sp = handlerStack.data(), .ss_size = handlerStack.size()};
  sigaltstack(&stack, nullptr);

  struct sigaction action{};
  action.sa_sigaction = onSignal;
  // The handler leaves by a jump, which would keep the signal blocked.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int number : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP})
    sigaction(number, &action, nullptr);

  std::set_new_handler([] {
    interrupt(Interruption::Kind::OutOfMemory, "");
    throw std::bad_alloc();
  });
}

} // namespace ferry
