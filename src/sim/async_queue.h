// The asynchronous operations of a cluster that have been issued and have not completed. An operation does nothing
// until it completes, and completes when something waits for it, so a kernel that forgets to wait sees old data.
#pragma once

#include "sim/fault.h"
#include "sim/lanes.h"

#include <llvm/ADT/FunctionExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <list>

namespace ferry::sim {

class Warp;

/// Each has its own groups and waits.
enum class Unit : uint8_t { Copy, BulkGroup, BulkBarrier, Wgmma, TensorCore, TensorStore };

struct AsyncOperation {
  Unit unit;
  /// Completes only after the earlier operations of its unit: those of its lanes, or on the tensor core, all.
  bool ordered = false;
  Mask lanes = 0;                         ///< Those for which it has not completed.
  llvm::SmallVector<uint32_t, 2> signals; ///< The shared addresses of the mbarriers that it will change.
  /// Reads the source, if that can be awaited by itself. It does so once, for all the lanes.
  llvm::unique_function<void()> read;
  llvm::unique_function<void(Mask)> complete;

  Warp* warp = nullptr;
  uint32_t pc = 0;
  uint64_t dueAt = UINT64_MAX; ///< The round in which a wait on its mbarrier may complete it.
  Lanes<uint32_t> commits{};   ///< How many groups each lane has committed since.
};

class AsyncQueue {
public:
  /// The warp owns it, in groups and in waits. Its faults are blamed on the running instruction.
  void issue(Warp& warp, AsyncOperation operation) { issueFor(warp, warp, std::move(operation)); }
  /// For an operation that another warp owns than the one that is running.
  void issueFor(Warp& owner, Warp& running, AsyncOperation operation);

  void commit(const Warp& warp, Unit unit, Mask lanes);
  /// Completes all but the newest `pending` groups.
  void waitForGroups(const Warp& warp, Unit unit, Mask lanes, uint32_t pending, bool onlyReads = false);
  /// Completes the bulk stores that have read their source.
  void finishWrites(const Warp& warp, Mask lanes);
  /// Completes them all, if any has not been committed.
  void waitIfUncommitted(const Warp& warp, Unit unit);
  /// Committed or not.
  void waitForAll(const Warp& warp, Unit unit, Mask lanes = AllLanes);
  /// Completes the oldest operation that signals an mbarrier; false if there is none.
  bool completeOneSignalling(uint32_t mbarrier);
  /// As above, but only once every warp has had a turn since the first such request. A warp that forgets to wait then
  /// gains nothing from one that does.
  bool requestOneSignalling(uint32_t mbarrier, uint64_t round);
  /// By age.
  void completeAt(size_t index);

  size_t size() const { return operations_.size(); }
  uint64_t completedCount() const { return completedCount_; }

private:
  using Iterator = std::list<AsyncOperation>::iterator;

  void completeInOrder(Iterator last);
  /// Returns the next one.
  Iterator complete(Iterator operation, Mask lanes, bool onlyReads = false);

  std::list<AsyncOperation> operations_; ///< Oldest first.
  uint64_t completedCount_ = 0;
};

} // namespace ferry::sim
