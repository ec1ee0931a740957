// A cluster of blocks: all that one host thread simulates at a time. It runs in rounds, in which each warp has a turn.
#pragma once

#include "sim/async_queue.h"
#include "sim/grid.h"
#include "sim/idle_registers.h"
#include "sim/units/tensor_memory.h"
#include "sim/warp.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/xxhash.h>

#include <deque>
#include <random>

namespace ferry::sim {

template <typename T>
uint64_t hashBytes(llvm::ArrayRef<T> items) {
  return llvm::xxh3_64bits({reinterpret_cast<const uint8_t*>(items.data()), items.size() * sizeof(T)});
}

/// One of the 16 barriers of a block. Warps are counted whole, and named by their bits.
struct NamedBarrier {
  uint32_t arrived = 0;
  uint32_t expected = 0; ///< 0 for all that have not exited.
  uint32_t waiting = 0;
  uint32_t threads = 0;
  uint32_t trueCount = 0;
};

/// What bar.red saw.
struct BarrierTally {
  uint32_t threads = 0;
  uint32_t trueCount = 0;
};

struct Block {
  uint32_t rank = 0;
  Dim3 id;
  std::deque<Warp> warps;
  uint32_t liveWarps = 0;
  std::vector<std::byte> shared;
  TensorMemory tensorMemory;

  std::array<NamedBarrier, 16> barriers{};
  uint32_t waitingWarps = 0;
  std::array<BarrierTally, 32> tallies{}; ///< By warp.
  /// By warp: the phase of the cluster's barrier that its latest arrival will end, plus one.
  std::array<uint64_t, 32> clusterArrivals{};

  uint32_t sharedBase() const { return rank << SharedRankShift; }
  Region sharedRegion() {
    return {sharedBase() + ReservedSharedBytes, shared.size() - ReservedSharedBytes,
            shared.data() + ReservedSharedBytes};
  }
  /// Lets the waiting warps go, if all have arrived.
  void settle(NamedBarrier& barrier);
};

class Cluster {
public:
  Cluster(Grid& grid, uint64_t index);

  Grid& grid;
  const uint64_t index;
  /// The next that it could cancel.
  uint64_t successor;
  std::vector<Block> blocks;
  AsyncQueue async;
  IdleRegisters idleRegisters;
  /// By address: who invalidated each mbarrier that has not been initialised since.
  llvm::DenseMap<uint32_t, Place> invalidations;
  std::unique_ptr<Observer> observer;
  std::string output;
  uint64_t warpInstructions = 0;
  uint64_t barrierPhase = 0;
  /// Complete all operations on the next turn: other clusters may be polling for their results.
  bool drains = false;

  /// Returns true at the end, and false if it keeps polling global memory, and another cluster should have a turn.
  bool run();
  /// Completes all asynchronous work.
  void drain();
  /// The cause of a fault is often a race with work that is still in flight. This lets the observer see that work.
  void drainAfterFault();
  /// Rises with each round.
  uint64_t time() const { return rounds_; }
  /// What the kernel's clocks read. While every warp waits, it races ahead and then stops, so that a wait that backs
  /// off by the clock is seen to hang, and one with a time limit reaches it.
  uint64_t clock() const { return std::min(rounds_ + skippedRounds_, MaxClock); }
  /// Of all that its future depends on, apart from global memory.
  uint64_t hash();
  /// Whether asynchronous work ends straight after the instruction that issues it.
  bool isEager() const { return grid.launch.seed == 1; }
  /// True for one call in `odds`; never with seed 0.
  bool byChance(unsigned odds) { return grid.launch.seed != 0 && random_() % odds == 0; }

  /// Before anything but a weak read of global memory.
  void noteGlobal(Access access);
  void retire(Warp& warp);
  /// Ends the phase of the cluster's barrier, if every warp that has not exited has arrived.
  void settleBarrier();

private:
  static constexpr uint64_t MaxClock = uint64_t{1} << 40;

  void runRound();
  void watchForHang();
  [[noreturn]] void failHanging() const;

  std::vector<Warp*> running_;
  std::minstd_rand random_;
  uint64_t rounds_ = 0;
  uint64_t skippedRounds_ = 0;
  bool hasTurn_ = false;
  bool polled_ = false;
  /// Rounds since global memory or an asynchronous operation last did anything.
  uint64_t quietRounds_ = 0;
  llvm::DenseSet<uint64_t> quietStates_;
};

} // namespace ferry::sim
