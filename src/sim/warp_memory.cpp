// Every access to memory passes through here, to be checked and observed.
#include "sim/cluster.h"
#include "sim/locations.h"

namespace ferry::sim {
namespace {

bool writes(Access access) { return access != Access::Read && access != Access::StrongRead; }
bool allows(const Region& region, Access access) { return !writes(access) || !region.isReadOnly; }

/// Turns a generic address into one of its own space. Shared addresses have 32 bits, whatever holds them.
void specialise(Space& space, uint64_t& address) {
  if (space == Space::Shared || space == Space::SharedCluster)
    address = static_cast<uint32_t>(address);
  if (space != Space::Generic)
    return;
  space = spaceOf(address);
  address -= windowOf(space);
}

} // namespace

uint32_t Warp::sharedAddress(Space space, uint64_t address) const {
  if (space == Space::Generic && spaceOf(address) != Space::SharedCluster)
    fail(Fault::Kind::OutOfBounds, "the generic address " + hex(address) + " is not in shared memory");
  return address;
}

std::string Warp::nameShared(uint32_t address) const {
  std::string text = "shared address " + hex(address);
  if ((address & SharedOffsetMask) < ReservedSharedBytes)
    return text;
  const auto [name, offset] = Locations(cluster.grid.program, cluster.grid.kernel).inShared(address);
  return text + " (offset " + std::to_string(offset) + " of " + name + ")";
}

Region Warp::regionAt(unsigned lane, Space space, uint64_t address) {
  switch (space) {
  case Space::Global: {
    const GlobalMemory::Allocation* allocation = cluster.grid.program.memory().nearest(address);
    return allocation ? allocation->region : Region{};
  }
  case Space::Shared: return block.sharedRegion();
  case Space::SharedCluster: {
    const uint64_t rank = address >> SharedRankShift;
    return rank < cluster.blocks.size() ? cluster.blocks[rank].sharedRegion() : Region{};
  }
  case Space::Local: return stacks.of(lane);
  case Space::Const: return cluster.grid.program.constants();
  case Space::Param: return cluster.grid.parameters();
  default: return {};
  }
}

void Warp::failAccess(unsigned lane, Access access, Space space, uint64_t address, uint64_t size, uint64_t alignment) {
  const bool updates = access == Access::Update || access == Access::Atomic;
  const std::string what = (llvm::Twine(updates          ? "an update"
                                        : writes(access) ? "a write"
                                                         : "a read") +
                            " of " + llvm::Twine(size) + (size == 1 ? " byte" : " bytes"))
                               .str();
  const Region region = regionAt(lane, space, address);
  std::string where = " at " + nameOf(space).str() + " address " + hex(address);
  if (space == Space::Shared || space == Space::SharedCluster)
    where = " at " + nameShared(address);
  std::string bounds = region.size == 0 ? "nothing is allocated there"
                                        : "the valid addresses are " + hex(region.address) + " to " +
                                              hex(region.address + region.size - 1);
  const GlobalMemory& memory = cluster.grid.program.memory();
  const GlobalMemory::Allocation* freed = region.holds(address, 1) ? nullptr : memory.released(address);
  if (const auto* allocation = freed ? freed : memory.nearest(address); allocation && space == Space::Global) {
    where = " at offset " + std::to_string(static_cast<int64_t>(address - allocation->region.address)) + " of '" +
            allocation->name + "'";
    bounds = freed ? "it has been freed" : "it has " + std::to_string(region.size) + " bytes";
  }

  if (!region.holds(address, size))
    fail(Fault::Kind::OutOfBounds, what + where + " is out of bounds: " + bounds, lane);
  if (!allows(region, access))
    fail(Fault::Kind::Illegal, what + where + ", which is read-only", lane);
  fail(Fault::Kind::Misaligned, what + where + " is not aligned to " + llvm::Twine(alignment) + " bytes", lane);
}

std::byte* Warp::locate(unsigned lane, Access access, Space space, uint64_t address, uint64_t size,
                        uint64_t alignment) {
  specialise(space, address);
  const Region region = regionAt(lane, space, address);
  if (!region.holds(address, size) || (address & (alignment - 1)) != 0 || !allows(region, access))
    failAccess(lane, access, space, address, size, alignment);
  return region.at(address);
}

std::byte* Warp::access(unsigned lane, Access access, Space space, uint64_t address, uint64_t size,
                        uint64_t alignment) {
  specialise(space, address);
  std::byte* bytes = locate(lane, access, space, address, size, alignment);
  if (space == Space::Global && access != Access::Read)
    cluster.noteGlobal(access);
  if (cluster.observer)
    cluster.observer->accessed(*this, lane, access, space, address, size);
  return bytes;
}

Mask Warp::excusedOverruns(Mask active, Space space, const Lanes<uint64_t>& addresses, unsigned size) {
  const Grid& grid = cluster.grid;
  if (grid.overrunExcuses.empty() || (space != Space::Global && space != Space::Generic))
    return 0;
  Mask overruns = 0;
  Region region;
  for (const unsigned lane : lanesOf(active)) {
    const uint64_t address = addresses[lane];
    if (region.holds(address, size) || spaceOf(address) != Space::Global)
      continue;
    region = regionAt(lane, Space::Global, address);
    overruns |= region.holds(address, size) ? 0 : maskOf(lane);
  }
  const auto namesThis = [&](const check::Suppression& excuse) {
    return excuse.namesLineOf({grid.program, grid.kernel}, pc());
  };
  return overruns != 0 && llvm::any_of(grid.overrunExcuses, namesThis) ? overruns : 0;
}

Lanes<std::byte*> Warp::accessAll(Mask active, Access access, Space space, const Lanes<uint64_t>& addresses,
                                  unsigned size) {
  const unsigned leader = firstLane(active);
  const uint64_t written = addresses[leader];
  std::byte* const first = locate(leader, access, space, written, size, size);

  // Nearly always, all lanes are in the same region as the first.
  Space own = space;
  uint64_t start = written;
  specialise(own, start);
  const Region region = regionAt(leader, own, start);
  const uint64_t regionStart = written - (start - region.address);
  Lanes<std::byte*> bytes;
  Mask rest = vectorised([&] {
    const uint64_t last = region.size - size;
    const uint64_t misalignment = size - 1;
    const Mask inside = active & lanesWhere([&](unsigned lane) {
                          return (addresses[lane] - regionStart <= last) & ((addresses[lane] & misalignment) == 0);
                        });
    bytes = mapLanes([=, &addresses, base = region.bytes](unsigned lane) {
      return contains(inside, lane) ? base + (addresses[lane] - regionStart) : first;
    });
    return active & ~inside;
  });
  if (own == Space::Local)
    rest = active & ~maskOf(leader);
  if (own == Space::Global && access != Access::Read)
    cluster.noteGlobal(access);
  if (cluster.observer)
    cluster.observer->accessedAll(
        *this, active & ~rest, access, own,
        start == written ? addresses : mapLanes([&](unsigned lane) { return addresses[lane] - (written - start); }),
        size);
  for (const unsigned lane : lanesOf(rest))
    bytes[lane] = this->access(lane, access, space, addresses[lane], size, size);
  return bytes;
}

} // namespace ferry::sim
