// The `llvm.nvvm.*` intrinsics, family by family.
//
// Most intrinsics are one PTX instruction, and their name nearly spells it: `tcgen05.ld.32x32b.x4`. A family says only
// where the two differ. The name is read from left to right, taking the longest of the family's `words` or of the
// instruction's own modifiers, with no regard to case or punctuation: `im2col.w.128` is `.im2col::w::128`.
//
// Besides modifiers, the PTX side of a family may hold, joined by dots:
//   +role      LLVM passes this optional operand
//   +role=16   the operand is this constant
//   +role*3    LLVM passes three elements of the list, and the last one fills the rest
//   $float, $signed, $unsigned, $bits   the type of the first argument that is no pointer
//   $address   the integer type as wide as the pointer
//   $space     the space that the first argument points into
#pragma once

#include "codegen/scalar.h"

#include <span>
#include <string_view>

namespace llvm {
class CallInst;
} // namespace llvm

namespace ferry::codegen {

class FunctionSelector;

/// A list of stems, with a filter that spares reading it for most names that it lacks.
struct Stems {
  consteval Stems(const char* list) : text(list) { // NOLINT(google-explicit-constructor): families are written as data.
    for (size_t start = 0; start < text.size(); start = std::min(text.find(' ', start), text.size()) + 1)
      filter |= bitOf(text.substr(start));
  }

  bool mayHave(std::string_view name) const { return (filter & bitOf(name)) != 0; }

  std::string_view text;
  uint64_t filter = 0;

private:
  static constexpr uint64_t bitOf(std::string_view name) { return uint64_t{1} << (name[0] * 11 + name[1]) % 64; }
};

struct Family {
  /// How the names begin, separated by spaces: `fmin=min` replaces the stem, and a plain `add` keeps it. The longest
  /// stem of all families wins. In `wmma.*.load=wmma.load`, the star stands for words that belong to the rest.
  Stems stems;
  /// Replacements in the rest of the name, such as `f=f32`.
  std::string_view words;
  /// What the name leaves unsaid.
  std::string_view implied;
  /// LLVM's arguments, if they are not the instruction's inputs in order. Each is the name of an operand, or a flag:
  /// `lo|hi` picks a modifier by its value, `-` being none. A choice that ends in `::` runs on into the next flag.
  std::string_view arguments;
  /// For the few intrinsics that are not one instruction.
  Parts (*select)(FunctionSelector&, const llvm::CallInst&) = nullptr;
  /// For those that ferry does not compile: why not.
  std::string_view refusal;
};

extern const std::span<const Family> arithmeticFamilies;
extern const std::span<const Family> copyFamilies;
extern const std::span<const Family> matrixFamilies;
extern const std::span<const Family> memoryFamilies;
extern const std::span<const Family> textureFamilies;
extern const std::span<const Family> threadFamilies;

} // namespace ferry::codegen
