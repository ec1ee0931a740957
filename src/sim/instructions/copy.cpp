// Asynchronous copies, stores and reductions of plain memory.
#include "sim/cluster.h"
#include "sim/instructions/delivery.h"
#include "sim/instructions/reduction.h"
#include "sim/units/mbarrier.h"

namespace ferry::sim {

llvm::SmallVector<uint32_t, 2> multicastTargets(const Warp& warp, uint32_t address, uint32_t mask) {
  const size_t blocks = warp.cluster.blocks.size();
  if (mask >> blocks != 0)
    fail(Fault::Kind::OutOfBounds,
         "the multicast mask " + hex(mask) + " names a block beyond the cluster's " + llvm::Twine(blocks));
  llvm::SmallVector<uint32_t, 2> targets;
  for (const unsigned rank : lanesOf(mask))
    targets.push_back(rank << SharedRankShift | (address & SharedOffsetMask));
  return targets;
}

Delivery::Delivery(Decoder& decoder, Role destination, Space space, bool toAllBlocks)
    : space_(space), destination_(decoder.address(destination)), barrier_(decoder.address(Role::mbar)),
      toAllBlocks_(toAllBlocks), inPairs_(decoder.has(Mod::cta_group_2)) {
  if (decoder.given(Role::ctaMask))
    mask_ = decoder.value(Role::ctaMask);
}

void Delivery::issue(Warp& warp, unsigned lane, Extent extent, Writer write) const {
  const uint32_t destination = warp.sharedAddress(space_, warp.get(destination_, lane));
  const uint32_t barrier = warp.sharedAddress(space_, warp.get(barrier_, lane));
  warp.locate(lane, Access::Write, space_ == Space::Shared ? space_ : Space::SharedCluster, destination, extent.bytes,
              extent.alignment);
  warp.locate(lane, Access::Update, Space::SharedCluster, barrier, 8, 8);

  constexpr uint32_t PeerBit = 1U << SharedRankShift;
  llvm::SmallVector<uint32_t, 2> targets{destination};
  llvm::SmallVector<uint32_t, 2> barriers{barrier};
  if (mask_ || toAllBlocks_) {
    const uint32_t mask = mask_ ? warp.get(*mask_, lane) & 0xffff : maskOf(warp.cluster.blocks.size()) - 1;
    targets = multicastTargets(warp, destination, mask);
    barriers = multicastTargets(warp, barrier, mask);
    for (uint32_t& signalled : barriers)
      signalled = inPairs_ ? (signalled & ~PeerBit) | (barrier & PeerBit) : signalled;
  } else if (((destination ^ barrier) & ~SharedOffsetMask & ~(inPairs_ ? PeerBit : 0)) != 0) {
    fail(Fault::Kind::Illegal, "the mbarrier is not in the block that the data goes to");
  }

  auto complete = [=, &warp, write = std::move(write)](Mask) mutable {
    for (auto [target, signalled] : llvm::zip_equal(targets, barriers)) {
      write(warp.access(lane, Access::Write, Space::SharedCluster, target, extent.bytes, 1), target);
      Mbarrier(warp, lane, Space::SharedCluster, signalled).expectBytes(-int64_t{extent.countedBytes});
    }
  };
  warp.cluster.async.issue(
      warp, {.unit = Unit::BulkBarrier, .lanes = maskOf(lane), .signals = barriers, .complete = std::move(complete)});
}

void forEachAlike(Warp& warp, Mask active, llvm::ArrayRef<Value> operands, bool separately,
                  llvm::function_ref<void(Mask)> action) {
  while (active != 0) {
    const unsigned leader = firstLane(active);
    Mask alike = separately ? maskOf(leader) : active;
    for (const Value operand : std::has_single_bit(alike) ? llvm::ArrayRef<Value>() : operands)
      alike &= lanesWhere(
          [&, values = warp.read<uint64_t>(operand)](unsigned lane) { return values[lane] == values[leader]; });
    warp.forEachLane(maskOf(leader), [&](unsigned) { action(alike); });
    active &= ~alike;
  }
}

void issueFromShared(Warp& warp, Mask lanes, uint32_t source, uint32_t bytes, uint32_t alignment,
                     llvm::unique_function<void(const std::byte*)> write) {
  const unsigned lane = firstLane(lanes);
  warp.locate(lane, Access::Read, Space::Shared, source, bytes, alignment);
  const auto staged = std::make_shared<std::vector<std::byte>>();
  auto read = [=, &warp] {
    const std::byte* first = warp.access(lane, Access::Read, Space::Shared, source, bytes, 1);
    staged->assign(first, first + bytes);
  };
  warp.cluster.async.issue(warp, {.unit = Unit::BulkGroup,
                                  .lanes = lanes,
                                  .read = std::move(read),
                                  .complete = [=, write = std::move(write)](Mask) mutable { write(staged->data()); }});
}

namespace {

constexpr uint32_t BulkAlignment = 16;

void decodeThreadCopy(Decoder& decoder) {
  const Address destination = decoder.address(Role::dstMem);
  const Address source = decoder.address(Role::srcMem);
  const auto size = static_cast<uint32_t>(decoder.operand(Role::size).value);
  const Value amount =
      decoder.given(Role::srcSize) ? decoder.value(decoder.operand(Role::srcSize)) : decoder.constant(size);
  decoder.emitVectorised([=](Warp& warp, Mask active) {
    // A predicate in place of the source's size says to ignore the source.
    const Lanes<uint32_t> sizes =
        amount.rows != 0
            ? warp.read<uint32_t>(amount)
            : mapLanes([&, ignored = warp.mask(amount)](unsigned lane) { return contains(ignored, lane) ? 0 : size; });
    if (const Mask excess = active & lanesWhere([&](unsigned lane) { return sizes[lane] > size; }))
      fail(Fault::Kind::Illegal, "the size of the source is more than that of the copy", firstLane(excess));
    const Mask partial = lanesWhere([&](unsigned lane) { return sizes[lane] != size; });
    auto complete = [=, &warp, targets = warp.read(destination), sources = warp.read(source)](Mask lanes) {
      const Lanes<std::byte*> to = warp.accessAll(lanes, Access::Write, Space::Shared, targets, size);
      if (const Mask whole = lanes & ~partial) {
        const Lanes<std::byte*> from = warp.accessAll(whole, Access::Read, Space::Global, sources, size);
        for (const unsigned lane : lanesOf(whole))
          std::memcpy(to[lane], from[lane], size);
      }
      for (const unsigned lane : lanesOf(lanes & partial)) {
        std::memset(to[lane], 0, size);
        if (const uint32_t bytes = sizes[lane]; bytes != 0)
          std::memcpy(to[lane], warp.access(lane, Access::Read, Space::Global, sources[lane], bytes, size), bytes);
      }
    };
    warp.cluster.async.issue(warp, {.unit = Unit::Copy, .lanes = active, .complete = std::move(complete)});
  });
}

std::optional<Reduction> reductionOf(const Decoder& decoder) {
  const Mod operation = decoder.get(FieldName::operation);
  return operation == Mod::None ? std::nullopt : std::optional(Reduction(operation, decoder.type(), true));
}

void combine(const std::optional<Reduction>& reduction, std::byte* target, const std::byte* source, size_t bytes) {
  if (reduction)
    reduction->applyAll(target, source, bytes);
  else
    std::memmove(target, source, bytes);
}

uint32_t bulkSize(const Warp& warp, Value size, unsigned lane) {
  const uint32_t bytes = warp.get(size, lane);
  if (bytes % BulkAlignment != 0)
    fail(Fault::Kind::Misaligned, "a bulk copy of " + llvm::Twine(bytes) + " bytes: the size must be a multiple of 16");
  return bytes;
}

void decodeBulkToShared(Decoder& decoder) {
  const Delivery delivery(decoder, Role::dstMem, decoder.space(FieldName::dst));
  const Space space = decoder.space(FieldName::src);
  const Address source = decoder.address(Role::srcMem);
  const std::optional<Reduction> reduction = reductionOf(decoder);
  decoder.emitForEachLane([=, size = decoder.value(Role::size)](Warp& warp, unsigned lane) {
    const uint32_t bytes = bulkSize(warp, size, lane);
    const uint64_t from = warp.get(source, lane);
    if (bytes == 0)
      return;
    warp.locate(lane, Access::Read, space, from, bytes, BulkAlignment);
    delivery.issue(warp, lane, {bytes, BulkAlignment}, [=, &warp](std::byte* target, uint32_t) {
      combine(reduction, target, warp.access(lane, Access::Read, space, from, bytes, 1), bytes);
    });
  });
}

void decodeBulkToGlobal(Decoder& decoder) {
  const Address destination = decoder.address(Role::dstMem);
  const Address source = decoder.address(Role::srcMem);
  const std::optional<Reduction> reduction = reductionOf(decoder);
  const Value byteMask = decoder.given(Role::byteMask) ? decoder.value(Role::byteMask) : decoder.constant(UINT16_MAX);
  const Value size = decoder.value(Role::size);
  const auto issue = [=](Warp& warp, Mask lanes) {
    const unsigned lane = firstLane(lanes);
    const uint32_t bytes = bulkSize(warp, size, lane);
    const uint64_t to = warp.get(destination, lane);
    const uint16_t enabled = warp.get(byteMask, lane);
    if (bytes == 0)
      return;
    warp.locate(lane, Access::Write, Space::Global, to, bytes, BulkAlignment);
    issueFromShared(warp, lanes, warp.get(source, lane), bytes, BulkAlignment, [=, &warp](const std::byte* staged) {
      const Access access = reduction ? Access::Update : Access::Write;
      if (enabled == UINT16_MAX)
        return combine(reduction, warp.access(lane, access, Space::Global, to, bytes, 1), staged, bytes);
      for (uint32_t byte = 0; byte < bytes; ++byte)
        if (contains(enabled, byte % BulkAlignment))
          *warp.access(lane, access, Space::Global, to + byte, 1, 1) = staged[byte];
    });
  };
  decoder.emit([=](Warp& warp, Mask active) {
    forEachAlike(warp, active, {destination.base, source.base, size, byteMask}, reduction.has_value(),
                 [&](Mask lanes) { issue(warp, lanes); });
  });
}

/// st.async and red.async.
void decodeRemoteStore(Decoder& decoder) {
  if (!decoder.given(Role::mbar))
    unsupported("asynchronous stores to global memory");
  const Delivery delivery(decoder, Role::a, decoder.space());
  const llvm::ArrayRef<Value> values = decoder.values(Role::b);
  const std::optional<Reduction> reduction = reductionOf(decoder);
  const uint32_t elementBytes = isa::bitsOf(decoder.type()) / 8;
  const uint32_t bytes = elementBytes * values.size();
  decoder.emitForEachLane([=](Warp& warp, unsigned lane) {
    std::array<std::byte, 32> data{};
    for (auto [index, value] : llvm::enumerate(values)) {
      const uint64_t bits = warp.get(value, lane);
      std::memcpy(&data[index * elementBytes], &bits, elementBytes);
    }
    delivery.issue(warp, lane, {bytes, bytes},
                   [=](std::byte* target, uint32_t) { combine(reduction, target, data.data(), bytes); });
  });
}

/// The response is opaque. Here it is the first block of the cluster, and then 1 if that was cancelled.
void decodeTryCancel(Decoder& decoder) {
  const Delivery delivery(decoder, Role::response, decoder.space(), decoder.has(Mod::multicast_cluster_all));
  decoder.kernel().cancelsClusters = true;
  decoder.emitForEachLane([=](Warp& warp, unsigned lane) {
    Cluster& cluster = warp.cluster;
    std::array<uint32_t, 4> response{};
    if (cluster.successor < cluster.grid.clusterCount()) {
      const Dim3 first = cluster.grid.blockId(cluster.successor, 0);
      response = {first.x, first.y, first.z, 1};
      cluster.successor = cluster.grid.successorOf(cluster.successor);
    }
    delivery.issue(warp, lane, {sizeof response, sizeof response},
                   [=](std::byte* target, uint32_t) { std::memcpy(target, &response, sizeof response); });
  });
}

void decodeQueryCancel(Decoder& decoder) {
  const unsigned first = decoder.has(Mod::get_first_ctaid_y) ? 1 : decoder.has(Mod::get_first_ctaid_z) ? 2 : 0;
  decoder.emit([=, results = decoder.values(Role::d), response = decoder.inputs().front()](Warp& warp, Mask active) {
    for (auto [index, result] : llvm::enumerate(results)) {
      const auto words = warp.read<uint32_t>(response.word(result.rows == 0 ? 3 : first + index));
      if (result.rows == 0)
        warp.setMask(result, lanesWhere([&](unsigned lane) { return words[lane] != 0; }), active);
      else
        warp.write(result, words, active);
    }
  });
}

void emitCommit(Decoder& decoder, Unit unit) {
  decoder.emit([=](Warp& warp, Mask active) { warp.cluster.async.commit(warp, unit, active); });
}

void emitWait(Decoder& decoder, Unit unit) {
  decoder.emit(
      [=, pending = decoder.operand(Role::pending).value, onlyReads = decoder.has(Mod::read)](Warp& warp, Mask active) {
        warp.cluster.async.waitForGroups(warp, unit, active, pending, onlyReads);
      });
}

} // namespace

bool decodeCopy(Decoder& decoder) {
  switch (decoder.op()) {
  case Op::cp_async: decodeThreadCopy(decoder); break;
  case Op::cp_async_commit_group: emitCommit(decoder, Unit::Copy); break;
  case Op::cp_async_wait_all: emitCommit(decoder, Unit::Copy); [[fallthrough]];
  case Op::cp_async_wait_group: emitWait(decoder, Unit::Copy); break;
  case Op::cp_async_bulk:
  case Op::cp_reduce_async_bulk:
    decoder.given(Role::mbar) ? decodeBulkToShared(decoder) : decodeBulkToGlobal(decoder);
    break;
  case Op::cp_async_bulk_commit_group: emitCommit(decoder, Unit::BulkGroup); break;
  case Op::cp_async_bulk_wait_group: emitWait(decoder, Unit::BulkGroup); break;
  case Op::cp_async_bulk_prefetch: decoder.emitNothing(); break;
  case Op::st_async:
  case Op::red_async: decodeRemoteStore(decoder); break;
  case Op::clusterlaunchcontrol_try_cancel: decodeTryCancel(decoder); break;
  case Op::clusterlaunchcontrol_query_cancel: decodeQueryCancel(decoder); break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
