// The simulator's entry point: runs one kernel of a program to its end.
#pragma once

#include "sim/program.h"

#include <functional>

namespace ferry::sim {

class Observer;

struct Dim3 {
  uint32_t x = 1;
  uint32_t y = 1;
  uint32_t z = 1;

  uint64_t volume() const { return uint64_t{x} * y * z; }
  /// The point with this number, where x runs fastest.
  Dim3 pointAt(uint64_t index) const {
    return {static_cast<uint32_t>(index % x), static_cast<uint32_t>(index / x % y),
            static_cast<uint32_t>(index / x / y)};
  }
  /// As in (1,2,3).
  std::string text() const;
  bool operator==(const Dim3&) const = default;
};

struct Launch {
  uint32_t kernel = 0; ///< In Module::functions.
  Dim3 grid;           ///< In blocks.
  Dim3 block;
  std::optional<Dim3> cluster; ///< Without one, the kernel's own.
  uint32_t dynamicSharedBytes = 0;
  std::vector<std::byte> parameters; ///< As a Layout places them.

  /// With 0, warps take turns in order and asynchronous work ends as late as it can. Others pick other schedules.
  uint64_t seed = 0;
  /// Host threads; 0 for one on each core. The results do not depend on it.
  unsigned threads = 0;

  /// Takes what the kernel prints, in an order that is the same on every run. Called by one thread at a time.
  std::function<void(llvm::StringRef)> print;
  /// Called on the launching thread a few times a second. Returning false stops the launch.
  std::function<bool(uint64_t blocksDone, uint64_t blocks)> progress;
  /// Makes the observer of one cluster.
  std::function<std::unique_ptr<Observer>(uint64_t cluster)> observe;
};

struct Outcome {
  enum class Status : uint8_t {
    Finished,
    Refused, ///< A bad launch, or an unsupported instruction.
    Faulted,
    Stopped,
  };

  Status status = Status::Finished;
  std::optional<Diagnostic> diagnostic;
  uint64_t warpInstructions = 0;
};

Outcome launch(const Program& program, const Launch& launch);

} // namespace ferry::sim
