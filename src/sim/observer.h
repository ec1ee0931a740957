// The one place where checks and traces attach to execution. An observer sees one cluster, on one host thread at a
// time, and changes nothing.
#pragma once

#include "sim/lanes.h"
#include "sim/memory.h"

#include <llvm/ADT/FunctionExtras.h>

namespace ferry::sim {

class Warp;
struct AsyncOperation;
struct Block;
struct Fault;
struct SharedOperand;

enum class Access : uint8_t {
  Read,
  Write,
  StrongRead, ///< Volatile, relaxed or acquiring.
  StrongWrite,
  Update, ///< An atomic operation whose result is not used.
  Atomic,
};

struct MbarrierChange {
  enum class Kind : uint8_t { Initialize, Invalidate, Bytes, Arrive, Drop, AwaitOneMore };

  Kind kind;
  uint32_t address;
  int64_t amount;   ///< Of arrivals, or of bytes: negative for those that are delivered.
  uint32_t pending; ///< The arrivals that it awaits afterwards.
  bool endsPhase;
};

/// Some columns of tensor memory.
struct ColumnRange {
  uint32_t first;
  uint32_t count;
  uint8_t strips = 0xff;  ///< A bit for each 16 lanes.
  bool unchanged = false; ///< A store wrote what they held.
};

/// What must be done in the order of the grid's line. It may outlive its cluster, and run on another thread.
struct Handover {
  llvm::unique_function<void()> run;
  size_t bytes = 0; ///< The memory that it holds until then.
};

class Observer {
public:
  virtual ~Observer() = default;

  /// By pc, whether `executed` is wanted. Null for everywhere.
  const uint8_t* watched = nullptr;

  /// The lanes have run the instruction at `pc`.
  virtual void executed(const Warp& /*warp*/, Mask /*lanes*/, uint32_t /*pc*/) {}
  virtual void exiting(const Warp& /*warp*/, Mask /*lanes*/) {}
  /// The cluster has ended, perhaps in a fault, or else it is making way for another.
  virtual Handover leaving(bool /*ended*/, const Fault* /*fault*/) { return {}; }

  // Memory. Each is told before the access is made. The space is never Generic.

  virtual void accessed(const Warp& /*warp*/, unsigned /*lane*/, Access /*access*/, Space /*space*/,
                        uint64_t /*address*/, uint64_t /*size*/) {}
  /// Naturally aligned, and all in one region.
  virtual void accessedAll(const Warp& warp, Mask lanes, Access access, Space space, const Lanes<uint64_t>& addresses,
                           unsigned size) {
    for (const unsigned lane : lanesOf(lanes))
      accessed(warp, lane, access, space, addresses[lane], size);
  }
  /// So many bytes of so many lines of a matrix.
  virtual void readOperand(const Block& /*block*/, const SharedOperand& /*operand*/, uint32_t /*lines*/,
                           uint32_t /*bytes*/) {}
  virtual void accessedColumns(const Warp& /*warp*/, const Block& /*block*/, Access /*access*/,
                               ColumnRange /*columns*/) {}
  virtual void allocatedColumns(const Warp& /*warp*/, ColumnRange /*columns*/) {}
  /// An address in tensor memory names the first quarter of the lanes, and is taken to mean the warp's own.
  virtual void impliedLanes(const Warp& /*warp*/, unsigned /*firstLane*/) {}
  /// After a store: memory does not hold what this lane stored.
  virtual void lostStore(const Warp& /*warp*/, unsigned /*lane*/, Space /*space*/, const Lanes<uint64_t>& /*addresses*/,
                         Mask /*lanes*/, unsigned /*size*/) {}

  // Synchronisation.

  /// At a bar.warp.sync.
  virtual void met(const Warp& /*warp*/, Mask /*members*/) {}
  /// By a tensor-map fence, given its generic address.
  virtual void acquiredMap(uint64_t /*address*/) {}
  virtual void arrivedAtBarrier(const Warp& /*warp*/, unsigned /*barrier*/) {}
  /// Before the block's record of the barrier is cleared.
  virtual void completedBarrier(const Block& /*block*/, unsigned /*barrier*/) {}
  virtual void arrivedAtClusterBarrier(const Warp& /*warp*/) {}
  virtual void changedMbarrier(const Warp& /*warp*/, unsigned /*lane*/, const MbarrierChange& /*change*/) {}
  virtual void testedMbarrier(const Warp& /*warp*/, Mask /*lanes*/, uint32_t /*address*/, unsigned /*parity*/,
                              bool /*passed*/) {}

  // Asynchronous operations.

  virtual void issued(const AsyncOperation& /*operation*/) {}
  /// The accesses up to the matching `completed` are the operation's, not its issuer's. They are those of its reading
  /// stage, if `onlyReads`.
  virtual void completing(const AsyncOperation& /*operation*/, Mask /*lanes*/, bool /*onlyReads*/) {}
  virtual void completed(const AsyncOperation& /*operation*/) {}
};

} // namespace ferry::sim
