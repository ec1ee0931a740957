#pragma once

#include "isa/target.h"

namespace llvm {
class Module;
} // namespace llvm

namespace ferry::prepare {

/// The last step before code generation. Rewrites what PTX has no instruction for, above all what needs new control
/// flow or new memory. With `optimize`, also shrinks the stack, and gives loops the shapes that suit ptxas.
void lower(llvm::Module& module, isa::Target target, bool optimize);

} // namespace ferry::prepare
