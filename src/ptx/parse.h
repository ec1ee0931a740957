#pragma once

#include "ptx/module.h"
#include "support/diagnostic.h"

#include <variant>

namespace ferry::ptx {

/// PTX as text. Function::positions are offsets into it.
struct Source {
  std::string name;
  std::string text;

  SourceLocation locate(uint32_t position) const;
};

/// Reads any compiler's PTX, or gives the first error. Of the debug information, only line tables are kept.
/// Modules that follow each other in the text are linked into one.
std::variant<Module, Diagnostic> parse(const Source& source);

} // namespace ferry::ptx
