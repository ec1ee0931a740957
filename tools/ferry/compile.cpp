// `ferry compile` and `ferry-llc`: flags and files around ferry::compile.

#include "api/compile.h"

#include "api/cuda.h"
#include "command_line.h"
#include "process_memory.h"
#include "support/files.h"
#include "support/guard.h"
#define FERRY_FLAGS "compile.inc"
#include "flag_table.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/TargetParser/Triple.h>

namespace ferry::tool {
namespace {

enum class Emit : uint8_t { Ptx, Cubin, Llvm };

void readFeature(llvm::StringRef feature, CommandLine& line, CompileOptions& options) {
  llvm::StringRef name = feature;
  name.consume_front("+");
  if (name.starts_with("sm_")) {
    if (!options.target)
      options.target = parseTarget(name, line);
  } else if (isa::PtxVersion version = 0; !name.consume_front("ptx") || !llvm::to_integer(name, version, 10)) {
    line.reject("unknown feature '" + feature + "' in -mattr; give a PTX version, as in -mattr=+ptx87");
  } else if (!isa::isPtxVersion(version)) {
    line.reject("PTX " + isa::spellPtx(version) + " is not supported; the newest is " + isa::spellPtx(isa::NewestPtx));
  } else {
    options.ptxVersion = std::max(options.ptxVersion.value_or(0), version);
  }
}

void readMachine(CommandLine& line, CompileOptions& options) {
  const llvm::opt::ArgList& flags = line.flags();
  if (const llvm::StringRef cpu = flags.getLastArgValue(OPT_mcpu); !cpu.empty())
    options.target = parseTarget(cpu, line);
  for (const llvm::opt::Arg* features : flags.filtered(OPT_mattr))
    for (const llvm::StringRef feature : llvm::split(features->getValue(), ','))
      if (!feature.empty())
        readFeature(feature, line, options);
  for (const llvm::opt::Arg* machine : flags.filtered(OPT_mtriple, OPT_march)) {
    options.overrideTriple = true;
    if (llvm::Triple(machine->getValue()).getArch() != llvm::Triple::nvptx64)
      line.reject("bad value in '" + machine->getAsString(flags) + "'; ferry compiles for nvptx64 only");
  }
  options.shortPointers = line.boolean(OPT_short_ptr).value_or(false);
}

void readFloatRules(CommandLine& line, CompileOptions& options) {
  using codegen::Contraction;
  using codegen::Division;
  using llvm::DenormalMode;
  const auto contract = line.choose<Contraction>(
      OPT_fp_contract, {{"off", Contraction::Off}, {"on", Contraction::On}, {"fast", Contraction::Fast}});
  const auto level = line.choose<Contraction>(
      OPT_fma_level, {{"0", Contraction::Off}, {"1", Contraction::Fast}, {"2", Contraction::Fast}});
  options.contraction = level.value_or(contract.value_or(Contraction::On));
  options.division = line.choose<Division>(
      OPT_prec_div,
      {{"0", Division::Approximate}, {"1", Division::Full}, {"2", Division::Ieee}, {"3", Division::IeeeNoFtz}});
  options.preciseSqrt = line.boolean(OPT_prec_sqrt);
  const CommandLine::Choices<DenormalMode> modes{{"ieee", DenormalMode::getIEEE()},
                                                 {"preserve-sign", DenormalMode::getPreserveSign()},
                                                 {"positive-zero", DenormalMode::getPositiveZero()},
                                                 {"dynamic", DenormalMode::getDynamic()}};
  options.denormals = line.choose(OPT_denormal, modes);
  options.floatDenormals = line.choose(OPT_denormal_f32, modes);
}

CompileOptions readOptions(CommandLine& line, llvm::StringRef input) {
  const llvm::opt::ArgList& flags = line.flags();
  CompileOptions options{.skipTeardown = true};
  options.language = line.choose<Language>(OPT_language, {{"ir", Language::Ir}, {"mlir", Language::Mlir}})
                         .value_or(input.ends_with_insensitive(".mlir") ? Language::Mlir : Language::Ir);
  options.gpuModule = flags.getLastArgValue(OPT_gpu_module);
  if (!options.gpuModule.empty() && options.language != Language::Mlir)
    line.reject("--gpu-module is for MLIR input");
  options.cudaPath = flags.getLastArgValue(OPT_cuda_path);
  options.optimizeBackEnd =
      line.choose<bool>(OPT_level, {{"0", false}, {"1", true}, {"2", true}, {"3", true}}).value_or(true);
  if (flags.hasArg(OPT_optimize, OPT_no_optimize))
    options.optimize = flags.hasFlag(OPT_optimize, OPT_no_optimize, false);
  for (const llvm::opt::Arg* answers : flags.filtered(OPT_reflect))
    for (const llvm::StringRef answer : llvm::split(answers->getValue(), ','))
      if (const auto [name, value] = answer.split('='); !llvm::to_integer(value, options.reflectionAnswers[name], 10))
        line.reject("bad value in '" + answers->getAsString(flags) + "'; it takes NAME=INT");
  readMachine(line, options);
  readFloatRules(line, options);
  return options;
}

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

    emit_ = line_.choose<Emit>(OPT_emit, {{"ptx", Emit::Ptx}, {"cubin", Emit::Cubin}, {"llvm", Emit::Llvm}})
                .value_or(Emit::Ptx);
    if (emit_ == Emit::Cubin && output_ == "-" && llvm::sys::Process::StandardOutIsDisplayed())
      line_.reject("a cubin is binary; name a file for it with -o");
    options_ = readOptions(line_, input_);
    options_.emitLlvm = emit_ == Emit::Llvm;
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
    uint64_t inputBytes = 0;
    for (const auto& file : files_)
      inputBytes += file->getBufferSize();
    for (const auto& library : llvm::drop_end(files_))
      options_.libraries.emplace_back(*library);
    growHeapInHugePages();
    guardAgainstCrashes();
    {
      const MemoryLimit limit(inputBytes);
      result_ = compile(*files_.back(), options_);
    }
    if (result_.output && emit_ == Emit::Cubin)
      timed("ptxas", [&] {
        result_.output = assemble(*result_.output, *result_.target, options_.cudaPath,
                                  flags_.getAllArgValues(OPT_ptxas_flag), result_.diagnostics);
      });
    return result_.output.has_value();
  }

  bool write() {
    timed("write", [&] {
      if (llvm::Error error = writeFile(output_, *result_.output))
        line_.reject(toString(std::move(error)));
    });
    return line_.errors().empty();
  }

  void timed(std::string_view stage, llvm::function_ref<void()> work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    result_.times.push_back({stage, std::chrono::steady_clock::now() - start});
  }

  FlagTable table_;
  CommandLine line_;
  const llvm::opt::ArgList& flags_;
  bool asLlc_;
  std::string input_;
  std::string output_;
  Emit emit_ = Emit::Ptx;
  CompileOptions options_;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files_; ///< The libraries, then the input.
  CompileResult result_;
};

} // namespace

int compileCommand(Arguments arguments) { return CompileCommand(arguments, /*asLlc=*/false).run(); }

int llcCommand(Arguments arguments) { return CompileCommand(arguments, /*asLlc=*/true).run(); }

} // namespace ferry::tool
