// Declarations: the header, variables with their initialisers, and the signatures of functions.
#include "ptx/parse.h"

#include "ptx/parser.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/MathExtras.h>

#include <bit>

namespace ferry::ptx {
namespace {

using isa::Mod;
using Kind = Operand::Kind;

constexpr size_t MaxTextBytes = size_t{1} << 31;
constexpr uint64_t MaxElements = uint64_t{1} << 40;
constexpr uint64_t MaxInitializerBytes = uint64_t{1} << 28;
constexpr uint64_t MaxAlignment = uint64_t{1} << 23;
/// Of the names that the printer makes up.
constexpr std::array<llvm::StringLiteral, 8> PrintedPrefixes{"%p", "%rs", "%r", "%rd", "%rq", "$L", "$P", "$T"};

std::optional<Mod> modifierOf(const Token& token, isa::ModKind kind) {
  if (token.kind != Token::Kind::Directive)
    return std::nullopt;
  const std::optional<Mod> mod = isa::findModifier(token.text.drop_front());
  return mod && info(*mod).kind == kind ? mod : std::nullopt;
}

} // namespace

Source::Source(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)), linesBeforePage_{0} {
  for (llvm::StringRef rest = text_; rest.size() >= PageBytes; rest = rest.drop_front(PageBytes))
    linesBeforePage_.push_back(linesBeforePage_.back() + rest.take_front(PageBytes).count('\n'));
}

SourceLocation Source::locate(uint32_t position) const {
  const llvm::StringRef before = text().take_front(position);
  const size_t lineStart = before.rfind('\n') + 1;
  const llvm::StringRef line = text().substr(lineStart).split('\n').first.rtrim('\r');
  constexpr size_t LongestShownLine = 4096;
  const bool shown = line.size() <= LongestShownLine && !line.contains('\0');
  const size_t page = before.size() / PageBytes;
  const size_t linesBefore = linesBeforePage_[page] + before.drop_front(page * PageBytes).count('\n');
  return {name_, static_cast<unsigned>(linesBefore + 1), static_cast<unsigned>(before.size() - lineStart + 1),
          shown ? line.str() : ""};
}

std::variant<Module, Diagnostic> parse(const Source& source) {
  if (source.text().size() > MaxTextBytes)
    return Diagnostic{.location = {source.name()}, .message = "PTX of more than 2 GiB is not supported"};
  try {
    return Parser(source.text()).run();
  } catch (const SyntaxError& error) {
    return Diagnostic{.location = source.locate(error.position), .message = error.message};
  }
}

int64_t bitsAs(Constant constant, Mod type, uint32_t position) {
  const bool wantsFloat = type == Mod::f32 || type == Mod::f64;
  if (!constant.isFloat() && wantsFloat)
    failAt(position, "expected a floating-point constant, such as 1.0");
  if (constant.kind == Constant::Kind::Single && type == Mod::f64)
    return std::bit_cast<int64_t>(double{std::bit_cast<float>(static_cast<uint32_t>(constant.bits))});
  if (constant.kind == Constant::Kind::Double && (type == Mod::f32 || type == Mod::b32))
    return std::bit_cast<uint32_t>(static_cast<float>(std::bit_cast<double>(constant.bits)));
  if (constant.isFloat() && !wantsFloat && type != Mod::b32 && type != Mod::b64 && type != Mod::None)
    failAt(position, "a floating-point constant cannot be a ." + llvm::StringRef(info(type).name));
  return static_cast<int64_t>(constant.bits);
}

Module Parser::run() {
  parseHeader();
  while (!tokens_.at(Token::Kind::End))
    parseDeclaration();
  dropForwardDeclarations();
  const llvm::StringSet<> moduleNames = makeModuleNamesUnique();
  for (const Function& function : module_.functions)
    makeNamesUnique(function, moduleNames);
  lines_.finish();
  return std::move(module_);
}

void Parser::parseHeader() {
  tokens_.expect(".version");
  const Token version = tokens_.expect(Token::Kind::Number, "a version");
  const auto [majorText, minorText] = version.text.split('.');
  uint8_t major = 0;
  uint8_t minor = 0;
  if (majorText.getAsInteger(10, major) || minorText.getAsInteger(10, minor) || minor > 9)
    failAt(version.position, "expected a version such as 8.7");
  module_.version = major * 10 + minor;

  tokens_.expect(".target");
  const Token name = tokens_.expect(Token::Kind::Word, "a target");
  if (const std::optional<isa::Target> target = isa::Target::named(name.text)) {
    module_.target = *target;
  } else if (unsigned sm = 0; name.text.starts_with("sm_") && !name.text.drop_front(3).getAsInteger(10, sm) &&
                              sm < module_.target.sm()) {
    // PTX for an older GPU runs on the oldest that ferry knows.
    module_.version = std::max(module_.version, module_.target.leastPtx());
  } else {
    failAt(name.position, "unknown target '" + name.text + "'");
  }
  while (tokens_.accept(",")) {
    if (tokens_.accept("texmode_independent"))
      module_.independentSamplers = true;
    else if (!tokens_.accept("debug") && !tokens_.accept("texmode_unified"))
      tokens_.failExpecting("'debug' or a texturing mode");
  }

  if (!tokens_.accept(".address_size") || !tokens_.accept("64"))
    failAt(tokens_.position(), "expected '.address_size 64': 32-bit PTX is not supported");
}

void Parser::parseDeclaration() {
  if (tokens_.at(".version"))
    return startNextModule();
  if (tokens_.accept(".file"))
    return lines_.parseFile();
  if (tokens_.accept(".section"))
    return lines_.parseSection();
  if (tokens_.accept(".alias"))
    return parseAlias();
  if (tokens_.accept(".pragma")) {
    parsePragma();
    return;
  }
  const Linkage linkage = llvm::StringSwitch<Linkage>(tokens_.peek().text)
                              .Case(".visible", Linkage::Visible)
                              .Case(".weak", Linkage::Weak)
                              .Case(".extern", Linkage::Extern)
                              .Case(".common", Linkage::Common)
                              .Default(Linkage::Internal);
  if (linkage != Linkage::Internal)
    tokens_.take();
  if (tokens_.at(".entry") || tokens_.at(".func"))
    parseFunction(linkage);
  else if (tokens_.at(".global") || tokens_.at(".const") || tokens_.at(".shared"))
    parseVariables(linkage);
  else
    tokens_.failExpecting("a function or a .global, .const or .shared variable");
}

std::vector<std::string> Parser::parsePragma() {
  std::vector<std::string> pragmas;
  do
    pragmas.push_back(tokens_.expect(Token::Kind::String, "a string").text.drop_front().drop_back().str());
  while (tokens_.accept(","));
  tokens_.expect(";");
  return pragmas;
}

uint32_t Parser::expectFunction() {
  const Symbol* symbol = find(symbols_, tokens_.peek().text, 0);
  if (!symbol || symbol->operand.kind != Kind::Function)
    tokens_.failExpecting("a function");
  tokens_.take();
  return symbol->operand.index;
}

void Parser::parseAlias() {
  const uint32_t position = tokens_.position();
  Function& alias = module_.functions[expectFunction()];
  tokens_.expect(",");
  alias.aliasOf = expectFunction();
  if (alias.isDefinition)
    failAt(position, "an alias cannot have a body");
  tokens_.expect(";");
}

void Parser::parseFunction(Linkage linkage) {
  // Declaring every function first keeps the printed text valid in whatever order the bodies came.
  Function function{.linkage = linkage, .isKernel = tokens_.take().text == ".entry", .needsDeclaration = true};
  function_ = &function;
  enclosingBlock_.push_back(0);
  const uint32_t ownBlock = block_ = enclosingBlock_.size() - 1;

  if (!function.isKernel)
    parseParameters(function.signature.results, true);
  const Token name = expectName();
  function.name = name.text;
  parseParameters(function.signature.parameters, true);
  while (parseFunctionDirective(function)) {
  }

  block_ = 0;
  importSymbol(name, linkage, Kind::Function);
  const Symbol* earlier = find(symbols_, name.text, 0);
  const bool known = earlier && earlier->operand.kind == Kind::Function;
  const uint32_t index = known ? earlier->operand.index : module_.functions.size();
  if (!known) {
    declare(symbols_, name, {Operand::of(Kind::Function, index)});
    exportSymbol(name, linkage, Operand::of(Kind::Function, index));
    module_.functions.emplace_back();
  }
  bool counts = !module_.functions[index].isDefinition && module_.functions[index].aliasOf == NoIndex;
  if (tokens_.at("{")) {
    counts = counts || replacesDefinition(name, module_.functions[index].linkage, linkage);
    function.isDefinition = true;
    block_ = ownBlock;
    parseBody();
  } else {
    tokens_.expect(";");
  }
  if (counts)
    module_.functions[index] = std::move(function);
  function_ = nullptr;
  block_ = 0;
}

bool Parser::parseFunctionDirective(Function& function) {
  constexpr std::array<llvm::StringLiteral, 11> Names{".maxnreg",
                                                      ".maxntid",
                                                      ".reqntid",
                                                      ".minnctapersm",
                                                      ".maxnctapersm",
                                                      ".maxclusterrank",
                                                      ".reqnctapercluster",
                                                      ".explicitcluster",
                                                      ".blocksareclusters",
                                                      ".abi_preserve",
                                                      ".abi_preserve_control"};
  if (tokens_.accept(".noreturn")) {
    function.signature.noReturn = true;
  } else if (tokens_.accept(".pragma")) {
    parsePragma();
  } else if (llvm::is_contained(Names, tokens_.peek().text)) {
    Directive& directive = function.directives.emplace_back(tokens_.take().text.drop_front().str());
    if (tokens_.at(Token::Kind::Number))
      do
        directive.values.push_back(parseCount(tokens_, UINT32_MAX));
      while (tokens_.accept(","));
  } else {
    return false;
  }
  return true;
}

void Parser::parseParameters(llvm::SmallVectorImpl<uint32_t>& parameters, bool named) {
  if (!tokens_.accept("(") || tokens_.accept(")"))
    return;
  do {
    if (tokens_.at(".reg"))
      failAt(tokens_.position(), "unsupported: parameters in registers; declare them with .param");
    if (!tokens_.at(".param"))
      tokens_.failExpecting("'.param'");
    unsigned vectorLength = 1;
    Variable variable = parseVariableType(vectorLength);
    const Token name = expectName();
    llvm::SmallVector<uint64_t, 4> dimensions;
    parseDimensions(variable, vectorLength, dimensions);
    if (named) {
      parameters.push_back(declareVariable(std::move(variable), name));
    } else {
      parameters.push_back(module_.variables.size());
      module_.variables.push_back(std::move(variable));
    }
  } while (tokens_.accept(","));
  tokens_.expect(")");
}

Variable Parser::parseVariableType(unsigned& vectorLength) {
  Variable variable{.space = modifierOf(tokens_.take(), isa::ModKind::Space).value_or(Mod::None), .type = Mod::None};
  while (tokens_.at(Token::Kind::Directive)) {
    const Token token = tokens_.take();
    const bool ofPointee = variable.pointeeAlignment != 0;
    if (token.text == ".align") {
      const uint64_t alignment = parseCount(tokens_, MaxAlignment);
      if (!std::has_single_bit(alignment))
        failAt(token.position, "an alignment must be a power of two");
      (ofPointee ? variable.pointeeAlignment : variable.alignment) = alignment;
    } else if (token.text == ".attribute") {
      for (const llvm::StringRef text : {"(", ".managed", ")"})
        tokens_.expect(text);
      variable.managed = true;
    } else if (token.text == ".ptr") {
      variable.pointeeAlignment = 4;
    } else if (token.text == ".v2" || token.text == ".v4") {
      vectorLength = token.text.back() - '0';
    } else if (const std::optional<Mod> space = modifierOf(token, isa::ModKind::Space); space && ofPointee) {
      variable.pointeeSpace = *space;
    } else if (const std::optional<Mod> type = modifierOf(token, isa::ModKind::Type);
               type && variable.type == Mod::None && isa::bitsOf(*type) % 8 == 0) {
      variable.type = *type;
    } else {
      failAt(token.position, "'" + token.text + "' cannot stand in this declaration");
    }
  }
  if (variable.type == Mod::None)
    tokens_.failExpecting("a type");
  if (vectorLength > 1)
    variable.alignment = std::max(variable.alignment, vectorLength * isa::bitsOf(variable.type) / 8);
  return variable;
}

/// Arrays of any rank, and vectors, become flat arrays. Only the first dimension may be left open, as 0.
void Parser::parseDimensions(Variable& variable, unsigned vectorLength, llvm::SmallVectorImpl<uint64_t>& dimensions) {
  const uint32_t position = tokens_.position();
  while (tokens_.accept("[")) {
    dimensions.push_back(tokens_.at("]") ? 0 : parseInteger(tokens_));
    tokens_.expect("]");
  }
  if (vectorLength > 1)
    dimensions.push_back(vectorLength);
  if (dimensions.empty())
    return;
  uint64_t count = std::max<uint64_t>(dimensions.front(), 1);
  for (const uint64_t dimension : llvm::drop_begin(dimensions))
    count = llvm::SaturatingMultiply(count, dimension);
  if (count == 0 || count > MaxElements || dimensions.size() > 32)
    failAt(position, "an array must have from 1 to 2^40 elements, in up to 32 dimensions");
  variable.count = dimensions.front() == 0 ? 0 : count;
}

void Parser::parseVariables(Linkage linkage) {
  unsigned vectorLength = 1;
  const Variable common = parseVariableType(vectorLength);
  do {
    Variable variable = common;
    variable.linkage = linkage;
    const Token name = expectName();
    llvm::SmallVector<uint64_t, 4> dimensions;
    parseDimensions(variable, vectorLength, dimensions);
    const uint32_t index = declareVariable(std::move(variable), name);
    if (function_)
      function_->variables.push_back(index);
    if (tokens_.at("=") && common.space != Mod::global && common.space != Mod::const_)
      failAt(tokens_.position(), "only .global and .const variables can have an initialiser");
    if (tokens_.accept("="))
      parseInitializer(module_.variables[index], dimensions);
  } while (tokens_.accept(","));
  tokens_.expect(";");
}

void Parser::parseInitializer(Variable& variable, llvm::ArrayRef<uint64_t> dimensions) {
  const uint64_t elementBytes = isa::bitsOf(variable.type) / 8;
  if (dimensions.empty())
    return parseInitialValue(variable, 0);

  llvm::SmallVector<uint64_t, 4> indices;
  do {
    while (indices.size() < dimensions.size()) {
      tokens_.expect("{");
      indices.push_back(0);
    }
    uint64_t element = 0;
    for (auto [index, dimension] : llvm::zip_equal(indices, dimensions)) {
      if (dimension != 0 && index >= dimension)
        failAt(tokens_.position(), "too many values for this array");
      element = llvm::SaturatingMultiplyAdd(element, dimension, index);
    }
    parseInitialValue(variable, std::min(element, MaxElements) * elementBytes);
    while (!indices.empty() && tokens_.accept("}")) {
      if (indices.size() == 1 && dimensions.front() == 0)
        variable.count = (indices.front() + 1) * llvm::product_of(dimensions.drop_front(), uint64_t{1});
      indices.pop_back();
    }
    if (!indices.empty()) {
      tokens_.expect(",");
      ++indices.back();
    }
  } while (!indices.empty());
}

void Parser::parseInitialValue(Variable& variable, uint64_t offset) {
  const uint32_t position = tokens_.position();
  const uint64_t size = isa::bitsOf(variable.type) / 8;
  initializerBytes_ += offset + size - variable.initializer.size();
  if (initializerBytes_ > MaxInitializerBytes)
    failAt(position, "initialisers of more than 256 MiB in all are not supported");
  variable.initializer.resize(offset + size);

  if (tokens_.at(Token::Kind::Word) && !tokens_.at("WARP_SZ")) {
    if (size != 4 && size != 8)
      failAt(position, "an address needs 4 or 8 bytes");
    Relocation& relocation = variable.relocations.emplace_back(parseRelocation());
    relocation.offset = offset;
    relocation.bytes = size;
    return;
  }

  auto bits = static_cast<uint64_t>(bitsAs(parseConstant(tokens_), variable.type, position));
  if (tokens_.accept("(")) {
    // `0xFF00(x)` is the second byte of x.
    const unsigned byte = std::countr_zero(bits) / 8;
    if (size != 1 || byte >= 8 || bits != uint64_t{0xff} << 8 * byte)
      failAt(position, "a mask must select one byte, for an array of bytes");
    bits = 0;
    if (!tokens_.at(Token::Kind::Word)) {
      bits = static_cast<uint64_t>(parseInteger(tokens_)) >> 8 * byte;
    } else if (const Relocation part = parseRelocation(); byte == 0) {
      variable.relocations.push_back({offset, part.target, 1, part.generic});
    } else if (Relocation* whole = variable.relocations.empty() ? nullptr : &variable.relocations.back();
               whole && whole->target == part.target && whole->bytes == byte && whole->offset + byte == offset) {
      ++whole->bytes;
    } else {
      failAt(position, "unsupported: the bytes of an address must come in order");
    }
    tokens_.expect(")");
  }
  for (uint64_t byte = 0; byte < std::min<uint64_t>(size, 8); ++byte)
    variable.initializer[offset + byte] = bits >> 8 * byte;
}

Relocation Parser::parseRelocation() {
  Relocation relocation{.generic = tokens_.accept("generic")};
  if (relocation.generic)
    tokens_.expect("(");
  const Symbol* symbol = find(symbols_, tokens_.peek().text, block_);
  if (!symbol || (symbol->operand.kind != Kind::Variable && symbol->operand.kind != Kind::Function))
    tokens_.failExpecting("a variable or a function");
  relocation.target = symbol->operand;
  tokens_.take();
  if (relocation.generic)
    tokens_.expect(")");
  if (tokens_.at("+") || tokens_.at("-"))
    relocation.target.value = parseInteger(tokens_);
  return relocation;
}

uint32_t Parser::declareVariable(Variable variable, const Token& name) {
  variable.name = name.text;
  const bool isLinked = !function_ && importSymbol(name, variable.linkage, Kind::Variable);
  const Symbol* earlier = function_ ? nullptr : find(symbols_, name.text, 0);
  uint32_t index = module_.variables.size();
  if (earlier && earlier->operand.kind == Kind::Variable) {
    Variable& first = module_.variables[earlier->operand.index];
    if (isLinked)
      variable.alignment = first.alignment = std::max(first.alignment, variable.alignment);
    if (first.linkage != Linkage::Extern && ((isLinked && variable.linkage == Linkage::Extern) ||
                                             !replacesDefinition(name, first.linkage, variable.linkage))) {
      module_.variables.push_back(std::move(variable)); // Only to take its initialiser.
      return index;
    }
    index = earlier->operand.index;
    first = std::move(variable);
  } else {
    declare(symbols_, name, {Operand::of(Kind::Variable, index)});
    if (!function_)
      exportSymbol(name, variable.linkage, Operand::of(Kind::Variable, index));
    module_.variables.push_back(std::move(variable));
  }
  if (!function_)
    module_.globals.push_back(index);
  return index;
}

/// A variable that was declared ahead stays only where it was defined.
void Parser::dropForwardDeclarations() {
  llvm::SetVector<uint32_t> lastFirst(module_.globals.rbegin(), module_.globals.rend());
  module_.globals.assign(lastFirst.rbegin(), lastFirst.rend());
}

/// With the blocks gone, a function's variables must differ from each other, and hide nothing of the module's.
void Parser::makeNamesUnique(const Function& function, const llvm::StringSet<>& moduleNames) {
  llvm::StringSet<> taken;
  size_t clashes = 0;
  for (const uint32_t index :
       llvm::concat<const uint32_t>(function.signature.results, function.signature.parameters, function.variables)) {
    std::string& name = module_.variables[index].name;
    const std::string written = name;
    while (moduleNames.contains(name) || !taken.insert(name).second)
      name = written + "$" + std::to_string(++clashes);
  }
}

Token Parser::expectName() {
  if (tokens_.peek().text.contains('.'))
    tokens_.failExpecting("a name");
  return tokens_.expect(Token::Kind::Word, "a name");
}

void Parser::declare(SymbolTable& table, const Token& name, Symbol symbol) {
  const bool keepsName = symbol.operand.kind == Kind::Variable || symbol.operand.kind == Kind::Function;
  const llvm::StringRef prefix = name.text.rtrim("0123456789");
  if (keepsName && prefix != name.text && llvm::is_contained(PrintedPrefixes, prefix))
    failAt(name.position, "unsupported: ferry keeps the name '" + name.text + "' for a register or a label");
  if (!table.try_emplace({block_, name.text}, symbol).second)
    failAt(name.position, "'" + name.text + "' is declared twice");
}

const Parser::Symbol* Parser::find(const SymbolTable& table, llvm::StringRef name, uint32_t block) const {
  for (; block != NoIndex; block = enclosingBlock_[block])
    if (const auto entry = table.find({block, name}); entry != table.end())
      return &entry->second;
  return nullptr;
}

} // namespace ferry::ptx
