// The GPU that the program sees. It is chosen when the program first asks about it, or first needs its code.
#pragma once

#include "core/call.h"

#include <compare>
#include <optional>
#include <string>

namespace ferry::cuda {

/// As in sm_90a.
struct Architecture {
  enum class Reach : uint8_t { Later, Family, Exact };

  unsigned sm = 0;
  Reach reach = Reach::Later;

  static std::optional<Architecture> parse(std::string_view name);
  /// As in 90a.
  std::string suffix() const;
  /// For PTX.
  bool runsOn(unsigned gpu) const;
  auto operator<=>(const Architecture&) const = default;
};

struct Gpu {
  Architecture target; ///< Of the PTX that it prefers.
  unsigned sm;
  std::string name;
  size_t memoryBytes;
  int multiprocessors;
  int clockKilohertz;
  int memoryClockKilohertz;
  int busBits;
  int cacheBytes;
  int persistingCacheBytes;
  int sharedBytes = 228 << 10; ///< Of a multiprocessor.
  int residentThreads = 2048;
  int residentBlocks = 32;

  int attribute(CUdevice_attribute attribute) const;
};

inline constexpr int MaxBlockThreads = 1024;
inline constexpr int BlockRegisters = 64 << 10;
inline constexpr int DefaultSharedBytes = 48 << 10;
inline constexpr int ReservedSharedBytes = 1024;
inline constexpr int PitchAlignment = 512;
inline constexpr int HighestStreamPriority = -5;

const Gpu& gpu();
/// What gpu() would be now. This leaves the choice open.
Gpu likelyGpu();
/// Notes that the program has PTX for an architecture.
void proposeTarget(Architecture architecture);

} // namespace ferry::cuda
