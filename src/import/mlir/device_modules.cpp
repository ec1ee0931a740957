// Finds the device code in an MLIR file.

#include "import/mlir/steps.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/Dialect/LLVMIR/NVVMDialect.h>

namespace ferry::import {
namespace {

// By name: the op has not been verified, so its accessors cannot be trusted.
bool isGpuModule(mlir::Operation* op) { return op->getName().getStringRef() == "gpu.module"; }
bool isModule(mlir::Operation* op) { return isGpuModule(op) || mlir::isa<mlir::ModuleOp>(op); }

llvm::StringRef nameOf(mlir::Operation* op) {
  const auto name = op->getAttrOfType<mlir::StringAttr>(mlir::SymbolTable::getSymbolAttrName());
  return name ? name.getValue() : "";
}

/// Adds the modules with device code. Beside a gpu.module, a plain module is the host's unless it has a kernel.
mlir::LogicalResult collect(mlir::Operation* module, bool hasHost, llvm::SmallVectorImpl<mlir::Operation*>& found) {
  if (module->getNumRegions() != 1 || !module->getRegion(0).hasOneBlock())
    return module->emitError("a module must have one block");
  mlir::Block& body = module->getRegion(0).front();
  const auto isDeviceCode = [&](mlir::Operation& op) { return hasHost ? op.hasAttr("nvvm.kernel") : !isModule(&op); };
  if (isGpuModule(module) || llvm::any_of(body, isDeviceCode))
    found.push_back(module);
  for (mlir::Operation& op : body)
    if (isModule(&op) && failed(collect(&op, hasHost, found)))
      return mlir::failure();
  return mlir::success();
}

mlir::LogicalResult chooseChip(mlir::Operation* module, std::optional<isa::Target> asked, DeviceModule& result) {
  llvm::SmallVector<mlir::NVVM::NVVMTargetAttr> targets;
  if (const auto all = module->getAttrOfType<mlir::ArrayAttr>("targets"))
    for (const mlir::Attribute each : all)
      if (const auto target = mlir::dyn_cast<mlir::NVVM::NVVMTargetAttr>(each))
        if (!asked || target.getChip() == llvm::StringRef(asked->name()))
          targets.push_back(target);
  if (targets.empty())
    return mlir::success();
  result.chip = targets.front().getChip();
  result.features = targets.front().getFeatures();
  for (const mlir::NVVM::NVVMTargetAttr other : targets)
    if (other.getChip() != result.chip)
      return module->emitError() << "this module is for both " << result.chip << " and " << other.getChip()
                                 << "; choose one with -mcpu";
  return mlir::success();
}

mlir::ModuleOp moveOut(mlir::Operation* module) {
  auto result = mlir::ModuleOp::create(module->getLoc());
  for (const mlir::NamedAttribute attribute : module->getDiscardableAttrs())
    if (attribute.getName().getValue().starts_with("llvm.") || attribute.getName().getValue().starts_with("dlti."))
      result->setAttr(attribute.getName(), attribute.getValue());
  for (mlir::Operation& op : llvm::make_early_inc_range(module->getRegion(0).front()))
    if (!isModule(&op))
      op.moveBefore(result.getBody(), result.getBody()->end());
  return result;
}

} // namespace

mlir::FailureOr<std::vector<DeviceModule>> extractDeviceModules(mlir::ModuleOp top, llvm::StringRef name,
                                                                std::optional<isa::Target> target) {
  const bool hasHost = top->walk<mlir::WalkOrder::PreOrder>([](mlir::Operation* op) {
                            if (isGpuModule(op))
                              return mlir::WalkResult::interrupt();
                            return isModule(op) ? mlir::WalkResult::advance() : mlir::WalkResult::skip();
                          })
                           .wasInterrupted();
  llvm::SmallVector<mlir::Operation*> modules;
  if (failed(collect(top, hasHost, modules)))
    return mlir::failure();

  if (!name.empty()) {
    const std::string names = llvm::join(llvm::map_range(llvm::make_filter_range(modules, isGpuModule), nameOf), ", ");
    llvm::erase_if(modules, [&](mlir::Operation* module) { return nameOf(module) != name; });
    if (modules.empty())
      return top->emitError() << "there is no gpu.module named '" << name << "'; the input has "
                              << (names.empty() ? "none" : names);
  }
  if (modules.empty())
    modules.push_back(top);

  std::vector<DeviceModule> result;
  for (mlir::Operation* module : modules)
    if (failed(chooseChip(module, target, result.emplace_back(moveOut(module)))))
      return mlir::failure();
  return result;
}

} // namespace ferry::import
