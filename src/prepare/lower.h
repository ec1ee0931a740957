#pragma once

#include "isa/target.h"

namespace llvm {
class Module;
} // namespace llvm

namespace ferry::prepare {

/// The last step before code generation. Rewrites what PTX has no instruction for, above all what needs new control
/// flow or new memory. With `optimize`, also keeps the stack small.
void lower(llvm::Module& module, isa::Target target, bool optimize);

} // namespace ferry::prepare
