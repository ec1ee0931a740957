#include "sim/cluster.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

namespace ferry::sim {
namespace {

constexpr unsigned JumpsPerTurn = 1024;
constexpr unsigned PollingRoundsPerTurn = 8;
/// After so many quiet rounds, an operation that no one waits for completes anyway.
constexpr unsigned Patience = 32;
constexpr unsigned RoundsPerSample = 256;
constexpr size_t MaxHeldOutput = 1 << 15;
constexpr size_t MaxSamples = 4096;

} // namespace

void Block::settle(NamedBarrier& barrier) {
  if (barrier.arrived == 0 || barrier.arrived < (barrier.expected != 0 ? barrier.expected : liveWarps))
    return;
  if (Observer* observer = warps.front().cluster.observer.get())
    observer->completedBarrier(*this, &barrier - barriers.data());
  for (const unsigned warp : lanesOf(barrier.waiting))
    tallies[warp] = {barrier.threads, barrier.trueCount};
  waitingWarps &= ~barrier.waiting;
  barrier = {};
}

Cluster::Cluster(Grid& grid, uint64_t index)
    : grid(grid), index(index), successor(grid.successorOf(index)), blocks(grid.clusterShape.volume()),
      random_(llvm::xxh3_64bits(std::to_string(grid.launch.seed) + " " + std::to_string(index))) {
  const uint64_t threads = grid.launch.block.volume();
  for (auto [rank, block] : llvm::enumerate(blocks)) {
    block.rank = rank;
    block.id = grid.blockId(index, rank);
    block.shared.resize(grid.sharedEnd());
    if (const std::optional<Garbage>& garbage = grid.launch.garbage)
      for (const unsigned offset : garbage->sharedBytes.set_bits())
        block.shared[offset] = garbage->value;
    for (uint64_t first = 0; first < threads; first += WarpSize) {
      const Mask lanes = llvm::maskTrailingOnes<Mask>(std::min<uint64_t>(threads - first, WarpSize));
      running_.push_back(&block.warps.emplace_back(*this, block, block.liveWarps++, lanes));
    }
  }
  if (grid.launch.observe)
    observer = grid.launch.observe(*this);
}

bool Cluster::run() {
  if (grid.isStuck())
    failHanging();
  if (std::exchange(drains, false))
    drain();
  for (unsigned pollingRounds = 0; !running_.empty(); pollingRounds += std::exchange(polled_, false) ? 1 : 0) {
    grid.attend();
    if (grid.isStopping())
      fail(Fault::Kind::Stopped, "");
    if (pollingRounds == PollingRoundsPerTurn) {
      hasTurn_ = false;
      return false;
    }
    runRound();
    watchForHang();
    if (warpInstructions > grid.launch.instructionLimit)
      failHanging();
    if (output.size() > MaxHeldOutput) {
      // Only the head of the line prints.
      noteGlobal(Access::Update);
      grid.print(std::exchange(output, {}));
    }
  }
  drain();
  return true;
}

void Cluster::drain() {
  while (async.size() != 0)
    async.completeAt(0);
}

void Cluster::drainAfterFault() {
  try {
    drain();
  } catch (...) { // NOLINT(bugprone-empty-catch): the first fault is the one to report.
  }
}

void Cluster::runRound() {
  ++rounds_;
  ++quietRounds_;
  const uint64_t completed = async.completedCount();
  const bool shuffled = grid.launch.seed != 0;
  // Not std::shuffle, whose result differs between standard libraries.
  for (size_t count = running_.size(); shuffled && count > 1; --count)
    std::swap(running_[count - 1], running_[random_() % count]);
  for (Warp* warp : running_) {
    if (!byChance(4))
      warp->takeTurn(shuffled ? 1 + random_() % 16 : JumpsPerTurn);
    while (async.size() != 0 && byChance(3))
      async.completeAt(random_() % async.size());
  }
  llvm::erase_if(running_, [](const Warp* warp) { return warp->live() == 0; });
  if (quietRounds_ >= Patience && async.size() != 0)
    async.completeAt(0);
  if (async.completedCount() != completed)
    quietRounds_ = 0;
}

/// If nothing outside the cluster has had a part in it, coming back to an earlier state is a hang.
void Cluster::watchForHang() {
  if (quietRounds_ == 0 || quietStates_.size() == MaxSamples)
    quietStates_.clear();
  if (quietRounds_ == 0 || quietRounds_ % RoundsPerSample != 0)
    return;
  const uint64_t since = rounds_ - std::min<uint64_t>(rounds_, RoundsPerSample / 4);
  if (llvm::all_of(running_, [&](const Warp* warp) { return warp->failedWaitAt > since || warp->ranAt <= since; }))
    skippedRounds_ += clock() < MaxClock ? clock() : 0;
  if (!quietStates_.insert(hash() >> 1).second)
    failHanging();
}

uint64_t Cluster::hash() {
  uint64_t state = llvm::hash_combine(async.completedCount(), idleRegisters.sample(grid.program.module(), grid.kernel));
  for (const Block& block : blocks) {
    state = llvm::hash_combine(state, hashBytes(llvm::ArrayRef(block.shared)), block.waitingWarps);
    for (const Warp& warp : block.warps)
      state = llvm::hash_combine(state, warp.hash());
  }
  return state;
}

void Cluster::failHanging() const {
  struct Group {
    Place first;
    unsigned threads = 0;
  };
  llvm::MapVector<uint32_t, Group> groups;
  for (const Block& block : blocks)
    for (const Warp& warp : block.warps)
      for (const Path& path : warp.paths()) {
        const uint32_t pc = path.yielded ? path.pc - 1 : path.pc;
        groups.insert({pc, {warp.placeOf(pc, firstLane(path.lanes))}}).first->second.threads +=
            std::popcount(path.lanes);
      }

  Fault fault{Fault::Kind::Hang, "the kernel hangs: no thread can make progress", {}, groups.front().second.first};
  for (const Group& group : llvm::make_second_range(groups))
    fault.notes.push_back(
        {group.first,
         std::to_string(group.threads) + (group.threads == 1 ? " thread is stuck here" : " threads are stuck here")});
  throw std::move(fault);
}

void Cluster::noteGlobal(Access access) {
  const bool polls = access == Access::StrongRead || access == Access::Atomic;
  // With no other cluster, nothing that a read sees can change behind this one's back.
  if (access != Access::StrongRead || grid.clusterCount() > 1)
    quietRounds_ = 0;
  polled_ |= polls;
  if (access != Access::Write && !std::exchange(hasTurn_, true))
    grid.awaitTurn(index);
}

void Cluster::retire(Warp& warp) {
  Block& block = warp.block;
  --block.liveWarps;
  for (NamedBarrier& barrier : block.barriers)
    block.settle(barrier);
  settleBarrier();
}

void Cluster::settleBarrier() {
  for (const Block& block : blocks)
    for (const Warp& warp : block.warps)
      if (warp.live() != 0 && block.clusterArrivals[warp.index] != barrierPhase + 1)
        return;
  ++barrierPhase;
}

} // namespace ferry::sim
