#include "command_line.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Format.h>

namespace ferry::tool {
namespace {

Diagnostic usageError(const llvm::Twine& message) { return {.location = {.file = "ferry"}, .message = message.str()}; }

} // namespace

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

  unsigned missingAt = 0;
  unsigned missing = 0;
  flags_ = table.ParseArgs(expanded, missingAt, missing);
  if (missing != 0)
    reject(llvm::Twine(flags_.getArgString(missingAt)) + " needs a value");
  for (const llvm::opt::Arg* flag : flags_) {
    if (flag->getOption().getKind() != llvm::opt::Option::UnknownClass)
      continue;
    const std::string text = flag->getAsString(flags_);
    std::string nearest;
    const bool close = table.findNearest(text, nearest) <= 2;
    reject("unknown flag '" + text + "'; " + (close ? "did you mean '" + nearest + "'?" : "--help lists the flags"));
  }
}

void CommandLine::reject(const llvm::Twine& message) { errors_.push_back(usageError(message)); }

std::optional<bool> CommandLine::boolean(llvm::opt::OptSpecifier flag) {
  return choose<bool>(flag, {{"true", true}, {"false", false}, {"1", true}, {"0", false}});
}

std::optional<size_t> CommandLine::find(llvm::opt::OptSpecifier flag, llvm::ArrayRef<llvm::StringRef> names) {
  const llvm::opt::Arg* given = flags_.getLastArg(flag);
  if (given == nullptr)
    return std::nullopt;
  // llc also takes -O=2.
  const auto* found = llvm::find(names, llvm::StringRef(given->getValue()).ltrim('='));
  if (found != names.end())
    return found - names.begin();
  reject("bad value in '" + given->getAsString(flags_) + "'; the choices are " + llvm::join(names, ", "));
  return std::nullopt;
}

void CommandLine::report(std::vector<Diagnostic> diagnostics, bool json) const {
  llvm::append_range(diagnostics, errors_);
  if (json)
    return printJson(llvm::errs(), diagnostics);
  for (const Diagnostic& diagnostic : diagnostics)
    print(llvm::errs(), diagnostic);
}

void printTimes(llvm::ArrayRef<StageTime> times) {
  for (const auto& [stage, time] : times)
    llvm::errs() << llvm::left_justify(stage, 8) << llvm::format("%9.3f ms\n", time.count());
}

std::string listTargets() {
  return llvm::join(llvm::map_range(isa::table::targets, [](const isa::TargetInfo& info) { return info.name; }), ", ");
}

std::optional<isa::Target> parseTarget(llvm::StringRef name, CommandLine& line) {
  const std::optional<isa::Target> target = isa::Target::named(name);
  if (!target)
    line.reject("unknown or unsupported target '" + name + "'; the targets are " + listTargets());
  return target;
}

} // namespace ferry::tool
