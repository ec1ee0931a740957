#include "codegen/used_addresses.h"

namespace ferry::codegen {
namespace {

/// For each root. This bounds the work for an access, and how long an address is kept alive.
constexpr size_t MaxEntries = 8;

} // namespace

std::optional<UsedAddresses::Route> UsedAddresses::findRoute(const llvm::Value* root, const LinearSum& sum,
                                                             const SsaFunction& function, uint32_t block) const {
  const auto entries = byRoot_.find(root);
  if (entries == byRoot_.end())
    return std::nullopt;
  std::optional<Route> best;
  for (const Entry& entry : llvm::reverse(entries->second)) {
    const Block& from = function.blocks[entry.block];
    if (!from.dominates(function.blocks[block]))
      continue;
    const auto offset = static_cast<int64_t>(sum.offset - entry.sum.offset);
    if (entry.sum.terms == sum.terms)
      return Route{&entry, std::nullopt, offset};
    if (best || from.loopDepth > function.blocks[block].loopDepth || sum.terms.size() == 1)
      continue;
    if (std::abs(std::ssize(sum.terms) - std::ssize(entry.sum.terms)) > 1)
      continue;
    LinearSum difference = sum;
    for (LinearSum::Term term : entry.sum.terms) {
      term.scale = -term.scale;
      difference.terms.push_back(term);
    }
    difference.normalise();
    if (difference.terms.size() == 1 && difference.terms.front().factor == nullptr)
      best = {&entry, difference.terms.front(), offset};
  }
  return best;
}

void UsedAddresses::add(const llvm::Value* root, Entry entry) {
  llvm::SmallVector<Entry, 0>& entries = byRoot_[root];
  llvm::erase_if(entries,
                 [&](const Entry& old) { return old.block == entry.block && old.sum.terms == entry.sum.terms; });
  if (entries.size() == MaxEntries)
    entries.erase(entries.begin());
  entries.push_back(std::move(entry));
}

} // namespace ferry::codegen
