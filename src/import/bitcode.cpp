// Reads LLVM IR from bitcode.

#include "import/layout.h"
#include "import/newer_intrinsics.h"
#include "import/readers.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/AutoUpgrade.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FormattedStream.h>

namespace ferry::import {
namespace {

/// Module::materializeAll, without its run of the verifier, which ends the process if the module is broken.
llvm::Error materialize(llvm::Module& module) {
  if (llvm::Error error = module.materializeMetadata())
    return error;
  for (llvm::Function& function : module)
    if (llvm::Error error = function.materialize())
      return error;
  // The calls of an old intrinsic have been upgraded, and its declaration would not verify.
  for (llvm::Function& function : llvm::make_early_inc_range(module))
    if (function.isIntrinsic() && function.isDeclaration() && function.materialized_use_empty())
      function.eraseFromParent();
  llvm::UpgradeModuleFlags(module);
  llvm::UpgradeNVVMAnnotations(module);
  return llvm::Error::success();
}

/// Bitcode has no lines, so errors show the instruction as it disassembles.
void markInstructions(llvm::Module& module, llvm::StringRef file, Positions& positions) {
  struct Offsets : llvm::AssemblyAnnotationWriter {
    void emitInstructionAnnot(const llvm::Instruction* instruction, llvm::formatted_raw_ostream& out) override {
      starts[instruction] = out.tell();
    }
    llvm::DenseMap<const llvm::Instruction*, size_t> starts;
  };

  Offsets offsets;
  std::string listing;
  llvm::raw_string_ostream out(listing);
  module.print(out, &offsets);
  const llvm::StringRef text = positions.save(listing);
  for (llvm::Function& function : module) {
    const llvm::StringRef name = positions.save(function.hasName() ? function.getName().str() : spell(function));
    for (llvm::BasicBlock& block : function)
      for (llvm::Instruction& instruction : block) {
        const llvm::StringRef line = text.substr(offsets.starts.lookup(&instruction)).split('\n').first;
        positions.mark(instruction, {.file = file, .lineText = line}, name);
      }
  }
  positions.settle(module);
}

} // namespace

std::unique_ptr<llvm::Module> readBitcode(const Request& request) {
  const llvm::StringRef file = request.input.getBufferIdentifier();
  const auto refuse = [&](llvm::Error error) {
    request.log.add(
        {.location = {.file = file.str()},
         .message = "the bitcode is damaged, or " + NewerThanFerry.str() + ": " + toString(std::move(error))});
    return nullptr;
  };
  const llvm::ParserCallbacks callbacks([&](llvm::StringRef triple, llvm::StringRef stated) {
    return std::optional(chooseDataLayout(request, triple, stated));
  });
  auto module = llvm::getLazyBitcodeModule(request.input, request.context, /*ShouldLazyLoadMetadata=*/false,
                                           /*IsImporting=*/false, callbacks);
  if (!module)
    return refuse(module.takeError());
  if (!request.hostLayout.empty())
    return std::move(*module);
  if (llvm::Error error = materialize(**module))
    return refuse(std::move(error));
  if (Positions* positions = request.log.positions())
    markInstructions(**module, file, *positions);
  return std::move(*module);
}

} // namespace ferry::import
