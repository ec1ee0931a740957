// The commands of `ferry`. Each takes the arguments after its name, and returns the exit status.
#pragma once

#include <llvm/ADT/ArrayRef.h>

namespace ferry::tool {

using Arguments = llvm::ArrayRef<const char*>;

int compileCommand(Arguments arguments);
/// `ferry compile` with llc's defaults for the input and the output.
int llcCommand(Arguments arguments);
int runCommand(Arguments arguments);
int execCommand(Arguments arguments);

} // namespace ferry::tool
