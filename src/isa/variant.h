// From an opcode and its modifiers to the form that they select.
#pragma once

#include "isa/form.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/Error.h>

#include <array>
#include <deque>

namespace ferry::isa {

/// An opcode with modifiers, not yet checked against the table.
struct Mnemonic {
  Op op{};
  std::array<Mod, MaxFields> mods{}; ///< Mod::None is skipped, wherever it stands.

  Mnemonic() = default;
  template <std::same_as<Mod>... Mods>
  Mnemonic(Op op, Mods... mods) : op(op), mods{mods...} {} // NOLINT(google-explicit-constructor): reads like PTX.

  /// Splits `ld.global.v4.b32`. Fails if the opcode or a modifier is not in the table.
  static llvm::Expected<Mnemonic> parse(std::string_view text);

  /// Appends a modifier; false if there is no room.
  bool add(Mod mod);
  std::string text() const;
  bool operator==(const Mnemonic&) const = default;
};

/// A form with all its fields chosen: one real instruction, such as `add.rn.f32`.
class Variant {
public:
  /// Fails, with the reason, if no form has these modifiers.
  static llvm::Expected<Variant> resolve(const Mnemonic& mnemonic);

  const Form& form() const { return *form_; }
  Op op() const { return form_->op; }
  std::span<const Slot> slots() const { return form_->slots; }
  /// With the modifiers in the form's order.
  std::string_view text() const { return text_; }
  const Requirement& requirement() const { return requirement_; }

  /// Numbers the variants of one pool.
  uint32_t serial() const { return serial_; }

  bool has(Mod mod) const;
  /// Mod::None if the field is left out, or the form lacks it.
  Mod get(FieldName name) const;

  /// The position of an operand, if the form has it.
  std::optional<unsigned> find(Role role) const;
  bool takes(const Slot& slot) const { return holds(slot.when); }
  Mod typeOf(const Slot& slot) const { return slot.typeField == NoField ? slot.type : mods_[slot.typeField]; }
  /// The length of a list operand; 0 if the table leaves it free.
  unsigned countOf(const Slot& slot) const;

private:
  friend class VariantPool;

  explicit Variant(const Form& form) : form_(&form) {}
  bool assign(const Mnemonic& mnemonic);
  bool holds(std::span<const Term> condition) const;

  const Form* form_;
  std::string text_;
  Requirement requirement_;
  uint32_t serial_ = 0;
  std::array<Mod, MaxFields> mods_{};        ///< By field.
  std::array<uint8_t, MaxFields> choices_{}; ///< By field: the bit that stands for it in Term::choices.
};

/// Resolves each distinct mnemonic once. The variants stay in place when the pool moves.
class VariantPool {
public:
  llvm::Expected<const Variant*> intern(const Mnemonic& mnemonic);

private:
  struct KeyInfo {
    static Mnemonic getEmptyKey() { return {Op{0xffff}}; }
    static Mnemonic getTombstoneKey() { return {Op{0xfffe}}; }
    static unsigned getHashValue(const Mnemonic& mnemonic);
    static bool isEqual(const Mnemonic& a, const Mnemonic& b);
  };

  llvm::DenseMap<Mnemonic, const Variant*, KeyInfo> known_;
  std::deque<Variant> variants_;
};

/// What every form needs of the opcode that `text` starts with; nothing if the table lacks that opcode.
Requirement opcodeRequirement(std::string_view text);

} // namespace ferry::isa
