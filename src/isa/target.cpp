#include "isa/target.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

namespace ferry::isa {
namespace {

/// Whether `target` has all that `base` has.
bool extends(const TargetInfo& target, const TargetInfo& base) {
  if (base.name.ends_with('a'))
    return target.name == base.name;
  if (base.name.ends_with('f'))
    return target.name.back() > '9' && target.sm / 10 == base.sm / 10 && target.sm >= base.sm;
  return target.sm >= base.sm;
}

} // namespace

bool isPtxVersion(PtxVersion version) {
  return (version >= 60 && version <= 65) || (version >= 70 && version <= NewestPtx && version % 10 != 9);
}

std::string spellPtx(PtxVersion version) { return std::to_string(version / 10) + '.' + std::to_string(version % 10); }

std::optional<Target> Target::named(std::string_view name) {
  for (auto [index, info] : llvm::enumerate(table::targets))
    if (info.name == name)
      return Target(index);
  return std::nullopt;
}

std::string describeTargets(uint32_t targets) {
  llvm::SmallVector<const TargetInfo*> least;
  for (const auto& entry : llvm::enumerate(table::targets)) {
    const bool implied = llvm::any_of(least, [&](const TargetInfo* base) { return extends(entry.value(), *base); });
    if ((targets & Target(entry.index()).bit()) != 0 && !implied)
      least.push_back(&entry.value());
  }
  std::string text;
  for (auto [index, info] : llvm::enumerate(least))
    text += (index == 0                  ? ""
             : index + 1 == least.size() ? " or "
                                         : ", ") +
            (info->name.ends_with('f') ? "sm_" + std::to_string(info->sm) + "a/f" : std::string(info->name));
  return text;
}

std::string explainUnmet(const Requirement& requirement, Target target, PtxVersion version) {
  const std::string ptx = "PTX " + spellPtx(requirement.ptxOn(target));
  if ((requirement.targets & target.bit()) != 0)
    return "needs " + ptx + "; the version asked for is " + spellPtx(version) + " (pass -mattr=+ptx" +
           std::to_string(requirement.ptxOn(target)) + ", or leave the version out)";
  const std::optional<Target> sibling = Target::named("sm_" + std::to_string(target.sm()) + "a");
  const bool siblingHasIt = sibling && (requirement.targets & sibling->bit()) != 0;
  return "needs " + describeTargets(requirement.targets) + (requirement.ptx != 0 ? " and " + ptx : "") +
         "; the target is " + std::string(target.name()) +
         (siblingHasIt ? " (use " + std::string(sibling->name()) + ")" : "");
}

} // namespace ferry::isa
