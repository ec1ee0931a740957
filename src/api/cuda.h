// What ferry uses of a CUDA installation.
#pragma once

#include "isa/target.h"
#include "support/diagnostic.h"

#include <llvm/Support/Error.h>

namespace ferry {

enum class CudaFile : uint8_t { Libdevice, Ptxas };

/// Looks only in `cudaPath` if there is one. Else in $CUDA_HOME, $CUDA_PATH, the installation of the ptxas on the PATH,
/// and the usual places.
llvm::Expected<std::string> findCudaFile(CudaFile file, llvm::StringRef cudaPath);

/// Runs ptxas, and adds its messages to `diagnostics`. Returns the cubin, or nothing after an error.
std::optional<std::string> assemble(llvm::StringRef ptx, isa::Target target, llvm::StringRef cudaPath,
                                    llvm::ArrayRef<std::string> flags, std::vector<Diagnostic>& diagnostics);

} // namespace ferry
