#include "command_line.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Format.h>

namespace ferry::tool {

int fail(const llvm::Twine& message) {
  print(llvm::errs(), usageError(message));
  return 1;
}

void printVersion() {
  llvm::outs() << "ferry " FERRY_VERSION "\nreads the IR of LLVM version " LLVM_VERSION_STRING "\n";
}

CommandLine::CommandLine(const llvm::opt::OptTable& table, Arguments arguments) {
  llvm::SmallVector<const char*> expanded(arguments);
  if (llvm::Error error =
          llvm::cl::ExpansionContext(strings_, llvm::cl::TokenizeGNUCommandLine).expandResponseFiles(expanded))
    reject(toString(std::move(error)));

  parse(table, expanded);
}

void CommandLine::report(std::vector<Diagnostic> diagnostics, bool json) const {
  llvm::append_range(diagnostics, errors());
  if (json)
    return printJson(llvm::errs(), diagnostics);
  for (const Diagnostic& diagnostic : diagnostics)
    print(llvm::errs(), diagnostic);
}

void printTimes(llvm::ArrayRef<StageTime> times) {
  for (const auto& [stage, time] : times)
    llvm::errs() << llvm::left_justify(stage, 8) << llvm::format("%9.3f ms\n", time.count());
}

} // namespace ferry::tool
