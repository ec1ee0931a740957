#include "api/flags/flag_reader.h"

#include <llvm/ADT/StringExtras.h>

namespace ferry {

void FlagReader::parse(const llvm::opt::OptTable& table, llvm::ArrayRef<const char*> arguments) {
  unsigned missingAt = 0;
  unsigned missing = 0;
  flags_ = table.ParseArgs(arguments, missingAt, missing);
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

void FlagReader::reject(const llvm::Twine& message) { errors_.push_back(usageError(message)); }

std::optional<bool> FlagReader::boolean(llvm::opt::OptSpecifier flag) {
  return choose<bool>(flag, {{"true", true}, {"false", false}, {"1", true}, {"0", false}});
}

std::optional<size_t> FlagReader::find(llvm::opt::OptSpecifier flag, llvm::ArrayRef<llvm::StringRef> names) {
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

} // namespace ferry
