#pragma once

#include "isa/target.h"
#include "support/reporter.h"

namespace llvm {
class Module;
} // namespace llvm

namespace ferry::prepare {

/// Answers each call to __nvvm_reflect, and deletes the branches that the answers rule out: those may hold
/// instructions that the target lacks.
void foldReflection(llvm::Module& module, isa::Target target, Reporter& reporter);

} // namespace ferry::prepare
