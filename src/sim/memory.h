// The simulated address space. A kernel never sees a host pointer: global allocations lie far apart, so that a stray
// access misses them all, and each other space has a window of 4 GiB among the generic addresses.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <memory>
#include <vector>

namespace ferry::sim {

enum class Space : uint8_t {
  Generic,
  Global,
  Shared,        ///< The block's own.
  SharedCluster, ///< That of any block of the cluster.
  Local,
  Const,
  Param, ///< The kernel's parameters.
  Code,
};

llvm::StringRef nameOf(Space space);

/// The generic address of a space's address 0.
constexpr uint64_t windowOf(Space space) {
  if (space == Space::Generic || space == Space::Global)
    return 0;
  return (0x7f00 + static_cast<uint64_t>(space == Space::Shared ? Space::SharedCluster : space)) << 32;
}

/// The space that a generic address falls in; never Shared, which is part of SharedCluster.
constexpr Space spaceOf(uint64_t generic) {
  const uint64_t window = (generic - windowOf(Space::SharedCluster)) >> 32;
  return window < 5 ? static_cast<Space>(static_cast<uint64_t>(Space::SharedCluster) + window) : Space::Global;
}

/// A shared address is (rank << 24) | offset, which CuTe relies on. As on a GPU, the first KiB is reserved.
inline constexpr unsigned SharedRankShift = 24;
inline constexpr uint32_t SharedOffsetMask = (1U << SharedRankShift) - 1;
inline constexpr uint32_t ReservedSharedBytes = 1024;

/// Addresses that are backed by host memory.
struct Region {
  uint64_t address = 0;
  uint64_t size = 0;
  std::byte* bytes = nullptr;

  bool holds(uint64_t start, uint64_t count) const { return count <= size && start - address <= size - count; }
  std::byte* at(uint64_t start) const { return bytes + (start - address); }
};

/// Zeroed bytes, which take up memory only once they are touched.
class Buffer {
public:
  Buffer() = default;
  /// Fails if the host has too little memory.
  static std::optional<Buffer> allocate(uint64_t size);

  llvm::MutableArrayRef<std::byte> bytes() const { return {bytes_.get(), size_}; }

private:
  struct Free {
    void operator()(std::byte* bytes) const { std::free(bytes); }
  };

  std::unique_ptr<std::byte, Free> bytes_;
  size_t size_ = 0;
};

/// Must not change during a launch.
class GlobalMemory {
public:
  struct Allocation {
    Region region;
    std::string name;
    bool isInput = false; ///< Kernels are not expected to write it. They may, but checking them then takes longer.
  };

  /// Gives the bytes, which stay the caller's, an address. `name` is for messages.
  uint64_t map(llvm::MutableArrayRef<std::byte> bytes, std::string name, bool isInput = false);
  llvm::ArrayRef<Allocation> allocations() const { return allocations_; }
  /// The allocation that holds the address, or else the one that it has most likely strayed from.
  const Allocation* nearest(uint64_t address) const;

private:
  std::vector<Allocation> allocations_; ///< By address.
};

} // namespace ferry::sim
