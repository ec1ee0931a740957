// ptxas gives every local variable memory of its own, so slots from inlined calls would add up.
#include "prepare/lower/expand.h"

#include <llvm/Analysis/StackLifetime.h>

namespace ferry::prepare {
namespace {

/// The analysis is quadratic, so only the largest slots take part.
constexpr size_t MaxSlots = 2048;

uint64_t sizeOf(const llvm::AllocaInst* slot) {
  return slot->getAllocationSize(slot->getDataLayout()).value_or(llvm::TypeSize::getZero()).getKnownMinValue();
}

} // namespace

void shareStackSlots(llvm::Function& function) {
  llvm::SmallVector<llvm::AllocaInst*> slots;
  for (llvm::Instruction& instruction : function.getEntryBlock())
    if (auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      if (slot->isStaticAlloca() && llvm::any_of(slot->users(), llvm::IsaPred<llvm::LifetimeIntrinsic>))
        slots.push_back(slot);
  if (slots.size() < 2)
    return;
  std::vector<std::pair<uint64_t, size_t>> largestFirst;
  for (auto [index, slot] : llvm::enumerate(slots))
    largestFirst.emplace_back(~sizeOf(slot), index);
  llvm::sort(largestFirst);
  llvm::SmallVector<llvm::AllocaInst*> chosen;
  for (const auto& [size, index] : llvm::ArrayRef(largestFirst).take_front(MaxSlots))
    chosen.push_back(slots[index]);

  llvm::StackLifetime lifetimes(function, chosen, llvm::StackLifetime::LivenessType::May);
  lifetimes.run();
  std::vector<std::pair<llvm::AllocaInst*, llvm::StackLifetime::LiveRange>> homes;
  for (llvm::AllocaInst* slot : chosen) {
    // The markers would end the life of a shared slot too early.
    for (llvm::User* user : llvm::make_early_inc_range(slot->users()))
      if (auto* marker = llvm::dyn_cast<llvm::LifetimeIntrinsic>(user))
        marker->eraseFromParent();

    const llvm::StackLifetime::LiveRange& life = lifetimes.getLiveRange(slot);
    const auto home = llvm::find_if(homes, [&](const auto& candidate) {
      return candidate.first->getType() == slot->getType() && !candidate.second.overlaps(life);
    });
    if (home == homes.end()) {
      homes.emplace_back(slot, life);
      continue;
    }
    home->second.join(life);
    home->first->setAlignment(std::max(home->first->getAlign(), slot->getAlign()));
    home->first->moveBefore(function.getEntryBlock().begin());
    slot->replaceAllUsesWith(home->first);
    slot->eraseFromParent();
  }
}

} // namespace ferry::prepare
