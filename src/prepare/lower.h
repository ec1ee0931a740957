#pragma once

#include "isa/target.h"

namespace llvm {
class Module;
} // namespace llvm

namespace ferry::prepare {

/// The last step before code generation. Rewrites what would need new control flow or new memory there, and, if
/// `mergeAccesses`, joins neighbouring loads and stores.
void lower(llvm::Module& module, isa::Target target, bool mergeAccesses);

} // namespace ferry::prepare
