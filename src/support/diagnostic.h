// What ferry tells its user about an input.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>
#include <string>
#include <vector>

namespace ferry {

/// Lines and columns count from 1; 0 means unknown.
struct SourceLocation {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  std::string lineText;  ///< Shown above the caret; empty if the file is not at hand.
  bool inSource = false; ///< From line info: in the source that the input was compiled from.
};

enum class Severity : uint8_t { Error, Warning, Note };

struct Diagnostic {
  Severity severity = Severity::Error;
  SourceLocation location;
  std::string message;
  std::vector<Diagnostic> notes;
  std::string kind; ///< Of a finding, as in "race". The message ends with it too.
};

/// With bad bytes replaced.
std::string validUtf8(llvm::StringRef text);

/// An error that is about no place in an input.
Diagnostic usageError(const llvm::Twine& message);

/// Prints `FILE:LINE:COL: error: message`, the source line and a caret, then the notes.
void print(llvm::raw_ostream& out, const Diagnostic& diagnostic);

/// Prints one line: a JSON array with an object for each diagnostic.
void printJson(llvm::raw_ostream& out, llvm::ArrayRef<Diagnostic> diagnostics);

} // namespace ferry
