// How LLVM types become PTX parameters. This is llc's and nvcc's ABI, so that nvlink can join their objects with ours.
#pragma once

#include "codegen/module_context.h"

namespace ferry::codegen {

/// The parameters of a function of this type, each named after `name`.
ptx::Signature declareSignature(ModuleContext& context, const llvm::FunctionType& type,
                                const llvm::AttributeList& attributes, llvm::StringRef name, bool isKernel);

/// `.reqntid` and the other limits that a kernel's attributes ask for.
std::vector<ptx::Directive> launchBounds(ModuleContext& context, const llvm::Function& kernel);

} // namespace ferry::codegen
