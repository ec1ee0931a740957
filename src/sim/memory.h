// The simulated address space. Global allocations lie far apart, so that a stray access misses them all, unless they
// ask for their host address. Each other space has a window of 4 GiB among the generic addresses.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <deque>
#include <map>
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

/// The generic address of a space's address 0. Linux puts nothing there, so host addresses stay clear of it.
constexpr uint64_t windowOf(Space space) {
  if (space == Space::Generic || space == Space::Global)
    return 0;
  return (0x0f00 + static_cast<uint64_t>(space == Space::Shared ? Space::SharedCluster : space)) << 32;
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
  bool isReadOnly = false;

  bool holds(uint64_t start, uint64_t count) const { return count <= size && start - address <= size - count; }
  std::byte* at(uint64_t start) const { return bytes + (start - address); }
  /// Copies out whatever it holds of the range at `start`, and leaves the rest of `to` alone.
  void peek(uint64_t start, llvm::MutableArrayRef<std::byte> to) const;
};

/// Zeroed bytes, which take up memory only once they are touched.
class Buffer {
public:
  /// That of cudaMalloc.
  static constexpr size_t Alignment = 256;

  Buffer() = default;
  /// Fails if the host has too little memory.
  static std::optional<Buffer> allocate(uint64_t size);

  llvm::MutableArrayRef<std::byte> bytes() const { return bytes_; }

private:
  struct Free {
    void operator()(std::byte* bytes) const { std::free(bytes); }
  };

  std::unique_ptr<std::byte, Free> block_;
  llvm::MutableArrayRef<std::byte> bytes_;
};

struct MemoryTraits {
  bool isInput = false; ///< Kernels are not expected to write it. They may, but checking them then takes longer.
  bool isReadOnly = false;
  bool hasHostAddress = false;
};

/// Must not change during a launch.
class GlobalMemory {
public:
  struct Allocation {
    Region region;
    std::string name; ///< For messages.
    bool isInput = false;
    Buffer buffer; ///< Empty if the bytes are the caller's.
  };

  /// Gives the bytes, which stay the caller's, an address.
  llvm::Expected<Region> map(llvm::MutableArrayRef<std::byte> bytes, std::string name, MemoryTraits traits = {});
  llvm::Expected<Region> allocate(uint64_t size, std::string name, MemoryTraits traits = {});
  /// Undoes either. The address is not given out again for as long as there are others.
  bool release(uint64_t address);

  llvm::ArrayRef<Allocation> allocations() const { return allocations_; }
  /// The allocation that holds the address, or else the one that it has most likely strayed from.
  const Allocation* nearest(uint64_t address) const;
  /// Of the latest few that were released, the one that held the address. It has no bytes.
  const Allocation* released(uint64_t address) const;
  /// As Region::peek.
  void peek(uint64_t address, llvm::MutableArrayRef<std::byte> bytes) const;

private:
  llvm::Expected<Region> add(Allocation allocation, MemoryTraits traits);
  std::optional<uint64_t> findRoom(uint64_t size);
  /// The first that ends after the address.
  std::vector<Allocation>::const_iterator firstAfter(uint64_t address) const;

  std::vector<Allocation> allocations_; ///< By address.
  std::deque<Allocation> released_;
  /// From the end of each region's host bytes to its address. Two names for one byte would hide races.
  std::map<const std::byte*, uint64_t> byHostEnd_;
  uint64_t next_ = 0;
};

} // namespace ferry::sim
