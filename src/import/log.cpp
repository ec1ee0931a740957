#include "import/log.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::import {

void Log::error(const llvm::Value& culprit, const llvm::Twine& message) {
  if (!full())
    add(describe(culprit, message));
}

void Log::error(const llvm::Twine& message) { add({.location = {.file = file_.str()}, .message = message.str()}); }

Diagnostic Log::describe(const llvm::Value& culprit, const llvm::Twine& message) const {
  return positions_.describe(culprit, message.str(), file_);
}

void Log::add(Diagnostic diagnostic) {
  const SourceLocation& at = diagnostic.location;
  for (const auto& [index, earlier] : llvm::enumerate(diagnostics_)) {
    const bool sameLine = earlier.location.file == at.file && earlier.location.line == at.line &&
                          earlier.location.lineText == at.lineText;
    if (sameLine && (earlier.message == diagnostic.message || (index < muted_ && !at.lineText.empty())))
      return;
  }
  if (diagnostic.severity == Severity::Error ? full() : diagnostics_.size() >= MaxErrors)
    return;
  errors_ += diagnostic.severity == Severity::Error ? 1 : 0;
  if (errors_ <= MaxErrors)
    diagnostics_.push_back(std::move(diagnostic));
}

void Log::muteReportedLines() { muted_ = diagnostics_.size(); }

std::vector<Diagnostic> Log::take() {
  diagnostics_.sort([](const Diagnostic& a, const Diagnostic& b) {
    return std::tie(a.location.file, a.location.line) < std::tie(b.location.file, b.location.line);
  });
  if (errors_ > MaxErrors)
    diagnostics_.push_back({Severity::Note,
                            {.file = file_.str()},
                            "there are more errors; only " + std::to_string(MaxErrors) + " are shown"});
  return {diagnostics_.begin(), diagnostics_.end()};
}

} // namespace ferry::import
