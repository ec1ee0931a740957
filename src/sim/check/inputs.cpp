#include "sim/check/inputs.h"

#include "sim/fault.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::sim::check {
namespace {

/// After so many, only what is declared an input is taken for one; after one more, nothing is.
constexpr unsigned MaxMistakes = 2;

} // namespace

Inputs::Role Inputs::assign(const GlobalMemory::Allocation& allocation, Role role) {
  Role known = roleOf(allocation).load(std::memory_order_relaxed);
  return known == Role::Unknown && roleOf(allocation).compare_exchange_strong(known, role) ? role : known;
}

bool Inputs::excusesRead(const GlobalMemory::Allocation& allocation, bool polls) {
  return assign(allocation, polls && !allocation.isInput ? Role::Recorded : Role::Input) == Role::Input;
}

void Inputs::noteWrite(const GlobalMemory::Allocation& allocation) {
  if (assign(allocation, Role::Recorded) == Role::Recorded)
    return;
  roleOf(allocation) = Role::Mistaken;
  fail(Fault::Kind::Unsupported, "an input was written");
}

bool Inputs::learn() {
  if (!llvm::is_contained(roles_, Role::Mistaken))
    return false;
  ++mistakes_;
  for (auto [role, allocation] : llvm::zip_equal(roles_, memory_.allocations()))
    if (role == Role::Mistaken || mistakes_ >= MaxMistakes + (allocation.isInput ? 1 : 0))
      role = Role::Recorded;
  return true;
}

} // namespace ferry::sim::check
