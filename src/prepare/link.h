#pragma once

#include <llvm/ADT/StringSet.h>

#include <memory>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace ferry::prepare {

/// A function of NVIDIA's math library that the module uses and does not define, if there is one.
const llvm::Function* findLibdeviceUse(const llvm::Module& module);

/// Links all of `library` into `libraries`, so that they can use each other. Errors go to the context's handler.
void mergeLibraries(std::unique_ptr<llvm::Module>& libraries, std::unique_ptr<llvm::Module> library);

/// Links what `module` uses of `library`, with internal linkage, and adds the names of all that to `linked`.
/// Errors go to the context's handler.
void linkLibrary(llvm::Module& module, std::unique_ptr<llvm::Module> library, llvm::StringSet<>& linked);

} // namespace ferry::prepare
