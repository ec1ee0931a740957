#pragma once

#include "codegen/module_context.h"

namespace ferry::codegen {

/// Declares every function, variable and alias, and fills in ModuleContext::symbols and the initialisers. A global
/// that is in error gets no symbol. False if it reported one.
bool declareGlobals(ModuleContext& context, Reporter& reporter);

/// Gives `variable` the bytes and addresses of `value`, and the element type that prints them best.
void initialize(ModuleContext& context, ptx::Variable& variable, const llvm::Constant& value);

} // namespace ferry::codegen
