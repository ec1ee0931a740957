// LLVM and MLIR end the process on some bad input, and crash on other. A guard turns both into a return value.
//
// The handlers are the only process-wide state in ferry. They are installed once and do nothing outside a guard.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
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

/// Makes guards catch crashes and failures of `new` too, and stack overflows on the calling thread. This takes over
/// the handlers for those, so it is for programs, and not for a library to call.
void guardAgainstCrashes();

} // namespace ferry
