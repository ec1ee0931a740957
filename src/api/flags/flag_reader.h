// Parsed flags. Those with a bad value are collected in `errors`, and read as if absent.
#pragma once

#include "support/diagnostic.h"

#include <llvm/Option/ArgList.h>
#include <llvm/Option/OptTable.h>

namespace ferry {

class FlagReader {
public:
  template <typename T>
  using Choices = std::initializer_list<std::pair<llvm::StringRef, T>>;

  /// The table and the strings must outlive the reader.
  void parse(const llvm::opt::OptTable& table, llvm::ArrayRef<const char*> arguments);

  const llvm::opt::InputArgList& flags() const { return flags_; }
  const std::vector<Diagnostic>& errors() const { return errors_; }
  void reject(const llvm::Twine& message);

  /// The meaning of the flag's last value, which must be one of `choices`.
  template <typename T>
  std::optional<T> choose(llvm::opt::OptSpecifier flag, Choices<T> choices) {
    const std::optional<size_t> index = find(flag, llvm::to_vector(llvm::make_first_range(choices)));
    return index ? std::optional(choices.begin()[*index].second) : std::nullopt;
  }
  std::optional<bool> boolean(llvm::opt::OptSpecifier flag);

private:
  std::optional<size_t> find(llvm::opt::OptSpecifier flag, llvm::ArrayRef<llvm::StringRef> names);

  llvm::opt::InputArgList flags_;
  std::vector<Diagnostic> errors_;
};

} // namespace ferry
