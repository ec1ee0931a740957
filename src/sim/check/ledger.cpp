#include "sim/check/ledger.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::sim::check {

bool Ledger::isKnownOver(unsigned back, const Knowledge& known, bool onTensorCore) const {
  return phase() < back || known[View::Phases].at(number) > phasesOver - back ||
         llvm::all_of(phases[back].causes, [&](const Stamp& cause) {
           return known.covers(onTensorCore && cause.view == View::TensorCore ? View::Executed : cause.view, cause);
         });
}

void Ledger::contribute(const Stamp& stamp, MbarrierChange::Kind kind, int64_t amount) {
  auto& contributions = phases[0].contributions;
  auto* same = llvm::find_if(
      contributions, [&](const Contribution& known) { return known.first.pc == stamp.pc && known.kind == kind; });
  if (same == contributions.end())
    return contributions.push_back({stamp, kind, amount});
  same->amount += amount;
  if (same->first.warp == stamp.warp)
    same->first.lanes |= stamp.lanes;
}

void Ledger::endPhase(Time now) {
  released = arriving;
  released[View::Phases].raise(number, ++phasesOver);
  std::shift_right(phases.begin(), phases.end(), 1);
  phases[0] = {now};
  waits.clear();
}

void keepLatest(llvm::SmallVectorImpl<Stamp>& stamps, const Stamp& stamp) {
  auto* same = llvm::find_if(stamps, [&](const Stamp& known) {
    return known.warp == stamp.warp && known.view == stamp.view && known.mbarrier == stamp.mbarrier;
  });
  if (same == stamps.end())
    stamps.push_back(stamp);
  else
    *same = stamp;
}

} // namespace ferry::sim::check
