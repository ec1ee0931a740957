// The one place where checks and traces attach to execution. An observer sees one cluster, on one host thread at a
// time, and changes nothing.
#pragma once

#include "sim/lanes.h"
#include "sim/memory.h"

namespace ferry::sim {

class Warp;
struct AsyncOperation;

enum class Access : uint8_t {
  Read,
  Write,
  StrongRead, ///< Volatile, relaxed or acquiring.
  StrongWrite,
  Update, ///< An atomic operation whose result is not used.
  Atomic,
};

class Observer {
public:
  virtual ~Observer() = default;

  /// The lanes have run the instruction at `pc`. Barriers, waits and fences are known by its statement.
  virtual void executed(const Warp& /*warp*/, Mask /*lanes*/, uint32_t /*pc*/) {}
  /// A thread touches memory. The space is never Generic.
  virtual void accessed(const Warp& /*warp*/, unsigned /*lane*/, Access /*access*/, Space /*space*/,
                        uint64_t /*address*/, uint64_t /*size*/) {}

  virtual void issued(const AsyncOperation& /*operation*/) {}
  /// The accesses up to the matching `completed` are the operation's, not its issuer's. They are those of its reading
  /// stage, if `onlyReads`.
  virtual void completing(const AsyncOperation& /*operation*/, Mask /*lanes*/, bool /*onlyReads*/) {}
  virtual void completed(const AsyncOperation& /*operation*/) {}
};

} // namespace ferry::sim
