#include "sim/memory.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Alignment.h>
#include <llvm/Support/MathExtras.h>

#include <array>

namespace ferry::sim {
namespace {

/// Above the windows, and so far above the host's stack that a pointer to that is not blamed on an allocation.
constexpr uint64_t FirstAddress = uint64_t{3} << 47;
constexpr uint64_t LastAddress = uint64_t{1} << 57;
/// How far before its start an address is still blamed on an allocation. The gaps are wider than any 32-bit index.
constexpr uint64_t Reach = uint64_t{1} << 35;
constexpr uint64_t MaxBufferBytes = uint64_t{1} << 39;
constexpr size_t RememberedReleases = 1024;
/// An address keeps this much of the host's alignment: all that a vector or a TMA copy asks for.
constexpr uint64_t KeptAlignment = 16;

uint64_t endOf(const Region& region) { return region.address + region.size; }

} // namespace

llvm::StringRef nameOf(Space space) {
  constexpr std::array<llvm::StringLiteral, 8> Names{"generic", "global",   "shared",    "shared",
                                                     "local",   "constant", "parameter", "code"};
  return Names[static_cast<size_t>(space)];
}

void Region::peek(uint64_t start, llvm::MutableArrayRef<std::byte> to) const {
  const uint64_t first = std::max(start, address);
  if (const uint64_t end = std::min(start + to.size(), address + size); first < end)
    std::copy(at(first), at(end), to.begin() + (first - start));
}

std::optional<Buffer> Buffer::allocate(uint64_t size) {
  if (size > MaxBufferBytes)
    return std::nullopt;
  Buffer buffer;
  buffer.block_.reset(static_cast<std::byte*>(std::calloc(size + Alignment, 1)));
  if (!buffer.block_)
    return std::nullopt;
  buffer.bytes_ = {buffer.block_.get() + llvm::offsetToAlignedAddr(buffer.block_.get(), llvm::Align(Alignment)), size};
  return buffer;
}

llvm::Expected<Region> GlobalMemory::map(llvm::MutableArrayRef<std::byte> bytes, std::string name,
                                         MemoryTraits traits) {
  if (const auto next = byHostEnd_.upper_bound(bytes.begin()); next != byHostEnd_.end() && !bytes.empty())
    if (const Allocation& other = *nearest(next->second); other.region.bytes < bytes.end())
      return llvm::createStringError("'" + name + "' overlaps '" + other.name + "'; map the bytes of both as one");
  return add({{0, bytes.size(), bytes.data()}, std::move(name)}, traits);
}

llvm::Expected<Region> GlobalMemory::allocate(uint64_t size, std::string name, MemoryTraits traits) {
  std::optional<Buffer> buffer = Buffer::allocate(size);
  if (!buffer)
    return llvm::createStringError(std::errc::not_enough_memory, "there is not enough memory for '%s'", name.c_str());
  return add({{0, size, buffer->bytes().data()}, std::move(name), false, std::move(*buffer)}, traits);
}

llvm::Expected<Region> GlobalMemory::add(Allocation allocation, MemoryTraits traits) {
  Region& region = allocation.region;
  const auto host = reinterpret_cast<uintptr_t>(region.bytes);
  // An empty region at its host address could share that with another.
  if (traits.hasHostAddress && region.size != 0) {
    region.address = host;
    const auto next = firstAfter(host);
    if ((next != allocations_.end() && next->region.address < endOf(region)) || spaceOf(host) != Space::Global ||
        spaceOf(endOf(region)) != Space::Global)
      return llvm::createStringError("the host address of '" + allocation.name + "' is taken on the device");
  } else if (const std::optional<uint64_t> room =
                 region.size <= MaxBufferBytes ? findRoom(region.size) : std::nullopt) {
    region.address = *room + host % KeptAlignment;
  } else {
    return llvm::createStringError(std::errc::not_enough_memory, "there are no addresses left for '%s'",
                                   allocation.name.c_str());
  }
  region.isReadOnly = traits.isReadOnly;
  allocation.isInput = traits.isInput || traits.isReadOnly;
  if (region.size != 0)
    byHostEnd_[region.bytes + region.size] = region.address;
  const auto place = firstAfter(region.address);
  return allocations_.insert(place, std::move(allocation))->region;
}

std::optional<uint64_t> GlobalMemory::findRoom(uint64_t size) {
  for (const uint64_t start : {std::max(next_, FirstAddress), FirstAddress}) {
    uint64_t address = start;
    for (auto other = firstAfter(address - 2 * Reach);
         other != allocations_.end() && other->region.address < address + size + 2 * Reach; ++other)
      address = llvm::alignTo(endOf(other->region) + 2 * Reach, Reach);
    if (address + size < LastAddress) {
      next_ = llvm::alignTo(address + KeptAlignment + size + 2 * Reach, Reach);
      return address;
    }
  }
  return std::nullopt;
}

bool GlobalMemory::release(uint64_t address) {
  const Allocation* allocation = nearest(address);
  if (!allocation || allocation->region.address != address)
    return false;
  if (allocation->region.size != 0)
    byHostEnd_.erase(allocation->region.bytes + allocation->region.size);
  released_.push_front({{address, allocation->region.size}, allocation->name});
  if (released_.size() > RememberedReleases)
    released_.pop_back();
  allocations_.erase(allocations_.begin() + (allocation - allocations_.data()));
  return true;
}

std::vector<GlobalMemory::Allocation>::const_iterator GlobalMemory::firstAfter(uint64_t address) const {
  return llvm::partition_point(allocations_, [&](const Allocation& other) { return endOf(other.region) <= address; });
}

const GlobalMemory::Allocation* GlobalMemory::nearest(uint64_t address) const {
  const auto next = firstAfter(address);
  if (next != allocations_.end() && next->region.address <= address)
    return &*next;
  const uint64_t ahead = next != allocations_.end() ? next->region.address - address : UINT64_MAX;
  const uint64_t behind = next != allocations_.begin() ? address - endOf(next[-1].region) : UINT64_MAX;
  // Host addresses are dense, and can be close to null.
  const uint64_t reach = address >= FirstAddress - Reach ? Reach : uint64_t{1} << 20;
  return std::min(ahead, behind) > reach ? nullptr : ahead < behind ? &*next : &next[-1];
}

void GlobalMemory::peek(uint64_t address, llvm::MutableArrayRef<std::byte> bytes) const {
  for (auto next = firstAfter(address); next != allocations_.end() && next->region.address < address + bytes.size();
       ++next)
    next->region.peek(address, bytes);
}

const GlobalMemory::Allocation* GlobalMemory::released(uint64_t address) const {
  const auto found = llvm::find_if(released_, [&](const Allocation& old) { return old.region.holds(address, 1); });
  return found != released_.end() ? &*found : nullptr;
}

} // namespace ferry::sim
