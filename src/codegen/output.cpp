#include "codegen/output.h"

#include "codegen/error.h"

namespace ferry::codegen {

bool Output::supports(const isa::Mnemonic& mnemonic) {
  const std::optional<const isa::Variant*> variant = llvm::expectedToOptional(ptx.variants.intern(mnemonic));
  return variant && (*variant)->requirement().metBy(ptx.target, options.ptxVersion.value_or(ptx.target.leastPtx()));
}

const isa::Variant& Output::use(const isa::Mnemonic& mnemonic) {
  llvm::Expected<const isa::Variant*> interned = ptx.variants.intern(mnemonic);
  if (!interned)
    fail(llvm::toString(interned.takeError()));
  const isa::Variant& variant = **interned;
  if (!variant.requirement().metBy(ptx.target, ptx.version))
    require(variant.requirement(), "'" + llvm::StringRef(variant.text()) + "'");
  return variant;
}

void Output::require(const isa::Requirement& requirement, const llvm::Twine& what) {
  if (!requirement.metBy(ptx.target, newestAllowed_))
    fail(what + " " + isa::explainUnmet(requirement, ptx.target, newestAllowed_));
  ptx.version = std::max(ptx.version, requirement.ptxOn(ptx.target));
}

} // namespace ferry::codegen
