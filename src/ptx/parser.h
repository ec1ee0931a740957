// The parser's state. parse.cpp reads declarations, parse_body.cpp statements, and parse_lines.cpp line tables;
// parse_link.cpp joins modules.
// Nothing in it recurses: nested blocks are flattened, and names that then clash are made unique.
#pragma once

#include "ptx/module.h"
#include "ptx/parse_tokens.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <map>

namespace ferry::ptx {

/// The bits of a constant as a value of `type`.
int64_t bitsAs(Constant constant, isa::Mod type, uint32_t position);

/// Collects `.file`, `.loc` and `.debug_str` into a module, leaving out what no statement uses.
class LineTableParser {
public:
  LineTableParser(Tokens& tokens, Module& module) : tokens_(tokens), module_(module) {}

  void parseFile();
  void parseLoc();
  void parseSection();
  void startFunction() { current_ = NoIndex; }
  /// In Module::locations.
  uint32_t currentLocation();
  /// Another module may follow, which numbers its files and names its strings afresh.
  void finish();

private:
  using Position = std::array<uint32_t, 3>;
  struct Loc {
    Position position;
    uint32_t caller = NoIndex; ///< In `locs_`.
    uint32_t depth = 0;
    llvm::StringRef nameLabel;
    uint32_t interned = NoIndex;
  };

  Position parsePosition();
  uint32_t findCaller(Position position) const;
  void intern(Loc& loc);

  Tokens& tokens_;
  Module& module_;
  std::vector<Loc> locs_;
  uint32_t current_ = NoIndex;
  uint32_t firstFile_ = 0;
  std::map<Position, uint32_t> latestAt_;
  std::map<std::array<uint32_t, 5>, uint32_t> locations_;
  llvm::StringMap<uint32_t> functionOfLabel_;
  llvm::StringMap<std::string> strings_;
};

class Parser {
public:
  explicit Parser(llvm::StringRef text) : tokens_(text), lines_(tokens_, module_) {}
  Module run();

private:
  struct Symbol {
    Operand operand;
    uint32_t count = 0; ///< The registers in a range `%r<8>` or a vector; else 0.
  };
  /// By block and name.
  using SymbolTable = llvm::DenseMap<std::pair<uint32_t, llvm::StringRef>, Symbol>;

  /// An operand as it is written, before it is matched with a slot.
  struct Element {
    Operand operand;
    Constant constant;
    Token token;
  };
  struct WrittenOperand {
    llvm::SmallVector<Element, 1> elements;
    llvm::StringRef selector;
    uint32_t position = 0;
    char listOpener = 0; ///< `{`, `(` or none.
    bool afterBar = false;
    bool opensBracket = false;
    bool closesBracket = false;
  };
  /// A use of a label, which may be defined later.
  struct ForwardUse {
    Token name;
    uint32_t block;
    uint32_t table; ///< In Function::branchTables, or NoIndex for Function::operands.
    uint32_t index;
  };

  // parse.cpp
  void parseHeader();
  void parseDeclaration();
  void parseAlias();
  void parseFunction(Linkage linkage);
  void parseParameters(llvm::SmallVectorImpl<uint32_t>& parameters, bool named);
  bool parseFunctionDirective(Function& function);
  void parseVariables(Linkage linkage);
  Variable parseVariableType(unsigned& vectorLength);
  void parseDimensions(Variable& variable, unsigned vectorLength, llvm::SmallVectorImpl<uint64_t>& dimensions);
  void parseInitializer(Variable& variable, llvm::ArrayRef<uint64_t> dimensions);
  void parseInitialValue(Variable& variable, uint64_t offset);
  Relocation parseRelocation();
  std::vector<std::string> parsePragma();
  uint32_t declareVariable(Variable variable, const Token& name);
  void dropForwardDeclarations();
  void makeNamesUnique(const Function& function, const llvm::StringSet<>& moduleNames);
  Token expectName();
  void declare(SymbolTable& table, const Token& name, Symbol symbol);
  const Symbol* find(const SymbolTable& table, llvm::StringRef name, uint32_t block) const;
  uint32_t expectFunction();

  // parse_link.cpp
  void startNextModule();
  /// Whether the name has been declared with a linkage before, in any module. If so, this one now knows it.
  bool importSymbol(const Token& name, Linkage linkage, Operand::Kind kind);
  void exportSymbol(const Token& name, Linkage linkage, Operand operand);
  /// Of two definitions, whether the later one counts. Fails unless one is weak.
  static bool replacesDefinition(const Token& name, Linkage earlier, Linkage later);
  llvm::StringSet<> makeModuleNamesUnique();

  // parse_body.cpp
  void parseBody();
  void parseBodyDirective();
  void parseRegisters();
  void parseLabelled(const Token& name);
  void parseInstruction(Statement statement, const Token& opcode);
  const isa::Variant& parseMnemonic(const Token& opcode);
  void parseOperands(llvm::SmallVectorImpl<WrittenOperand>& operands, bool isCall);
  void parseElement(WrittenOperand& written);
  std::optional<Symbol> findValue(llvm::StringRef name) const;
  Operand bind(const isa::Variant& variant, const isa::Slot& slot, const WrittenOperand& written, uint32_t index);
  Operand bindElement(const isa::Slot& slot, isa::Mod type, const Element& element, uint32_t index);
  void resolveForwardUses();
  void append(Statement statement, uint32_t position);

  Tokens tokens_;
  Module module_;
  LineTableParser lines_;
  llvm::StringMap<const isa::Variant*> variants_;

  SymbolTable symbols_;
  SymbolTable registerRanges_;
  llvm::StringMap<Operand> linked_;
  std::vector<uint32_t> enclosingBlock_{NoIndex}; ///< Block 0 is the module.
  uint32_t block_ = 0;
  uint64_t initializerBytes_ = 0;

  Function* function_ = nullptr;
  std::vector<ForwardUse> forwardUses_;
  uint32_t labelCount_ = 0;
};

} // namespace ferry::ptx
