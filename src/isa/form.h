// The instruction table. Each form of each PTX instruction is declared once, in forms/*.isa, and becomes the constant
// data described here. Selection, legality, printing, parsing and the reference in the docs all read it.
#pragma once

#include "isa/names.h"
#include "isa/target.h"

#include <limits>

namespace ferry::isa {

inline constexpr unsigned MaxFields = 15;
inline constexpr uint8_t NoField = 0xff;

/// A place in a mnemonic, and the modifiers that can stand there.
struct Field {
  FieldName name;
  bool optional;
  std::span<const Mod> choices;
};

/// A test of one field. A condition is a list of terms that all hold.
struct Term {
  uint8_t field;
  uint64_t choices; ///< Bit 0 stands for "absent", bit n + 1 for choice n.
};

/// Under its condition, a form needs more of the target or, if there is a refusal, does not exist.
struct Rule {
  std::span<const Term> condition;
  Requirement requirement;
  std::string_view refusal;
};

enum class Shape : uint8_t {
  Scalar,
  Address,   ///< A register or a variable, plus an offset.
  Vector,    ///< {a, b}
  Elements,  ///< A vector, or a scalar if there is one element.
  Arguments, ///< (a, b)
};

/// A named operand of a form.
struct Slot {
  enum Flag : uint16_t {
    Output = 1,
    Optional = 2,
    ConstantOnly = 4,
    RegisterOnly = 8,
    PowerOfTwo = 16,
    OpensBracket = 32,
    ClosesBracket = 64,
    AfterBar = 128, ///< The second half of `d|p`.
    Instead = 256,  ///< Stands in the place of the optional operand before it, if and only if that is left out.
    Selector = 512, ///< The `.b0` of `a.b0`.
  };

  /// The number of elements, for each combination of the choices ("absent" first) of some fields. Empty if it is free.
  struct Count {
    uint16_t fields = 0; ///< One bit for each.
    std::span<const uint16_t> lengths;
  };

  Role role;
  Shape shape;
  uint16_t flags = 0;
  uint8_t typeField = NoField; ///< The field that gives the type, if `type` does not.
  Mod type = Mod::None;
  Count count;
  uint16_t multiple = 1;
  uint16_t alignment = 1;
  int64_t least = std::numeric_limits<int64_t>::min();
  int64_t most = std::numeric_limits<int64_t>::max();
  std::span<const Term> when; ///< The operand exists only under this condition.
  Requirement requirement;    ///< What an instruction that has this operand needs on top.
  int64_t neededFrom = 0;     ///< If not 0, only constants from this one up have that requirement.
  std::string_view name;

  bool is(Flag flag) const { return (flags & flag) != 0; }
  bool isList() const { return shape >= Shape::Vector; }
  /// What the value must be ("a multiple of 16"), if `value` is not that.
  std::optional<std::string> reject(int64_t value) const;
};

struct Form {
  Op op;
  Requirement requirement;
  std::span<const Field> fields;
  std::span<const Slot> slots;
  std::span<const Rule> rules;
};

/// Modifiers may come in any order, except that types keep their order among themselves, and so do spaces.
enum class ModKind : uint8_t { Other, Type, Space };

struct ModInfo {
  std::string_view name;
  ModKind kind = ModKind::Other;
  uint16_t number = 1; ///< A type's width in bits; else the first number in the name (`x4`, `3d`), or 1.
};

struct OpInfo {
  std::string_view name;
  uint16_t firstForm;
  uint16_t formCount;
};

struct SpecialInfo {
  std::string_view name; ///< Without the `%`.
  Mod type;
  Requirement requirement;
};

/// Each is sorted by name and indexed by its enumeration.
namespace table {
extern const std::span<const ModInfo> modifiers;
extern const std::span<const OpInfo> opcodes;
extern const std::span<const SpecialInfo> specials;
extern const std::span<const Form> forms;
} // namespace table

inline const ModInfo& info(Mod mod) { return table::modifiers[static_cast<size_t>(mod)]; }
inline const OpInfo& info(Op op) { return table::opcodes[static_cast<size_t>(op)]; }
inline const SpecialInfo& info(Special special) { return table::specials[static_cast<size_t>(special)]; }
inline std::span<const Form> formsOf(Op op) { return table::forms.subspan(info(op).firstForm, info(op).formCount); }
inline unsigned bitsOf(Mod type) { return info(type).number; }

std::optional<Mod> findModifier(std::string_view name);
std::optional<Op> findOpcode(std::string_view name);
std::optional<Special> findSpecial(std::string_view name);

/// `mod` if the condition holds. A mnemonic ignores Mod::None.
inline Mod when(bool condition, Mod mod) { return condition ? mod : Mod::None; }

} // namespace ferry::isa
