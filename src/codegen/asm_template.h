// Each distinct string of inline assembly is read once: for its operands, for what it needs of the target, and for the
// limits on its operands. What the instruction table does not know is left to ptxas.
#pragma once

#include "codegen/output.h"

#include <llvm/ADT/StringMap.h>

namespace llvm {
class InlineAsm;
} // namespace llvm

namespace ferry::codegen {

struct AsmTemplate {
  struct Constraint {
    uint8_t bits = 0; ///< Of the register; 0 for an immediate.
    uint32_t tiedTo = ptx::NoIndex;
  };

  /// An operand that stands where an instruction takes only some values.
  struct Limit {
    uint32_t operand;
    const isa::Variant* variant;
    const isa::Slot* slot;
  };

  /// Fails if `value` is out of range for an instruction that gets this operand.
  void checkConstant(uint32_t operand, int64_t value) const;

  uint32_t index = 0; ///< In ptx::Module::inlineAsm.
  uint32_t outputCount = 0;
  isa::Mod ctaGroup = isa::Mod::None;  ///< Of its tcgen05 instructions.
  std::vector<Constraint> constraints; ///< Outputs, then inputs.
  std::vector<Limit> limits;
};

class AsmTemplates {
public:
  explicit AsmTemplates(Output& output) : output_(output) {}

  const AsmTemplate& of(const llvm::InlineAsm& assembly);

private:
  struct Instruction {
    const isa::Variant* variant = nullptr; ///< If the table has it.
    isa::Requirement requirement;
  };

  const Instruction& lookUp(llvm::StringRef mnemonic);
  void checkStatements(llvm::StringRef text, AsmTemplate& result);

  Output& output_;
  llvm::DenseMap<const llvm::InlineAsm*, AsmTemplate> templates_;
  llvm::StringMap<Instruction> instructions_;
};

} // namespace ferry::codegen
