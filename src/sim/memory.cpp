#include "sim/memory.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <array>

namespace ferry::sim {
namespace {

/// Above the windows.
constexpr uint64_t FirstAddress = uint64_t{1} << 47;
/// How far before its start an address is still blamed on an allocation. The gaps are wider than any 32-bit index.
constexpr uint64_t Reach = uint64_t{1} << 35;
constexpr uint64_t MaxBufferBytes = uint64_t{1} << 39;

} // namespace

llvm::StringRef nameOf(Space space) {
  constexpr std::array<llvm::StringLiteral, 8> Names{"generic", "global",   "shared",    "shared",
                                                     "local",   "constant", "parameter", "code"};
  return Names[static_cast<size_t>(space)];
}

std::optional<Buffer> Buffer::allocate(uint64_t size) {
  if (size > MaxBufferBytes)
    return std::nullopt;
  Buffer buffer;
  buffer.bytes_.reset(static_cast<std::byte*>(std::calloc(std::max<uint64_t>(size, 1), 1)));
  buffer.size_ = size;
  return buffer.bytes_ ? std::optional(std::move(buffer)) : std::nullopt;
}

uint64_t GlobalMemory::map(llvm::MutableArrayRef<std::byte> bytes, std::string name, bool isInput) {
  uint64_t address = FirstAddress;
  if (!allocations_.empty())
    address = llvm::alignTo(allocations_.back().region.address + allocations_.back().region.size + 2 * Reach, Reach);
  allocations_.push_back({{address, bytes.size(), bytes.data()}, std::move(name), isInput});
  return address;
}

const GlobalMemory::Allocation* GlobalMemory::nearest(uint64_t address) const {
  const auto after = llvm::partition_point(
      allocations_, [&](const Allocation& allocation) { return allocation.region.address - Reach <= address; });
  if (after == allocations_.begin())
    return nullptr;
  const Allocation& allocation = after[-1];
  return address < allocation.region.address + allocation.region.size + Reach ? &allocation : nullptr;
}

} // namespace ferry::sim
