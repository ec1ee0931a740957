#include "support/diagnostic.h"

#include <llvm/Support/SourceMgr.h>

namespace ferry {

void print(llvm::raw_ostream& out, const Diagnostic& diagnostic) {
  const SourceLocation& at = diagnostic.location;
  const auto kind = diagnostic.severity == Severity::Error     ? llvm::SourceMgr::DK_Error
                    : diagnostic.severity == Severity::Warning ? llvm::SourceMgr::DK_Warning
                                                               : llvm::SourceMgr::DK_Note;
  const llvm::SourceMgr unused;
  const int line = at.line != 0 ? static_cast<int>(at.line) : -1;
  llvm::SMDiagnostic(unused, {}, at.file, line, static_cast<int>(at.column) - 1, kind, diagnostic.message, at.lineText,
                     {})
      .print(nullptr, out);
  for (const Diagnostic& note : diagnostic.notes)
    print(out, note);
}

} // namespace ferry
