// `ferry compile` and `ferry-llc`: flags and files around ferry::compile.

#include "api/compile.h"

#include "command_line.h"
#include "process_memory.h"
#include "support/files.h"
#define FERRY_FLAGS "compile.inc"
#include "api/flags/flag_table.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

namespace ferry::tool {
namespace {

/// As llc names it: beside the input, with .s for .ll or .bc.
std::string llcOutputFor(llvm::StringRef input) {
  if (input == "-")
    return "-";
  std::ignore = input.consume_back(".ll") || input.consume_back(".bc");
  return input.str() + ".s";
}

class CompileCommand {
public:
  CompileCommand(Arguments arguments, bool asLlc) : line_(table_, arguments), flags_(line_.flags()), asLlc_(asLlc) {}

  int run() {
    if (printInformation())
      return 0;
    const bool json = line_.choose<bool>(OPT_diagnostics, {{"text", false}, {"json", true}}).value_or(false);
    readFlags();
    const bool good = line_.errors().empty() && readInputs() && translate() && write();

    line_.report(std::move(result_.diagnostics), json);
    if (good && flags_.hasArg(OPT_time))
      printTimes(result_.times);
    return good ? 0 : 1;
  }

private:
  bool printInformation() const {
    if (flags_.hasArg(OPT_help))
      table_.printHelp(llvm::outs(), asLlc_ ? "ferry-llc [flags] [INPUT]" : "ferry compile [flags] INPUT [-o OUTPUT]",
                       "Compiles LLVM IR (.ll, .bc) or MLIR (.mlir) to PTX. '-' is standard input or output.\n"
                       "Flags take one dash or two.");
    else if (flags_.hasArg(OPT_version))
      printVersion();
    else if (flags_.getLastArgValue(OPT_mcpu) == "help" || flags_.getLastArgValue(OPT_mattr) == "help")
      llvm::outs() << "Targets: " << listTargets() << "\nFeatures: +ptxNN, up to +ptx" << isa::NewestPtx << '\n';
    else
      return false;
    return true;
  }

  void readFlags() {
    const std::vector<std::string> inputs = flags_.getAllArgValues(OPT_INPUT);
    if (inputs.size() > 1 && line_.errors().empty())
      line_.reject("more than one input: " + llvm::join(inputs, ", ") + "; a library goes after --link");
    else if (inputs.empty() && !asLlc_)
      line_.reject("no input; name a file, or '-' for standard input");
    input_ = inputs.empty() ? "-" : inputs.front();
    output_ = flags_.getLastArgValue(OPT_output, asLlc_ ? llcOutputFor(input_) : "-");
    if (!line_.choose<bool>(OPT_filetype, {{"asm", true}, {"null", false}}).value_or(true))
      output_ = "/dev/null";

    options_ = readCompileFlags(line_, input_);
    options_.skipTeardown = true;
    if (options_.emit == Emit::Cubin && output_ == "-" && llvm::sys::Process::StandardOutIsDisplayed())
      line_.reject("a cubin is binary; name a file for it with -o");
    if (asLlc_) // llc, too, falls back on an old GPU.
      options_.fallbackTarget = isa::Target();
  }

  bool readInputs() {
    std::vector<std::string> paths = flags_.getAllArgValues(OPT_link);
    paths.push_back(input_);
    for (const std::string& path : paths) {
      auto file = readFile(path);
      if (!file)
        line_.reject(toString(file.takeError()));
      else if (path != "-" && llvm::sys::fs::equivalent(path, output_) && llvm::sys::fs::is_regular_file(path))
        line_.reject("the output would overwrite the input '" + path + "'");
      else
        files_.push_back(std::move(*file));
    }
    return line_.errors().empty();
  }

  bool translate() {
    for (const auto& library : llvm::drop_end(files_))
      options_.libraries.emplace_back(*library);
    growHeapInHugePages();
    {
      const MemoryLimit limit(memoryLimitFor(*files_.back(), options_));
      result_ = compile(*files_.back(), options_);
    }
    assembleIfAsked(result_, options_);
    return result_.output.has_value();
  }

  bool write() {
    const auto start = std::chrono::steady_clock::now();
    if (llvm::Error error = writeFile(output_, *result_.output))
      line_.reject(toString(std::move(error)));
    result_.times.push_back({"write", std::chrono::steady_clock::now() - start});
    return line_.errors().empty();
  }

  FlagTable table_;
  CommandLine line_;
  const llvm::opt::ArgList& flags_;
  bool asLlc_;
  std::string input_;
  std::string output_;
  CompileOptions options_;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files_; ///< The libraries, then the input.
  CompileResult result_;
};

} // namespace

int compileCommand(Arguments arguments) { return CompileCommand(arguments, /*asLlc=*/false).run(); }

int llcCommand(Arguments arguments) { return CompileCommand(arguments, /*asLlc=*/true).run(); }

} // namespace ferry::tool
