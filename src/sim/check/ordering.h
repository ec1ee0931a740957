// The rules: whether two accesses to the same bytes are ordered well enough, and if not, what to tell the user.
#pragma once

#include "sim/check/findings.h"

#include <bitset>

namespace ferry::sim::check {

/// Who makes an access, and what it knew when it ran or was issued.
struct Actor {
  Stamp stamp;
  Memory memory = Memory::Shared;
  bool strong = false;
  bool unchanged = false; ///< A store to tensor memory, whose values have no shadow, wrote what was there.
  bool readsMap = false;
  bool mapWasAcquired = false;
  /// Up to this time, what any lane of the warp did comes first. `known` may lack that.
  Time convergedAt = 0;
  SharedKnowledge known;
  SharedKnowledge knownAtTcgen05Fence;
};

/// From the worst to the best. Those after LoadInFlight break only the letter of the ISA.
enum class Verdict : uint8_t {
  Unordered,
  NotReleased,
  NoProxyFence,
  NoMapFence,
  LoadInFlight,
  NoFenceAfterLanding,
  NoFenceAfterRead,
  NoFenceAfterCopy,
  OnlyDeviceFence,
  OnlySourceAwaited,
  NoTcgen05Fence,
  NoWaitForLoad,
  NoWaitForStore,
  OneWarpWaited,
  SameValue,
  SpareRead,
  Ordered,
};

/// What a cluster made known to the others, by a strong write to global memory.
struct Release {
  uint32_t serial;
  std::bitset<ChannelCount> channels;
  Knowledge known;
};
using Releases = llvm::DenseMap<uint32_t, std::vector<Release>>; ///< By cluster.

/// `releases` is needed only for accesses by different clusters.
Verdict judge(const Context& context, const Stamp& earlier, const Actor& actor, const Releases* releases);

struct Conflict {
  Verdict verdict;
  Stamp earlier;
  Stamp later;
  Memory memory;
  uint64_t first;
  uint64_t last;
};
void report(const Context& context, Findings& findings, Conflict conflict);

} // namespace ferry::sim::check
