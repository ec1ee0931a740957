// An mbarrier, whose whole state is kept in its 8 bytes of shared memory.
#pragma once

#include "sim/warp.h"

namespace ferry::sim {

class Mbarrier {
public:
  /// `address` is a shared::cluster one; `space` is Shared if it has to be the warp's own block's.
  Mbarrier(Warp& warp, unsigned lane, Space space, uint32_t address);

  void initialize(uint32_t count);
  void invalidate();
  /// Negative for bytes that have arrived.
  void expectBytes(int64_t bytes);
  /// Returns a token of the state before.
  uint64_t arrive(uint32_t count);
  void expectFewer(uint32_t count);
  void expectOneMoreNow();
  bool hasLeft(unsigned parity) const { return state().parity != parity; }

  static unsigned parityOf(uint64_t token) { return std::bit_cast<State>(token).parity; }
  static uint32_t pendingOf(uint64_t token) { return std::bit_cast<State>(token).pending; }

private:
  struct State {
    uint64_t expected : 20;
    uint64_t pending : 20;
    int64_t bytes : 21;
    uint64_t parity : 1;
    uint64_t tag : 2;
  };

  State state() const;
  [[noreturn]] void failUnusable() const;
  /// Ends the phase, if nothing more is awaited.
  void update(State state, MbarrierChange::Kind kind, int64_t amount);

  Warp& warp_;
  unsigned lane_;
  std::byte* bytes_;
  uint32_t address_;
};

} // namespace ferry::sim
