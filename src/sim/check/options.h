// What a launch asks of the checks.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <vector>

namespace ferry::sim {
class Locations;
} // namespace ferry::sim

namespace ferry::sim::check {

/// Hides the findings of a kind that have either side on a line: of the PTX, or of the source that it came from.
struct Suppression {
  std::string kind;
  std::string file;  ///< The end of its path; empty for any.
  unsigned line = 0; ///< 0 for any.

  /// `KIND`, `KIND:LINE` or `KIND:FILE:LINE`.
  static llvm::Expected<Suppression> parse(llvm::StringRef text);
  bool namesLineOf(const Locations& locations, uint32_t pc) const;
};

struct Options {
  bool enabled = true;
  /// Also report what breaks only the letter of the ISA.
  bool strict = false;
  bool traces = false;
  std::vector<Suppression> suppressions;

  /// Those that let a load or store stray from its buffer. They have to name its line.
  std::vector<Suppression> overrunExcuses() const;
};

} // namespace ferry::sim::check
