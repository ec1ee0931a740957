// What the commands share: reading flags, and complaining about them.
#pragma once

#include "api/flags/compile_flags.h"
#include "commands.h"
#include "support/diagnostic.h"

#include <llvm/Support/Allocator.h>

namespace ferry::tool {

/// Prints `ferry: error: message`, and returns the exit status for it.
int fail(const llvm::Twine& message);

void printVersion();

class CommandLine : public FlagReader {
public:
  /// Expands @FILE arguments too.
  CommandLine(const llvm::opt::OptTable& table, Arguments arguments);

  /// Prints a command's diagnostics, and then `errors`.
  void report(std::vector<Diagnostic> diagnostics, bool json) const;

private:
  llvm::BumpPtrAllocator strings_;
};

void printTimes(llvm::ArrayRef<StageTime> times);

} // namespace ferry::tool
