#include "codegen/cta_groups.h"

#include "codegen/error.h"

#include <llvm/IR/Function.h>

namespace ferry::codegen {
namespace {

std::string explainMix(llvm::StringRef subject, isa::Mod group, isa::Mod other) {
  return subject.str() + " uses ." + std::string(info(group).name) + ", and the function also uses ." +
         std::string(info(other).name) + "; all tcgen05 instructions of a kernel must use the same";
}

} // namespace

void CtaGroups::use(const llvm::Function& function, isa::Mod group) {
  if (group == isa::Mod::None)
    return;
  if (const isa::Mod first = groups_.try_emplace(&function, group).first->second; first != group)
    fail(explainMix("this instruction", group, first));
}

bool CtaGroups::checkCalls(Reporter& reporter) {
  bool consistent = true;
  // A caller takes on the group of its callee, and so joins the list.
  for (size_t next = 0; next < groups_.size(); ++next) {
    const auto [callee, group] = *(groups_.begin() + next);
    for (const llvm::Instruction* call : calls_.lookup(callee))
      if (const isa::Mod own = groups_.try_emplace(call->getFunction(), group).first->second; own != group) {
        reporter.error(*call, explainMix("this call", group, own));
        consistent = false;
      }
  }
  return consistent;
}

} // namespace ferry::codegen
