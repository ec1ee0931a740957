#include "import/readers.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>

namespace ferry::import {

bool isBitcode(llvm::MemoryBufferRef input) {
  const llvm::StringRef bytes = input.getBuffer();
  return bytes.size() >= 4 && llvm::isBitcode(bytes.bytes_begin(), bytes.bytes_end());
}

std::unique_ptr<llvm::Module> readIr(const Request& request) {
  return isBitcode(request.input) ? readBitcode(request) : readText(request);
}

} // namespace ferry::import
