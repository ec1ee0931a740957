#pragma once

#include "isa/target.h"
#include "support/reporter.h"

#include <llvm/ADT/StringMap.h>

namespace llvm {
class Module;
} // namespace llvm

namespace ferry::prepare {

/// Answers each call to __nvvm_reflect, and deletes the branches that the answers rule out: those may hold
/// instructions that the target lacks. `answers` go before the ones that the target and the module's flags give.
void foldReflection(llvm::Module& module, isa::Target target, const llvm::StringMap<uint32_t>& answers,
                    Reporter& reporter);

} // namespace ferry::prepare
