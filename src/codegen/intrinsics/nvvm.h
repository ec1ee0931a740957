#pragma once

#include "codegen/function_selector.h"

namespace ferry::codegen {

/// Emits a call to an `llvm.nvvm.*` intrinsic, and gives the scalars of its result.
Parts selectNvvmIntrinsic(FunctionSelector& s, const llvm::CallInst& call);

} // namespace ferry::codegen
