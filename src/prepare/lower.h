#pragma once

#include "isa/target.h"

namespace llvm {
class Module;
} // namespace llvm

namespace ferry::prepare {

/// The last step before code generation. Rewrites what PTX has no instruction for, above all what needs new control
/// flow or new memory. With `optimize`, also shrinks the stack, and gives loops the shapes that suit ptxas.
void lower(llvm::Module& module, isa::Target target, bool optimize);

/// Makes each `atomicrmw seq_cst` of system scope, which is what clang makes of CUDA's atomicAdd and its kin, what CUDA
/// says that those are: relaxed, and of device scope.
void relaxAtomics(llvm::Module& module);

} // namespace ferry::prepare
