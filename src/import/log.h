// The diagnostics of one run of the pipeline.
#pragma once

#include "import/positions.h"
#include "support/reporter.h"

#include <list>

namespace ferry::import {

class Log final : public Reporter {
public:
  static constexpr size_t MaxErrors = 1000;

  /// `file` names the input. Only with `locate` do readers record positions, and is more than one error kept.
  Log(llvm::StringRef file, bool locate) : file_(file), locate_(locate) {}

  /// Null on the fast path.
  Positions* positions() { return locate_ ? &positions_ : nullptr; }
  size_t errorCount() const { return errors_; }
  bool failed() const { return errors_ != 0; }
  /// Whether further errors are dropped.
  bool full() const { return errors_ > (locate_ ? MaxErrors : 0); }

  void error(const llvm::Value& culprit, const llvm::Twine& message) override;
  /// For an error that belongs to no line.
  void error(const llvm::Twine& message);
  void add(Diagnostic diagnostic);
  Diagnostic describe(const llvm::Value& culprit, const llvm::Twine& message) const;

  /// Drops all later errors on the lines that have one now: they would be its consequences.
  void muteReportedLines();

  /// In the order of the input, each once.
  std::vector<Diagnostic> take();

private:
  llvm::StringRef file_;
  bool locate_;
  Positions positions_;
  std::list<Diagnostic> diagnostics_;
  size_t errors_ = 0;
  size_t muted_ = 0; ///< How many of the first diagnostics mute their line.
};

} // namespace ferry::import
