// LLVM 23 and later print text that LLVM 22's parser refuses. Here it is spelt again in LLVM 22's words, line for line.
// Only promises and hints are ever left out; whatever else has no older spelling stays, for the parser to refuse.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>
#include <vector>

namespace ferry::import {

struct RespeltText {
  /// Where a replacement ends, in the new text and in the original.
  struct Edit {
    size_t end;
    size_t originalEnd;
  };

  std::string text;
  std::vector<Edit> edits;

  size_t originalOffset(size_t offset) const;
};

/// Nothing if `text` has no newer spelling. A zero byte must follow it.
std::optional<RespeltText> respellNewerSyntax(llvm::StringRef text);

} // namespace ferry::import
