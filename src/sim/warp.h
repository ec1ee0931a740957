// A warp. Its lanes progress independently: those at the same instruction of the same call form a path, and run
// together. The path that is furthest behind goes first, so that paths meet again, but none can starve another.
#pragma once

#include "sim/fault.h"
#include "sim/kernel.h"
#include "sim/observer.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace ferry::sim {

struct Block;
class Cluster;

/// One call of a function. Lanes that make the same call at different times share it.
struct Frame {
  const Routine* routine = nullptr;
  Frame* caller = nullptr;
  uint32_t callSite = 0;
  llvm::ArrayRef<Passed> results;
  uint32_t depth = 0;
  Mask lanes = 0;
  std::vector<Row> rows;
  llvm::SmallVector<Frame*, 2> callees;
};

struct Path {
  Frame* frame;
  uint32_t pc;
  Mask lanes;
  bool resting = false; ///< It has had its share of this turn.
  bool yielded = false; ///< It last stopped after an instruction that gave way, such as a failed wait.
};

/// The local memory of 32 threads. It grows upwards.
class Stacks {
public:
  /// No variable is at address 0, which is null.
  static constexpr uint32_t Bottom = 16;

  Stacks() { tops_.fill(Bottom); }
  Region of(unsigned lane) { return {Bottom, tops_[lane] - Bottom, bytes_.data() + lane * stride_}; }
  uint32_t top(unsigned lane) const { return tops_[lane]; }
  /// Returns the address.
  uint32_t push(unsigned lane, uint64_t size, uint64_t alignment);
  void popTo(unsigned lane, uint64_t top);
  llvm::ArrayRef<std::byte> bytes() const { return bytes_; }

private:
  std::vector<std::byte> bytes_;
  size_t stride_ = 0;
  Lanes<uint32_t> tops_;
};

/// What each lane brings to a warp-wide instruction, and what it takes away.
struct Offers {
  Lanes<uint64_t> a;
  Lanes<uint32_t> b;
  Lanes<uint32_t> c;
  Lanes<Mask> members;
};
struct Answers {
  Lanes<uint32_t> values;
  Mask flags;
};

/// Where lanes on different paths meet for such an instruction.
struct MeetingPoint {
  Mask waiting = 0;
  Mask answered = 0;
  Lanes<const isa::Variant*> instructions;
  Offers offers;
  Answers answers;
};

/// As Registers, a warp is the frame of the path that is running.
class Warp : public Registers {
public:
  Warp(Cluster& cluster, Block& block, unsigned index, Mask lanes);

  Cluster& cluster;
  Block& block;
  const unsigned index; ///< In the block.
  Stacks stacks;
  Mask carry = 0;
  /// The latest rounds in which it ran an instruction, and in which a wait on an mbarrier failed.
  uint64_t ranAt = 0;
  uint64_t failedWaitAt = 0;
  MeetingPoint meetingPoint{};

  /// Runs each path until it has to wait, or has jumped `jumps` times.
  void takeTurn(unsigned jumps);
  Warp& warpgroupLeader() const;
  Mask live() const { return live_; }
  llvm::MutableArrayRef<Path> paths() { return paths_; }
  llvm::ArrayRef<Path> paths() const { return paths_; }
  Path& path() { return paths_[running_]; }
  uint32_t pc() const { return paths_[running_].pc; }
  Registers registersOf(const Frame& frame) const;
  Place placeOf(uint32_t pc, unsigned lane) const;
  /// Of all that its future depends on.
  uint64_t hash() const;

  /// Blames any fault in `action(lane)` on that lane.
  void forEachLane(Mask lanes, llvm::function_ref<void(unsigned)> action);

  // Control. These take lanes of the running path; the instruction then returns Step::Moved.

  void jump(Mask lanes, Frame& frame, uint32_t pc);
  /// The frame of the lanes' call of a routine, from the running instruction.
  Frame& enter(Mask lanes, const Routine& routine);
  void leave(Mask lanes);
  Step exit(Mask lanes);
  /// Moves the rest of the running path on to the next instruction.
  Step moved();
  /// Lets the scheduler act before the running path's next instruction.
  void pause() { pauseAt_ = pc() + 1; }
  /// For a warp of one path, whose next instruction another warp has run for it.
  void skipInstruction();

  // Memory.

  /// The host's bytes for an access by one lane. Faults if it is misaligned or out of bounds.
  std::byte* access(unsigned lane, Access access, Space space, uint64_t address, uint64_t size, uint64_t alignment);
  /// The same for naturally aligned accesses by many lanes. Idle lanes get the bytes of an active one.
  Lanes<std::byte*> accessAll(Mask active, Access access, Space space, const Lanes<uint64_t>& addresses, unsigned size);
  /// The lanes whose access misses all global buffers, if the user has excused the running instruction for that.
  Mask excusedOverruns(Mask active, Space space, const Lanes<uint64_t>& addresses, unsigned size);
  /// As `access`, but only checks, and tells no one.
  std::byte* locate(unsigned lane, Access access, Space space, uint64_t address, uint64_t size, uint64_t alignment);
  /// An address of a shared space, or a generic one that must fall there, as a shared::cluster address.
  uint32_t sharedAddress(Space space, uint64_t address) const;
  /// As in "shared address 0x410 (offset 16 of 'tile')".
  std::string nameShared(uint32_t address) const;

private:
  bool pickPath();
  void runPath(unsigned& jumpsLeft);
  void setUp(Frame& frame, Mask lanes);
  Region regionAt(unsigned lane, Space space, uint64_t address);
  [[noreturn]] void failAccess(unsigned lane, Access access, Space space, uint64_t address, uint64_t size,
                               uint64_t alignment);

  Mask live_;
  llvm::SmallVector<Path, 4> paths_;
  size_t running_ = 0;
  uint32_t pauseAt_ = 0; ///< Mostly where the running path meets another.
  std::vector<std::unique_ptr<Frame>> frames_;
  std::vector<Frame*> spareFrames_;
};

} // namespace ferry::sim
