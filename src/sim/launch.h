// The simulator's entry point: runs one kernel of a program to its end.
#pragma once

#include "sim/check/options.h"
#include "sim/program.h"

#include <llvm/ADT/BitVector.h>

#include <functional>

namespace ferry::sim {

class Cluster;
class Observer;
struct Kernel;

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

/// What some of each block's memory holds at first, in place of zeros.
struct Garbage {
  std::byte value{};
  llvm::BitVector sharedBytes;
  llvm::BitVector columns; ///< Of tensor memory.
};

struct Launch {
  uint32_t kernel = 0; ///< In Module::functions.
  Dim3 grid;           ///< In blocks.
  Dim3 block;
  std::optional<Dim3> cluster; ///< Without one, the kernel's own.
  uint32_t dynamicSharedBytes = 0;
  uint64_t gridWorkspace = 0;        ///< What the driver gives a cooperative launch, for grid.sync().
  std::vector<std::byte> parameters; ///< As a Layout places them.

  /// With 0, warps take turns in order and asynchronous work ends as late as it can. With 1, it ends at once.
  /// Others pick other schedules.
  uint64_t seed = 0;
  /// How many seeds to try, from that one on. Memory ends up as the first leaves it, and only the first prints.
  uint64_t schedules = 1;
  /// Host threads; 0 for one on each core. The results do not depend on it.
  unsigned threads = 0;

  check::Options checks;
  std::optional<Garbage> garbage;
  /// A cluster that runs more warp instructions than this is taken to hang.
  uint64_t instructionLimit = UINT64_MAX;

  /// Takes what the kernel prints, in an order that is the same on every run. Called by one thread at a time.
  std::function<void(llvm::StringRef)> print;
  /// Called on the launching thread a few times a second. Returning false stops the launch.
  std::function<bool(uint64_t blocksDone, uint64_t blocks)> progress;
  /// Makes the observer of one cluster, in place of the checks.
  std::function<std::unique_ptr<Observer>(Cluster&)> observe;
};

struct Outcome {
  enum class Status : uint8_t {
    Finished,
    Refused, ///< A bad launch, or an unsupported instruction.
    Faulted,
    Stopped,
  };

  Status status = Status::Finished;
  /// The findings, and last whatever stopped the kernel. A kernel can finish and still have findings.
  std::vector<Diagnostic> diagnostics;
  uint64_t warpInstructions = 0;
  /// If one was asked for: that of the first schedule with a finding, or else of the first.
  std::string trace;
};

/// The sizes in one of a kernel's directives, such as "reqntid".
std::optional<Dim3> shapeIn(const ptx::Function& kernel, llvm::StringRef name);

Outcome launch(const Program& program, const Launch& launch);
/// The two halves of that, for a kernel that is launched many times.
Outcome decode(const Program& program, uint32_t function, Kernel& kernel);
Outcome launch(const Program& program, const Kernel& kernel, const Launch& given);

} // namespace ferry::sim
