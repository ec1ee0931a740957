#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace ferry::import {

inline constexpr llvm::StringLiteral DefaultTriple = "nvptx64-nvidia-cuda";

/// The data layout under which a module is compiled, given the triple and the layout that it states.
std::string chooseDataLayout(llvm::StringRef triple, llvm::StringRef stated, bool shortPointers);

} // namespace ferry::import
