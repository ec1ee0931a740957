// `ferry compile` and `ferry-llc`: flags and files around ferry::compile.

#include "api/compile.h"

#include "command_line.h"
#define FERRY_FLAGS "compile.inc"
#include "flag_table.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/MemoryBuffer.h>

namespace ferry::tool {

int compileCommand(Arguments arguments) {
  const FlagTable table;
  CommandLine line(table, arguments);
  const llvm::opt::InputArgList& flags = line.flags();
  CompileOptions options{.skipTeardown = true};
  options.emit = line.choose<Emit>(OPT_emit, {{"ptx", Emit::Ptx}, {"llvm", Emit::Llvm}}).value_or(Emit::Ptx);
  options.target = isa::Target::named(flags.getLastArgValue(OPT_mcpu));
  llvm::StringRef features = flags.getLastArgValue(OPT_mattr);
  if (unsigned version = 0; features.consume_front("+ptx") && llvm::to_integer(features, version, 10))
    options.ptxVersion = version;
  options.shortPointers = line.boolean(OPT_short_ptr).value_or(false);
  options.mergeAccesses = flags.getLastArgValue(OPT_level) != "0";
  using enum codegen::Contraction;
  options.contraction =
      line.choose<codegen::Contraction>(OPT_fp_contract, {{"off", Off}, {"on", On}, {"fast", Fast}}).value_or(On);
  for (const Diagnostic& error : line.errors())
    print(llvm::errs(), error);
  if (!line.errors().empty())
    return 1;

  auto input = llvm::MemoryBuffer::getFileOrSTDIN(flags.getLastArgValue(OPT_INPUT, "-"));
  if (!input)
    return fail("cannot read the input: " + input.getError().message());
  CompileResult result = compile(**input, options);
  for (const Diagnostic& diagnostic : result.diagnostics)
    print(llvm::errs(), diagnostic);
  if (!result.output)
    return 1;
  const auto start = std::chrono::steady_clock::now();
  if (llvm::Error error = llvm::writeToOutput(flags.getLastArgValue(OPT_output, "-"), [&](llvm::raw_ostream& out) {
        out << *result.output;
        return llvm::Error::success();
      }))
    return fail(toString(std::move(error)));
  result.times.push_back({"write", std::chrono::steady_clock::now() - start});
  if (flags.hasArg(OPT_time))
    for (const auto& [stage, time] : result.times)
      llvm::errs() << llvm::left_justify(stage, 8) << llvm::format("%9.3f ms\n", time.count());
  return 0;
}

int llcCommand(Arguments arguments) { return compileCommand(arguments); }

} // namespace ferry::tool
