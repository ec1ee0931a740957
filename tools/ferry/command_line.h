// What the commands share: reading flags, and complaining about them.
#pragma once

#include "api/compile.h"
#include "commands.h"
#include "support/diagnostic.h"

#include <llvm/Option/ArgList.h>
#include <llvm/Option/OptTable.h>
#include <llvm/Support/Allocator.h>

namespace ferry::tool {

/// Prints `ferry: error: message`, and returns the exit status for it.
int fail(const llvm::Twine& message);

void printVersion();

/// A parsed command line. Flags with a bad value are collected in `errors`, and read as if absent.
class CommandLine {
public:
  template <typename T>
  using Choices = std::initializer_list<std::pair<llvm::StringRef, T>>;

  /// Expands @FILE arguments too.
  CommandLine(const llvm::opt::OptTable& table, Arguments arguments);

  const llvm::opt::InputArgList& flags() const { return flags_; }
  const std::vector<Diagnostic>& errors() const { return errors_; }
  void reject(const llvm::Twine& message);
  /// Prints a command's diagnostics, and then `errors`.
  void report(std::vector<Diagnostic> diagnostics, bool json) const;

  /// The meaning of the flag's last value, which must be one of `choices`.
  template <typename T>
  std::optional<T> choose(llvm::opt::OptSpecifier flag, Choices<T> choices) {
    const std::optional<size_t> index = find(flag, llvm::to_vector(llvm::make_first_range(choices)));
    return index ? std::optional(choices.begin()[*index].second) : std::nullopt;
  }
  std::optional<bool> boolean(llvm::opt::OptSpecifier flag);

private:
  std::optional<size_t> find(llvm::opt::OptSpecifier flag, llvm::ArrayRef<llvm::StringRef> names);

  llvm::BumpPtrAllocator strings_;
  llvm::opt::InputArgList flags_;
  std::vector<Diagnostic> errors_;
};

void printTimes(llvm::ArrayRef<StageTime> times);
std::string listTargets();
std::optional<isa::Target> parseTarget(llvm::StringRef name, CommandLine& line);

} // namespace ferry::tool
