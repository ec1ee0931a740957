#include "import/layout.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/NVPTXAddrSpace.h>

namespace ferry::import {
namespace {

bool isForeign(const llvm::Triple& triple) { return !triple.empty() && triple.getArch() != llvm::Triple::nvptx64; }

bool isNvptxLayout(const llvm::DataLayout& layout) {
  using namespace llvm::NVPTXAS;
  const auto is = [&](unsigned space, unsigned bits) {
    return layout.getPointerSizeInBits(space) == bits && layout.getIndexSizeInBits(space) == bits;
  };
  const auto isShortOrLong = [&](unsigned space) { return is(space, 32) || is(space, 64); };
  return layout.isLittleEndian() && layout.getProgramAddressSpace() == 0 && is(ADDRESS_SPACE_GENERIC, 64) &&
         is(ADDRESS_SPACE_GLOBAL, 64) && is(ADDRESS_SPACE_TENSOR, 32) && isShortOrLong(ADDRESS_SPACE_SHARED) &&
         isShortOrLong(ADDRESS_SPACE_CONST) && isShortOrLong(ADDRESS_SPACE_LOCAL) &&
         isShortOrLong(ADDRESS_SPACE_SHARED_CLUSTER);
}

/// The highest +ptxNN of a "target-features" attribute, or 0.
isa::PtxVersion ptxFeature(llvm::StringRef features) {
  isa::PtxVersion highest = 0;
  for (llvm::StringRef feature : llvm::split(features, ','))
    if (isa::PtxVersion version = 0; feature.consume_front("+ptx") && llvm::to_integer(feature, version, 10))
      highest = std::max(highest, version);
  return highest;
}

llvm::StringRef cpuOf(const llvm::Function& function) {
  return function.getFnAttribute("target-cpu").getValueAsString();
}

std::optional<isa::Target> ownTarget(const llvm::Module& module, std::optional<isa::Target> fallback, Log& log) {
  const llvm::Function* first = nullptr;
  for (const llvm::Function& function : module) {
    if (function.isDeclaration() || cpuOf(function).empty())
      continue;
    if (first == nullptr) {
      first = &function;
    } else if (cpuOf(function) != cpuOf(*first)) {
      log.error(function, "this function is for " + cpuOf(function) + ", but '" + first->getName() + "' is for " +
                              cpuOf(*first) + "; choose a target with -mcpu");
      return std::nullopt;
    }
  }
  if (first == nullptr) {
    if (!fallback)
      log.error("the module names no target; pass one, as in -mcpu=sm_90");
    return fallback;
  }
  const std::optional<isa::Target> target = isa::Target::named(cpuOf(*first));
  if (!target)
    log.error(*first, "the module's target, " + cpuOf(*first) + ", is not supported; choose another with -mcpu");
  return target;
}

} // namespace

std::string chooseDataLayout(const Request& request, llvm::StringRef triple, llvm::StringRef stated) {
  if (!request.hostLayout.empty())
    return request.hostLayout.str();
  if (stated.empty() || isForeign(llvm::Triple(triple)) || request.shortPointers)
    return llvm::Triple(DefaultTriple).computeDataLayout(request.shortPointers ? "shortptr" : "");

  // A layout may be older than tensor memory and clusters. The reader reports one that does not parse.
  std::string layout = stated.str();
  const std::optional<llvm::DataLayout> parsed = llvm::expectedToOptional(llvm::DataLayout::parse(stated));
  if (!stated.contains("p6:"))
    layout += "-p6:32:32";
  if (!stated.contains("p7:") && parsed && parsed->getPointerSizeInBits(llvm::NVPTXAS::ADDRESS_SPACE_SHARED) == 32)
    layout += "-p7:32:32";
  return layout;
}

void adoptTriple(llvm::Module& module, bool overridden, Log& log) {
  const llvm::Triple& triple = module.getTargetTriple();
  if (isForeign(triple) && !overridden)
    log.error("the module is for " + triple.str() + ", not for nvptx64; " +
              (triple.isNVPTX() ? "CUDA no longer has 32-bit device code"
                                : "pass -mtriple=nvptx64-nvidia-cuda to compile it all the same"));
  else if (!isNvptxLayout(module.getDataLayout()))
    log.error("the data layout \"" + module.getDataLayoutStr() + "\" does not fit nvptx64; correct it or leave it out");
  if (triple.getArch() != llvm::Triple::nvptx64)
    module.setTargetTriple(llvm::Triple(DefaultTriple));
}

Machine chooseMachine(const llvm::Module& module, Machine asked, std::optional<isa::Target> fallback, Log& log) {
  const std::optional<isa::Target> target = asked.target ? asked.target : ownTarget(module, fallback, log);
  if (!target)
    return {};
  if (asked.ptxVersion) {
    if (*asked.ptxVersion < target->leastPtx())
      log.error(llvm::StringRef(target->name()) + " " +
                isa::explainUnmet({.ptx = target->leastPtx()}, *target, *asked.ptxVersion));
    return {target, asked.ptxVersion};
  }
  // The module's version holds for the target that it was stated with. Front ends also state ones that cannot be.
  isa::PtxVersion own = 0;
  for (const llvm::Function& function : module)
    if (cpuOf(function) == llvm::StringRef(target->name()))
      own = std::max(own, ptxFeature(function.getFnAttribute("target-features").getValueAsString()));
  return {target, isa::isPtxVersion(own) && own >= target->leastPtx() ? std::optional(own) : std::nullopt};
}

} // namespace ferry::import
