// The instructions on mbarriers.
#include "sim/units/mbarrier.h"

#include "sim/cluster.h"
#include "sim/decoder.h"

namespace ferry::sim {
namespace {

/// The operand `mbar`.
struct BarrierOperand {
  Space space;
  Address address;

  explicit BarrierOperand(Decoder& decoder) : space(decoder.space()), address(decoder.address(Role::mbar)) {}
  uint32_t addressFor(const Warp& warp, unsigned lane) const {
    return warp.sharedAddress(space, warp.get(address, lane));
  }
  /// Anywhere in the cluster, unless the instruction says shared::cta.
  Mbarrier anywhere(Warp& warp, unsigned lane) const {
    return {warp, lane, space == Space::Shared ? space : Space::SharedCluster, addressFor(warp, lane)};
  }
  Mbarrier own(Warp& warp, unsigned lane) const { return {warp, lane, Space::Shared, addressFor(warp, lane)}; }
};

void decodeLifetime(Decoder& decoder) {
  const BarrierOperand operand(decoder);
  const bool initializes = decoder.op() == Op::mbarrier_init;
  decoder.emitForEachLane([=, count = decoder.value(Role::count_)](Warp& warp, unsigned lane) {
    // Work that no one waited for would have ended by now on a GPU.
    while (warp.cluster.async.completeOneSignalling(operand.addressFor(warp, lane))) {
    }
    Mbarrier barrier = operand.own(warp, lane);
    initializes ? barrier.initialize(warp.get(count, lane)) : barrier.invalidate();
  });
}

void decodeArrive(Decoder& decoder) {
  const BarrierOperand operand(decoder);
  const Value count = decoder.given(Role::count_) ? decoder.value(Role::count_) : decoder.constant(1);
  const Value bytes = decoder.value(Role::txCount);
  const bool drops = decoder.op() == Op::mbarrier_arrive_drop;
  const bool mayComplete = !decoder.has(Mod::noComplete);
  decoder.emitForEachLane([=, state = decoder.result()](Warp& warp, unsigned lane) {
    Mbarrier barrier = operand.anywhere(warp, lane);
    if (const uint32_t expected = warp.get(bytes, lane); expected != 0)
      barrier.expectBytes(expected);
    if (drops)
      barrier.expectFewer(warp.get(count, lane));
    const uint64_t token = barrier.arrive(warp.get(count, lane));
    if (!mayComplete && barrier.hasLeft(Mbarrier::parityOf(token)))
      fail(Fault::Kind::Phase, "an arrival with .noComplete ended the phase");
    warp.set(state, lane, token);
  });
}

void decodeWait(Decoder& decoder) {
  const BarrierOperand operand(decoder);
  const bool byParity = decoder.has(Mod::parity);
  const Value phase = decoder.value(byParity ? Role::phaseParity : Role::state);
  decoder.emit([=, p = decoder.result()](Warp& warp, Mask active) {
    Cluster& cluster = warp.cluster;
    const Lanes<uint64_t> addresses = warp.read(operand.address);
    const Lanes<uint64_t> phases = warp.read<uint64_t>(phase);
    Mask passed = 0;
    for (Mask rest = active; rest != 0;) {
      const unsigned leader = firstLane(rest);
      const Mask alike = rest & vectorised([&] {
                           return lanesWhere([&](unsigned lane) {
                             return (addresses[lane] == addresses[leader]) & (phases[lane] == phases[leader]);
                           });
                         });
      rest &= ~alike;
      warp.forEachLane(maskOf(leader), [&](unsigned lane) {
        const unsigned parity = byParity ? phases[lane] & 1 : Mbarrier::parityOf(phases[lane]);
        const Mbarrier barrier = operand.own(warp, lane);
        while (!barrier.hasLeft(parity) &&
               cluster.async.requestOneSignalling(operand.addressFor(warp, lane), cluster.time())) {
        }
        passed |= barrier.hasLeft(parity) ? alike : 0;
        if (cluster.observer)
          cluster.observer->testedMbarrier(warp, alike, operand.addressFor(warp, lane), parity, (passed & alike) != 0);
      });
    }
    warp.setMask(p, passed, active);
    if (passed != active)
      warp.failedWaitAt = cluster.time();
    return passed == active ? Step::Next : Step::Yield;
  });
}

void decodeArriveAfterCopies(Decoder& decoder) {
  const BarrierOperand operand(decoder);
  decoder.emitForEachLane([=, counted = decoder.has(Mod::noinc)](Warp& warp, unsigned lane) {
    if (!counted)
      operand.own(warp, lane).expectOneMoreNow();
    const uint32_t address = operand.addressFor(warp, lane);
    warp.cluster.async.issue(
        warp, {.unit = Unit::Copy,
               .ordered = true,
               .lanes = maskOf(lane),
               .signals = {address},
               .complete = [=, &warp](Mask) { Mbarrier(warp, lane, Space::Shared, address).arrive(1); }});
  });
}

} // namespace

bool decodeMbarrier(Decoder& decoder) {
  switch (decoder.op()) {
  case Op::mbarrier_init:
  case Op::mbarrier_inval: decodeLifetime(decoder); break;
  case Op::mbarrier_arrive:
  case Op::mbarrier_arrive_drop: decodeArrive(decoder); break;
  case Op::mbarrier_test_wait:
  case Op::mbarrier_try_wait: decodeWait(decoder); break;
  case Op::cp_async_mbarrier_arrive: decodeArriveAfterCopies(decoder); break;
  case Op::mbarrier_expect_tx:
  case Op::mbarrier_complete_tx:
    decoder.emitForEachLane([operand = BarrierOperand(decoder), bytes = decoder.value(Role::txCount),
                             sign = decoder.op() == Op::mbarrier_expect_tx ? 1 : -1](Warp& warp, unsigned lane) {
      operand.anywhere(warp, lane).expectBytes(sign * int64_t{static_cast<uint32_t>(warp.get(bytes, lane))});
    });
    break;
  case Op::mbarrier_pending_count: decoder.lanewise([](uint64_t token) { return Mbarrier::pendingOf(token); }); break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
