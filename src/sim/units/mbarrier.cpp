#include "sim/units/mbarrier.h"

namespace ferry::sim {
namespace {

constexpr int64_t MaxCount = (1 << 20) - 1;
/// Neither all zeros nor all ones.
constexpr unsigned LiveTag = 2;

} // namespace

Mbarrier::Mbarrier(Warp& warp, unsigned lane, Space space, uint32_t address)
    : bytes_(warp.access(lane, Access::Update, space, address, 8, 8)), address_(address) {}

Mbarrier::State Mbarrier::state() const {
  State state{};
  std::memcpy(&state, bytes_, sizeof state);
  if (state.tag != LiveTag)
    fail(Fault::Kind::Illegal, "the mbarrier at shared address " + hex(address_) + " is not initialised");
  return state;
}

void Mbarrier::update(State state) {
  if (state.pending == 0 && state.bytes == 0) {
    state.parity ^= 1;
    state.pending = state.expected;
  }
  std::memcpy(bytes_, &state, sizeof state);
}

void Mbarrier::initialize(uint32_t count) {
  if (count == 0 || count > MaxCount)
    fail(Fault::Kind::Illegal, "an mbarrier must expect from 1 to 1048575 arrivals, not " + llvm::Twine(count));
  update({.expected = count, .pending = count, .tag = LiveTag});
}

void Mbarrier::invalidate() { std::memset(bytes_, 0, sizeof(State)); }

void Mbarrier::expectBytes(int64_t bytes) {
  State now = state();
  if (std::abs(now.bytes + bytes) > MaxCount)
    fail(Fault::Kind::Illegal,
         "the mbarrier's count of bytes would be " + llvm::Twine(now.bytes + bytes) + ", beyond its limit of 1048575");
  now.bytes += bytes;
  update(now);
}

uint64_t Mbarrier::arrive(uint32_t count) {
  State now = state();
  const auto token = std::bit_cast<uint64_t>(now);
  if (count == 0 || count > now.pending)
    fail(Fault::Kind::Illegal, "an arrival with a count of " + llvm::Twine(count) + ", at an mbarrier that awaits " +
                                   llvm::Twine(uint64_t{now.pending}) + " more in this phase");
  now.pending -= count;
  update(now);
  return token;
}

void Mbarrier::expectFewer(uint32_t count) {
  State now = state();
  if (count > now.expected)
    fail(Fault::Kind::Illegal, "more arrivals are dropped than the mbarrier expects");
  now.expected -= count;
  update(now);
}

void Mbarrier::expectOneMoreNow() {
  State now = state();
  if (now.pending == MaxCount)
    fail(Fault::Kind::Illegal, "the mbarrier would await more than 1048575 arrivals");
  ++now.pending;
  update(now);
}

} // namespace ferry::sim
