#pragma once

#include <llvm/ADT/Twine.h>

namespace llvm {
class Value;
} // namespace llvm

namespace ferry {

/// Takes errors about IR. Passes name the culprit; only the importer knows which line of the input it came from.
class Reporter {
public:
  virtual ~Reporter() = default;

  /// `culprit` is an instruction, an argument or a global, and need not outlive the call.
  virtual void error(const llvm::Value& culprit, const llvm::Twine& message) = 0;
};

} // namespace ferry
