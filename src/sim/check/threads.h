// What the lanes of one warp know. Lanes share one Knowledge until only some of them synchronise.
#pragma once

#include "sim/check/knowledge.h"
#include "sim/check/sites.h"

namespace ferry::sim::check {

/// The groups that lanes have committed, and not yet waited for.
class CommitGroups {
public:
  void commit(Mask lanes, Time time) { commits_.emplace_back(lanes, time); }
  /// Calls `finished` with the time of the newest commit of some lanes that has at least `pending` after it.
  void wait(Mask lanes, uint32_t pending, llvm::function_ref<void(Mask, Time)> finished);

private:
  std::vector<std::pair<Mask, Time>> commits_;
};

/// A wgmma in flight: how far its four warps had come.
struct ProductIssue {
  Time time;
  Clock reached;
};

class Threads {
public:
  struct Group {
    Mask lanes;
    std::shared_ptr<Knowledge> known;
  };

  Threads(unsigned warp, size_t producers);

  const unsigned warp; ///< In the cluster.
  /// When all its lanes last met.
  Time convergedAt = 0;
  Time loadedUpTo = 0;
  Time latestTensorLoad = 0;
  Time tensorUsedUpTo = 0; ///< That of the latest tcgen05.ld that is over, by a use or by a wait.
  Time wgmmaWaitedUpTo = 0;
  Time latestWgmmaCommitOrWait = 0;
  Lanes<Time> bulkReadUpTo{};   ///< By each lane's own waits.
  std::vector<Time> producedAt; ///< By producer: when it last ran.
  CommitGroups copies;
  CommitGroups bulkReads;
  CommitGroups bulkWrites;
  CommitGroups products;
  std::vector<ProductIssue> productIssues;
  /// What relaxed waits saw, for a fence to acquire.
  Clock acquirable;
  SharedKnowledge knownAtTcgen05Fence;

  /// These lack what the warp's own lanes have done.
  llvm::ArrayRef<Group> groups() const { return groups_; }
  /// What the lanes have learnt from others and from waits.
  Knowledge inherited(Mask lanes) const;
  /// All that the lanes know, their own past included.
  Knowledge snapshot(Mask lanes, Time now) const;
  /// Only what each of the lanes knows.
  Knowledge common(Mask lanes, Time now) const;
  /// Adds a snapshot to `target`. Unless `releases`, it makes visible only what a fence of `scope` has released.
  void publish(Knowledge& target, Mask lanes, Time now, bool releases = true, Scope scope = Scope::Block) const;

  void change(Mask lanes, llvm::function_ref<void(Knowledge&)> change);
  void acquire(Mask lanes, const Knowledge& known, bool withVisible = true);
  /// For knowledge that holds all that the warp had.
  void adopt(std::shared_ptr<Knowledge> known, Time now);
  void converge(Time now);
  void fence(Mask lanes, Time now, Scope scope, bool releases);

private:
  llvm::SmallVector<Group, 2> groups_;
  std::array<Clock, 3> released_; ///< By scope.
};

} // namespace ferry::sim::check
