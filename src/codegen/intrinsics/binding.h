// An intrinsic's name and signature, decoded by its family into an instruction and the sources of its operands.
#pragma once

#include "isa/variant.h"

#include <llvm/ADT/SmallVector.h>

namespace llvm {
class Function;
class Type;
} // namespace llvm

namespace ferry::codegen {

struct Family;

struct Binding {
  /// Where an input of the instruction comes from: a run of arguments, or a constant if the run is empty.
  struct Source {
    uint8_t slot;
    uint8_t firstArgument = 0;
    uint8_t argumentCount = 0;
    uint8_t constant = 0;
  };

  /// A constant argument that picks a modifier.
  struct Flag {
    unsigned argument;
    llvm::StringRef choices;
  };

  /// The mnemonic with the modifiers that the flags pick; `valueOf` gives the value of an argument.
  isa::Mnemonic withFlags(llvm::function_ref<uint64_t(unsigned)> valueOf) const;

  const Family* family = nullptr;
  isa::Mnemonic mnemonic;
  llvm::SmallVector<Source, 8> sources;
  llvm::SmallVector<Flag, 3> flags;
  bool takesSpace = false; ///< The family has `$space`.
};

/// Fails for an intrinsic that is no PTX instruction.
Binding bind(const llvm::Function& intrinsic, isa::VariantPool& variants);

/// Whether an argument of this type gives all the elements of a list; a vector of halves is only one.
bool isWholeList(const llvm::Type* argument);

/// The name without `llvm.nvvm.` and without the suffixes of overloaded types.
llvm::StringRef shortName(const llvm::Function& intrinsic);

} // namespace ferry::codegen
