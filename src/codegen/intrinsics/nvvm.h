#pragma once

#include "codegen/function_selector.h"

namespace ferry::codegen {

/// Emits a call to an `llvm.nvvm.*` intrinsic, and gives the scalars of its result.
Parts selectNvvmIntrinsic(FunctionSelector& s, const llvm::CallInst& call);

/// Fails if an earlier tcgen05 instruction of the function has the other `cta_group`. Mod::None goes with both.
void useCtaGroup(FunctionSelector& s, Mod group);

} // namespace ferry::codegen
