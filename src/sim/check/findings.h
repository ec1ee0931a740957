// Findings, and the names that they give to threads, instructions and memory.
#pragma once

#include "sim/check/knowledge.h"
#include "sim/check/sites.h"
#include "sim/grid.h"
#include "sim/locations.h"

#include <llvm/ADT/DenseSet.h>

namespace ferry::sim::check {

enum class Kind : uint8_t {
  Hang,
  Race,
  ProxyFence,
  Phase,
  Uninitialized,
  OutOfBounds,
  TensorMemory,
  // The rest need Options::strict.
  StrictSameValue,
  StrictReadFence,
  StrictCopyFence,
  StrictDeviceFence,
  StrictScope,
  StrictTcgen05Fence,
  StrictWaitLd,
  StrictWaitSt,
  StrictLanes,
  StrictWgmmaWait,
  StrictWarpgroup,
  StrictInitFence,
  StrictExit,
  StrictSpareRead,
};

struct Finding {
  struct Note {
    uint32_t pc;
    std::string message;
  };

  Kind kind;
  uint32_t pc;
  std::string message;
  std::vector<Note> notes; ///< The first is the other side, if there is one.
  std::string cure;
};

enum class Memory : uint8_t { Shared, Global, Tensor };

/// Tensor memory is shadowed like the others: each 16 lanes of a column are 16 bytes, and columns are adjacent.
inline constexpr uint32_t TensorStripBytes = 512 * 16;

/// What all the checks of a launch share. It never changes.
class Context {
public:
  Context(const Grid& grid, const Sites& sites);

  const Grid& grid;
  const Sites& sites;
  const Options& options;
  const Locations locations;
  const unsigned warpsPerBlock;

  unsigned blockOf(const Stamp& stamp) const { return stamp.warp / warpsPerBlock; }
  bool wants(Kind kind) const { return options.enabled && (options.strict || kind < Kind::StrictSameValue); }
  bool suppresses(Kind kind, uint32_t pc) const;

  /// As in "block (1,0,0)".
  std::string block(uint32_t cluster, unsigned rank) const;
  /// As in "block (1,0,0), warp 2, lane 0".
  std::string who(const Stamp& stamp) const;
  /// As in "cp.async.bulk".
  std::string opcode(uint32_t pc) const;
  /// As in "bytes 0 to 15 of 'tile' in shared memory".
  std::string bytes(Memory memory, uint32_t cluster, uint64_t first, uint64_t last) const;
  /// As in "mbarrier 'full'+8".
  std::string mbarrier(uint32_t cluster, uint32_t address) const;

private:
  std::string owner(uint32_t cluster, uint64_t address) const;
};

/// As in "0-3, 6".
std::string listOf(Mask mask);
/// As in "1 byte" and "2 bytes".
std::string counted(int64_t count, llvm::StringRef noun);

/// Keeps the first finding for each pair of families of instructions, in order.
class Findings {
public:
  explicit Findings(const Context& context) : context_(context) {}

  /// Then runs of the kernel need not agree.
  bool hasRaceBetweenClusters = false;

  /// Calls `word` only for a finding that is wanted and new.
  void report(Kind kind, uint32_t pc, uint32_t otherPc, llvm::function_ref<void(Finding&)> word);
  void takeFrom(Findings& other);
  /// Also if the finding was merged or suppressed.
  bool involves(uint32_t pc) const { return involved_.contains(pc); }
  /// Whether a race that will be shown has it on one side.
  bool racesWith(uint32_t pc) const;
  std::vector<Diagnostic> diagnostics() const;

private:
  using Key = std::tuple<unsigned, uint32_t, uint32_t>;

  const Context& context_;
  llvm::DenseSet<Key> seen_;
  llvm::DenseSet<uint32_t> involved_;
  llvm::DenseSet<Key> byFamilies_;
  std::vector<std::pair<Key, Finding>> findings_;
};

} // namespace ferry::sim::check
