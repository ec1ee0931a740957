// Where each instruction and global came from.
//
// LLVM IR holds no positions in its own text, and finding them is slow, so they are found only when a compilation has
// failed and is run again. An instruction's position then rides in its debug location, as an index into a table:
// upgrades, inlining and every other pass carry debug locations along. The user's own are kept in the table.
#pragma once

#include "support/diagnostic.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/StringSaver.h>

namespace llvm {
class DILocation;
class DISubprogram;
class FunctionType;
class Instruction;
class Module;
class Value;
} // namespace llvm

namespace ferry::import {

/// A SourceLocation that owns nothing.
struct Place {
  llvm::StringRef file;
  unsigned line = 0;
  unsigned column = 0;
  llvm::StringRef lineText;

  SourceLocation location() const {
    constexpr size_t LongestQuoted = 64 << 10; // A whole module may be one line, and each error has a copy.
    return {file.str(), line, column, lineText.size() <= LongestQuoted ? lineText.rtrim('\r').str() : ""};
  }
};

struct Position {
  Place place;
  /// For bitcode, which has no lines: the function that held the instruction.
  llvm::StringRef function;
  /// By the user's debug info: the source line and, if that was inlined, the outermost call.
  llvm::SmallVector<Place, 1> origins;
  /// For a call, its type before LLVM upgraded it.
  llvm::FunctionType* calledAs = nullptr;

  /// An error here, with a note for each origin.
  Diagnostic describe(const std::string& message) const;
};

class Positions {
public:
  /// The file of every debug location whose line is an index.
  static constexpr llvm::StringLiteral IndexFile = "<positions>";

  /// Returns the line that stands for the position.
  unsigned add(Position position);
  /// Takes the origins from the instruction's debug location, and replaces that.
  void mark(llvm::Instruction& instruction, Place place, llvm::StringRef function = {});
  void markGlobal(llvm::StringRef name, Place place) { globals_.try_emplace(name, place); }
  /// After marking: drops the user's debug info, and makes the marks into debug info that verifies.
  void settle(llvm::Module& module);
  llvm::StringRef save(llvm::StringRef text) { return strings_.save(text); }

  const Position* find(llvm::StringRef file, unsigned line) const;
  const Position* find(const llvm::DILocation* location) const;
  /// `culprit` is an instruction, an argument or a global.
  Diagnostic describe(const llvm::Value& culprit, const std::string& message, llvm::StringRef file) const;

private:
  const llvm::DILocation* locationNear(const llvm::Instruction& instruction) const;

  std::vector<Position> table_;
  llvm::StringMap<Place> globals_;
  llvm::DISubprogram* markScope_ = nullptr;
  llvm::BumpPtrAllocator memory_;
  llvm::UniqueStringSaver strings_{memory_};
};

/// `@name`, `%name` or a constant, as the IR's text has it.
std::string spell(const llvm::Value& value);

} // namespace ferry::import
