// Says what is wrong with a call of an intrinsic or a library function, in more words than LLVM's verifier has.
#pragma once

#include "import/log.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Intrinsics.h>

namespace ferry::import {

/// Reports each call with the wrong types or with a bad constant operand, and turns it into a call of an external
/// function, so that the rest of the module can still be checked.
void setAsideBadCalls(llvm::Module& module, Log& log);

/// The same for calls of an `llvm.*` name that is no intrinsic. Those are fine in code that reflection removes.
void setAsideUnknownCalls(llvm::Module& module, Log& log);

/// Reports each call of a function named in `library` that has other types than the function. Returns whether none has.
bool checkLibraryCalls(const llvm::Module& module, const llvm::StringSet<>& library, Log& log);

std::string explainUnknownIntrinsic(llvm::StringRef name);

/// "void llvm.nvvm.x(i32)", or "any overload of llvm.x".
std::string describeSignature(llvm::Intrinsic::ID id, llvm::LLVMContext& context);

} // namespace ferry::import
