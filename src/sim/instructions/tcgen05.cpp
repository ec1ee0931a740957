// Blackwell's tensor memory: allocation, loads, stores, copies and commits.
#include "sim/cluster.h"
#include "sim/instructions/delivery.h"
#include "sim/instructions/fragments.h"
#include "sim/instructions/types.h"
#include "sim/units/mbarrier.h"
#include "sim/units/tensor_core.h"

namespace ferry::sim {
namespace {

/// Which cell each register of each thread stands for, in tcgen05.ld and tcgen05.st.
class CellMap {
public:
  explicit CellMap(Decoder& decoder)
      : shape_(decoder.get(FieldName::shape)), address_(decoder.address(Role::taddr)),
        splitOffset_(decoder.operand(Role::halfSplitOffset).value % TensorMemory::ColumnCount),
        packed_(decoder.has(Mod::pack_16b) || decoder.has(Mod::unpack_16b)), registers_(decoder.values(Role::r)) {}

  llvm::ArrayRef<Value> registers() const { return registers_; }

  uint32_t address(const Warp& warp, Mask active) const {
    requireFullWarp(active);
    uint32_t address = warp.get(address_, 0);
    const uint32_t quarter = warp.index % 4 * WarpSize;
    // DeepGEMM and CUTLASS's GQA leave out the warp's first lane, which a GPU supplies.
    if (quarter != 0 && TensorMemory::laneOf(address) < WarpSize) {
      address += quarter << TensorMemory::LaneShift;
      if (warp.cluster.observer)
        warp.cluster.observer->impliedLanes(warp, quarter);
    }
    const uint32_t offset = TensorMemory::laneOf(address) - quarter;
    const uint32_t height = shape_ == Mod::_32x32b ? 32 : 16;
    if (offset > WarpSize - height)
      fail(Fault::Kind::TensorMemory, "warp " + llvm::Twine(warp.index) + " can reach only lanes " +
                                          llvm::Twine(quarter) + " to " + llvm::Twine(quarter + 31) +
                                          " of tensor memory, not " + llvm::Twine(height) + " from lane " +
                                          llvm::Twine(TensorMemory::laneOf(address)));
    if (offset % 16 != 0)
      unsupported("an access to tensor memory that starts between lanes 0 and 16 of a quarter");
    return address;
  }

  /// Tells the observer, if there is one, of an access that has been made.
  void announce(const Warp& warp, Access access, uint32_t address, bool unchanged = false) const {
    if (!warp.cluster.observer)
      return;
    const bool splits = shape_ == Mod::_16x32bx2;
    const uint32_t count = registers_.size() * (packed_ ? 2 : 1) * (splits || shape_ == Mod::_32x32b ? 1 : 2);
    const uint8_t strips = (shape_ == Mod::_32x32b ? 3 : 1) << TensorMemory::laneOf(address) / 16;
    for (unsigned half = 0; half < (splits && splitOffset_ != 0 ? 2 : 1); ++half)
      warp.cluster.observer->accessedColumns(
          warp, warp.block, access, {TensorMemory::columnOf(address + half * splitOffset_), count, strips, unchanged});
  }

  void load(Warp& warp, uint32_t address, unsigned index, Row& row) const {
    if (shape_ == Mod::_32x32b && !packed_) {
      row = quarterAt(warp, address + index);
      return;
    }
    forEachCell(warp, address, index, [&](unsigned thread, uint32_t& cell, const uint32_t& next) {
      row[thread] = packed_ ? (cell & 0xffff) | next << 16 : cell;
    });
  }

  /// The ISA does not say what unpacking leaves in the upper half of a cell. Here it is zero.
  void store(Warp& warp, uint32_t address, unsigned index, const Row& row) const {
    if (shape_ == Mod::_32x32b && !packed_) {
      quarterAt(warp, address + index) = row;
      return;
    }
    forEachCell(warp, address, index, [&](unsigned thread, uint32_t& cell, uint32_t& next) {
      next = row[thread] >> 16;
      cell = packed_ ? row[thread] & 0xffff : row[thread];
    });
  }

private:
  struct Cell {
    unsigned lane;
    unsigned column;
  };

  Cell cellOf(unsigned thread, unsigned index) const {
    switch (shape_) {
    case Mod::_32x32b: return {thread, index};
    case Mod::_16x64b: return {thread / 4 + thread % 2 * 8, thread / 2 % 2 + index * 2};
    case Mod::_16x128b: return {thread / 4 + index % 2 * 8, thread % 4 + index / 2 * 4};
    case Mod::_16x256b: return {thread / 4 + index / 2 % 2 * 8, index % 2 + thread % 4 * 2 + index / 4 * 8};
    default: return {thread % 16, index};
    }
  }

  static Row& quarterAt(Warp& warp, uint32_t address) {
    return (*warp.block.tensorMemory.columns(address, 1))[warp.index % 4];
  }

  /// Gives each thread's cell, and if packed the one after it; else the same one twice.
  template <typename Visit>
  void forEachCell(Warp& warp, uint32_t address, unsigned index, Visit visit) const {
    const unsigned width = packed_ ? 2 : 1;
    for (unsigned thread = 0; thread < WarpSize; ++thread) {
      const Cell cell = cellOf(thread, index);
      const unsigned lane = TensorMemory::laneOf(address) + cell.lane;
      TensorMemory::Column* columns =
          warp.block.tensorMemory.columns(address + cell.column * width + thread / 16 * splitOffset_, width);
      visit(thread, columns[0].cell(lane), columns[width - 1].cell(lane));
    }
  }

  Mod shape_;
  Address address_;
  uint32_t splitOffset_;
  bool packed_;
  llvm::ArrayRef<Value> registers_;
};

/// The least or the greatest of what each thread has loaded.
void decodeReduction(Decoder& decoder) {
  const Extreme extreme{decoder.has(Mod::max), decoder.has(Mod::NaN), decoder.has(Mod::abs), false};
  const auto combine = [=, type = decoder.type(), integer = IntegerType::of(decoder.type())](uint32_t a,
                                                                                             uint32_t b) -> uint32_t {
    if (type == Mod::f32)
      return numeric::encode(extreme(std::bit_cast<float>(a), std::bit_cast<float>(b)), numeric::F32);
    return (integer.decode(a) < integer.decode(b)) == extreme.isMax ? b : a;
  };
  decoder.emitForEachLane(
      [=, loaded = decoder.values(Role::r), d = decoder.value(Role::reduced)](Warp& warp, unsigned lane) {
        uint32_t result = warp.get(loaded.front(), lane);
        for (const Value value : loaded.drop_front())
          result = combine(result, warp.get(value, lane));
        warp.set(d, lane, result);
      });
}

/// Not deferred: its registers may be used without a wait.
void decodeLoad(Decoder& decoder) {
  decoder.emit([map = CellMap(decoder)](Warp& warp, Mask active) {
    const uint32_t address = map.address(warp, active);
    // CUTLASS's stream-K loads what the warp has just stored, with no wait.
    warp.cluster.async.waitForAll(warp, Unit::TensorStore);
    for (auto [index, value] : llvm::enumerate(map.registers()))
      map.load(warp, address, index, warp.target(value));
    map.announce(warp, Access::Read, address);
  });
  if (decoder.has(Mod::red))
    decodeReduction(decoder);
}

void decodeStore(Decoder& decoder) {
  decoder.emit([map = CellMap(decoder)](Warp& warp, Mask active) {
    std::vector<Row> rows;
    rows.reserve(map.registers().size());
    for (const Value value : map.registers())
      rows.push_back(*warp.rowsOf(value));
    auto complete = [&map, &warp, address = map.address(warp, active), rows = std::move(rows)](Mask) {
      bool unchanged = warp.cluster.observer != nullptr;
      for (auto [index, row] : llvm::enumerate(rows)) {
        if (Row old; unchanged) {
          map.load(warp, address, index, old);
          unchanged = old == row;
        }
        map.store(warp, address, index, row);
      }
      map.announce(warp, Access::Write, address, unchanged);
    };
    warp.cluster.async.issue(
        warp, {.unit = Unit::TensorStore, .ordered = true, .lanes = active, .complete = std::move(complete)});
  });
}

/// In a pair, each block allocates for itself; both do the same, and so get the same address.
void decodeAllocate(Decoder& decoder) {
  const Address destination = decoder.address(Role::dstMem);
  decoder.emit([=, space = decoder.space(), columns = decoder.value(Role::columns)](Warp& warp, Mask active) {
    const unsigned lane = firstLane(active);
    const std::optional<uint32_t> address = warp.block.tensorMemory.allocate(warp.get(columns, lane));
    if (!address)
      return Step::Retry;
    const uint32_t count = warp.get(columns, lane);
    if (const std::optional<Garbage>& garbage = warp.cluster.grid.launch.garbage)
      for (const unsigned column : garbage->columns.set_bits())
        if (column - *address < count)
          std::memset(warp.block.tensorMemory.columns(column, 1), std::to_integer<int>(garbage->value),
                      sizeof(TensorMemory::Column));
    if (warp.cluster.observer)
      warp.cluster.observer->allocatedColumns(warp, {*address, count});
    const uint32_t target = warp.sharedAddress(space, warp.get(destination, lane));
    std::memcpy(warp.access(lane, Access::Write, Space::Shared, target, 4, 4), &*address, 4);
    return Step::Next;
  });
  if (!decoder.has(Mod::cta_group_2))
    return;
  // CUTLASS starts a pair's products with no other sign that the peer has its columns.
  decoder.emit([](Warp& warp, Mask) {
    const size_t peer = warp.block.rank ^ 1;
    const bool waits = peer < warp.cluster.blocks.size() && warp.cluster.blocks[peer].tensorMemory.allocationCount() <
                                                                warp.block.tensorMemory.allocationCount();
    return waits ? Step::Retry : Step::Next;
  });
}

void decodeDeallocate(Decoder& decoder) {
  decoder.emit([address = decoder.value(Role::taddr), columns = decoder.value(Role::columns)](Warp& warp, Mask active) {
    const uint32_t first = warp.get(address, firstLane(active));
    const uint32_t count = warp.get(columns, firstLane(active));
    warp.block.tensorMemory.deallocate(first, count);
    if (warp.cluster.observer)
      warp.cluster.observer->accessedColumns(warp, warp.block, Access::Write, {first, count});
  });
}

void issueToTensorCore(Warp& warp, unsigned lane, llvm::unique_function<void(Mask)> complete,
                       llvm::SmallVector<uint32_t, 2> signals = {}) {
  warp.cluster.async.issue(warp, {.unit = Unit::TensorCore,
                                  .ordered = true,
                                  .lanes = maskOf(lane),
                                  .signals = std::move(signals),
                                  .complete = std::move(complete)});
}

void decodeCommit(Decoder& decoder) {
  const Address barrier = decoder.address(Role::mbar);
  const bool multicasts = decoder.given(Role::ctaMask);
  decoder.emitForEachLane([=, mask = decoder.value(Role::ctaMask)](Warp& warp, unsigned lane) {
    // Triton gives a shared address here without naming the space, and a GPU takes the low 32 bits of either kind.
    const uint32_t address = warp.get(barrier, lane);
    const llvm::SmallVector<uint32_t, 2> targets = multicasts
                                                       ? multicastTargets(warp, address, warp.get(mask, lane) & 0xffff)
                                                       : llvm::SmallVector<uint32_t, 2>{address};
    auto arrive = [=, &warp](Mask) {
      for (const uint32_t target : targets)
        Mbarrier(warp, lane, Space::SharedCluster, target).arrive(1);
    };
    issueToTensorCore(warp, lane, std::move(arrive), targets);
  });
}

void decodeCopyIn(Decoder& decoder) {
  const Mod shape = decoder.get(FieldName::shape);
  if (shape == Mod::_4x256b || decoder.has(Mod::b8x16))
    unsupported("tcgen05.cp of shape 4x256b, or that decompresses");
  const Address address = decoder.address(Role::taddr);
  const Value descriptor = decoder.value(Role::srcDesc);
  const TensorCoreCopy common{.rows = decoder.number(FieldName::shape),
                              .bytes = shape == Mod::_128x256b ? 32U : 16U,
                              .pairsNeighbours = decoder.has(Mod::warpx2_01_23),
                              .blocks = decoder.number(FieldName::cta_group)};
  decoder.emitForEachLane([=](Warp& warp, unsigned lane) {
    TensorCoreCopy copy = common;
    copy.address = warp.get(address, lane);
    copy.descriptor = warp.get(descriptor, lane);
    issueToTensorCore(warp, lane, [=, &warp](Mask) { copy.run(warp); });
  });
}

void decodeProduct(Decoder& decoder) {
  if (decoder.has(Mod::ashift))
    unsupported("tcgen05.mma with .ashift");
  const Mod kind = decoder.get(FieldName::kind);
  const bool smallBlocks = decoder.has(Mod::block16) || decoder.has(Mod::scale_vec_4X);
  const TensorCoreProduct common{.kind = kind,
                                 .blocks = decoder.number(FieldName::cta_group),
                                 .scaleCount = !decoder.has(Mod::block_scale) ? 0U
                                               : smallBlocks                  ? 4U
                                               : kind == Mod::kind_mxf8f6f4   ? 1U
                                                                              : 2U,
                                 .inputShift = static_cast<unsigned>(decoder.operand(Role::scaleInputD).value),
                                 .aInTensorMemory = decoder.given(Role::aTmem),
                                 .sparse = decoder.has(Mod::sp),
                                 .weightStationary = decoder.has(Mod::ws)};
  const auto operandOf = [&](Role role) {
    return decoder.given(role) ? decoder.address(role) : Address{decoder.constant(0)};
  };
  const Address d = operandOf(Role::dTmem);
  const Address a = operandOf(common.aInTensorMemory ? Role::aTmem : Role::aDesc);
  const Address aScales = operandOf(Role::scaleATmem);
  const Address bScales = operandOf(Role::scaleBTmem);
  const Address metadata = operandOf(Role::metadataTmem);
  const Value zeroColumns = decoder.value(Role::zeroColumnMaskDesc);
  const Value b = decoder.value(Role::bDesc);
  const Value descriptor = decoder.value(Role::instrDesc);
  const Value accumulates = decoder.value(Role::enableInputD);
  decoder.emitForEachLane([=, disabled = decoder.values(Role::disableOutputLane)](Warp& warp, unsigned lane) {
    // Bit 39 asks for the mask, and those from 56 on shift B.
    if (const uint64_t bits = warp.get(zeroColumns, lane); (bits >> 39 & 1) != 0 || bits >> 56 != 0)
      unsupported("tcgen05.mma.ws that masks or shifts the columns of B");
    TensorCoreProduct product = common;
    product.metadata = warp.get(metadata, lane);
    product.d = warp.get(d, lane);
    product.a = warp.get(a, lane);
    product.b = warp.get(b, lane);
    product.aScales = warp.get(aScales, lane);
    product.bScales = warp.get(bScales, lane);
    product.descriptor = warp.get(descriptor, lane);
    product.accumulates = contains(warp.mask(accumulates), lane);
    for (auto [index, value] : llvm::enumerate(disabled))
      product.disabledLanes[index] = warp.get(value, lane);
    issueToTensorCore(warp, lane, [=, &warp](Mask) { product.run(warp); });
  });
}

} // namespace

bool decodeTcgen05(Decoder& decoder) {
  if (!info(decoder.op()).name.starts_with("tcgen05"))
    return false;
  if (decoder.has(Mod::aligned))
    decoder.convergeWarp();
  switch (decoder.op()) {
  case Op::tcgen05_alloc: decodeAllocate(decoder); break;
  case Op::tcgen05_dealloc: decodeDeallocate(decoder); break;
  case Op::tcgen05_relinquish_alloc_permit:
    decoder.emit([](Warp& warp, Mask) { warp.block.tensorMemory.relinquish(); });
    break;
  case Op::tcgen05_ld: decodeLoad(decoder); break;
  case Op::tcgen05_st: decodeStore(decoder); break;
  case Op::tcgen05_wait_st:
    decoder.emit([](Warp& warp, Mask) { warp.cluster.async.waitForAll(warp, Unit::TensorStore); });
    break;
  case Op::tcgen05_wait_ld:
  case Op::tcgen05_fence_before_thread_sync:
  case Op::tcgen05_fence_after_thread_sync: decoder.emitNothing(); break;
  case Op::tcgen05_commit: decodeCommit(decoder); break;
  case Op::tcgen05_cp: decodeCopyIn(decoder); break;
  case Op::tcgen05_mma: decodeProduct(decoder); break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
