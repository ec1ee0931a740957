// The observer of one cluster. It follows what each thread knows through every synchronisation, and judges accesses by
// that, so a finding does not depend on how this schedule happened to fall.
#pragma once

#include "sim/check/device.h"
#include "sim/check/ledger.h"
#include "sim/check/threads.h"
#include "sim/check/timeline.h"
#include "sim/cluster.h"

namespace ferry::sim::check {

class Checker final : public Observer {
public:
  Checker(Device& device, Cluster& cluster);

  // checker.cpp
  void executed(const Warp& warp, Mask lanes, uint32_t pc) override;
  void exiting(const Warp& warp, Mask lanes) override;
  Handover leaving(bool ended, const Fault* fault) override;
  void met(const Warp& warp, Mask members) override;
  void acquiredMap(uint64_t address) override { channels_.set(channelOf(address)); }
  void arrivedAtBarrier(const Warp& warp, unsigned barrier) override;
  void completedBarrier(const Block& block, unsigned barrier) override;
  void arrivedAtClusterBarrier(const Warp& warp) override;

  // checker_async.cpp
  void issued(const AsyncOperation& operation) override;
  void completing(const AsyncOperation& operation, Mask lanes, bool onlyReads) override;
  void completed(const AsyncOperation& operation) override;

  // checker_memory.cpp
  void accessed(const Warp& warp, unsigned lane, Access access, Space space, uint64_t address, uint64_t size) override;
  void accessedAll(const Warp& warp, Mask lanes, Access access, Space space, const Lanes<uint64_t>& addresses,
                   unsigned size) override;
  void readOperand(const Block& block, const SharedOperand& operand, uint32_t lines, uint32_t bytes) override;
  void accessedColumns(const Warp& warp, const Block& block, Access access, ColumnRange columns) override;
  void allocatedColumns(const Warp& warp, ColumnRange columns) override;
  void impliedLanes(const Warp& warp, unsigned firstLane) override;
  void lostStore(const Warp& warp, unsigned lane, Space space, const Lanes<uint64_t>& addresses, Mask lanes,
                 unsigned size) override;

  // checker_mbarrier.cpp
  void changedMbarrier(const Warp& warp, unsigned lane, const MbarrierChange& change) override;
  void testedMbarrier(const Warp& warp, Mask lanes, uint32_t address, unsigned parity, bool passed) override;

private:
  /// What the four warps know at a wgmma, and how far they have come.
  struct WarpgroupKnowledge {
    llvm::SmallVector<SharedKnowledge, 4> ofWarps;
    SharedKnowledge common;
    Clock reached;
  };
  /// An operation in flight.
  struct Issue {
    Actor actor;
    /// For a wgmma. Each warp reads all of B, and its own quarter of A.
    std::shared_ptr<const WarpgroupKnowledge> warpgroup;
  };
  /// The operation whose accesses are being made.
  struct Completion {
    const AsyncOperation* operation = nullptr;
    Issue* issue = nullptr;
    Mask lanes = 0;
    bool isLast = false;
    unsigned operandsRead = 0;
  };
  /// The accesses of the running instruction or operation, until it has made them all.
  struct Batch {
    std::vector<Piece> pieces;
    bool strong = false;
    bool updates = false;
    bool unchanged = false;
  };
  /// The cells of a matrix operand, in one part or four.
  using Footprint = std::vector<std::vector<Piece>>;
  struct FailedWait {
    Stamp stamp; ///< Of the first try.
    uint32_t address;
    unsigned parity;
    uint64_t triedAt; ///< The round of the latest try.
  };
  struct WarpState {
    Threads threads;
    llvm::SmallVector<FailedWait, 1> failedWaits;
    std::vector<Time> warpgroupFences;
    /// That of its latest wgmma, if it has done nothing of note since.
    std::shared_ptr<const WarpgroupKnowledge> atLatestProduct;
    Stamp barrierArrival;
    unsigned barrier = 0;
    bool hasFencedInits = false;
    Mask lanesThatAwaitStores = 0; ///< They have waited for an older bulk group, with newer ones in flight.
  };
  struct BlockState {
    std::array<Knowledge, 16> barriers;
    Knowledge exited;
    /// What must be over before the block exits.
    llvm::SmallVector<Stamp, 0> visitors;
    std::map<uint32_t, Stamp> allocations; ///< By the first column of each page.
  };
  /// Lanes that have arrived at one mbarrier in the running instruction.
  struct Arrivals {
    Ledger* ledger = nullptr;
    Stamp stamp;
    bool followsOwnPhase = false; ///< Other lanes of the instruction have just ended a phase.
  };

  unsigned numberOf(const Warp& warp) const { return warp.block.rank * context_.warpsPerBlock + warp.index; }
  WarpState& stateOf(const Warp& warp) { return warps_[numberOf(warp)]; }
  Stamp stampOf(const Warp& warp, Mask lanes, uint32_t pc) const;
  Stamp stampOf(const Warp& warp, Mask lanes) const { return stampOf(warp, lanes, warp.pc()); }
  void tick();

  void fence(const Warp& warp, Mask lanes, const Site& site);
  void fenceInits(const Warp& warp, Mask lanes);
  void proxyFence(const Warp& warp, Mask lanes, const Site& site);
  void checkExits();

  std::shared_ptr<const WarpgroupKnowledge> knowledgeOf(llvm::ArrayRef<WarpState> warpgroup) const;
  void followGroups(const Warp& warp, Mask lanes, const Site& site);
  void touchProducers(const Warp& warp, Mask lanes, uint32_t pc);

  /// Null if the access need not be recorded.
  Batch* batchFor(Access access, Space space, uint64_t address);
  Batch& batchOf(Memory memory, bool writes);
  const Footprint& footprintOf(const Block& block, const SharedOperand& operand, uint32_t lines, uint32_t bytes,
                               unsigned parts);
  void readMap(const Warp& warp, unsigned lane, uint64_t address);
  void flushThreads(const Warp& warp, Mask lanes, uint32_t pc);
  void flushOperation();
  void flush(Actor actor);
  void record(const Actor& actor, llvm::ArrayRef<Piece> pieces, bool reads);
  void noteUnwritten(const Actor& actor, uint64_t cell, ByteMask bytes);
  void noteVisit(const Actor& actor, unsigned block);
  void acquireFlags(const Warp& warp, Mask lanes, const Site& site);
  void releaseFlags(const Warp& warp, Mask lanes, const Site& site);
  void checkGlobalLog();

  Ledger& ledgerAt(uint32_t address);
  void beginOrEndLife(const Warp& warp, unsigned lane, const MbarrierChange& change);
  void checkInitialized(const Ledger& ledger, const Stamp& user, const Knowledge& known);
  void checkPhaseOfArrival(const Ledger& ledger, const Stamp& stamp, const Knowledge& known);
  void flushArrivals();
  bool isKnownThroughWarpgroup(const Stamp& stamp, const Knowledge& known) const;
  void checkWaits(const Ledger& ledger, const Stamp& last);
  void endPhase(Ledger& ledger, const Stamp& last);

  // hang.cpp
  void explainHang();
  void explainMbarrier(Finding& finding, const Ledger& ledger) const;

  Device& device_;
  const Context& context_;
  Cluster& cluster_;
  Findings findings_;
  std::optional<Timeline> timeline_;
  Time now_ = 1;

  std::vector<WarpState> warps_;
  std::vector<BlockState> blocks_;
  std::array<Knowledge, 2> clusterBarrier_; ///< By the parity of its phase.
  std::deque<Ledger> ledgers_;
  llvm::DenseMap<uint32_t, Ledger*> ledgersByAddress_;
  Arrivals arrivals_;
  llvm::DenseMap<unsigned, Knowledge> flags_; ///< By channel.
  std::bitset<ChannelCount> channels_;        ///< Those that the running instruction touches.
  bool flagsAreGlobal_ = false;

  llvm::DenseMap<const AsyncOperation*, Issue> issues_;
  Completion completion_;
  std::vector<Trace::Point> justCompleted_;

  Shadow shared_;
  Shadow tensor_;
  GlobalLog log_;
  Writers writers_;
  std::map<std::array<uint32_t, 9>, Footprint> footprints_;
  std::array<Batch, 6> batches_; ///< By memory; reads, then writes.
  /// Those of an instruction in whose course an operation completes.
  std::optional<std::array<Batch, 6>> interrupted_;
  bool hasBatches_ = false;
  std::vector<std::byte> values_;
  UnwrittenReads unwrittenReads_;
};

} // namespace ferry::sim::check
