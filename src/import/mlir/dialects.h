#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace ferry::import {

/// Those of device code, with their translations, and the usual ones of the host code around a gpu.module, so that it
/// parses. MLIR loads a dialect only when the input uses it.
void registerDialects(mlir::DialectRegistry& registry);

} // namespace ferry::import
