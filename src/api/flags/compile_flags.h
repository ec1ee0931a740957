// What the flags in compile.td mean, but for those about files and printing.
#pragma once

#include "api/compile.h"
#include "api/flags/flag_reader.h"

namespace ferry {

/// The input's name gives the default language.
CompileOptions readCompileFlags(FlagReader& reader, llvm::StringRef input);

std::string listTargets();
std::optional<isa::Target> parseTarget(llvm::StringRef name, FlagReader& reader);

} // namespace ferry
