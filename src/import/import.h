// From the bytes of an input to an llvm::Module with its final data layout.
#pragma once

#include "support/diagnostic.h"

#include <llvm/Support/MemoryBufferRef.h>

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace ferry::import {

/// Reads LLVM IR, as text or bitcode. The module is not yet verified. Text must be followed by a zero byte.
std::unique_ptr<llvm::Module> readIr(llvm::MemoryBufferRef input, llvm::LLVMContext& context, bool shortPointers,
                                     std::vector<Diagnostic>& diagnostics);

} // namespace ferry::import
