// Picks the command to run.

#include "command_line.h"

#include <llvm/Support/Format.h>
#include <llvm/Support/Path.h>

#include <array>

namespace ferry::tool {
namespace {

struct Command {
  llvm::StringLiteral name;
  llvm::StringLiteral summary;
  int (*run)(Arguments);
};

constexpr std::array Commands{
    Command{"compile", "Compile LLVM IR or MLIR to PTX", compileCommand},
    Command{"run", "Run a kernel on the CPU", runCommand},
    Command{"exec", "Run a CUDA program, with its kernels on the CPU", execCommand},
};

void printUsage(llvm::raw_ostream& out) {
  out << "USAGE: ferry COMMAND [flags] ...\n\nCOMMANDS:\n";
  for (const Command& command : Commands)
    out << "  " << llvm::left_justify(command.name, 10) << command.summary << '\n';
  out << "\n`ferry COMMAND --help` lists a command's flags. `ferry --version` prints the version.\n";
}

int dispatch(llvm::StringRef program, Arguments arguments) {
  // Under any name with "llc" in it, so that a link called llc or llc-22 works too.
  if (llvm::sys::path::filename(program).contains("llc"))
    return llcCommand(arguments);
  if (arguments.empty()) {
    printUsage(llvm::errs());
    return 1;
  }
  const llvm::StringRef name = arguments.front();
  for (const Command& command : Commands)
    if (command.name == name)
      return command.run(arguments.drop_front());
  if (name.ltrim('-') == "help" || name == "-h")
    printUsage(llvm::outs());
  else if (name.ltrim('-') == "version")
    printVersion();
  else
    return fail("unknown command '" + name + "'; `ferry --help` lists the commands");
  return 0;
}

} // namespace
} // namespace ferry::tool

int main(int argc, const char** argv) { return ferry::tool::dispatch(argv[0], {argv + 1, argv + argc}); }
