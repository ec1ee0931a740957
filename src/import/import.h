// From the bytes of an input to an llvm::Module with its final data layout.
#pragma once

#include "import/log.h"
#include "isa/target.h"

#include <llvm/Support/MemoryBufferRef.h>

#include <memory>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace ferry::import {

struct Request {
  /// A zero byte follows its end.
  llvm::MemoryBufferRef input;
  llvm::LLVMContext& context;
  Log& log;
  bool shortPointers = false;
  /// For a library: the data layout of the module that it joins. Bitcode is then read only as far as it is used.
  llvm::StringRef hostLayout;
};

bool isBitcode(llvm::MemoryBufferRef input);

/// Reads LLVM IR, as text or bitcode. The module is not yet verified; it is null after an error.
std::unique_ptr<llvm::Module> readIr(const Request& request);

} // namespace ferry::import
