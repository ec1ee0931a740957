#pragma once

#include "ptx/module.h"

#include <llvm/ADT/StringMap.h>

namespace llvm {
class DILocation;
class DIScope;
class MDNode;
} // namespace llvm

namespace ferry::codegen {

/// Turns debug locations into the module's `.loc` entries.
class LineTable {
public:
  explicit LineTable(ptx::Module& module) : module_(module) {}

  /// An index into ptx::Module::locations, or NoIndex if there is no line to give.
  uint32_t locate(const llvm::DILocation* location) {
    if (location != last_) {
      last_ = location;
      lastIndex_ = location != nullptr ? lookUp(location) : ptx::NoIndex;
    }
    return lastIndex_;
  }

private:
  uint32_t lookUp(const llvm::DILocation* location);
  uint32_t add(const llvm::DILocation& location, uint32_t caller);
  uint32_t fileOf(const llvm::DIScope& scope);

  ptx::Module& module_;
  llvm::DenseMap<const llvm::MDNode*, uint32_t> indices_; ///< Of locations, files and inlined subprograms.
  llvm::StringMap<uint32_t> filesByPath_;
  const llvm::DILocation* last_ = nullptr;
  uint32_t lastIndex_ = ptx::NoIndex;
};

} // namespace ferry::codegen
