// From MLIR's llvm and nvvm dialects to LLVM IR. No MLIR header is needed to include this.
#pragma once

#include "import/import.h"

namespace ferry::import {

struct MlirOptions {
  /// Without one, each gpu.module has its own #nvvm.target.
  std::optional<isa::Target> target;
  /// The one gpu.module to take; empty for all.
  llvm::StringRef gpuModule;
  bool skipTeardown = false;
};

/// A #nvvm.target becomes the attributes "target-cpu" and "target-features" of its functions. The module is not yet
/// verified; it is null after an error.
std::unique_ptr<llvm::Module> readMlir(const Request& request, const MlirOptions& options);

} // namespace ferry::import
