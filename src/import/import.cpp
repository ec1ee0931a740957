#include "import/import.h"

#include "import/layout.h"

#include <llvm/AsmParser/LLParser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

namespace ferry::import {

std::unique_ptr<llvm::Module> readIr(llvm::MemoryBufferRef input, llvm::LLVMContext& context, bool shortPointers,
                                     std::vector<Diagnostic>& diagnostics) {
  const auto layout = [&](llvm::StringRef triple, llvm::StringRef stated) -> std::optional<std::string> {
    return chooseDataLayout(triple, stated, shortPointers);
  };
  const std::string file = input.getBufferIdentifier().str();
  if (llvm::isBitcode(input.getBuffer().bytes_begin(), input.getBuffer().bytes_end())) {
    auto module = llvm::parseBitcodeFile(input, context, llvm::ParserCallbacks(layout));
    if (module)
      return std::move(*module);
    diagnostics.push_back({.location = {.file = file}, .message = toString(module.takeError())});
    return nullptr;
  }
  auto module = std::make_unique<llvm::Module>(file, context);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(input), {});
  llvm::SMDiagnostic error;
  if (!llvm::LLParser(input.getBuffer(), sources, error, module.get(), nullptr, context).Run(false, layout))
    return module;
  diagnostics.push_back({.location = {file, static_cast<unsigned>(error.getLineNo()),
                                      static_cast<unsigned>(error.getColumnNo() + 1), error.getLineContents().str()},
                         .message = error.getMessage().str()});
  return nullptr;
}

} // namespace ferry::import
