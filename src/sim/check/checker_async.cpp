// Asynchronous operations. Each is an actor of its own, which knows what its issuer knew, and whose end is learnt only
// by a wait.
#include "sim/check/checker.h"

#include <llvm/Support/FormatVariadic.h>

namespace ferry::sim::check {
namespace {

using isa::Op;

View viewOf(Unit unit) {
  switch (unit) {
  case Unit::Copy: return View::Copied;
  case Unit::BulkGroup: return View::BulkWritten;
  case Unit::BulkBarrier: return View::Phases;
  case Unit::Wgmma: return View::Wgmma;
  case Unit::TensorCore: return View::TensorCore;
  case Unit::TensorStore: break;
  }
  return View::TensorStored;
}

} // namespace

std::shared_ptr<const Checker::WarpgroupKnowledge> Checker::knowledgeOf(llvm::ArrayRef<WarpState> warpgroup) const {
  if (llvm::all_of(warpgroup, [](const WarpState& member) { return member.atLatestProduct != nullptr; }))
    return warpgroup.front().atLatestProduct;
  const auto all = std::make_shared<WarpgroupKnowledge>();
  for (const WarpState& member : warpgroup) {
    const auto known = std::make_shared<Knowledge>();
    member.threads.publish(*known, AllLanes, now_, false);
    all->reached.join((*known)[View::Executed]);
    all->ofWarps.push_back(known);
  }
  const auto common = std::make_shared<Knowledge>(*all->ofWarps.front());
  for (const SharedKnowledge& known : llvm::drop_begin(all->ofWarps))
    common->meet(*known);
  all->common = common;
  return all;
}

void Checker::issued(const AsyncOperation& operation) {
  const Warp& warp = *operation.warp;
  Threads& threads = stateOf(warp).threads;
  // A store needs its values first, so the loads that give them are over.
  if (operation.unit == Unit::TensorStore)
    touchProducers(warp, operation.lanes, operation.pc);
  Issue& issue = issues_[&operation] = {
      {.stamp = stampOf(warp, operation.lanes, operation.pc), .knownAtTcgen05Fence = threads.knownAtTcgen05Fence}};
  Actor& actor = issue.actor;
  actor.stamp.view = viewOf(operation.unit);
  if (timeline_)
    timeline_->begin(operation, actor.stamp);

  if (operation.unit == Unit::Wgmma) {
    const llvm::MutableArrayRef<WarpState> members = llvm::MutableArrayRef(warps_).slice(threads.warp, 4);
    issue.warpgroup = knowledgeOf(members);
    actor.known = issue.warpgroup->common;
    for (auto [index, member] : llvm::enumerate(members)) {
      touchProducers(warp.block.warps[warp.index + index], AllLanes, operation.pc);
      member.atLatestProduct = issue.warpgroup;
      member.threads.productIssues.push_back({now_, issue.warpgroup->reached});
    }
  } else if (operation.unit == Unit::Copy && operation.signals.empty() && threads.groups().size() == 1) {
    actor.known = threads.groups().front().known;
    actor.convergedAt = now_;
  } else if (operation.unit == Unit::BulkGroup) {
    actor.known = std::make_shared<Knowledge>(threads.common(operation.lanes, now_));
  } else {
    actor.known = std::make_shared<Knowledge>(threads.snapshot(operation.lanes, now_));
  }
  for (const uint32_t address : operation.signals)
    checkInitialized(ledgerAt(address), actor.stamp, *actor.known);
}

void Checker::completing(const AsyncOperation& operation, Mask lanes, bool onlyReads) {
  if (std::exchange(hasBatches_, false))
    interrupted_ = std::exchange(batches_, {});
  completion_ = {&operation, &issues_.find(&operation)->second, lanes, !onlyReads && lanes == operation.lanes};
}

void Checker::flushOperation() {
  Actor actor = completion_.issue->actor;
  // A bulk store reads for all its lanes at once.
  actor.stamp.lanes = completion_.operation->unit == Unit::BulkGroup ? completion_.operation->lanes : completion_.lanes;
  flush(std::move(actor));
}

void Checker::completed(const AsyncOperation& operation) {
  if (hasBatches_)
    flushOperation();
  if (completion_.isLast) {
    if (timeline_)
      justCompleted_.push_back(timeline_->end(operation, completion_.issue->actor.stamp, now_));
    issues_.erase(&operation);
  } else if (timeline_) {
    justCompleted_.push_back(timeline_->pointOf(operation, now_));
  }
  completion_ = {};
  if (interrupted_) {
    batches_ = *std::exchange(interrupted_, std::nullopt);
    hasBatches_ = true;
  }
  tick();
}

void Checker::followGroups(const Warp& warp, Mask lanes, const Site& site) {
  Threads& threads = stateOf(warp).threads;
  const auto learn = [&](View view, Mask finished, Time time) {
    threads.change(lanes, [&](Knowledge& known) { known[view].raise(threads.warp, finished, time); });
  };
  const auto wait = [&](CommitGroups& groups, View view) {
    groups.wait(lanes, site.pending, [&](Mask finished, Time time) { learn(view, finished, time); });
  };
  switch (site.variant->op()) {
  case Op::cp_async_commit_group: return threads.copies.commit(lanes, now_);
  case Op::wgmma_commit_group: threads.latestWgmmaCommitOrWait = now_; return threads.products.commit(lanes, now_);
  case Op::cp_async_bulk_commit_group:
    threads.bulkReads.commit(lanes, now_);
    return threads.bulkWrites.commit(lanes, now_);
  case Op::cp_async_wait_all: threads.copies.commit(lanes, now_); [[fallthrough]];
  case Op::cp_async_wait_group: wait(threads.copies, View::Copied); break;
  case Op::cp_async_bulk_wait_group:
    threads.bulkReads.wait(lanes, site.pending, [&](Mask finished, Time time) {
      learn(View::BulkRead, finished, time);
      for (const unsigned lane : lanesOf(finished))
        threads.bulkReadUpTo[lane] = time;
      stateOf(warp).lanesThatAwaitStores |= site.pending != 0 ? finished : 0;
    });
    if (!site.has(isa::Mod::read))
      wait(threads.bulkWrites, View::BulkWritten);
    break;
  case Op::wgmma_wait_group:
    threads.latestWgmmaCommitOrWait = now_;
    threads.products.wait(lanes, site.pending, [&](Mask, Time time) {
      threads.wgmmaWaitedUpTo = time;
      learn(View::Wgmma, AllLanes, time);
      // A product that is over was issued by all four warps. It came after their loads too, as DeepGEMM relies on.
      auto& issues = threads.productIssues;
      const auto end = llvm::partition_point(issues, [&](const auto& issue) { return issue.time <= time; });
      if (end != issues.begin())
        threads.change(lanes, [&](Knowledge& known) {
          known[View::Executed].join(end[-1].reached);
          for (unsigned index = 0; index < 4; ++index)
            known[View::Loaded].raise(numberOf(warp.warpgroupLeader()) + index, AllLanes, end[-1].time);
        });
      issues.erase(issues.begin(), end);
    });
    break;
  case Op::tcgen05_ld: threads.latestTensorLoad = now_; break;
  case Op::tcgen05_wait_ld:
    threads.tensorUsedUpTo = threads.latestTensorLoad;
    learn(View::TensorLoaded, AllLanes, now_);
    break;
  case Op::tcgen05_wait_st: learn(View::TensorStored, AllLanes, now_); break;
  default:
    if (timeline_ && (site.asyncProxy || site.is(Op::tcgen05_commit)))
      timeline_->step(stampOf(warp, lanes), now_);
    return;
  }
  if (timeline_) {
    timeline_->step(stampOf(warp, lanes), now_);
    timeline_->release(justCompleted_, threads.warp, now_);
  }
}

/// A warp's loads return in order, so the use of one ends all that came before it.
void Checker::touchProducers(const Warp& warp, Mask lanes, uint32_t pc) {
  Threads& threads = stateOf(warp).threads;
  for (const uint32_t producer : context_.sites[pc].producersTouched) {
    const uint32_t source = context_.sites.producers[producer];
    const Time ran = threads.producedAt[producer];
    if (context_.sites[source].is(Op::tcgen05_ld))
      threads.tensorUsedUpTo = std::max(threads.tensorUsedUpTo, ran);
    else if (!context_.sites[source].is(Op::wgmma_mma_async))
      threads.loadedUpTo = std::max(threads.loadedUpTo, ran);
    else if (ran > threads.wgmmaWaitedUpTo)
      findings_.report(ran > threads.latestWgmmaCommitOrWait ? Kind::StrictWgmmaWait : Kind::Race, pc, source,
                       [&](Finding& finding) {
                         finding.message = llvm::formatv(
                             "{0} in {1} uses an accumulator register of a wgmma that may not have finished",
                             context_.opcode(pc), context_.who(stampOf(warp, lanes, pc)));
                         finding.notes = {{source, "this wgmma writes the register"}};
                         finding.cure =
                             "commit the wgmma, and run a wgmma.wait_group whose count is small enough to cover it";
                       });
  }
}

} // namespace ferry::sim::check
