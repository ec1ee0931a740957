// The edge of the C interface: no exception crosses it, and what a call has to say becomes a ferry_result.
#pragma once

#include "support/diagnostic.h"

#include <llvm/Support/Error.h>

#include <ferry/ferry.h>
#include <optional>

namespace ferry::c {

struct Answer {
  ferry_status status = FERRY_OK;
  std::vector<Diagnostic> diagnostics;
  std::optional<std::string> output;
  std::string target;
  uint64_t warpInstructions = 0;
};

Answer refuse(const llvm::Twine& message);
Answer refuse(llvm::Error error);

/// Every function that has a `result` parameter goes through here.
ferry_status answer(const ferry_result** result, llvm::function_ref<Answer()> work) noexcept;

inline llvm::StringRef nameOr(const char* name, llvm::StringRef otherwise) {
  return name != nullptr ? name : otherwise;
}

/// Refuses a source that is missing or too large.
llvm::Expected<llvm::StringRef> bytesOf(const ferry_source* source);
inline llvm::StringRef nameOf(const ferry_source& source) { return nameOr(source.name, "<input>"); }

} // namespace ferry::c
