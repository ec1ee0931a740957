#include "sim/grid.h"

#include "sim/cluster.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Threading.h>

#include <cfenv>

namespace ferry::sim {
namespace {

// As many blocks are in the line as a large GPU could hold, so that those of a cooperative launch can wait for each
// other.
constexpr uint64_t ThreadsPerMultiprocessor = 2048;
constexpr uint64_t BlocksPerMultiprocessor = 32;
constexpr uint64_t SharedBytesPerMultiprocessor = 228 << 10;

constexpr uint64_t TurnsPerSample = 32;
constexpr uint64_t BytesPerTurn = 16 << 10;
constexpr size_t MaxSamples = 4096;

/// With more than this in handovers, no new cluster starts ahead of the head.
constexpr size_t MaxHeldBytes = 4 << 20;

constexpr std::chrono::milliseconds ProgressInterval{200};
/// About what it costs to start and join a thread. A shorter launch is over sooner without any.
constexpr std::chrono::microseconds HelpDelay{50};

void attempt(std::optional<Fault>& fault, llvm::function_ref<void()> action) {
  try {
    action();
  } catch (Fault& thrown) {
    fault = std::move(thrown);
  } catch (const std::bad_alloc&) {
    fault = Fault{Fault::Kind::Unsupported, "the host is out of memory"};
  }
}

} // namespace

Grid::Grid(const Program& program, const Kernel& kernel, const Launch& launch, Dim3 clusterShape, bool explicitCluster)
    : program(program), kernel(kernel), launch(launch), clusterShape(clusterShape),
      shape{launch.grid.x / clusterShape.x, launch.grid.y / clusterShape.y, launch.grid.z / clusterShape.z},
      explicitCluster(explicitCluster) {}

Grid::~Grid() = default;

Dim3 Grid::blockId(uint64_t cluster, uint32_t rank) const {
  const Dim3 outer = shape.pointAt(cluster);
  const Dim3 inner = clusterShape.pointAt(rank);
  return {outer.x * clusterShape.x + inner.x, outer.y * clusterShape.y + inner.y, outer.z * clusterShape.z + inner.z};
}

uint64_t Grid::sharedEnd() const {
  return launch.dynamicSharedBytes != 0 ? kernel.dynamicSharedStart + launch.dynamicSharedBytes
                                        : kernel.staticSharedEnd;
}

Region Grid::parameters() const {
  return {0, launch.parameters.size(), const_cast<std::byte*>(launch.parameters.data()), /*isReadOnly=*/true};
}

Grid::Result Grid::run() {
  uint64_t perMultiprocessor = std::min(BlocksPerMultiprocessor, ThreadsPerMultiprocessor / launch.block.volume());
  // Only clusters that must wait for room can be cancelled, so here it is counted more closely.
  if (kernel.cancelsClusters)
    perMultiprocessor = std::min(perMultiprocessor, SharedBytesPerMultiprocessor / sharedEnd());
  places_ = std::min(clusterCount(), Multiprocessors * perMultiprocessor / clusterShape.volume());
  while (admitted_ < places_)
    line_.emplace_back().index = admitted_++;

  // The caller may have changed its rounding and flushing, as PyTorch can. Helpers inherit what is set here.
  std::fenv_t callers;
  std::fegetenv(&callers);
  std::fesetenv(FE_DFL_ENV);
  {
    const llvm::scope_exit finish([&] {
      std::unique_lock lock(mutex_);
      stop();
      lock.unlock();
      helpers_.clear();
      std::fesetenv(&callers);
    });
    launcher_ = std::this_thread::get_id();
    nextDuty_ = Clock::now() + HelpDelay;
    work();
  }
  return std::move(result_);
}

void Grid::attend() {
  if (std::this_thread::get_id() != launcher_ || Clock::now() < nextDuty_)
    return;
  const std::scoped_lock lock(mutex_);
  doDuties();
}

void Grid::doDuties() {
  nextDuty_ = Clock::now() + ProgressInterval;
  if (!std::exchange(calledHelp_, true)) {
    const uint64_t threads = llvm::hardware_concurrency(launch.threads).compute_thread_count();
    try {
      while (helpers_.size() + 1 < std::min({threads, clusterCount() - ended_, Multiprocessors}))
        helpers_.emplace_back([this] { work(); });
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): fewer threads give the same results.
    }
  } else if (launch.progress && !isStopping() &&
             !launch.progress(ended_ * clusterShape.volume(), launch.grid.volume())) {
    result_.fault = Fault{Fault::Kind::Stopped};
    stop();
  }
}

void Grid::stop() {
  stopping_ = true;
  mayClaim_.notify_all();
  for (std::condition_variable* turn : llvm::make_second_range(awaitingTurn_))
    turn->notify_one();
}

void Grid::await(std::condition_variable& signal, std::unique_lock<std::mutex>& lock) {
  if (std::this_thread::get_id() != launcher_)
    signal.wait(lock);
  else if (signal.wait_until(lock, nextDuty_) == std::cv_status::timeout)
    doDuties();
}

uint64_t Grid::runCluster(Entry& entry) {
  bool ended = true;
  attempt(entry.fault, [&] {
    if (!entry.cluster)
      entry.cluster = std::make_unique<Cluster>(*this, entry.index);
    ended = entry.cluster->run();
  });
  if (!entry.cluster)
    return 0;
  Cluster& cluster = *entry.cluster;
  if (entry.fault && cluster.observer)
    cluster.drainAfterFault();
  if (cluster.observer)
    attempt(entry.fault,
            [&] { entry.handover = cluster.observer->leaving(ended, entry.fault ? &*entry.fault : nullptr); });
  entry.successor = cluster.successor;
  entry.output = std::exchange(cluster.output, {});
  const uint64_t warpInstructions = std::exchange(cluster.warpInstructions, 0);
  if (ended)
    entry.cluster.reset();
  return warpInstructions;
}

void Grid::handOver(Entry& entry, std::unique_lock<std::mutex>& lock) {
  const bool isOwn = entry.maker == std::this_thread::get_id();
  heldBytes_ -= entry.handover.bytes;
  lock.unlock();
  attempt(entry.fault, entry.handover.run);
  // A cluster that has had its turn hands over on its own thread. It may share memory with the next head.
  if (isOwn)
    entry.handover = {};
  lock.lock();
  if (!isOwn)
    spent_[entry.maker].push_back(std::exchange(entry.handover, {}));
}

void Grid::work() {
  const std::thread::id self = std::this_thread::get_id();
  std::vector<Handover> spent;
  std::unique_lock lock(mutex_);
  while (!isStopping()) {
    Entry* entry = claim();
    if (!entry) {
      await(mayClaim_, lock);
      continue;
    }
    if (std::exchange(entry->state, Entry::State::Running) == Entry::State::HandingOver) {
      handOver(*entry, lock);
    } else {
      spent.swap(spent_[self]);
      lock.unlock();
      spent.clear();
      const uint64_t warpInstructions = runCluster(*entry);
      lock.lock();
      result_.warpInstructions += warpInstructions;
    }
    if (entry->handover.run) {
      heldBytes_ += entry->handover.bytes;
      entry->maker = self;
      entry->state = Entry::State::HandingOver;
      continue;
    }
    const bool ended = !entry->cluster;
    ended_ += ended && entry->successor != 0 ? (entry->successor - entry->index) / places_ : 0;
    entry->state = ended ? Entry::State::Ended : Entry::State::Parked;
    // A cluster that parks has polled, and so is at the head.
    if (entry == &line_.front() && !isStopping()) {
      watchForHang(ended);
      advanceLine();
    }
  }
}

void Grid::watchForHang(bool headEnded) {
  stuck_ = false;
  if (headEnded || pollingStates_.size() == MaxSamples) {
    pollingTurns_ = 0;
    pollingStates_.clear();
    return;
  }
  // A sample reads all of memory, so the more there is, the rarer they are.
  uint64_t bytes = 0;
  for (const GlobalMemory::Allocation& allocation : program.memory().allocations())
    bytes += allocation.region.size;
  if (++pollingTurns_ < line_.size() * (TurnsPerSample + bytes / BytesPerTurn / line_.size()) ||
      !llvm::all_of(
          line_,
          [](const Entry& entry) { return entry.state == Entry::State::Parked || entry.state == Entry::State::Ended; }))
    return;
  pollingTurns_ = 0;
  uint64_t state = 0;
  for (const GlobalMemory::Allocation& allocation : program.memory().allocations())
    state = llvm::hash_combine(state, hashBytes(llvm::ArrayRef(allocation.region.bytes, allocation.region.size)));
  bool isQuiet = true;
  for (const Entry& entry : line_) {
    state = llvm::hash_combine(state, entry.index, entry.cluster ? entry.cluster->hash() : 0);
    isQuiet &= !entry.cluster || entry.cluster->async.size() == 0;
  }
  if (pollingStates_.insert(state).second)
    return;
  stuck_ = isQuiet;
  for (Entry& entry : line_)
    if (entry.cluster)
      entry.cluster->drains = true;
}

/// The thread that moves the line on is free to take its new head, so the head never lacks a thread.
Grid::Entry* Grid::claim() {
  if (line_.front().state != Entry::State::Running)
    return &line_.front();
  while (firstFresh_ < line_.size() && line_[firstFresh_].state != Entry::State::Fresh)
    ++firstFresh_;
  return firstFresh_ < line_.size() && heldBytes_ < MaxHeldBytes ? &line_[firstFresh_] : nullptr;
}

void Grid::advanceLine() {
  do {
    Entry head = std::move(line_.front());
    line_.pop_front();
    firstFresh_ -= firstFresh_ != 0 ? 1 : 0;
    print(head.output);
    if (head.fault) {
      result_.fault = std::move(head.fault);
      result_.faultyCluster = head.index;
      break;
    }
    if (head.state == Entry::State::Parked)
      line_.push_back(std::move(head));
    else if (const uint64_t next = kernel.cancelsClusters ? head.successor : admitted_++; next < clusterCount())
      line_.emplace_back().index = next;
  } while (!line_.empty() && line_.front().state == Entry::State::Ended);

  if (result_.fault || line_.empty())
    return stop();
  // Waking a thread costs as much as a small cluster does, so none is woken for nothing.
  if (std::condition_variable* turn = awaitingTurn_.lookup(line_.front().index))
    turn->notify_one();
  if (firstFresh_ < line_.size() && heldBytes_ < MaxHeldBytes / 2)
    mayClaim_.notify_all();
}

void Grid::print(llvm::StringRef output) const {
  if (launch.print && !output.empty())
    launch.print(output);
}

void Grid::awaitTurn(uint64_t cluster) {
  std::unique_lock lock(mutex_);
  std::condition_variable turn;
  awaitingTurn_[cluster] = &turn;
  const llvm::scope_exit leave([&] { awaitingTurn_.erase(cluster); });
  while (!isStopping() && line_.front().index != cluster)
    await(turn, lock);
  if (isStopping())
    fail(Fault::Kind::Stopped, "");
}

} // namespace ferry::sim
