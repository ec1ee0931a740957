// PTX in memory. Everything refers to everything else by index, and a function is three flat arrays, so that building,
// walking and dropping a module take few allocations. There are no nested scopes: every name is unique in its function.
#pragma once

#include "isa/variant.h"

#include <llvm/ADT/SmallVector.h>

#include <vector>

namespace ferry::ptx {

/// Registers are untyped: an instruction says how to read their bits.
enum class RegClass : uint8_t { Pred, B16, B32, B64, B128 };
inline constexpr size_t RegClassCount = 5;

inline constexpr uint32_t NoIndex = ~uint32_t{0};

struct Operand {
  enum class Kind : uint8_t {
    None,        ///< An operand that the instruction leaves out.
    Register,    ///< `index` counts within `regClass`; in an address, `value` is added.
    Immediate,   ///< `value` holds the bits, in the type of the operand's slot.
    Special,     ///< `index` is an isa::Special.
    Variable,    ///< The address of Module::variables[index], plus `value`.
    Function,    ///< Module::functions[index].
    Label,       ///< The statement of kind Label with this index.
    BranchTable, ///< Function::branchTables[index].
    Prototype,   ///< Function::prototypes[index].
    Sink,        ///< `_`
    Selector,    ///< `.b0` or `.h10`, after a register: Module::selectors[index].
    List,        ///< `value` operands, from Function::operands[index] on.
  };

  Kind kind = Kind::None;
  RegClass regClass = RegClass::Pred;
  bool negated = false; ///< `!p`
  uint32_t index = 0;
  int64_t value = 0;

  static Operand reg(RegClass regClass, uint32_t index) { return {Kind::Register, regClass, false, index}; }
  static Operand immediate(int64_t bits) { return {.kind = Kind::Immediate, .value = bits}; }
  static Operand of(Kind kind, uint32_t index, int64_t value = 0) {
    return {.kind = kind, .index = index, .value = value};
  }

  explicit operator bool() const { return kind != Kind::None; }
  bool operator==(const Operand&) const = default;
};

struct Statement {
  enum class Kind : uint8_t {
    Instruction, ///< Has one operand for each slot of its variant.
    Label,       ///< `index` numbers it within the function.
    InlineAsm,   ///< Module::inlineAsm[index], with the operands that its text refers to.
    Pragma,      ///< Module::pragmas[index].
  };

  const isa::Variant* variant = nullptr;
  uint32_t firstOperand = 0;
  uint32_t operandCount = 0;
  uint32_t index = 0;
  uint32_t guard = NoIndex;    ///< The predicate register of `@p`.
  uint32_t location = NoIndex; ///< In Module::locations.
  Kind kind = Kind::Instruction;
  bool guardNegated = false;
};

/// Text that ferry passes through, split where operands go.
struct InlineAsm {
  struct Hole {
    uint32_t offset; ///< In `text`.
    uint32_t operand;
  };
  /// In place of an operand: a number that differs for each use of the text.
  static constexpr uint32_t UniqueNumber = NoIndex;

  std::string text;
  std::vector<Hole> holes;
};

/// A `.loc`.
struct Location {
  uint32_t file = 0; ///< In Module::files.
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t inlinedAt = NoIndex; ///< An earlier entry of Module::locations.
  uint32_t function = NoIndex;  ///< In Module::inlinedFunctions; set together with `inlinedAt`.
};

enum class Linkage : uint8_t { Internal, Visible, Weak, Extern, Common };

/// An address within an initialiser: 8 bytes, or 4 in a space with short pointers.
struct Relocation {
  uint64_t offset = 0;
  Operand target; ///< A Variable or a Function.
  uint8_t bytes = 8;
  bool generic = false;
};

/// A variable of any space, parameters included.
struct Variable {
  std::string name;
  Linkage linkage = Linkage::Internal;
  isa::Mod space = isa::Mod::global;
  isa::Mod type = isa::Mod::b8;
  uint32_t alignment = 0;        ///< 0 for the type's own.
  std::optional<uint64_t> count; ///< For an array; 0 if its size is left open.
  bool managed = false;

  /// For a kernel's pointer parameter: the alignment of its target (0 for other variables), and the space if known.
  uint32_t pointeeAlignment = 0;
  isa::Mod pointeeSpace = isa::Mod::None;

  std::vector<uint8_t> initializer;    ///< The first bytes; the rest is zero.
  std::vector<Relocation> relocations; ///< Sorted by offset, and within `initializer`.
};

/// Indices into Module::variables.
struct Signature {
  llvm::SmallVector<uint32_t, 1> results;
  llvm::SmallVector<uint32_t, 6> parameters;
  bool noReturn = false;
};

/// `.maxntid 128, 1, 1` and the like.
struct Directive {
  std::string name; ///< Without the dot.
  llvm::SmallVector<uint32_t, 3> values;
};

struct Function {
  std::string name;
  Linkage linkage = Linkage::Internal;
  bool isKernel = false;
  bool isDefinition = false;
  bool needsDeclaration = false; ///< Something refers to it before its definition.
  uint32_t aliasOf = NoIndex;    ///< In Module::functions.
  Signature signature;
  std::vector<Directive> directives;

  std::array<uint32_t, RegClassCount> registerCounts{};
  std::vector<uint32_t> variables; ///< Those declared in the body; in Module::variables.
  std::vector<Signature> prototypes;
  std::vector<std::vector<uint32_t>> branchTables; ///< Label indices.
  std::vector<Statement> body;
  std::vector<Operand> operands;
  std::vector<uint32_t> positions; ///< If it was parsed: where each statement stands in the text.

  llvm::ArrayRef<Operand> operandsOf(const Statement& statement) const {
    return llvm::ArrayRef(operands).slice(statement.firstOperand, statement.operandCount);
  }
  /// The elements of a list; any other operand is a list of one.
  llvm::ArrayRef<Operand> elementsOf(const Operand& operand) const {
    if (operand.kind != Operand::Kind::List)
      return operand;
    return llvm::ArrayRef(operands).slice(operand.index, operand.value);
  }
};

struct Module {
  isa::Target target;
  isa::PtxVersion version = 0;
  std::optional<bool> independentSamplers; ///< The texturing mode, once an instruction has decided it.

  std::vector<Variable> variables;
  std::vector<uint32_t> globals; ///< The variables at module scope; each comes after those its initialiser names.
  std::vector<Function> functions;

  std::string moduleAsm; ///< Passed through, before the declarations.
  std::vector<InlineAsm> inlineAsm;
  std::vector<std::string> pragmas;
  std::vector<std::string> selectors; ///< Without the dot.

  std::vector<std::string> files;
  std::vector<std::string> inlinedFunctions;
  std::vector<Location> locations;

  isa::VariantPool variants;
};

} // namespace ferry::ptx
