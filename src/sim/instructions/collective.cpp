// Instructions at which threads wait for each other: those of a warp, a block or a cluster.
#include "sim/cluster.h"
#include "sim/decoder.h"
#include "sim/instructions/reduction.h"

#include <cmath>

namespace ferry::sim {
namespace {

/// The operands of a warp-wide instruction. Its lanes may come to it by different paths, and at different statements.
struct Collective {
  const isa::Variant* variant;
  Value a;
  Value b;
  Value c;
  std::optional<Value> members; ///< Without one, whichever lanes are active.
  Value d = Routine::Sink;
  Value p = Routine::Sink;

  static Collective of(Decoder& decoder) {
    Collective collective{&decoder.variant(), decoder.value(Role::a), decoder.value(Role::b), decoder.value(Role::c)};
    if (decoder.given(Role::memberMask))
      collective.members = decoder.value(Role::memberMask);
    if (decoder.given(Role::d))
      (decoder.type() == Mod::pred ? collective.p : collective.d) = decoder.value(Role::d);
    if (decoder.given(Role::p))
      collective.p = decoder.value(Role::p);
    return collective;
  }

  FERRY_INLINE Offers offers(const Warp& warp, Mask active) const {
    const Lanes<Mask> named = members ? warp.read<Mask>(*members) : mapLanes([&](unsigned) { return active; });
    if (const Mask outside = active & lanesWhere([&](unsigned lane) { return !contains(named[lane], lane); }))
      fail(Fault::Kind::Illegal, "the thread is not in its own member mask", firstLane(outside));
    return {a.rows == 0 ? mapLanes([bits = warp.mask(a)](unsigned lane) -> uint64_t { return bits >> lane & 1; })
                        : warp.read<uint64_t>(a),
            warp.read<uint32_t>(b), warp.read<uint32_t>(c),
            mapLanes([&, live = warp.live()](unsigned lane) { return named[lane] & live; })};
  }
  FERRY_INLINE void deliver(const Warp& warp, const Answers& answers, Mask lanes) const {
    warp.write(d, answers.values, lanes);
    warp.setMask(p, answers.flags, lanes);
  }
};

/// Answers the lanes, all of whose members are among them.
using Answer = llvm::function_ref<Answers(const Offers&, Mask lanes)>;

Step meetAcrossPaths(Warp& warp, Mask active, const Collective& collective, const Offers& offers, Answer answer) {
  MeetingPoint& point = warp.meetingPoint;
  for (const unsigned lane : lanesOf(active & ~point.waiting & ~point.answered)) {
    point.instructions[lane] = collective.variant;
    point.offers.a[lane] = offers.a[lane];
    point.offers.b[lane] = offers.b[lane];
    point.offers.c[lane] = offers.c[lane];
    point.offers.members[lane] = offers.members[lane];
    point.waiting |= maskOf(lane);
  }
  point.offers.members = mapLanes([&](unsigned lane) { return point.offers.members[lane] & warp.live(); });

  for (const unsigned leader : lanesOf(active & point.waiting)) {
    const Mask members = point.offers.members[leader];
    const Mask arrived =
        point.waiting & lanesWhere([&](unsigned lane) {
          return point.instructions[lane] == collective.variant && point.offers.members[lane] == members;
        });
    if (arrived != members)
      continue;
    const Answers answers = answer(point.offers, members);
    for (const unsigned lane : lanesOf(members))
      point.answers.values[lane] = answers.values[lane];
    point.answers.flags = (point.answers.flags & ~members) | (answers.flags & members);
    point.waiting &= ~members;
    point.answered |= members;
    // The other paths are woken first, so that those that leave together can merge.
    for (Path& path : warp.paths())
      path.resting &= (path.lanes & members) == 0;
  }

  const Mask done = active & point.answered;
  point.answered &= ~done;
  collective.deliver(warp, point.answers, done);
  if (done == active)
    return Step::Next;
  if (done == 0)
    return Step::Retry;
  warp.jump(active & ~done, *warp.path().frame, warp.path().pc);
  return warp.moved();
}

/// `answer(Warp&, const Offers&, Mask lanes)`
template <typename Function>
void emitCollective(Decoder& decoder, Collective collective, Function answer) {
  decoder.emitVectorised([=](Warp& warp, Mask active) {
    const Offers offers = collective.offers(warp, active);
    const Mask lacking = lanesWhere([&](unsigned lane) { return (offers.members[lane] & ~active) != 0; });
    if ((active & (lacking | warp.meetingPoint.waiting | warp.meetingPoint.answered)) != 0)
      return meetAcrossPaths(warp, active, collective, offers,
                             [&](const Offers& all, Mask lanes) { return answer(warp, all, lanes); });
    FERRY_INLINE_CALL collective.deliver(warp, answer(warp, offers, active), active);
    return Step::Next;
  });
}

/// For an instruction whose answer, a value and a flag, is the same for all of a mask's members.
template <typename Function>
void emitUniform(Decoder& decoder, Function function) {
  emitCollective(decoder, Collective::of(decoder), [=](Warp&, const Offers& offers, Mask lanes) {
    Answers answers{};
    while (lanes != 0) {
      const Mask members = offers.members[firstLane(lanes)];
      const auto [value, flags] = function(offers.a, members);
      for (const unsigned lane : lanesOf(members))
        answers.values[lane] = value;
      answers.flags |= flags & members;
      lanes &= ~members;
    }
    return answers;
  });
}

void decodeShuffle(Decoder& decoder) {
  const Mod mode = decoder.get(FieldName::mode);
  emitCollective(decoder, Collective::of(decoder), [=](Warp&, const Offers& offers, Mask) {
    const Lanes<int32_t> sources = mapLanes([&, mode](unsigned lane) -> int32_t {
      const uint32_t b = offers.b[lane] % WarpSize;
      const uint32_t segment = offers.c[lane] >> 8 & 31;
      const int32_t bound = (lane & segment) | (offers.c[lane] & 31 & ~segment);
      const int32_t source = mode == Mod::up     ? lane - b
                             : mode == Mod::down ? lane + b
                             : mode == Mod::bfly ? lane ^ b
                                                 : (lane & segment) | (b & ~segment);
      return (mode == Mod::up ? source >= bound : source <= bound) ? source : -1;
    });
    return Answers{
        mapLanes([&](unsigned lane) -> uint32_t { return offers.a[sources[lane] < 0 ? lane : sources[lane]]; }),
        lanesWhere([&](unsigned lane) { return sources[lane] >= 0; })};
  });
}

Mask lanesEqualTo(const Lanes<uint64_t>& values, uint64_t value) {
  return lanesWhere([&](unsigned lane) { return values[lane] == value; });
}

void decodeVote(Decoder& decoder) {
  emitUniform(decoder, [mode = decoder.get(FieldName::mode)](const Lanes<uint64_t>& a, Mask members) {
    const Mask ballot = members & ~lanesEqualTo(a, 0);
    const bool holds = mode == Mod::any ? ballot != 0 : ballot == members || (mode == Mod::uni && ballot == 0);
    return std::pair(ballot, holds ? AllLanes : 0);
  });
}

void decodeMatch(Decoder& decoder) {
  if (decoder.has(Mod::all))
    return emitUniform(decoder, [](const Lanes<uint64_t>& a, Mask members) {
      const Mask result = (members & ~lanesEqualTo(a, a[firstLane(members)])) == 0 ? members : 0;
      return std::pair(result, result);
    });
  emitCollective(decoder, Collective::of(decoder), [](Warp&, const Offers& offers, Mask lanes) {
    Answers answers{};
    for (const unsigned lane : lanesOf(lanes))
      answers.values[lane] = offers.members[lane] & lanesEqualTo(offers.a, offers.a[lane]);
    return answers;
  });
}

void decodeWarpReduction(Decoder& decoder) {
  const Reduction reduction(decoder.get(FieldName::operation), decoder.type(), false);
  const uint32_t kept = decoder.has(Mod::abs) ? INT32_MAX : UINT32_MAX;
  emitUniform(decoder, [=, propagatesNan = decoder.has(Mod::NaN)](const Lanes<uint64_t>& a, Mask members) {
    uint32_t result = a[firstLane(members)] & kept;
    for (const unsigned lane : lanesOf(members)) {
      if (propagatesNan && std::isnan(numeric::decode(a[lane], numeric::F32)))
        return std::pair<uint32_t, Mask>(numeric::F32.canonicalNan(), 0);
      if (lane != firstLane(members))
        reduction.apply(reinterpret_cast<std::byte*>(&result), a[lane] & kept);
    }
    return std::pair<uint32_t, Mask>(result, 0);
  });
}

void decodeWarpBarrier(Decoder& decoder) {
  emitCollective(decoder, Collective::of(decoder), [](Warp& warp, const Offers& offers, Mask lanes) {
    for (; warp.cluster.observer && lanes != 0; lanes &= ~offers.members[firstLane(lanes)])
      warp.cluster.observer->met(warp, offers.members[firstLane(lanes)]);
    return Answers{};
  });
}

/// A thread first waits for the rest of its warp, which then arrives as one.
Collective wholeWarp(Decoder& decoder, const isa::Variant* kind) {
  return {kind, decoder.value(Role::c), decoder.value(Role::barrier), decoder.value(Role::threadCount),
          decoder.constant(AllLanes)};
}

void decodeBlockBarrier(Decoder& decoder) {
  const bool waits = !decoder.has(Mod::arrive);
  emitCollective(decoder, wholeWarp(decoder, nullptr), [=](Warp& warp, const Offers& offers, Mask lanes) {
    const uint32_t id = offers.b[firstLane(lanes)];
    const uint32_t threads = offers.c[firstLane(lanes)];
    if (id >= warp.block.barriers.size() || threads % WarpSize != 0)
      fail(Fault::Kind::Illegal, "barrier " + llvm::Twine(id) + " for " + llvm::Twine(threads) +
                                     " threads: the barriers are 0 to 15, and count whole warps");
    NamedBarrier& barrier = warp.block.barriers[id];
    ++barrier.arrived;
    barrier.expected = threads / WarpSize;
    barrier.threads += std::popcount(lanes);
    barrier.trueCount += std::popcount(lanes & ~lanesEqualTo(offers.a, 0));
    barrier.waiting |= waits ? maskOf(warp.index) : 0;
    warp.block.waitingWarps |= barrier.waiting;
    if (warp.cluster.observer)
      warp.cluster.observer->arrivedAtBarrier(warp, id);
    warp.block.settle(barrier);
    return Answers{};
  });
  if (!waits)
    return;

  const Mod operation = decoder.get(FieldName::operation);
  decoder.emit([=, d = decoder.value(Role::d)](Warp& warp, Mask active) {
    if (contains(warp.block.waitingWarps, warp.index))
      return Step::Retry;
    const BarrierTally tally = warp.block.tallies[warp.index];
    if (operation == Mod::popc)
      warp.write(d, mapLanes([&](unsigned) { return tally.trueCount; }), active);
    else if (operation != Mod::None)
      warp.setMask(d, tally.trueCount >= (operation == Mod::and_ ? tally.threads : 1) ? AllLanes : 0, active);
    return Step::Next;
  });
}

void decodeClusterArrive(Decoder& decoder) {
  emitCollective(decoder, wholeWarp(decoder, &decoder.variant()), [](Warp& warp, const Offers&, Mask) {
    uint64_t& arrival = warp.block.clusterArrivals[warp.index];
    if (arrival > warp.cluster.barrierPhase)
      fail(Fault::Kind::Illegal, "a second arrival at the cluster's barrier, with no wait between");
    arrival = warp.cluster.barrierPhase + 1;
    if (warp.cluster.observer)
      warp.cluster.observer->arrivedAtClusterBarrier(warp);
    warp.cluster.settleBarrier();
    return Answers{};
  });
}

} // namespace

bool decodeCollective(Decoder& decoder) {
  switch (decoder.op()) {
  case Op::shfl: decodeShuffle(decoder); break;
  case Op::vote: decodeVote(decoder); break;
  case Op::match: decodeMatch(decoder); break;
  case Op::redux: decodeWarpReduction(decoder); break;
  case Op::elect:
    emitUniform(decoder,
                [](const Lanes<uint64_t>&, Mask members) { return std::pair(firstLane(members), members & -members); });
    break;
  case Op::bar_warp_sync: decodeWarpBarrier(decoder); break;
  case Op::activemask:
    decoder.emit([d = decoder.result()](Warp& warp, Mask active) {
      warp.write(d, mapLanes([&](unsigned) { return active; }), active);
    });
    break;
  case Op::bar:
  case Op::barrier: decodeBlockBarrier(decoder); break;
  case Op::barrier_cluster_arrive: decodeClusterArrive(decoder); break;
  case Op::barrier_cluster_wait:
    decoder.emit([](Warp& warp, Mask) {
      const uint64_t arrival = warp.block.clusterArrivals[warp.index];
      return arrival != 0 && arrival <= warp.cluster.barrierPhase ? Step::Next : Step::Retry;
    });
    break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
