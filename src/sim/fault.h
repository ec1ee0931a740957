// What stops a kernel. A Fault is thrown where it is seen, gains its place on the way out, and never leaves the
// simulator: launch() returns it as a diagnostic.
#pragma once

#include <llvm/ADT/Twine.h>

#include <optional>
#include <vector>

namespace ferry::sim {

/// An instruction, and who runs it.
struct Place {
  uint32_t pc = 0;
  uint32_t block = 0; ///< Its rank in the cluster.
  uint32_t thread = 0;
};

struct Fault {
  enum class Kind : uint8_t {
    Unsupported, ///< ferry's lack, not the kernel's fault.
    Invalid,     ///< PTX that ptxas would refuse.
    OutOfBounds,
    Misaligned,
    Uninitialized,
    Invalidated,
    Phase,
    TensorMemory,
    Illegal, ///< Breaks another rule of the ISA.
    Trap,
    Hang,
    Stopped,
  };
  struct Note {
    Place place;
    std::string message;
  };

  Kind kind;
  std::string message;
  std::optional<unsigned> lane; ///< Without one, the first that is active.
  std::optional<Place> place;
  std::vector<Note> notes;
};

[[noreturn]] void fail(Fault::Kind kind, const llvm::Twine& message, std::optional<unsigned> lane = std::nullopt);
[[noreturn]] inline void unsupported(const llvm::Twine& what) {
  fail(Fault::Kind::Unsupported, "unsupported: " + what);
}

/// As in 0x1f0.
std::string hex(uint64_t value);

} // namespace ferry::sim
