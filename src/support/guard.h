// LLVM and MLIR end the process on some bad input, and crash on other. A guard turns both into a return value.
//
// Its handlers are the only process-wide state in ferry. Outside a guard, they pass everything on.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace ferry {

struct Interruption {
  enum class Kind : uint8_t { FatalError, OutOfMemory, StackOverflow, Crash };

  Kind kind;
  std::string detail;
};

/// Runs `work`, and says what cut it short, if anything did. No destructor runs in that case, and what `work` was
/// changing must be neither used nor freed.
std::optional<Interruption> runGuarded(llvm::function_ref<void()> work);

/// While it lives, guards on its thread catch crashes, stack overflows and failures of `new` too. The host's handlers
/// for those are put back when the last one ends.
class CrashCatcher {
public:
  CrashCatcher();
  CrashCatcher(const CrashCatcher&) = delete;
  CrashCatcher& operator=(const CrashCatcher&) = delete;
  ~CrashCatcher();

private:
  std::unique_ptr<char[]> handlerStack_; ///< Null if the thread has one of its own.
};

} // namespace ferry
