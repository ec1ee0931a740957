// The intrinsics that LLVM 23 and later added or changed, where LLVM 22 or PTX has another way to say the same.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
} // namespace llvm

namespace ferry::import {

/// What an error says of something that may be right for a later LLVM.
inline constexpr llvm::StringLiteral NewerThanFerry = "the IR is newer than ferry, which is built on LLVM 22";

/// Leaves alone what it does not know, and any call whose types are not the expected ones.
void downgradeIntrinsics(llvm::Module& module);

} // namespace ferry::import
