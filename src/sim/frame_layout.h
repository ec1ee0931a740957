// Gives a function's registers their rows. Compilers declare thousands of registers that live for a few statements;
// letting those share rows keeps a warp's registers in the host's cache.
#pragma once

#include "ptx/module.h"
#include "sim/kernel.h"

namespace ferry::sim {

class FrameLayout {
public:
  struct Register {
    uint32_t firstUse = ptx::NoIndex;
    uint32_t lastUse = 0;
    /// It is written before it is read, and no label stands between its uses.
    bool shortLived = false;
    bool accumulator = false;
    std::optional<Value> value;
  };

  explicit FrameLayout(const ptx::Function& function);

  Value valueOf(const ptx::Operand& reg);
  /// Lives until the end of the statement.
  Value temporary(uint8_t rows);
  /// Statements must be decoded in order.
  void finishStatement();

  bool hasAccumulators() const { return hasAccumulators_; }
  /// Whether a wgmma writes the register.
  bool isAccumulator(const ptx::Operand& reg) const { return registers_.lookup(keyOf(reg)).accumulator; }
  /// Null if the function does not use it.
  const Register* find(const ptx::Operand& reg) const {
    const auto found = registers_.find(keyOf(reg));
    return found != registers_.end() ? &found->second : nullptr;
  }
  uint32_t rowCount() const { return rowCount_; }

private:
  static uint32_t keyOf(const ptx::Operand& reg) { return reg.index * 8 + static_cast<uint32_t>(reg.regClass); }
  Value allocate(uint8_t rows, bool reuse);

  llvm::DenseMap<uint32_t, Register> registers_;
  std::vector<llvm::SmallVector<Value, 2>> freedAfter_; ///< By statement.
  std::array<std::vector<Value>, 5> free_;              ///< By size: other paths may still use their lanes of these.
  bool hasAccumulators_ = false;
  uint32_t statement_ = 0;
  uint32_t rowCount_ = Routine::FixedRows;
};

} // namespace ferry::sim
