// mbarriers. A wait names its phase only by parity, and an arrival does not name it at all, so each is right only if
// the kernel's synchronisation pins down the phase that it meets.
#include "sim/check/checker.h"

#include <llvm/Support/FormatVariadic.h>

namespace ferry::sim::check {
namespace {

using Change = MbarrierChange::Kind;

} // namespace

Ledger& Checker::ledgerAt(uint32_t address) {
  Ledger*& ledger = ledgersByAddress_[address];
  if (ledger)
    return *ledger;
  if (ledgers_.size() > UINT16_MAX)
    unsupported("checking more than 65536 mbarriers in one cluster; --no-check runs it");
  ledger = &ledgers_.emplace_back(address, ledgers_.size());
  return *ledger;
}

void Checker::checkInitialized(const Ledger& ledger, const Stamp& user, const Knowledge& known) {
  const Stamp& init = ledger.initialization;
  const bool ordered = ledger.live && known.covers(init);
  if (ordered && (context_.blockOf(init) == context_.blockOf(user) || ledger.initializationFenced ||
                  known.covers(View::Visible, init)))
    return;
  // CUTLASS initialises the mbarrier that guards tcgen05.dealloc just after its last fence.
  const bool fencedEarlier = ordered && warps_[init.warp].hasFencedInits;
  findings_.report(
      fencedEarlier ? Kind::StrictInitFence : Kind::Uninitialized, user.pc, ledger.live ? init.pc : user.pc,
      [&](Finding& finding) {
        finding.message = llvm::formatv("{0} in {1} uses {2}, which {3}", context_.opcode(user.pc), context_.who(user),
                                        context_.mbarrier(user.cluster, ledger.address),
                                        ledger.live ? "it may see before it is initialised" : "is not initialised");
        if (ledger.live)
          finding.notes = {{init.pc, "it is initialised here, in " + context_.who(init)}};
        finding.cure =
            ordered ? "run fence.mbarrier_init.release.cluster after the init, since the cluster's barrier is relaxed"
            : ledger.address >> SharedRankShift == context_.blockOf(user)
                ? "put bar.sync between mbarrier.init and its first use"
                : "put barrier.cluster.arrive and barrier.cluster.wait between mbarrier.init and its first use";
      });
}

void Checker::beginOrEndLife(const Warp& warp, unsigned lane, const MbarrierChange& change) {
  Ledger& ledger = ledgerAt(change.address);
  const Stamp stamp = stampOf(warp, maskOf(lane));
  const Knowledge known = stateOf(warp).threads.snapshot(maskOf(lane), now_);
  for (const Stamp& user : ledger.users)
    if (!known.coversAnyLane(user))
      findings_.report(Kind::Race, stamp.pc, user.pc, [&](Finding& finding) {
        finding.message = llvm::formatv("{0} in {1} resets {2}, which may still be in use", context_.opcode(stamp.pc),
                                        context_.who(stamp), context_.mbarrier(stamp.cluster, ledger.address));
        finding.notes = {
            {user.pc, llvm::formatv("it is used by this {0}, in {1}", context_.opcode(user.pc), context_.who(user))}};
        finding.cure = "put a barrier that both threads reach, such as bar.sync, between the two";
      });
  if (timeline_ && ledger.live)
    timeline_->phase(ledger.address, ledger.number, ledger.phase(), ledger.phases[0].start, now_);

  // Lanes that initialise it together are as one.
  const Mask together = ledger.initialization.time == now_ ? ledger.initialization.lanes : 0;
  const uint32_t phases = ledger.phasesOver;
  ledger = {ledger.address, ledger.number, change.kind == Change::Initialize, stamp};
  ledger.initialization.lanes = together != 0 ? together : stamp.lanes;
  ledger.phasesOver = ledger.firstPhase = phases;
  ledger.pending = change.pending;
  ledger.phases[0].start = now_;
  if (together == 0)
    appendRange(batchOf(Memory::Shared, true).pieces, stamp.lanes, change.address, 8);
}

void Checker::checkPhaseOfArrival(const Ledger& ledger, const Stamp& stamp, const Knowledge& known) {
  if (ledger.isKnownOver(1, known, stamp.view == View::TensorCore))
    return;
  const Stamp& last = ledger.phases[1].causes.back();
  findings_.report(Kind::Phase, stamp.pc, last.pc, [&](Finding& finding) {
    const bool delivers = stamp.view == View::Phases;
    finding.message = llvm::formatv(
        "{0} in {1} {2} phase {3} of {4}, but could as well count in phase {5}: nothing makes it wait for that to end",
        context_.opcode(stamp.pc), context_.who(stamp), delivers ? "delivers its bytes in" : "arrives in",
        ledger.phase(), context_.mbarrier(stamp.cluster, ledger.address), ledger.phase() - 1);
    finding.notes = {{last.pc, llvm::formatv("phase {0} was ended by this {1}, in {2}", ledger.phase() - 1,
                                             context_.opcode(last.pc), context_.who(last))},
                     {ledger.initialization.pc, "the mbarrier is initialised here"}};
    finding.cure = delivers ? "expect the bytes of every copy of a phase before its last arrival, and issue a copy "
                              "only when the phase before is over"
                            : "make the count in mbarrier.init that of the arrivals in one phase, and arrive only when "
                              "the phase before is over";
  });
}

void Checker::flushArrivals() {
  if (!arrivals_.ledger)
    return;
  Ledger& ledger = *std::exchange(arrivals_.ledger, nullptr);
  const Stamp& stamp = arrivals_.stamp;
  const Site& site = context_.sites[stamp.pc];
  const Threads& threads = warps_[stamp.warp].threads;
  const unsigned block = ledger.address >> SharedRankShift;
  const bool isRemote = block != context_.blockOf(stamp);

  const Knowledge known = threads.snapshot(stamp.lanes, now_);
  checkInitialized(ledger, stamp, known);
  checkPhaseOfArrival(ledger, stamp, arrivals_.followsOwnPhase ? Knowledge{} : known);
  if (!site.relaxed && (!isRemote || site.scope != Scope::Block))
    ledger.arriving.join(known);
  else
    threads.publish(ledger.arriving, stamp.lanes, now_, false, isRemote ? Scope::Cluster : Scope::Block);
  ledger.phases[0].causes.push_back(stamp);
  keepLatest(ledger.users, stamp);
  if (timeline_)
    timeline_->step(stamp, now_, context_.mbarrier(stamp.cluster, ledger.address));
  if (!isRemote)
    return;
  keepLatest(blocks_[block].visitors, stamp);
  if (site.scope == Scope::Block)
    findings_.report(Kind::StrictScope, stamp.pc, stamp.pc, [&](Finding& finding) {
      finding.message = llvm::formatv("{0} in {1} has .cta scope, but arrives at {2}", context_.opcode(stamp.pc),
                                      context_.who(stamp), context_.mbarrier(stamp.cluster, ledger.address));
      finding.cure = "give it .release.cluster, and the wait .acquire.cluster";
    });
}

void Checker::changedMbarrier(const Warp& warp, unsigned lane, const MbarrierChange& change) {
  if (change.kind == Change::Initialize || change.kind == Change::Invalidate)
    return beginOrEndLife(warp, lane, change);
  Ledger& ledger = ledgerAt(change.address);
  Stamp stamp = stampOf(warp, maskOf(lane), 0);
  if (completion_.operation) {
    Actor& actor = completion_.issue->actor;
    const bool delivers = actor.stamp.view == View::Phases;
    if (delivers) {
      actor.stamp.mbarrier = ledger.number;
      actor.stamp.phase = ledger.phasesOver + 1;
      flushOperation();
    }
    stamp = actor.stamp;
    checkPhaseOfArrival(ledger, stamp, *actor.known);
    // A copy publishes only its own writes, and not its issuer's.
    ledger.arriving.join(*actor.known, !delivers);
    // A wait with the wrong parity may be why the copy races, and the kernel may not get to the end of the phase.
    if (delivers && findings_.racesWith(stamp.pc))
      checkWaits(ledger, stamp);
    if (!delivers)
      ledger.arriving[stamp.view].raise(stamp.warp, stamp.lanes, stamp.time);
    if (const unsigned block = change.address >> SharedRankShift; !delivers && block != context_.blockOf(stamp))
      keepLatest(blocks_[block].visitors, stamp);
    ledger.phases[0].causes.push_back(stamp);
    if (timeline_)
      ledger.phases[0].operations.push_back(timeline_->pointOf(*completion_.operation, now_));
  } else {
    stamp.pc = warp.pc();
    if (change.kind == Change::Arrive) {
      if (arrivals_.ledger != &ledger) {
        flushArrivals();
        arrivals_ = {&ledger, stamp, ledger.phase() != 0 && ledger.phases[1].causes.back().time == now_};
      }
      arrivals_.stamp.lanes |= stamp.lanes;
    } else if (change.endsPhase || change.amount < 0) {
      stateOf(warp).threads.publish(ledger.arriving, stamp.lanes, now_, false);
      ledger.phases[0].causes.push_back(stamp);
    }
  }
  ledger.contribute(stamp, change.kind, change.amount);
  ledger.pending = change.pending;
  if (change.endsPhase) {
    flushArrivals();
    endPhase(ledger, stamp);
  }
}

/// Whether another warp is known to have passed a wgmma.fence that this one reached after the stamp.
bool Checker::isKnownThroughWarpgroup(const Stamp& stamp, const Knowledge& known) const {
  const std::vector<Time>& fences = warps_[stamp.warp].warpgroupFences;
  const auto next = llvm::upper_bound(fences, stamp.time);
  const unsigned leader = stamp.warp - stamp.warp % context_.warpsPerBlock % 4;
  for (unsigned warp = leader; next != fences.end() && warp < leader + 4; ++warp)
    if (known[View::Executed].lanesAt(warp, AllLanes, *next) != 0)
      return true;
  return false;
}

void Checker::checkWaits(const Ledger& ledger, const Stamp& last) {
  for (const Stamp& wait : ledger.waits) {
    if (ledger.arriving.coversAnyLane(wait))
      continue;
    // CUTLASS's tests of its pipelines count on a wgmma.fence, with no product, to keep four warps together.
    const Kind kind = isKnownThroughWarpgroup(wait, ledger.arriving) ? Kind::StrictWarpgroup : Kind::Phase;
    findings_.report(kind, wait.pc, last.pc, [&](Finding& finding) {
      const uint32_t phase = ledger.phase();
      finding.message =
          llvm::formatv("{0} in {1} waits for parity {2} of {3} and passes {4}, but would block if it came after phase "
                        "{5} ends, and nothing orders the two",
                        context_.opcode(wait.pc), context_.who(wait), (phase + 1) % 2,
                        context_.mbarrier(wait.cluster, ledger.address),
                        phase == 0 ? "before any phase is over" : "on phase " + std::to_string(phase - 1), phase);
      finding.notes = {{last.pc, llvm::formatv("phase {0} is ended by this {1}, in {2}", phase,
                                               context_.opcode(last.pc), context_.who(last))}};
      finding.cure = llvm::formatv(
          "wait for parity {0} if phase {1} is meant (the parity flips once for each use of this mbarrier); "
          "else hold back phase {1} until this thread has passed",
          phase % 2, phase);
    });
  }
}

void Checker::endPhase(Ledger& ledger, const Stamp& last) {
  checkWaits(ledger, last);
  if (timeline_)
    timeline_->phase(ledger.address, ledger.number, ledger.phase(), ledger.phases[0].start, now_ + 1);
  ledger.endPhase(now_ + 1);
}

void Checker::testedMbarrier(const Warp& warp, Mask lanes, uint32_t address, unsigned parity, bool passed) {
  WarpState& state = stateOf(warp);
  Ledger& ledger = ledgerAt(address);
  const Stamp stamp = stampOf(warp, lanes);
  auto* failed = llvm::find_if(state.failedWaits, [&](const FailedWait& wait) {
    return wait.stamp.pc == stamp.pc && wait.address == address && wait.parity == parity &&
           (wait.stamp.lanes & lanes) != 0;
  });
  const bool isFirstTry = failed == state.failedWaits.end();
  const Stamp start = isFirstTry ? stamp : failed->stamp;
  if (isFirstTry || passed) {
    for (FailedWait& wait : state.failedWaits)
      wait.stamp.lanes &= ~lanes;
    llvm::erase_if(state.failedWaits, [](const FailedWait& wait) { return wait.stamp.lanes == 0; });
  }
  if (!passed) {
    if (!isFirstTry) {
      failed->triedAt = cluster_.time();
    } else {
      state.failedWaits.push_back({stamp, address, parity, cluster_.time()});
      checkInitialized(ledger, stamp, state.threads.snapshot(lanes, now_));
    }
    return;
  }

  const Knowledge known = state.threads.snapshot(lanes, now_);
  checkInitialized(ledger, stamp, known);
  if (!ledger.isKnownOver(2, known))
    findings_.report(Kind::Phase, stamp.pc, ledger.phases[2].causes.back().pc, [&](Finding& finding) {
      const Stamp& last = ledger.phases[2].causes.back();
      const uint32_t phase = ledger.phase() - 1;
      finding.message = llvm::formatv("{0} in {1} waits for parity {2} of {3} and passes on phase {4}, but would also "
                                      "pass before phase {5} ends, and nothing orders the two",
                                      context_.opcode(stamp.pc), context_.who(stamp), parity,
                                      context_.mbarrier(stamp.cluster, address), phase, phase - 1);
      finding.notes = {{last.pc, llvm::formatv("phase {0} is ended by this {1}, in {2}", phase - 1,
                                               context_.opcode(last.pc), context_.who(last))}};
      finding.cure = "wait for each phase in turn, and flip the parity once for each use of this mbarrier";
    });
  keepLatest(ledger.waits, stamp);
  keepLatest(ledger.users, stamp);
  if (ledger.phase() != 0)
    state.threads.acquire(lanes, ledger.released, !context_.sites[stamp.pc].relaxed);
  if (timeline_) {
    timeline_->step(start, now_ + 1, context_.mbarrier(stamp.cluster, address));
    timeline_->release(ledger.phases[1].operations, stamp.warp, now_);
  }
}

} // namespace ferry::sim::check
