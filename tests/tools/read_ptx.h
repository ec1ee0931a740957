#pragma once

#include "ptx/parse.h"
#include "support/files.h"

namespace ferry {

inline ptx::Source standardInput() { return {"<stdin>", llvm::ExitOnError()(readFile("-"))->getBuffer().str()}; }

/// Exits with the error if it is not PTX.
inline ptx::Module readPtx(const ptx::Source& source) {
  std::variant<ptx::Module, Diagnostic> parsed = ptx::parse(source);
  if (const auto* error = std::get_if<Diagnostic>(&parsed)) {
    print(llvm::errs(), *error);
    std::exit(1);
  }
  return std::move(*std::get_if<ptx::Module>(&parsed));
}

} // namespace ferry
