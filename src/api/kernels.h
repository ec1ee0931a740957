// Finds a module's kernel, and lays out its parameters.
#pragma once

#include "ptx/module.h"

#include <llvm/Support/Error.h>

namespace ferry {

/// An index into Module::functions. A C++ kernel also goes by its name in the source, with or without its parameters,
/// and a module's only kernel by an empty name. `howToPick` begins the error if there are several.
llvm::Expected<uint32_t> findKernel(const ptx::Module& module, llvm::StringRef name, llvm::StringRef howToPick);

using ParameterFiller =
    llvm::function_ref<llvm::Error(size_t index, const ptx::Variable& parameter, llvm::MutableArrayRef<std::byte>)>;

llvm::Expected<std::vector<std::byte>> packParameters(const ptx::Module& module, const ptx::Function& kernel,
                                                      size_t argumentCount, ParameterFiller fill);

/// Errors for a filler to return.
llvm::Error wrongType(const ptx::Variable& parameter, const llvm::Twine& what);
llvm::Error wrongSize(const ptx::Variable& parameter, uint64_t size);

} // namespace ferry
