#include "sim/check/ordering.h"

#include <llvm/Support/FormatVariadic.h>

namespace ferry::sim::check {
namespace {

using isa::Op;

Verdict judgeOrdinary(const Context& context, const Stamp& earlier, const Actor& actor, const Knowledge& known) {
  if (!known.covers(earlier))
    return Verdict::Unordered;
  if (actor.readsMap) {
    const View needed = earlier.cluster == actor.stamp.cluster ? View::MapAcquired : View::MapReleased;
    return actor.mapWasAcquired && known.covers(needed, earlier) ? Verdict::Ordered : Verdict::NoMapFence;
  }
  if (actor.memory == Memory::Tensor)
    return Verdict::Ordered;
  if (!context.sites[actor.stamp.pc].asyncProxy)
    return !earlier.writes || context.sites[earlier.pc].strong || known.covers(View::Visible, earlier)
               ? Verdict::Ordered
               : Verdict::NotReleased;
  if (known.covers(actor.memory == Memory::Shared ? View::SharedFenced : View::GlobalFenced, earlier))
    return Verdict::Ordered;
  // Copies see an mbarrier's initialisation with no fence, so they cannot overtake it when they reuse its bytes.
  if (context.sites[earlier.pc].is(Op::mbarrier_init) || context.sites[earlier.pc].is(Op::mbarrier_inval))
    return Verdict::NoFenceAfterLanding;
  if (earlier.writes)
    return actor.memory == Memory::Global && earlier.cluster == actor.stamp.cluster &&
                   known.covers(View::DeviceFenced, earlier)
               ? Verdict::OnlyDeviceFence
               : Verdict::NoProxyFence;
  const bool mayBeInFlight = actor.memory == Memory::Shared && context.sites[earlier.pc].producer != ptx::NoIndex;
  return mayBeInFlight && !known.covers(View::Loaded, earlier) ? Verdict::LoadInFlight : Verdict::NoFenceAfterRead;
}

Verdict judgeProduct(const Stamp& earlier, const Knowledge& known) {
  unsigned waited = 0;
  for (unsigned warp = earlier.warp; warp < earlier.warp + 4U; ++warp)
    waited += known[View::Wgmma].lanesAt(warp, 1, earlier.time);
  return waited == 4 ? Verdict::Ordered : waited != 0 ? Verdict::OneWarpWaited : Verdict::Unordered;
}

Verdict judgeWith(const Context& context, const Stamp& earlier, const Actor& actor, const Knowledge& known) {
  switch (earlier.view) {
  case View::Executed: return judgeOrdinary(context, earlier, actor, known);
  case View::Wgmma: return judgeProduct(earlier, known);
  case View::Copied:
    if (known.covers(earlier) && earlier.writes && context.sites[actor.stamp.pc].asyncProxy &&
        !known.covers(View::CopiesFenced, earlier))
      return Verdict::NoFenceAfterCopy;
    break;
  case View::BulkWritten:
    if (!known.covers(earlier) && earlier.cluster == actor.stamp.cluster && known.covers(View::BulkFenced, earlier))
      return Verdict::OnlySourceAwaited;
    break;
  case View::TensorCore:
  case View::TensorStored:
    // Each of these is a pipeline, which keeps the order of issue.
    if (actor.stamp.view == earlier.view && known.covers(View::Executed, earlier) &&
        (earlier.view == View::TensorCore || earlier.warp == actor.stamp.warp))
      return Verdict::Ordered;
    // A warp's loads do not overtake its stores.
    if (earlier.view == View::TensorStored && !known.covers(earlier) &&
        ((actor.stamp.view == View::TensorLoaded && earlier.warp == actor.stamp.warp) ||
         known.covers(View::TensorUsed, earlier)))
      return Verdict::NoWaitForStore;
    break;
  case View::TensorLoaded:
    if (!known.covers(earlier) && known.covers(View::TensorUsed, earlier))
      return Verdict::NoWaitForLoad;
    break;
  default: break;
  }
  if (!known.covers(earlier))
    return Verdict::Unordered;
  const bool needsFence = actor.memory == Memory::Tensor && context.options.strict &&
                          (earlier.warp != actor.stamp.warp || earlier.view == View::TensorCore);
  return needsFence && !(actor.knownAtTcgen05Fence && actor.knownAtTcgen05Fence->covers(earlier))
             ? Verdict::NoTcgen05Fence
             : Verdict::Ordered;
}

bool hasSeen(const Clock& clock, const Release& release) {
  for (unsigned channel = 0; channel < ChannelCount; ++channel)
    if (release.channels[channel] && clock.at(channel) >= release.serial)
      return true;
  return false;
}

Kind kindOf(Verdict verdict) {
  switch (verdict) {
  case Verdict::NoProxyFence:
  case Verdict::NoMapFence:
  case Verdict::LoadInFlight: return Kind::ProxyFence;
  case Verdict::NoFenceAfterLanding:
  case Verdict::NoFenceAfterRead: return Kind::StrictReadFence;
  case Verdict::NoFenceAfterCopy: return Kind::StrictCopyFence;
  case Verdict::OnlyDeviceFence:
  case Verdict::OnlySourceAwaited: return Kind::StrictDeviceFence;
  case Verdict::NoTcgen05Fence: return Kind::StrictTcgen05Fence;
  case Verdict::NoWaitForLoad: return Kind::StrictWaitLd;
  case Verdict::NoWaitForStore: return Kind::StrictWaitSt;
  case Verdict::OneWarpWaited: return Kind::StrictWarpgroup;
  case Verdict::SameValue: return Kind::StrictSameValue;
  case Verdict::SpareRead: return Kind::StrictSpareRead;
  default: return Kind::Race;
  }
}

/// What ends an access.
llvm::StringRef waitFor(View view) {
  switch (view) {
  case View::Copied: return "have the thread that issued the cp.async run a cp.async.wait_group that covers its group";
  case View::BulkRead:
    return "have the thread that issued the copy commit it, and run a cp.async.bulk.wait_group.read that covers its "
           "group";
  case View::BulkWritten:
    return "have the thread that issued the copy commit it, and run a cp.async.bulk.wait_group that covers its group "
           "(without .read, which waits only for the source)";
  case View::Wgmma: return "commit the wgmma, and run a wgmma.wait_group whose count is small enough to cover it";
  case View::TensorCore: return "have the issuing thread run tcgen05.commit, and wait on that mbarrier";
  case View::TensorLoaded: return "run tcgen05.wait::ld in the warp that loads";
  case View::TensorStored: return "run tcgen05.wait::st in the warp that stores";
  default: return "wait on the copy's mbarrier, for the phase that counts its bytes";
  }
}

std::string cureOfRace(const Context& context, const Stamp& first, const Stamp& second) {
  const std::string later = context.opcode(second.pc);
  if (first.cluster != second.cluster)
    return "give each block its own bytes, use atomics of .gpu scope on both sides, or order the blocks with a release "
           "and an acquire of .gpu scope";
  if (first.view != View::Executed)
    return llvm::formatv("{0}; the {1} must come after that, in the same thread or through a barrier",
                         waitFor(first.view), later);
  if (second.view != View::Executed)
    return llvm::formatv(
        "make the issuer of the {0} wait at a barrier that the thread reaches after its {1}; or, if the "
        "{0} is meant to come first, {2}",
        later, context.opcode(first.pc), waitFor(second.view));
  if (first.time == second.time)
    return "let only one lane store there, or use an atomic";
  return first.warp == second.warp ? "put bar.warp.sync between the two: the lanes of a warp are separate threads"
         : context.blockOf(first) == context.blockOf(second)
             ? "put a barrier that both threads reach, such as bar.sync, between the two"
             : "put barrier.cluster.arrive and barrier.cluster.wait between the two";
}

/// How the first access stands to the second, and the cure.
std::pair<llvm::StringRef, std::string> explain(const Context& context, const Conflict& conflict) {
  const std::string fence =
      conflict.memory == Memory::Global ? "fence.proxy.async.global" : "fence.proxy.async.shared::cta";
  const std::string placeFence =
      "run " + fence + " between the two: in each thread before it synchronises, or in the issuer after";
  switch (conflict.verdict) {
  case Verdict::NotReleased:
    return {"that was never released to it",
            "synchronise with .release and .acquire (or a fence on each side), at a scope that holds both threads; "
            "mbarrier operations are .cta unless they say .cluster"};
  case Verdict::NoProxyFence:
  case Verdict::NoFenceAfterLanding:
  case Verdict::NoFenceAfterRead:
  case Verdict::OnlyDeviceFence:
  case Verdict::NoFenceAfterCopy: return {"with no proxy fence between them", placeFence};
  case Verdict::LoadInFlight:
    return {"that may still be in flight: nothing has used its value, and there is no proxy fence between them",
            placeFence};
  case Verdict::NoMapFence:
    return {"with no tensor-map fence between them",
            "run fence.proxy.tensormap::generic.release (or tensormap.cp_fenceproxy) after the write, and "
            "fence.proxy.tensormap::generic.acquire on this map before the copy"};
  case Verdict::NoTcgen05Fence:
    return {"with no tcgen05 fence between them", "run tcgen05.fence::after_thread_sync after the wait or the barrier"};
  case Verdict::OnlySourceAwaited:
    return {"that was awaited only with .read, and a fence", waitFor(View::BulkWritten).str()};
  case Verdict::NoWaitForLoad:
    return {"whose result was used, but that was never waited for", waitFor(View::TensorLoaded).str()};
  case Verdict::NoWaitForStore: return {"that was never waited for", waitFor(View::TensorStored).str()};
  case Verdict::OneWarpWaited:
    return {"that only some of its four warps are known to have waited for",
            "let each warp release the memory after its own wgmma.wait_group"};
  case Verdict::SameValue: return {"of the same value, with nothing to order them", "let only one thread store there"};
  default:
    return {conflict.earlier.view == View::Executed ? "with nothing to order them" : "that may not have finished",
            cureOfRace(context, conflict.earlier, conflict.later)};
  }
}

} // namespace

Verdict judge(const Context& context, const Stamp& earlier, const Actor& actor, const Releases* releases) {
  const Site& site = context.sites[earlier.pc];
  const bool sameCluster = earlier.cluster == actor.stamp.cluster;
  if (actor.strong && (site.strong || site.is(Op::cp_reduce_async_bulk) || site.is(Op::cp_reduce_async_bulk_tensor))) {
    const Scope needed = !sameCluster                                               ? Scope::Device
                         : context.blockOf(earlier) != context.blockOf(actor.stamp) ? Scope::Cluster
                                                                                    : Scope::Block;
    const bool isSource = site.asyncProxy && !earlier.writes;
    if (!isSource && std::min(site.scope, context.sites[actor.stamp.pc].scope) >= needed)
      return Verdict::Ordered;
  }
  const Site& own = context.sites[actor.stamp.pc];
  if ((site.guesses && own.strong) || (own.guesses && site.strong))
    return Verdict::Ordered;
  if (sameCluster) {
    if (earlier.view == View::Executed && earlier.warp == actor.stamp.warp && earlier.time <= actor.convergedAt)
      return Verdict::Ordered;
    return judgeWith(context, earlier, actor, *actor.known);
  }

  Verdict best = Verdict::Unordered;
  if (const auto found = releases->find(earlier.cluster); found != releases->end())
    for (const Release& release : found->second) {
      const Verdict verdict = judgeWith(context, earlier, actor, release.known);
      if (verdict == Verdict::Unordered || !hasSeen((*actor.known)[View::Foreign], release))
        continue;
      const bool lacksFence = verdict == Verdict::NoProxyFence || verdict == Verdict::NoFenceAfterRead;
      if (verdict == Verdict::Ordered || (lacksFence && hasSeen((*actor.known)[View::ForeignFenced], release)))
        return Verdict::Ordered;
      best = std::max(best, verdict);
    }
  return best;
}

void report(const Context& context, Findings& findings, Conflict conflict) {
  Stamp& first = conflict.earlier;
  Stamp& second = conflict.later;
  findings.hasRaceBetweenClusters |= first.cluster != second.cluster && conflict.verdict < Verdict::NoProxyFence;
  // An asynchronous access is seen when it completes, which may be after what was issued later.
  if (conflict.verdict == Verdict::Unordered && first.cluster == second.cluster && first.time > second.time)
    std::swap(first, second);
  findings.report(kindOf(conflict.verdict), second.pc, first.pc, [&](Finding& finding) {
    const auto [relation, cure] = explain(context, conflict);
    const bool frees = context.sites[second.pc].is(Op::tcgen05_dealloc);
    const llvm::StringRef noun = first.writes ? "write" : "read";
    finding.message =
        llvm::formatv("{0} in {1} {2} {3}, after a {4} {5}", context.opcode(second.pc), context.who(second),
                      frees           ? "frees"
                      : second.writes ? "writes"
                                      : "reads",
                      context.bytes(conflict.memory, second.cluster, conflict.first, conflict.last), noun, relation);
    finding.notes = {
        {first.pc, llvm::formatv("the {0} is this {1}, in {2}", noun, context.opcode(first.pc), context.who(first))}};
    finding.cure = cure;
  });
}

} // namespace ferry::sim::check
