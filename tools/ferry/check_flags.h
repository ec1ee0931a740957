// Reads the flags of check_flags.td. They have other numbers in each command's table, so this is compiled with each:
// define FERRY_FLAGS first, as for flag_table.h.
#pragma once

#include "api/flags/flag_table.h"
#include "command_line.h"
#include "sim/launch.h"

#include <llvm/ADT/StringExtras.h>

namespace ferry::tool {

template <typename T>
static void readNumber(CommandLine& line, FlagId id, T& number) {
  if (const llvm::opt::Arg* flag = line.flags().getLastArg(id); flag && !llvm::to_integer(flag->getValue(), number, 10))
    line.reject("bad value in '" + flag->getAsString(line.flags()) + "'; it takes a whole number");
}

static inline sim::check::Options readChecks(CommandLine& line) {
  const llvm::opt::ArgList& flags = line.flags();
  sim::check::Options checks{!flags.hasArg(OPT_no_check), flags.hasArg(OPT_strict), flags.hasArg(OPT_trace)};
  if (checks.strict && !checks.enabled)
    line.reject("--strict and --no-check contradict each other");
  for (const std::string& text : flags.getAllArgValues(OPT_suppress))
    if (llvm::Error error = sim::check::Suppression::parse(text).moveInto(checks.suppressions.emplace_back()))
      line.reject("bad value in '--suppress=" + text + "'; " + toString(std::move(error)));
  return checks;
}

/// The schedules, the checks and the threads.
static inline sim::Launch readCheckFlags(CommandLine& line) {
  sim::Launch launch;
  readNumber(line, OPT_seed, launch.seed);
  readNumber(line, OPT_schedules, launch.schedules);
  if (launch.schedules == 0)
    line.reject("--schedules must be at least 1");
  launch.checks = readChecks(line);
  readNumber(line, OPT_threads, launch.threads);
  return launch;
}

static inline bool wantsJson(CommandLine& line) {
  return line.choose<bool>(OPT_diagnostics, {{"text", false}, {"json", true}}).value_or(false);
}

} // namespace ferry::tool
