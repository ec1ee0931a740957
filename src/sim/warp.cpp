#include "sim/warp.h"

#include "sim/cluster.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLExtras.h>

namespace ferry::sim {
namespace {

constexpr uint64_t MaxStackBytes = 512 << 10;
constexpr uint32_t MaxCallDepth = 4096;

} // namespace

uint32_t Stacks::push(unsigned lane, uint64_t size, uint64_t alignment) {
  const uint64_t address = llvm::alignTo(tops_[lane], alignment);
  if (size > MaxStackBytes || address + size > Bottom + MaxStackBytes)
    fail(Fault::Kind::OutOfBounds, "the stack overflows: a thread has 512 KiB of local memory", lane);
  tops_[lane] = address + size;
  if (const size_t used = tops_[lane] - Bottom; used > stride_) {
    const size_t stride = llvm::alignTo(std::max(used, 2 * stride_), 16);
    std::vector<std::byte> grown(stride * WarpSize);
    for (unsigned other = 0; other < WarpSize; ++other)
      std::copy_n(bytes_.data() + other * stride_, stride_, grown.data() + other * stride);
    bytes_ = std::move(grown);
    stride_ = stride;
  }
  return address;
}

void Stacks::popTo(unsigned lane, uint64_t top) {
  if (top < Bottom || top > tops_[lane])
    fail(Fault::Kind::OutOfBounds, hex(top) + " is not an earlier top of the stack", lane);
  tops_[lane] = top;
}

Warp::Warp(Cluster& cluster, Block& block, unsigned index, Mask lanes)
    : Registers(nullptr, cluster.grid.kernel.constants.data()), cluster(cluster), block(block), index(index),
      live_(lanes) {
  Frame& frame = *frames_.emplace_back(std::make_unique<Frame>());
  frame.routine = cluster.grid.kernel.routines[cluster.grid.launch.kernel].get();
  frame.rows.resize(frame.routine->rowCount);
  paths_.push_back({&frame, frame.routine->entry, lanes});
  setUp(frame, lanes);
}

Registers Warp::registersOf(const Frame& frame) const {
  return {const_cast<Row*>(frame.rows.data()), cluster.grid.kernel.constants.data()};
}

Warp& Warp::warpgroupLeader() const { return block.warps[index / 4 * 4]; }

Place Warp::placeOf(uint32_t pc, unsigned lane) const { return {pc, block.rank, index * WarpSize + lane}; }

void Warp::takeTurn(unsigned jumps) {
  for (Path& path : paths_)
    path.resting = false;
  unsigned jumpsLeft = jumps;
  while (pickPath()) {
    if (jumpsLeft == 0) {
      path().resting = true;
      jumpsLeft = jumps;
    } else {
      runPath(jumpsLeft);
      if (cluster.isEager())
        cluster.drain();
    }
  }
}

/// Drops empty paths and merges those that have met, too.
bool Warp::pickPath() {
  llvm::erase_if(paths_, [](const Path& path) { return path.lanes == 0; });
  if (paths_.size() > 1) {
    const auto order = [](const Path& path) { return std::pair(~path.frame->depth, path.pc); };
    std::ranges::sort(paths_, {}, [&](const Path& path) { return std::pair(order(path), path.lanes); });
    for (size_t first = 0; first < paths_.size(); ++first)
      for (size_t other = first + 1; other < paths_.size() && order(paths_[other]) == order(paths_[first]);) {
        if (paths_[other].frame != paths_[first].frame) {
          ++other;
          continue;
        }
        paths_[first].lanes |= paths_[other].lanes;
        paths_[first].resting &= paths_[other].resting;
        paths_.erase(paths_.begin() + other);
      }
  }
  running_ = llvm::find_if(paths_, [](const Path& path) { return !path.resting; }) - paths_.begin();
  return running_ != paths_.size();
}

void Warp::runPath(unsigned& jumpsLeft) {
  const Instruction* code = cluster.grid.kernel.code.data();
  Observer* observer = cluster.observer.get();
  const Mask lanes = path().lanes;
  uint32_t pc = path().pc;
  frame_ = path().frame->rows.data();
  pauseAt_ = UINT32_MAX;
  for (const Path& other : paths_)
    if (other.frame == path().frame && other.pc > pc)
      pauseAt_ = std::min(pauseAt_, other.pc);

  path().yielded = false;
  const uint32_t start = pc;
  Step step = Step::Next;
  Mask active = 0;
  try {
    for (; step == Step::Next && pc != pauseAt_; ++pc) {
      const Instruction& instruction = code[pc];
      active = lanes & mask(instruction.guard);
      if (active == 0)
        continue;
      path().pc = pc;
      step = instruction.run(instruction.closure, *this, active);
      if (observer && (!observer->watched || observer->watched[pc] != 0) && step != Step::Retry) [[unlikely]]
        observer->executed(*this, active, pc);
    }
  } catch (Fault& fault) {
    if (!fault.place)
      fault.place = placeOf(pc, fault.lane.value_or(firstLane(active)));
    throw;
  }

  cluster.idleRegisters.noteRun(start, pc);
  if (const uint32_t count = pc - start - (step == Step::Retry ? 1 : 0); count != 0) {
    cluster.warpInstructions += count;
    ranAt = cluster.time();
  }
  if (step == Step::Moved) {
    --jumpsLeft;
  } else if (step == Step::Retry) {
    path().resting = true;
    jump(lanes & ~active, *path().frame, pc);
  } else {
    path().pc = pc;
    path().resting = path().yielded = step == Step::Yield;
  }
}

void Warp::forEachLane(Mask lanes, llvm::function_ref<void(unsigned)> action) {
  for (const unsigned lane : lanesOf(lanes)) {
    try {
      action(lane);
    } catch (Fault& fault) {
      fault.lane = lane;
      throw;
    }
  }
}

void Warp::jump(Mask lanes, Frame& frame, uint32_t pc) {
  if (lanes == 0)
    return;
  path().lanes &= ~lanes;
  paths_.push_back({&frame, pc, lanes});
}

Step Warp::moved() {
  ++path().pc;
  return Step::Moved;
}

void Warp::skipInstruction() {
  running_ = 0;
  Path& only = path();
  if (cluster.observer)
    cluster.observer->executed(*this, only.lanes, only.pc);
  ++only.pc;
  ++cluster.warpInstructions;
}

void Warp::setUp(Frame& frame, Mask lanes) {
  frame.lanes |= lanes;
  const Registers registers = registersOf(frame);
  registers.target(Routine::SharedBase).fill(block.sharedBase());
  const Layout& stack = frame.routine->stack;
  for (const unsigned lane : lanesOf(lanes)) {
    registers.set(Routine::CallerStack, lane, stacks.top(lane));
    registers.set(Routine::StackBase, lane, stack.size != 0 ? stacks.push(lane, stack.size, stack.alignment) : 0);
  }
}

Frame& Warp::enter(Mask lanes, const Routine& routine) {
  Frame& caller = *path().frame;
  const auto* open = llvm::find_if(
      caller.callees, [&](const Frame* frame) { return frame->callSite == path().pc && frame->routine == &routine; });
  if (open == caller.callees.end()) {
    if (caller.depth == MaxCallDepth)
      fail(Fault::Kind::OutOfBounds, "the stack overflows: calls nest " + llvm::Twine(MaxCallDepth) + " deep");
    if (spareFrames_.empty())
      spareFrames_.push_back(frames_.emplace_back(std::make_unique<Frame>()).get());
    Frame& frame = *spareFrames_.back();
    spareFrames_.pop_back();
    frame.routine = &routine;
    frame.caller = &caller;
    frame.callSite = path().pc;
    frame.depth = caller.depth + 1;
    frame.rows.assign(routine.rowCount, {});
    open = &caller.callees.emplace_back(&frame);
  }
  setUp(**open, lanes);
  return **open;
}

void Warp::leave(Mask lanes) {
  Frame& frame = *path().frame;
  for (const unsigned lane : lanesOf(lanes))
    stacks.popTo(lane, get(Routine::CallerStack, lane));
  frame.lanes &= ~lanes;
  if (frame.lanes == 0) {
    llvm::erase(frame.caller->callees, &frame);
    spareFrames_.push_back(&frame);
  }
}

Step Warp::exit(Mask lanes) {
  if (cluster.observer)
    cluster.observer->exiting(*this, lanes);
  path().lanes &= ~lanes;
  live_ &= ~lanes;
  if (live_ == 0)
    cluster.retire(*this);
  return moved();
}

uint64_t Warp::hash() const {
  uint64_t hash = llvm::hash_combine(hashBytes(stacks.bytes()), carry);
  for (const Path& path : paths_)
    hash = llvm::hash_combine(hash, path.frame, path.pc, path.lanes);
  for (const std::unique_ptr<Frame>& frame : frames_) {
    llvm::ArrayRef<Row> rest = frame->rows;
    const llvm::BitVector idleRows = cluster.idleRegisters.rowsOf(cluster.grid.kernel, *this, *frame);
    for (const unsigned idle : idleRows.set_bits()) {
      hash = llvm::hash_combine(hash, hashBytes(llvm::ArrayRef(rest.begin(), &frame->rows[idle])));
      rest = llvm::ArrayRef(frame->rows).drop_front(idle + 1);
    }
    hash = llvm::hash_combine(hash, hashBytes(rest));
  }
  return hash;
}

} // namespace ferry::sim
