// IR for matrix instructions spells out a struct of up to hundreds of members on every extractvalue and insertvalue.
// Those types can be nine tenths of the text and of the parser's time. Here each is parsed once, and given a short
// name.
#pragma once

#include <llvm/AsmParser/SlotMapping.h>

#include <optional>
#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace ferry::import {

struct AliasedText {
  std::string text;
  llvm::SlotMapping aliases; ///< For the parser: the literal type that each name stands for.
};

/// `prefix`, then `text` with names for its long, repeated struct types; nothing if it has none. A zero byte must
/// follow `text`. The result parses to the same module, or in rare spellings does not parse.
std::optional<AliasedText> aliasLongTypes(llvm::StringRef prefix, llvm::StringRef text, const llvm::Module& module);

} // namespace ferry::import
