// Runs the clusters of a launch on host threads, with the same results whatever their number and timing.
//
// Clusters wait in a line. Any may run, but only the one at the head may touch global memory in a way that another
// could see without a race: atomics, and volatile or scoped accesses. The head leaves the line when it ends, or goes to
// the back if it keeps polling. Its output, its fault and its observer's handover are taken as it leaves. A cluster
// that ends before its turn leaves those behind, and its thread goes on to another.
//
// If clusters can cancel others, each place in the line has its own share of the grid, so that they need not take
// turns.
#pragma once

#include "sim/fault.h"
#include "sim/kernel.h"
#include "sim/launch.h"
#include "sim/observer.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <thread>

namespace ferry::sim {

class Cluster;

/// Those of a B200.
inline constexpr uint64_t Multiprocessors = 148;

class Grid {
public:
  Grid(const Program& program, const Kernel& kernel, const Launch& launch, Dim3 clusterShape, bool explicitCluster);
  ~Grid();

  const Program& program;
  const Kernel& kernel;
  const Launch& launch;
  const Dim3 clusterShape; ///< In blocks.
  const Dim3 shape;        ///< In clusters.
  const bool explicitCluster;
  const std::vector<check::Suppression> overrunExcuses = launch.checks.overrunExcuses();

  struct Result {
    std::optional<Fault> fault;
    uint64_t faultyCluster = 0;
    uint64_t warpInstructions = 0;
  };
  Result run();

  uint64_t clusterCount() const { return shape.volume(); }
  /// The next in the same share of the grid; it may be past the end.
  uint64_t successorOf(uint64_t cluster) const { return cluster + places_; }
  Dim3 blockId(uint64_t cluster, uint32_t rank) const;
  uint64_t sharedEnd() const;
  Region parameters() const;

  /// For clusters to call often. The launching thread runs them too, and must find time to call help and to report.
  void attend();
  bool isStopping() const { return stopping_.load(std::memory_order_relaxed); }
  /// Whether every cluster polls global memory, and they have all come back to an earlier state. For the head.
  bool isStuck() const { return stuck_; }
  /// Blocks until the cluster is at the head of the line.
  void awaitTurn(uint64_t cluster);
  void print(llvm::StringRef output) const;

private:
  struct Entry {
    enum class State : uint8_t { Fresh, Running, HandingOver, Parked, Ended };

    uint64_t index = 0;
    uint64_t successor = 0;
    State state = State::Fresh;
    std::unique_ptr<Cluster> cluster;
    std::string output;
    std::optional<Fault> fault;
    Handover handover;
    std::thread::id maker; ///< Of the handover.
  };

  using Clock = std::chrono::steady_clock;

  void work();
  /// Runs the cluster until it ends or parks. Returns the count of its warp instructions.
  uint64_t runCluster(Entry& entry);
  /// The rest need the lock.
  void doDuties();
  void stop();
  void await(std::condition_variable& signal, std::unique_lock<std::mutex>& lock);
  void handOver(Entry& entry, std::unique_lock<std::mutex>& lock);
  Entry* claim();
  void advanceLine();
  void watchForHang(bool headEnded);

  std::mutex mutex_;
  std::condition_variable mayClaim_;
  llvm::SmallDenseMap<uint64_t, std::condition_variable*> awaitingTurn_; ///< By cluster.
  std::thread::id launcher_;
  Clock::time_point nextDuty_;
  bool calledHelp_ = false;
  std::vector<std::jthread> helpers_;
  std::deque<Entry> line_;
  size_t firstFresh_ = 0; ///< None before this place in the line is fresh.
  size_t heldBytes_ = 0;  ///< By handovers.
  /// Each thread frees the handovers that it made, or the threads would queue for one another's heaps.
  std::map<std::thread::id, std::vector<Handover>> spent_;
  uint64_t places_ = 0;
  uint64_t admitted_ = 0;
  uint64_t ended_ = 0;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> stuck_ = false;
  uint64_t pollingTurns_ = 0; ///< Since a cluster ended, or the state was sampled.
  std::set<uint64_t> pollingStates_;
  Result result_;
};

} // namespace ferry::sim
