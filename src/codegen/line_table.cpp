#include "codegen/line_table.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/Path.h>

namespace ferry::codegen {

/// The first version with `inlined_at`.
constexpr isa::PtxVersion InlinedAtVersion = 72;

uint32_t LineTable::lookUp(const llvm::DILocation* location) {
  if (location->getLine() == 0)
    return ptx::NoIndex;

  // Callers are added before their callees, as ptx::Location asks.
  llvm::SmallVector<const llvm::DILocation*, 8> missing;
  uint32_t index = ptx::NoIndex;
  for (; location != nullptr; location = module_.version >= InlinedAtVersion ? location->getInlinedAt() : nullptr) {
    if (const auto known = indices_.find(location); known != indices_.end()) {
      index = known->second;
      break;
    }
    missing.push_back(location);
  }
  for (const llvm::DILocation* link : llvm::reverse(missing))
    index = add(*link, index);
  return index;
}

uint32_t LineTable::add(const llvm::DILocation& location, uint32_t caller) {
  ptx::Location entry{fileOf(*location.getScope()), location.getLine(), location.getColumn(), caller};
  if (caller != ptx::NoIndex) {
    const llvm::DISubprogram* callee = location.getScope()->getSubprogram();
    const auto [known, isNew] = indices_.try_emplace(callee, module_.inlinedFunctions.size());
    if (isNew)
      module_.inlinedFunctions.emplace_back(callee->getLinkageName().empty() ? callee->getName()
                                                                             : callee->getLinkageName());
    entry.function = known->second;
  }
  module_.locations.push_back(entry);
  return indices_[&location] = module_.locations.size() - 1;
}

uint32_t LineTable::fileOf(const llvm::DIScope& scope) {
  const auto [known, isNew] = indices_.try_emplace(scope.getFile());
  if (isNew) {
    llvm::SmallString<128> path;
    if (!llvm::sys::path::is_absolute(scope.getFilename()))
      path = scope.getDirectory();
    llvm::sys::path::append(path, scope.getFilename());
    // ptxas crashes on a path without a file name.
    if (path.empty() || path.back() == '/')
      path += "unknown";
    const auto [file, isNewPath] = filesByPath_.try_emplace(path, module_.files.size());
    if (isNewPath)
      module_.files.emplace_back(path);
    known->second = file->second;
  }
  return known->second;
}

} // namespace ferry::codegen
