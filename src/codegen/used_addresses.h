// Remembers the addresses that loads and stores have used, so that a later one can start from them. Unrolled code
// reads `a[i + n]`, `a[i + 2 * n]` and so on: each is then one instruction from the last, and not three from `a`.
//
// Only a used address will do. One that was merely computed may have overflowed, and then is not the sum of its terms.
#pragma once

#include "codegen/linear_sum.h"
#include "codegen/scalar.h"
#include "codegen/ssa_function.h"

namespace ferry::codegen {

class UsedAddresses {
public:
  struct Entry {
    LinearSum sum;
    Scalar address;
    uint32_t block;
  };

  /// From an earlier address to the wanted one.
  struct Route {
    const Entry* from;
    std::optional<LinearSum::Term> step;
    int64_t offset;
  };

  /// `sum` is normalised, and is counted from `root`.
  std::optional<Route> findRoute(const llvm::Value* root, const LinearSum& sum, const SsaFunction& function,
                                 uint32_t block) const;
  void add(const llvm::Value* root, Entry entry);

  /// What an access has used in place of a register.
  struct Choice {
    Scalar base;
    uint32_t block;
  };
  void choose(uint32_t reg, Choice choice) { choices_[reg] = choice; }
  const Choice* choiceFor(uint32_t reg) const {
    const auto found = choices_.find(reg);
    return found != choices_.end() ? &found->second : nullptr;
  }

private:
  llvm::DenseMap<uint32_t, Choice> choices_;
  llvm::DenseMap<const llvm::Value*, llvm::SmallVector<Entry, 0>> byRoot_; ///< The latest last.
};

} // namespace ferry::codegen
