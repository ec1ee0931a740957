// Explains a hang: who waits where, for what, and what is missing.
#include "sim/check/checker.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace ferry::sim::check {
namespace {

using isa::Op;
using Change = MbarrierChange::Kind;

/// A wait that was last tried longer ago than this was only a peek.
constexpr uint64_t SpinRounds = 64;

std::map<uint32_t, unsigned> pagesBySite(const std::map<uint32_t, Stamp>& allocations) {
  std::map<uint32_t, unsigned> pages;
  for (const Stamp& stamp : llvm::make_second_range(allocations))
    ++pages[stamp.pc];
  return pages;
}

struct Totals {
  int64_t arrivals = 0;
  int64_t expected = 0;
  int64_t delivered = 0;

  explicit Totals(const Phase& phase) {
    for (const Contribution& part : phase.contributions)
      if (part.kind == Change::Arrive)
        arrivals += part.amount;
      else if (part.kind == Change::Bytes)
        (part.amount > 0 ? expected : delivered) += std::abs(part.amount);
  }
};

std::string describe(const Contribution& part) {
  switch (part.kind) {
  case Change::Arrive: return counted(part.amount, "arrival") + " made";
  case Change::Bytes: return counted(std::abs(part.amount), "byte") + (part.amount > 0 ? " expected" : " delivered");
  case Change::Drop: return counted(part.amount, "arrival") + " dropped";
  default: return counted(part.amount, "more arrival") + " asked for";
  }
}

std::string warpsIn(Mask warps) { return (std::has_single_bit(warps) ? "warp " : "warps ") + listOf(warps); }

Mask exitedWarps(const Block& block) {
  return lanesWhere([&](unsigned warp) { return warp < block.warps.size() && block.warps[warp].live() == 0; });
}

/// Threads that are stuck in the same way.
struct Stuck {
  Mask warps = 0;
  Mask lanes = 0;
};

/// What a warp waits for, where that is not an mbarrier; and the cure.
std::pair<std::string, llvm::StringRef> explainBlocked(const Warp& warp, const Site& site, unsigned barrier) {
  const Block& block = warp.block;
  const Mask all = llvm::maskTrailingOnes<Mask>(block.warps.size());
  const Mask exited = exitedWarps(block);
  if (contains(block.waitingWarps, warp.index)) {
    const NamedBarrier& state = block.barriers[barrier];
    const Mask missing = all & ~state.waiting & ~exited;
    return {llvm::formatv("at barrier {0}, which {1} of {2} threads have reached{3}{4}", barrier,
                          state.arrived * WarpSize, (state.expected != 0 ? state.expected : block.liveWarps) * WarpSize,
                          missing != 0 ? "; elsewhere: " + warpsIn(missing) : "",
                          exited != 0 ? "; exited: " + warpsIn(exited) : ""),
            "make every thread that the barrier counts reach it, with the same number and count"};
  }
  if (site.is(Op::barrier_cluster_wait)) {
    std::vector<std::string> missing;
    for (const Block& other : warp.cluster.blocks)
      if (const Mask late = all & ~exitedWarps(other) & lanesWhere([&](unsigned index) {
                              return other.clusterArrivals[index] <= warp.cluster.barrierPhase;
                            }))
        missing.push_back(warpsIn(late) + " of block " + other.id.text());
    return {"at the cluster's barrier, where no arrival came from " + llvm::join(missing, "; "),
            "run barrier.cluster.arrive in every thread of the cluster, once before each wait"};
  }
  if (const size_t peer = block.rank ^ 1;
      site.is(Op::tcgen05_alloc) && site.has(isa::Mod::cta_group_2) && peer < warp.cluster.blocks.size() &&
      warp.cluster.blocks[peer].tensorMemory.allocationCount() < block.tensorMemory.allocationCount())
    return {"for the other block of the pair to allocate", "run tcgen05.alloc in one warp of each block of the pair"};
  if (site.is(Op::tcgen05_alloc) && warp.paths().size() == 1)
    return {"for free columns of tensor memory",
            "free an earlier allocation first, or ask for fewer columns: a block has 512"};
  if (site.is(Op::wgmma_mma_async) || site.is(Op::wgmma_commit_group))
    return {"for the rest of the warpgroup", "run each wgmma instruction in all 128 threads of the warpgroup"};
  if (site.converges || site.is(Op::bar) || site.is(Op::barrier) || site.is(Op::bar_warp_sync) ||
      site.is(Op::barrier_cluster_arrive))
    return {"for the other lanes of the warp", "make every lane that the instruction names reach it"};
  return {"in a loop that nothing can end", "make sure that some thread writes what the loop waits for"};
}

} // namespace

void Checker::explainMbarrier(Finding& finding, const Ledger& ledger) const {
  const Totals totals(ledger.phases[0]);
  const std::string name = context_.mbarrier(cluster_.index, ledger.address);
  finding.notes.push_back(
      {ledger.initialization.pc,
       llvm::formatv("{0}, initialised here, is in phase {1}: {2} made and {3} missing; {4} expected and {5} delivered",
                     name, ledger.phase(), counted(totals.arrivals, "arrival"), ledger.pending,
                     counted(totals.expected, "byte"), totals.delivered)});
  const bool isIdle = ledger.phases[0].contributions.empty();
  for (const Contribution& part : ledger.phases[0].contributions)
    finding.notes.push_back({part.first.pc, describe(part) + " here, first in " + context_.who(part.first)});
  for (const Contribution& part : ledger.phases[1].contributions)
    if (ledger.pending != 0 && part.kind == Change::Arrive &&
        llvm::none_of(ledger.phases[0].contributions,
                      [&](const Contribution& now) { return now.first.pc == part.first.pc; }))
      finding.notes.push_back(
          {part.first.pc, "in the phase before, " + describe(part) + " here, first in " + context_.who(part.first)});

  if (!finding.cure.empty())
    return;
  if (isIdle)
    finding.cure =
        llvm::formatv("make a thread arrive at {0}; or, if the wait is not meant for phase {1}, give it parity {2}",
                      name, ledger.phase(), (ledger.phase() + 1) % 2);
  else if (totals.expected != totals.delivered && (ledger.pending == 0 || totals.delivered != 0))
    finding.cure = llvm::formatv(
        "expect exactly the bytes that copies deliver to {0}: {1}, not {2}{3}", name, totals.delivered, totals.expected,
        blocks_.size() > 1 ? "; a multicast counts its size once in each block that receives it" : "");
  else
    finding.cure = llvm::formatv("make {0} at {1}, or lower the count in its mbarrier.init{2}",
                                 counted(ledger.pending, "more arrival"), name,
                                 totals.arrivals == 0 && totals.expected != 0
                                     ? "; mbarrier.expect_tx does not arrive, but mbarrier.arrive.expect_tx does"
                                     : "");
}

void Checker::explainHang() {
  struct Wait {
    uint32_t pc;
    uint32_t block;
    std::string what;
    llvm::StringRef cure;
    const Ledger* ledger;
    Stuck stuck;
  };
  std::vector<Wait> waits;
  for (const Block& block : cluster_.blocks)
    for (const Warp& warp : block.warps)
      for (const Path& path : warp.paths()) {
        const WarpState& state = stateOf(warp);
        Wait wait{path.yielded ? path.pc - 1 : path.pc, block.rank};
        const auto* failed = llvm::find_if(state.failedWaits, [&](const FailedWait& tried) {
          return (tried.stamp.lanes & path.lanes) != 0 && tried.triedAt + SpinRounds >= cluster_.time();
        });
        if (failed != state.failedWaits.end()) {
          wait.pc = failed->stamp.pc;
          wait.ledger = &ledgerAt(failed->address);
          wait.what = llvm::formatv("for the end of phase {0} (parity {1}) of {2}", wait.ledger->phase(),
                                    failed->parity, context_.mbarrier(cluster_.index, failed->address));
        } else {
          std::tie(wait.what, wait.cure) = explainBlocked(warp, context_.sites[wait.pc], state.barrier);
        }
        auto same = llvm::find_if(waits, [&](const Wait& other) {
          return other.pc == wait.pc && other.block == wait.block && other.what == wait.what;
        });
        Stuck& stuck = (same != waits.end() ? *same : waits.emplace_back(std::move(wait))).stuck;
        stuck.warps |= maskOf(warp.index);
        stuck.lanes |= path.lanes;
      }

  // The likeliest cause goes first: bytes that do not add up, then a phase that has begun, then any other mbarrier.
  const auto rank = [](const Wait& wait) {
    if (!wait.ledger)
      return 3;
    const Totals totals(wait.ledger->phases[0]);
    return totals.expected != totals.delivered ? 0 : !wait.ledger->phases[0].contributions.empty() ? 1 : 2;
  };
  std::ranges::sort(waits, {}, [&](const Wait& wait) {
    return std::tuple(rank(wait), wait.block, firstLane(wait.stuck.warps), wait.pc);
  });
  findings_.report(Kind::Hang, waits.front().pc, waits.front().pc, [&](Finding& finding) {
    llvm::SmallPtrSet<const Ledger*, 4> explained;
    for (const Wait& wait : waits) {
      const std::string text = llvm::formatv(
          "in {0}, {1}{2} wait{3} {4}", context_.block(cluster_.index, wait.block), warpsIn(wait.stuck.warps),
          wait.stuck.lanes != AllLanes
              ? (std::has_single_bit(wait.stuck.lanes) ? " (lane " : " (lanes ") + listOf(wait.stuck.lanes) + ")"
              : "",
          std::has_single_bit(wait.stuck.warps) ? "s" : "", wait.what);
      if (&wait == &waits.front()) {
        finding.message = "the kernel hangs: " + text;
        finding.cure = wait.cure;
      } else {
        finding.notes.push_back({wait.pc, text});
      }
      if (wait.ledger && explained.insert(wait.ledger).second)
        explainMbarrier(finding, *wait.ledger);
      if (context_.sites[wait.pc].is(Op::tcgen05_alloc))
        for (const auto& [pc, pages] : pagesBySite(blocks_[wait.block].allocations))
          finding.notes.push_back(
              {pc, counted(pages * TensorMemory::ColumnsPerPage, "column") + " allocated here, and not freed"});
    }
  });
}

} // namespace ferry::sim::check
