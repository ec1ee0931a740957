#include "api/flags/compile_flags.h"

#define FERRY_FLAGS "compile.inc"
#include "api/flags/flag_table.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/TargetParser/Triple.h>

namespace ferry {
namespace {

void readFeature(llvm::StringRef feature, FlagReader& reader, CompileOptions& options) {
  llvm::StringRef name = feature;
  name.consume_front("+");
  if (name.starts_with("sm_")) {
    if (!options.target)
      options.target = parseTarget(name, reader);
  } else if (isa::PtxVersion version = 0; !name.consume_front("ptx") || !llvm::to_integer(name, version, 10)) {
    reader.reject("unknown feature '" + feature + "' in -mattr; give a PTX version, as in -mattr=+ptx87");
  } else if (!isa::isPtxVersion(version)) {
    reader.reject("PTX " + isa::spellPtx(version) + " is not supported; the newest is " +
                  isa::spellPtx(isa::NewestPtx));
  } else {
    options.ptxVersion = std::max(options.ptxVersion.value_or(0), version);
  }
}

void readMachine(FlagReader& reader, CompileOptions& options) {
  const llvm::opt::ArgList& flags = reader.flags();
  if (const llvm::StringRef cpu = flags.getLastArgValue(OPT_mcpu); !cpu.empty())
    options.target = parseTarget(cpu, reader);
  for (const llvm::opt::Arg* features : flags.filtered(OPT_mattr))
    for (const llvm::StringRef feature : llvm::split(features->getValue(), ','))
      if (!feature.empty())
        readFeature(feature, reader, options);
  for (const llvm::opt::Arg* machine : flags.filtered(OPT_mtriple, OPT_march)) {
    options.overrideTriple = true;
    if (llvm::Triple(machine->getValue()).getArch() != llvm::Triple::nvptx64)
      reader.reject("bad value in '" + machine->getAsString(flags) + "'; ferry compiles for nvptx64 only");
  }
  options.shortPointers = reader.boolean(OPT_short_ptr).value_or(false);
}

void readFloatRules(FlagReader& reader, CompileOptions& options) {
  using codegen::Contraction;
  using codegen::Division;
  using llvm::DenormalMode;
  const auto contract = reader.choose<Contraction>(
      OPT_fp_contract, {{"off", Contraction::Off}, {"on", Contraction::On}, {"fast", Contraction::Fast}});
  const auto level = reader.choose<Contraction>(
      OPT_fma_level, {{"0", Contraction::Off}, {"1", Contraction::Fast}, {"2", Contraction::Fast}});
  options.contraction = level.value_or(contract.value_or(Contraction::On));
  options.division = reader.choose<Division>(
      OPT_prec_div,
      {{"0", Division::Approximate}, {"1", Division::Full}, {"2", Division::Ieee}, {"3", Division::IeeeNoFtz}});
  options.preciseSqrt = reader.boolean(OPT_prec_sqrt);
  const FlagReader::Choices<DenormalMode> modes{{"ieee", DenormalMode::getIEEE()},
                                                {"preserve-sign", DenormalMode::getPreserveSign()},
                                                {"positive-zero", DenormalMode::getPositiveZero()},
                                                {"dynamic", DenormalMode::getDynamic()}};
  options.denormals = reader.choose(OPT_denormal, modes);
  options.floatDenormals = reader.choose(OPT_denormal_f32, modes);
}

} // namespace

CompileOptions readCompileFlags(FlagReader& reader, llvm::StringRef input) {
  const llvm::opt::ArgList& flags = reader.flags();
  CompileOptions options;
  options.language = reader.choose<Language>(OPT_language, {{"ir", Language::Ir}, {"mlir", Language::Mlir}})
                         .value_or(input.ends_with_insensitive(".mlir") ? Language::Mlir : Language::Ir);
  options.gpuModule = flags.getLastArgValue(OPT_gpu_module);
  if (!options.gpuModule.empty() && options.language != Language::Mlir)
    reader.reject("--gpu-module is for MLIR input");
  options.emit = reader.choose<Emit>(OPT_emit, {{"ptx", Emit::Ptx}, {"cubin", Emit::Cubin}, {"llvm", Emit::Llvm}})
                     .value_or(Emit::Ptx);
  options.ptxasFlags = flags.getAllArgValues(OPT_ptxas_flag);
  options.cudaPath = flags.getLastArgValue(OPT_cuda_path);
  options.optimizeBackEnd =
      reader.choose<bool>(OPT_level, {{"0", false}, {"1", true}, {"2", true}, {"3", true}}).value_or(true);
  if (flags.hasArg(OPT_optimize, OPT_no_optimize))
    options.optimize = flags.hasFlag(OPT_optimize, OPT_no_optimize, false);
  for (const llvm::opt::Arg* answers : flags.filtered(OPT_reflect))
    for (const llvm::StringRef answer : llvm::split(answers->getValue(), ','))
      if (const auto [name, value] = answer.split('='); !llvm::to_integer(value, options.reflectionAnswers[name], 10))
        reader.reject("bad value in '" + answers->getAsString(flags) + "'; it takes NAME=INT");
  options.relaxAtomics = flags.hasArg(OPT_relax_atomics);
  readMachine(reader, options);
  readFloatRules(reader, options);
  return options;
}

std::string listTargets() {
  return llvm::join(llvm::map_range(isa::table::targets, [](const isa::TargetInfo& info) { return info.name; }), ", ");
}

std::optional<isa::Target> parseTarget(llvm::StringRef name, FlagReader& reader) {
  const std::optional<isa::Target> target = isa::Target::named(name);
  if (!target)
    reader.reject("unknown or unsupported target '" + name + "'; the targets are " + listTargets());
  return target;
}

} // namespace ferry
