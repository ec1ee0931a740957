// The short mid-level pipeline, for code that no optimiser has seen.
#pragma once

#include <llvm/ADT/StringSet.h>

namespace llvm {
class Module;
} // namespace llvm

namespace ferry::prepare {

/// Inlines and simplifies every function.
void optimize(llvm::Module& module);

/// Only the functions named in `library`. They are inlined into the rest, which otherwise stays as it is.
void optimizeLibrary(llvm::Module& module, const llvm::StringSet<>& library);

} // namespace ferry::prepare
