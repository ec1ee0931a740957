#include "sim/async_queue.h"

#include "sim/cluster.h"

namespace ferry::sim {
namespace {

/// Beyond this, the oldest completes. It bounds memory, and the time that a wait takes.
constexpr size_t MaxPending = 1024;

} // namespace

void AsyncQueue::issueFor(Warp& owner, Warp& running, AsyncOperation operation) {
  operation.warp = &owner;
  operation.pc = running.pc();
  operations_.push_back(std::move(operation));
  if (owner.cluster.observer)
    owner.cluster.observer->issued(operations_.back());
  if (size() > MaxPending)
    completeAt(0);
  if (owner.cluster.isEager())
    running.pause();
}

void AsyncQueue::commit(const Warp& warp, Unit unit, Mask lanes) {
  const Lanes<uint32_t> steps = mapLanes([&](unsigned lane) { return lanes >> lane & 1; });
  for (AsyncOperation& operation : operations_)
    if (operation.warp == &warp && operation.unit == unit)
      operation.commits = mapLanes([&](unsigned lane) { return operation.commits[lane] + steps[lane]; });
}

void AsyncQueue::waitForGroups(const Warp& warp, Unit unit, Mask lanes, uint32_t pending, bool onlyReads) {
  for (auto operation = operations_.begin(); operation != operations_.end();) {
    const Mask covered = operation->warp == &warp && operation->unit == unit
                             ? lanes & lanesWhere([&](unsigned lane) { return operation->commits[lane] > pending; })
                             : 0;
    operation = complete(operation, covered, onlyReads);
  }
}

void AsyncQueue::finishWrites(const Warp& warp, Mask lanes) {
  for (auto operation = operations_.begin(); operation != operations_.end();)
    operation = complete(
        operation, operation->warp == &warp && operation->unit == Unit::BulkGroup && !operation->read ? lanes : 0);
}

void AsyncQueue::waitIfUncommitted(const Warp& warp, Unit unit) {
  if (llvm::any_of(operations_, [&](const AsyncOperation& operation) {
        return operation.warp == &warp && operation.unit == unit && operation.commits.front() == 0;
      }))
    waitForAll(warp, unit);
}

void AsyncQueue::waitForAll(const Warp& warp, Unit unit, Mask lanes) {
  for (auto operation = operations_.begin(); operation != operations_.end();)
    operation = complete(operation, operation->warp == &warp && operation->unit == unit ? lanes : 0);
}

bool AsyncQueue::completeOneSignalling(uint32_t mbarrier) {
  const auto found = llvm::find_if(
      operations_, [&](const AsyncOperation& operation) { return llvm::is_contained(operation.signals, mbarrier); });
  if (found == operations_.end())
    return false;
  completeInOrder(found);
  return true;
}

bool AsyncQueue::requestOneSignalling(uint32_t mbarrier, uint64_t round) {
  for (AsyncOperation& operation : operations_) {
    if (!llvm::is_contained(operation.signals, mbarrier))
      continue;
    if (operation.dueAt <= round)
      return completeOneSignalling(mbarrier);
    operation.dueAt = std::min(operation.dueAt, round + 2);
  }
  return false;
}

void AsyncQueue::completeAt(size_t index) { completeInOrder(std::next(operations_.begin(), index)); }

void AsyncQueue::completeInOrder(Iterator last) {
  if (last->ordered)
    for (auto earlier = operations_.begin(); earlier != last;) {
      const Mask lanes = last->unit == Unit::TensorCore ? AllLanes : earlier->warp == last->warp ? last->lanes : 0;
      earlier = complete(earlier, earlier->unit == last->unit ? lanes : 0);
    }
  complete(last, AllLanes);
}

AsyncQueue::Iterator AsyncQueue::complete(Iterator operation, Mask lanes, bool onlyReads) {
  lanes &= operation->lanes;
  if (lanes == 0 || (onlyReads && !operation->read))
    return std::next(operation);

  Observer* observer = operation->warp->cluster.observer.get();
  if (observer)
    observer->completing(*operation, lanes, onlyReads);
  try {
    if (operation->read)
      std::exchange(operation->read, nullptr)();
    if (!onlyReads)
      operation->complete(lanes);
  } catch (Fault& fault) {
    fault.place = operation->warp->placeOf(operation->pc, fault.lane.value_or(firstLane(lanes)));
    throw;
  }
  if (observer)
    observer->completed(*operation);
  ++completedCount_;
  operation->lanes &= onlyReads ? AllLanes : ~lanes;
  return operation->lanes == 0 ? operations_.erase(operation) : std::next(operation);
}

} // namespace ferry::sim
