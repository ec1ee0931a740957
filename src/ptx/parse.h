#pragma once

#include "ptx/module.h"
#include "support/diagnostic.h"

#include <variant>

namespace ferry::ptx {

/// PTX as text. Function::positions are offsets into it.
class Source {
public:
  Source(std::string name, std::string text);

  const std::string& name() const { return name_; }
  llvm::StringRef text() const { return text_; }
  SourceLocation locate(uint32_t position) const;

private:
  static constexpr size_t PageBytes = 4096;

  std::string name_;
  std::string text_;
  std::vector<uint32_t> linesBeforePage_;
};

/// Reads any compiler's PTX, or gives the first error. Of the debug information, only line tables are kept.
/// Modules that follow each other in the text are linked into one.
std::variant<Module, Diagnostic> parse(const Source& source);

} // namespace ferry::ptx
