// What every text input goes through before a parser sees it.
#pragma once

#include "import/log.h"

#include <llvm/Support/SourceMgr.h>

namespace ferry::import {

/// LLVM's and MLIR's parsers recurse on brackets.
inline constexpr int MaxNesting = 256;

class Source {
public:
  /// Drops a byte-order mark. Refuses text that is not UTF-8 or is nested too deeply. `comment` starts a line comment.
  static std::optional<Source> open(llvm::MemoryBufferRef input, llvm::StringRef comment, Log& log);

  llvm::StringRef text() const { return text_; }
  llvm::SourceMgr& manager() { return manager_; }
  /// Takes linear time in all, if called in the order of the text.
  Place placeOf(const char* at);
  /// For a line and a column that count from 1.
  Place placeOf(unsigned line, unsigned column);

private:
  Source(llvm::StringRef text, llvm::StringRef name);

  llvm::StringRef text_;
  llvm::StringRef name_;
  llvm::SourceMgr manager_;
  Place last_;
};

/// What to add to a syntax error at `place`, if its cause is invisible.
std::string explainStrayBytes(const Place& place);

} // namespace ferry::import
