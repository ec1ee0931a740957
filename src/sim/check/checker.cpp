// The checker's life, and the barriers and fences of threads.
#include "sim/check/checker.h"

#include <llvm/Support/FormatVariadic.h>

namespace ferry::sim::check {

using isa::Mod;
using isa::Op;

Checker::Checker(Device& device, Cluster& cluster)
    : device_(device), context_(device.context), cluster_(cluster), findings_(context_), blocks_(cluster.blocks.size()),
      shared_(context_, nullptr), tensor_(context_, nullptr) {
  watched = context_.sites.watched.data();
  const unsigned count = blocks_.size() * context_.warpsPerBlock;
  warps_.reserve(count);
  for (unsigned warp = 0; warp < count; ++warp)
    warps_.push_back({Threads(warp, context_.sites.producers.size())});
  if (context_.options.traces)
    timeline_.emplace(context_, cluster.index);
}

Stamp Checker::stampOf(const Warp& warp, Mask lanes, uint32_t pc) const {
  return {.time = now_,
          .pc = pc,
          .lanes = lanes,
          .cluster = static_cast<uint32_t>(cluster_.index),
          .warp = static_cast<uint16_t>(numberOf(warp))};
}

void Checker::tick() {
  if (++now_ == std::numeric_limits<Time>::max())
    unsupported("checking more than 4 billion accesses and waits in one cluster; --no-check runs it");
}

void Checker::executed(const Warp& warp, Mask lanes, uint32_t pc) {
  const Site& site = context_.sites[pc];
  Threads& threads = stateOf(warp).threads;
  if (!site.is(Op::wgmma_mma_async))
    stateOf(warp).atLatestProduct.reset();
  if (!site.producersTouched.empty())
    touchProducers(warp, lanes, pc);
  if (site.converges && lanes == warp.live())
    threads.converge(now_);
  if (hasBatches_)
    flushThreads(warp, lanes, pc);
  if (site.producer != ptx::NoIndex)
    threads.producedAt[site.producer] = now_;

  switch (site.variant->op()) {
  case Op::membar:
  case Op::fence: fence(warp, lanes, site); break;
  case Op::fence_proxy:
  case Op::tensormap_cp_fenceproxy: proxyFence(warp, lanes, site); break;
  case Op::wgmma_fence: stateOf(warp).warpgroupFences.push_back(now_); break;
  case Op::mbarrier_arrive:
  case Op::mbarrier_arrive_drop: flushArrivals(); break;
  case Op::barrier_cluster_wait:
    threads.acquire(lanes, clusterBarrier_[warp.block.clusterArrivals[warp.index] % 2]);
    if (timeline_)
      timeline_->step(stampOf(warp, lanes, pc), now_);
    break;
  case Op::tcgen05_fence_after_thread_sync:
    if (context_.options.strict)
      threads.knownAtTcgen05Fence = std::make_shared<Knowledge>(threads.snapshot(lanes, now_));
    break;
  default: followGroups(warp, lanes, site); break;
  }
  justCompleted_.clear();
  tick();
}

void Checker::fence(const Warp& warp, Mask lanes, const Site& site) {
  if (site.has(Mod::mbarrier_init))
    return fenceInits(warp, lanes);
  Threads& threads = stateOf(warp).threads;
  threads.fence(lanes, now_, site.scope, !site.has(Mod::acquire));
  if (site.scope != Scope::Device || site.has(Mod::acquire) || !context_.sites.usesAsyncProxy)
    return;
  const Knowledge before = threads.snapshot(lanes, now_);
  threads.change(lanes, [&](Knowledge& known) {
    known[View::DeviceFenced].join(before[View::Executed]);
    for (const unsigned lane : lanesOf(lanes))
      known[View::BulkFenced].raise(threads.warp, maskOf(lane), threads.bulkReadUpTo[lane]);
  });
}

void Checker::fenceInits(const Warp& warp, Mask lanes) {
  stateOf(warp).hasFencedInits = true;
  const Knowledge known = stateOf(warp).threads.snapshot(lanes, now_);
  for (Ledger& ledger : ledgers_)
    ledger.initializationFenced |= ledger.initialization.warp == numberOf(warp) && known.covers(ledger.initialization);
}

void Checker::proxyFence(const Warp& warp, Mask lanes, const Site& site) {
  Threads& threads = stateOf(warp).threads;
  const Knowledge before = threads.snapshot(lanes, now_);
  const Mod space = site.variant->get(isa::FieldName::space);
  const bool forMaps = site.has(Mod::tensormap_generic);
  threads.change(lanes, [&](Knowledge& known) {
    if (forMaps && site.has(Mod::acquire)) {
      known[View::MapAcquired].join(before[View::MapReleased]);
      for (unsigned channel = 0; channel < ChannelCount; ++channel)
        if (channels_[channel])
          known[View::MapsSeen].raise(channel, 1);
    } else if (forMaps) {
      known[View::MapReleased].join(before[View::Executed]);
    } else if (!site.has(Mod::alias)) {
      if (space != Mod::global) {
        known[View::SharedFenced].join(before[View::Executed]);
        known[View::CopiesFenced].join(before[View::Copied]);
      }
      if (space == Mod::global || site.variant->text() == "fence.proxy.async") {
        known[View::GlobalFenced].join(before[View::Executed]);
        known[View::ForeignFenced].join(before[View::Foreign]);
      }
    }
  });
  channels_.reset();
}

void Checker::met(const Warp& warp, Mask members) {
  Threads& threads = stateOf(warp).threads;
  if (members == warp.live())
    threads.converge(now_);
  else
    threads.acquire(members, threads.snapshot(members, now_));
}

void Checker::arrivedAtBarrier(const Warp& warp, unsigned barrier) {
  WarpState& state = stateOf(warp);
  // The ISA has a thread's earlier accesses performed before it passes a barrier, though not before it only arrives.
  if (!context_.sites[warp.pc()].has(Mod::arrive))
    state.threads.loadedUpTo = now_;
  state.threads.publish(blocks_[warp.block.rank].barriers[barrier], AllLanes, now_);
  state.barrierArrival = stampOf(warp, warp.live());
  state.barrier = barrier;
  tick();
}

void Checker::completedBarrier(const Block& block, unsigned barrier) {
  BlockState& state = blocks_[block.rank];
  const auto known = std::make_shared<Knowledge>(std::exchange(state.barriers[barrier], {}));
  if (block.barriers[barrier].expected == 0)
    known->join(state.exited);
  for (const unsigned index : lanesOf(block.barriers[barrier].waiting)) {
    WarpState& waiter = stateOf(block.warps[index]);
    waiter.threads.adopt(known, waiter.barrierArrival.time);
    if (timeline_)
      timeline_->step(waiter.barrierArrival, now_, std::to_string(barrier));
  }
}

void Checker::arrivedAtClusterBarrier(const Warp& warp) {
  stateOf(warp).threads.publish(clusterBarrier_[(cluster_.barrierPhase + 1) % 2], AllLanes, now_,
                                !context_.sites[warp.pc()].relaxed, Scope::Cluster);
  tick();
}

/// Barriers count a thread that has exited as having arrived.
void Checker::exiting(const Warp& warp, Mask lanes) {
  const Threads& threads = stateOf(warp).threads;
  threads.publish(blocks_[warp.block.rank].exited, lanes, now_);
  if (blocks_.size() > 1)
    threads.publish(clusterBarrier_[(cluster_.barrierPhase + 1) % 2], lanes, now_);
  tick();
}

void Checker::checkExits() {
  for (auto [rank, block] : llvm::enumerate(blocks_)) {
    const auto name = [&] { return context_.block(cluster_.index, rank); };
    for (const Stamp& visitor : block.visitors) {
      if (block.exited.covers(visitor))
        continue;
      // CUTLASS's Blackwell epilogue waits for its stores as it goes, but not for the last.
      const bool isLastStore =
          visitor.view == View::BulkRead && (visitor.lanes & ~warps_[visitor.warp].lanesThatAwaitStores) == 0;
      findings_.report(
          isLastStore ? Kind::StrictExit : Kind::OutOfBounds, visitor.pc, visitor.pc, [&](Finding& finding) {
            finding.message = llvm::formatv("{0} in {1} uses the shared memory of {2}, which may have exited by then",
                                            context_.opcode(visitor.pc), context_.who(visitor), name());
            finding.cure = visitor.view == View::BulkRead
                               ? "have the issuing thread run cp.async.bulk.wait_group.read 0 before it exits"
                           : visitor.view == View::Executed
                               ? "end the kernel with barrier.cluster.arrive and barrier.cluster.wait"
                               : "keep that block running until a wait on the mbarrier has passed";
          });
    }
    for (const auto& [column, stamp] : block.allocations)
      findings_.report(Kind::TensorMemory, stamp.pc, stamp.pc, [&](Finding& finding) {
        finding.message =
            llvm::formatv("{0} exits without freeing the tensor memory from column {1} on, allocated here in {2}",
                          name(), column, context_.who(stamp));
        finding.cure = "run tcgen05.dealloc for all its columns before the block exits";
      });
  }
}

Handover Checker::leaving(bool ended, const Fault* fault) {
  const bool hangs = fault && fault->kind == Fault::Kind::Hang && context_.options.enabled;
  if (hangs)
    explainHang();
  else if (ended && !fault)
    checkExits();
  if (ended && timeline_) {
    for (const Ledger& ledger : ledgers_)
      if (ledger.live)
        timeline_->phase(ledger.address, ledger.number, ledger.phase(), ledger.phases[0].start, now_);
    for (const WarpState& state : warps_)
      for (const FailedWait& wait : hangs ? llvm::ArrayRef(state.failedWaits) : llvm::ArrayRef<FailedWait>())
        timeline_->step(wait.stamp, now_, context_.mbarrier(cluster_.index, wait.address) + ", for ever");
  }

  ClusterResults results{.cluster = static_cast<uint32_t>(cluster_.index),
                         .log = std::exchange(log_, {}),
                         .writers = ended ? std::optional(std::move(writers_)) : std::nullopt,
                         .findings = Findings(context_),
                         .unwrittenReads = std::exchange(unwrittenReads_, {}),
                         .trace = timeline_ ? std::exchange(timeline_->trace, {}) : Trace(),
                         .explainsHang = hangs};
  results.findings.takeFrom(findings_);
  const size_t bytes = sizeof results + results.log.bytes() + results.trace.bytes();
  return {[&device = device_, results = std::move(results)]() mutable { device.take(results); }, bytes};
}

} // namespace ferry::sim::check
