#include "sim/units/mbarrier.h"

#include "sim/cluster.h"

namespace ferry::sim {
namespace {

using Change = MbarrierChange::Kind;

constexpr int64_t MaxCount = (1 << 20) - 1;
/// Neither all zeros nor all ones.
constexpr unsigned LiveTag = 2;

} // namespace

Mbarrier::Mbarrier(Warp& warp, unsigned lane, Space space, uint32_t address)
    : warp_(warp), lane_(lane), bytes_(warp.locate(lane, Access::Update, space, address, 8, 8)), address_(address) {}

Mbarrier::State Mbarrier::state() const {
  State state{};
  std::memcpy(&state, bytes_, sizeof state);
  if (state.tag != LiveTag)
    failUnusable();
  return state;
}

void Mbarrier::failUnusable() const {
  const std::string name = "the mbarrier at " + warp_.nameShared(address_);
  const auto invalidation = warp_.cluster.invalidations.find(address_);
  if (invalidation == warp_.cluster.invalidations.end())
    fail(Fault::Kind::Uninitialized, name + " is not initialised");
  throw Fault{.kind = Fault::Kind::Invalidated,
              .message = name + " is not initialised any more",
              .notes = {{invalidation->second, "this mbarrier.inval ended its life"}}};
}

void Mbarrier::update(State state, Change kind, int64_t amount) {
  const bool endsPhase = state.tag == LiveTag && state.pending == 0 && state.bytes == 0;
  if (endsPhase) {
    state.parity ^= 1;
    state.pending = state.expected;
  }
  std::memcpy(bytes_, &state, sizeof state);
  if (warp_.cluster.observer)
    warp_.cluster.observer->changedMbarrier(warp_, lane_,
                                            {kind, address_, amount, static_cast<uint32_t>(state.pending), endsPhase});
}

void Mbarrier::initialize(uint32_t count) {
  if (count == 0 || count > MaxCount)
    fail(Fault::Kind::Phase, "an mbarrier must expect from 1 to 1048575 arrivals, not " + llvm::Twine(count));
  warp_.cluster.invalidations.erase(address_);
  update({.expected = count, .pending = count, .tag = LiveTag}, Change::Initialize, count);
}

void Mbarrier::invalidate() {
  warp_.cluster.invalidations[address_] = warp_.placeOf(warp_.pc(), lane_);
  update({}, Change::Invalidate, 0);
}

void Mbarrier::expectBytes(int64_t bytes) {
  State now = state();
  if (std::abs(now.bytes + bytes) > MaxCount)
    fail(Fault::Kind::Phase,
         "the mbarrier's count of bytes would be " + llvm::Twine(now.bytes + bytes) + ", beyond its limit of 1048575");
  now.bytes += bytes;
  update(now, Change::Bytes, bytes);
}

uint64_t Mbarrier::arrive(uint32_t count) {
  State now = state();
  const auto token = std::bit_cast<uint64_t>(now);
  if (count == 0 || count > now.pending)
    fail(Fault::Kind::Phase, "an arrival with a count of " + llvm::Twine(count) + ", at the mbarrier at " +
                                 warp_.nameShared(address_) + ", which awaits " + llvm::Twine(uint64_t{now.pending}) +
                                 " more in this phase");
  now.pending -= count;
  update(now, Change::Arrive, count);
  return token;
}

void Mbarrier::expectFewer(uint32_t count) {
  State now = state();
  if (count > now.expected)
    fail(Fault::Kind::Phase, "more arrivals are dropped than the mbarrier expects");
  now.expected -= count;
  update(now, Change::Drop, count);
}

void Mbarrier::expectOneMoreNow() {
  State now = state();
  if (now.pending == MaxCount)
    fail(Fault::Kind::Phase, "the mbarrier would await more than 1048575 arrivals");
  ++now.pending;
  update(now, Change::AwaitOneMore, 1);
}

} // namespace ferry::sim
