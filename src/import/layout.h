// What a module says about the machine that it is for.
#pragma once

#include "import/import.h"

namespace ferry::import {

inline constexpr llvm::StringLiteral DefaultTriple = "nvptx64-nvidia-cuda";

/// The data layout under which a module is compiled, given the triple and the layout that it states.
std::string chooseDataLayout(const Request& request, llvm::StringRef triple, llvm::StringRef stated);

/// Refuses a module for another machine, unless `overridden`, and gives it the NVPTX triple.
void adoptTriple(llvm::Module& module, bool overridden, Log& log);

struct Machine {
  std::optional<isa::Target> target;
  std::optional<isa::PtxVersion> ptxVersion;
};

/// Completes `asked` from the module's own attributes. Reports an error if that leaves no target.
Machine chooseMachine(const llvm::Module& module, Machine asked, std::optional<isa::Target> fallback, Log& log);

} // namespace ferry::import
