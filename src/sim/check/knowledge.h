// What a thread knows to have happened: a vector clock for each way in which an access can be over.
//
// Time is one counter for each cluster. Clocks are shared until they are changed, so a kernel pays only for the views
// that it uses, and warps that have met at a barrier hold one copy.
#pragma once

#include "sim/lanes.h"

#include <llvm/ADT/IntrusiveRefCntPtr.h>

#include <memory>
#include <vector>

namespace ferry::sim::check {

using Time = uint32_t;

/// Its count of references is not atomic: clocks pass between clusters only through the head of the grid's line.
class Clock {
public:
  Time at(size_t index) const { return index < size() ? times_->data()[index] : 0; }
  /// Those of a warp's lanes that are known up to `time`.
  Mask lanesAt(unsigned warp, Mask lanes, Time time) const;

  void raise(size_t index, Time time);
  void raise(unsigned warp, Mask lanes, Time time);
  void join(const Clock& other) {
    if (other.times_ && times_ != other.times_)
      joinDifferent(other);
  }
  void meet(const Clock& other);

private:
  /// The times follow it, in whole warps.
  struct Times {
    uint32_t references = 0;
    uint32_t size = 0;

    static llvm::IntrusiveRefCntPtr<Times> make(size_t size);
    Time* data() { return reinterpret_cast<Time*>(this + 1); }
    // NOLINTBEGIN(readability-identifier-naming): as IntrusiveRefCntPtr names them.
    void Retain() { ++references; }
    void Release() {
      if (--references == 0)
        ::operator delete(this);
    }
    // NOLINTEND(readability-identifier-naming)
  };

  size_t size() const { return times_ ? times_->size : 0; }
  Time* own(size_t size);
  void joinDifferent(const Clock& other);

  llvm::IntrusiveRefCntPtr<Times> times_;
};

/// Unless it says otherwise, a view gives for each thread the time up to which something holds of its instructions.
enum class View : uint8_t {
  Executed,     ///< They have run. Any synchronisation passes this on, even a relaxed one.
  Visible,      ///< Their writes were released, with a scope that is wide enough.
  Loaded,       ///< Their loads of shared memory have returned.
  Copied,       ///< cp.async
  BulkRead,     ///< Bulk groups have read their sources.
  BulkWritten,  ///< Bulk groups are complete.
  Wgmma,        ///< The thread's warp has waited for them.
  TensorCore,   ///< tcgen05.mma and tcgen05.cp
  TensorLoaded, ///< tcgen05.ld, by its wait.
  TensorUsed,   ///< tcgen05.ld, by a use of its result too.
  TensorStored, ///< tcgen05.st
  Phases,       ///< For each mbarrier, how many phases are over.
  SharedFenced, ///< A fence.proxy.async for shared memory came after them.
  GlobalFenced,
  CopiesFenced,
  DeviceFenced, ///< A fence of .gpu scope came after them.
  BulkFenced,   ///< Bulk groups had read their sources when their own thread ran such a fence.
  MapReleased,
  MapAcquired,
  MapsSeen,      ///< For each channel, whether a tensor map there was acquired.
  Foreign,       ///< For each channel, the latest release by any cluster that was seen there.
  ForeignFenced, ///< As much of Foreign as a proxy fence came after.
  Count,
};

/// Flags and tensor maps are known by a hash of their address. A collision can hide a finding, but never makes one.
inline constexpr unsigned ChannelCount = 251;
inline unsigned channelOf(uint64_t address) { return address / 4 % ChannelCount; }

/// An instruction that some lanes of a warp ran or issued.
struct Stamp {
  Time time = 0;
  uint32_t pc = 0;
  Mask lanes = 0;
  uint32_t cluster = 0;
  uint32_t phase = 0;         ///< For View::Phases: how many must be over,
  uint16_t mbarrier = 0;      ///< and of which mbarrier.
  uint16_t warp = 0;          ///< In the cluster.
  View view = View::Executed; ///< The one that says when it is over.
  bool writes = false;

  bool operator==(const Stamp&) const = default;
};

class Knowledge {
public:
  Clock& operator[](View view) { return clocks_[static_cast<size_t>(view)]; }
  const Clock& operator[](View view) const { return clocks_[static_cast<size_t>(view)]; }

  bool covers(View view, const Stamp& stamp) const {
    return view == View::Phases ? (*this)[view].at(stamp.mbarrier) >= stamp.phase
                                : (*this)[view].lanesAt(stamp.warp, stamp.lanes, stamp.time) == stamp.lanes;
  }
  bool covers(const Stamp& stamp) const { return covers(stamp.view, stamp); }
  /// For what a warp does as one.
  bool coversAnyLane(const Stamp& stamp) const {
    return (*this)[View::Executed].lanesAt(stamp.warp, stamp.lanes, stamp.time) != 0;
  }

  void join(const Knowledge& other, bool withVisible = true);
  /// Keeps only what both know.
  void meet(const Knowledge& other);

private:
  std::array<Clock, static_cast<size_t>(View::Count)> clocks_;
};

using SharedKnowledge = std::shared_ptr<const Knowledge>;

} // namespace ferry::sim::check
