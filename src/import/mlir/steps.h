// The steps of readMlir. Each reports through MLIR's diagnostics.
#pragma once

#include "isa/target.h"

#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/OwningOpRef.h>

namespace ferry::import {

/// The device code of one gpu.module or module, moved into a module of its own.
struct DeviceModule {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::string chip; ///< Empty if none is named.
  std::string features;
};

/// Leaves host code behind, and the gpu.module op, whose verifier is wrong about what some targets have.
/// `name` and `target` are as in MlirOptions.
mlir::FailureOr<std::vector<DeviceModule>> extractDeviceModules(mlir::ModuleOp top, llvm::StringRef name,
                                                                std::optional<isa::Target> target);

/// ferry's own checks, for what MLIR's translation would abort on or let through. `module` need not be verified.
mlir::LogicalResult checkOps(mlir::ModuleOp module, std::optional<isa::Target> target);

/// Rewrites the nvvm ops that have no intrinsic, and those with `predicate =`, which translation would drop.
mlir::LogicalResult lowerOpsWithoutIntrinsic(mlir::ModuleOp module);

} // namespace ferry::import
