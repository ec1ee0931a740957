#include "import/layout.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/TargetParser/Triple.h>

namespace ferry::import {

std::string chooseDataLayout(llvm::StringRef triple, llvm::StringRef stated, bool shortPointers) {
  const bool foreign = !triple.empty() && llvm::Triple(triple).getArch() != llvm::Triple::nvptx64;
  if (stated.empty() || foreign || shortPointers)
    return llvm::Triple(DefaultTriple).computeDataLayout(shortPointers ? "shortptr" : "");

  // A layout may be older than tensor memory and clusters. The reader reports one that does not parse.
  std::string layout = stated.str();
  const std::optional<llvm::DataLayout> parsed = llvm::expectedToOptional(llvm::DataLayout::parse(stated));
  if (!stated.contains("p6:"))
    layout += "-p6:32:32";
  if (!stated.contains("p7:") && parsed && parsed->getPointerSizeInBits(llvm::NVPTXAS::ADDRESS_SPACE_SHARED) == 32)
    layout += "-p7:32:32";
  return layout;
}

} // namespace ferry::import
