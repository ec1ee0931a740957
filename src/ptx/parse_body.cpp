// Statements. Operands are first read as they are written, then matched with the slots of the instruction's form.
#include "ptx/parser.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ferry::ptx {
namespace {

using isa::Mod;
using isa::Shape;
using isa::Slot;
using Kind = Operand::Kind;

constexpr unsigned MaxBlockDepth = 256;
constexpr uint32_t MaxRegisters = 1 << 24;

RegClass classOf(Mod type) {
  const unsigned bits = isa::bitsOf(type);
  return bits == 1    ? RegClass::Pred
         : bits <= 16 ? RegClass::B16
         : bits == 32 ? RegClass::B32
         : bits == 64 ? RegClass::B64
                      : RegClass::B128;
}

/// The operands that an instruction takes, as the ISA would write them.
std::string describeOperands(const isa::Variant& variant) {
  std::string text;
  for (const Slot& slot : variant.slots()) {
    if (!variant.takes(slot) || slot.is(Slot::Selector))
      continue;
    const std::string name(slot.name);
    text += text.empty() ? "" : slot.is(Slot::AfterBar) ? "|" : slot.is(Slot::Instead) ? " or " : ", ";
    text += slot.is(Slot::OpensBracket) ? "[" : "";
    text += slot.shape == Shape::Vector ? "{" + name + "}" : slot.shape == Shape::Arguments ? "(" + name + ")" : name;
    text += slot.is(Slot::ClosesBracket) ? "]" : "";
    text += slot.is(Slot::Optional) ? " (optional)" : "";
  }
  return text.empty() ? "no operands" : "the operands " + text;
}

bool isSelector(llvm::StringRef text) {
  return text.size() > 1 && (text[0] == 'b' || text[0] == 'h') && llvm::all_of(text.drop_front(), llvm::isDigit);
}

bool fitsShape(const Slot& slot, char listOpener) {
  switch (slot.shape) {
  case Shape::Vector: return listOpener == '{';
  case Shape::Elements: return listOpener != '(';
  case Shape::Arguments: return listOpener == '(';
  default: return listOpener == 0;
  }
}

} // namespace

void Parser::parseBody() {
  labelCount_ = 0;
  lines_.startFunction();
  unsigned depth = 0;
  do {
    const uint32_t position = tokens_.position();
    if (tokens_.accept("{")) {
      if (++depth > MaxBlockDepth)
        failAt(position, "blocks nested more than " + llvm::Twine(MaxBlockDepth) + " deep are not supported");
      enclosingBlock_.push_back(block_);
      block_ = enclosingBlock_.size() - 1;
    } else if (tokens_.accept("}")) {
      --depth;
      block_ = enclosingBlock_[block_];
    } else if (tokens_.at(Token::Kind::Directive)) {
      parseBodyDirective();
    } else if (tokens_.accept("@")) {
      Statement statement{.guardNegated = tokens_.accept("!")};
      const std::optional<Symbol> guard = findValue(tokens_.peek().text);
      if (!guard || guard->operand.kind != Kind::Register || guard->operand.regClass != RegClass::Pred)
        tokens_.failExpecting("a predicate register");
      statement.guard = guard->operand.index;
      tokens_.take();
      parseInstruction(statement, tokens_.expect(Token::Kind::Word, "an instruction"));
    } else if (!tokens_.accept(";")) {
      const Token word = tokens_.expect(Token::Kind::Word, "a statement");
      if (tokens_.accept(":"))
        parseLabelled(word);
      else
        parseInstruction({}, word);
    }
  } while (depth != 0);
  resolveForwardUses();
}

void Parser::parseBodyDirective() {
  const uint32_t position = tokens_.position();
  if (tokens_.accept(".loc")) {
    lines_.parseLoc();
  } else if (tokens_.accept(".file")) {
    lines_.parseFile();
  } else if (tokens_.accept(".reg")) {
    parseRegisters();
  } else if (tokens_.accept(".pragma")) {
    for (std::string& pragma : parsePragma()) {
      append({.index = static_cast<uint32_t>(module_.pragmas.size()), .kind = Statement::Kind::Pragma}, position);
      module_.pragmas.push_back(std::move(pragma));
    }
  } else if (tokens_.at(".local") || tokens_.at(".param") || tokens_.at(".shared") || tokens_.at(".global") ||
             tokens_.at(".const")) {
    parseVariables(Linkage::Internal);
  } else {
    tokens_.failExpecting("a statement");
  }
}

void Parser::parseRegisters() {
  const uint32_t vectorLength = tokens_.accept(".v2") ? 2 : tokens_.accept(".v4") ? 4 : 0;
  const std::optional<Mod> type =
      tokens_.at(Token::Kind::Directive) ? isa::findModifier(tokens_.peek().text.drop_front()) : std::nullopt;
  if (!type || info(*type).kind != isa::ModKind::Type)
    tokens_.failExpecting("a type");
  tokens_.take();
  const RegClass regClass = classOf(*type);
  uint32_t& used = function_->registerCounts[static_cast<size_t>(regClass)];
  do {
    const Token name = expectName();
    if (vectorLength == 0 && tokens_.accept("<")) {
      const auto count = static_cast<uint32_t>(parseCount(tokens_, MaxRegisters));
      tokens_.expect(">");
      declare(registerRanges_, name, {Operand::reg(regClass, used), count});
      used += count;
    } else {
      declare(symbols_, name, {Operand::reg(regClass, used), vectorLength});
      used += std::max(vectorLength, 1U);
    }
    if (used > MaxRegisters)
      failAt(name.position, "more than " + llvm::Twine(MaxRegisters) + " registers of a size are not supported");
  } while (tokens_.accept(","));
  tokens_.expect(";");
}

void Parser::parseLabelled(const Token& name) {
  if (tokens_.accept(".callprototype")) {
    declare(symbols_, name, {Operand::of(Kind::Prototype, function_->prototypes.size())});
    Function prototype;
    parseParameters(prototype.signature.results, false);
    tokens_.expect("_");
    parseParameters(prototype.signature.parameters, false);
    while (parseFunctionDirective(prototype)) {
    }
    function_->prototypes.push_back(std::move(prototype.signature));
  } else if (tokens_.accept(".calltargets")) {
    // The targets share one signature, which is all that a call needs of them.
    declare(symbols_, name, {Operand::of(Kind::Prototype, function_->prototypes.size())});
    function_->prototypes.push_back(module_.functions[expectFunction()].signature);
    while (tokens_.accept(","))
      expectFunction();
  } else if (tokens_.accept(".branchtargets")) {
    const uint32_t table = function_->branchTables.size();
    declare(symbols_, name, {Operand::of(Kind::BranchTable, table)});
    std::vector<uint32_t>& labels = function_->branchTables.emplace_back();
    do {
      forwardUses_.push_back({expectName(), block_, table, static_cast<uint32_t>(labels.size())});
      labels.push_back(NoIndex);
    } while (tokens_.accept(","));
  } else {
    declare(symbols_, name, {Operand::of(Kind::Label, labelCount_)});
    return append({.index = labelCount_++, .kind = Statement::Kind::Label}, name.position);
  }
  tokens_.expect(";");
}

const isa::Variant& Parser::parseMnemonic(const Token& opcode) {
  llvm::SmallString<128> text(opcode.text);
  while (tokens_.at(Token::Kind::Directive))
    text += tokens_.take().text;
  const isa::Variant*& known = variants_[text];
  if (known)
    return *known;

  llvm::Expected<isa::Mnemonic> mnemonic = isa::Mnemonic::parse(text.str());
  if (!mnemonic)
    failAt(opcode.position, toString(mnemonic.takeError()));
  llvm::Expected<const isa::Variant*> variant = module_.variants.intern(*mnemonic);
  if (!variant)
    failAt(opcode.position, toString(variant.takeError()));
  const isa::Requirement& requirement = (*variant)->requirement();
  if (!requirement.metBy(module_.target, module_.version))
    failAt(opcode.position, "'" + text + "' " + isa::explainUnmet(requirement, module_.target, module_.version));
  return *(known = *variant);
}

void Parser::parseInstruction(Statement statement, const Token& opcode) {
  const isa::Variant& variant = parseMnemonic(opcode);
  llvm::SmallVector<WrittenOperand, 8> written;
  parseOperands(written, variant.op() == isa::Op::call);

  const std::span<const Slot> slots = variant.slots();
  statement.variant = &variant;
  statement.firstOperand = function_->operands.size();
  statement.operandCount = slots.size();
  statement.location = lines_.currentLocation();
  function_->operands.resize(function_->operands.size() + slots.size());

  // An optional slot takes an operand that fits it, as long as enough are left for the slots that must be filled.
  // One that has an alternative counts as filling that.
  auto required = static_cast<size_t>(llvm::count_if(slots, [&](const Slot& slot) {
    return variant.takes(slot) && (!slot.is(Slot::Optional) || slot.is(Slot::Instead));
  }));
  llvm::ArrayRef<WrittenOperand> rest = written;
  for (size_t index = 0; index < slots.size(); ++index) {
    const Slot& slot = slots[index];
    if (!variant.takes(slot) || slot.is(Slot::Selector))
      continue;
    // Only these may have braces round a scalar. CUTLASS and Triton write them.
    const bool isBraced = (variant.op() == isa::Op::mma || variant.op() == isa::Op::tcgen05_ld) && !rest.empty() &&
                          rest[0].elements.size() == 1;
    const bool fits =
        !rest.empty() && (fitsShape(slot, rest[0].listOpener) || (isBraced && slot.shape == Shape::Scalar)) &&
        rest[0].afterBar == slot.is(Slot::AfterBar) && rest[0].opensBracket == slot.is(Slot::OpensBracket) &&
        rest[0].closesBracket == slot.is(Slot::ClosesBracket);
    const bool replacesNext = fits && index + 1 < slots.size() && slots[index + 1].is(Slot::Instead);
    const bool optional = slot.is(Slot::Optional) && !slot.is(Slot::Instead) && !replacesNext;
    if (optional && (!fits || rest.size() <= required))
      continue;
    if (!fits)
      break;
    required -= optional ? 0 : 1;
    const WrittenOperand& given = rest.consume_front();
    const Operand operand = bind(variant, slot, given, statement.firstOperand + index);
    function_->operands[statement.firstOperand + index] = operand;
    if (!given.selector.empty()) {
      if (index + 1 == slots.size() || !slots[index + 1].is(Slot::Selector))
        failAt(given.position,
               "'" + llvm::StringRef(slot.name) + "' takes no selector such as '." + given.selector + "'");
      function_->operands[statement.firstOperand + index + 1] = Operand::of(Kind::Selector, module_.selectors.size());
      module_.selectors.emplace_back(given.selector);
    }
    index += replacesNext ? 1 : 0;
  }
  if (required != 0 || !rest.empty())
    failAt(rest.empty() ? opcode.position : rest[0].position,
           "'" + llvm::StringRef(variant.text()) + "' takes " + describeOperands(variant));
  append(statement, opcode.position);
}

void Parser::parseOperands(llvm::SmallVectorImpl<WrittenOperand>& operands, bool isCall) {
  if (tokens_.accept(";"))
    return;
  bool afterBar = false;
  do {
    WrittenOperand& written = operands.emplace_back();
    written.position = tokens_.position();
    written.afterBar = afterBar;
    written.opensBracket = tokens_.accept("[");
    // Outside a call, a parenthesis opens a constant expression.
    if (tokens_.at("{") || (tokens_.at("(") && isCall)) {
      written.listOpener = tokens_.take().text.front();
      const llvm::StringRef closer = written.listOpener == '{' ? "}" : ")";
      if (!tokens_.at(")"))
        do
          parseElement(written);
        while (tokens_.accept(","));
      tokens_.expect(closer);
    } else {
      parseElement(written);
    }
    written.closesBracket = tokens_.accept("]");
    afterBar = tokens_.accept("|");
  } while (afterBar || tokens_.accept(","));
  tokens_.expect(";");
}

void Parser::parseElement(WrittenOperand& written) {
  const bool negated = tokens_.accept("!");
  Element element{.token = tokens_.peek()};
  if (!tokens_.at(Token::Kind::Word) || tokens_.at("WARP_SZ")) {
    element.operand.kind = Kind::Immediate;
    element.constant = parseConstant(tokens_);
    if (negated)
      element.constant = {.bits = element.constant.bits == 0 ? 1U : 0U};
    written.elements.push_back(element);
    return;
  }

  tokens_.take();
  std::optional<Symbol> found = findValue(element.token.text);
  if (const auto [whole, part] = element.token.text.split('.'); !found && isSelector(part)) {
    found = findValue(whole);
    written.selector = part;
  }
  const Symbol symbol = found.value_or(Symbol{Operand::of(Kind::Label, NoIndex)});
  element.operand = symbol.operand;
  element.operand.negated = negated;
  const Kind kind = element.operand.kind;
  if (negated && (kind != Kind::Register || element.operand.regClass != RegClass::Pred))
    failAt(element.token.position, "only a predicate register can be negated");
  if ((kind == Kind::Variable || kind == Kind::Register) && (tokens_.at("+") || tokens_.at("-"))) {
    element.operand.value = parseInteger(tokens_);
  } else if (kind == Kind::Variable && tokens_.accept("[")) {
    const uint64_t elementBytes = isa::bitsOf(module_.variables[element.operand.index].type) / 8;
    element.operand.value = static_cast<int64_t>(parseInteger(tokens_) * elementBytes);
    tokens_.expect("]");
  }
  if (symbol.count != 0 && written.listOpener == 0)
    written.listOpener = '{';
  for (uint32_t part = 0; part < std::max(symbol.count, 1U); ++part, ++element.operand.index)
    written.elements.push_back(element);
}

std::optional<Parser::Symbol> Parser::findValue(llvm::StringRef name) const {
  if (name == "_")
    return Symbol{{Kind::Sink}};
  const auto [whole, component] = name.split('.');
  const llvm::StringRef prefix = name.rtrim("0123456789");
  uint32_t number = 0;
  const bool numbered = !name.drop_front(prefix.size()).getAsInteger(10, number);

  for (uint32_t block = block_; block != NoIndex; block = enclosingBlock_[block]) {
    if (const auto range = registerRanges_.find({block, prefix});
        numbered && range != registerRanges_.end() && number < range->second.count)
      return Symbol{Operand::reg(range->second.operand.regClass, range->second.operand.index + number)};
    const auto entry = symbols_.find({block, whole});
    if (entry == symbols_.end())
      continue;
    const Symbol& symbol = entry->second;
    // A label is looked up at the end of the function, since an inner block may yet define one of the same name.
    if (component.empty())
      return symbol.operand.kind == Kind::Label ? std::nullopt : std::optional(symbol);
    const size_t part = component.size() == 1 ? llvm::StringRef("xyzwrgba").find(component) : llvm::StringRef::npos;
    if (part != llvm::StringRef::npos && part % 4 < symbol.count)
      return Symbol{Operand::reg(symbol.operand.regClass, symbol.operand.index + part % 4)};
  }
  if (const std::optional<isa::Special> special = isa::findSpecial(name.substr(1)); special && name.starts_with("%"))
    return Symbol{Operand::of(Kind::Special, static_cast<uint32_t>(*special))};
  return std::nullopt;
}

Operand Parser::bind(const isa::Variant& variant, const Slot& slot, const WrittenOperand& written, uint32_t index) {
  const Mod type = slot.shape == Shape::Address ? Mod::u64 : variant.typeOf(slot);
  const size_t count = written.elements.size();
  const bool exempt = slot.neededFrom != 0 && count == 1 &&
                      static_cast<int64_t>(written.elements.front().constant.bits) < slot.neededFrom;
  if (!exempt && !slot.requirement.metBy(module_.target, module_.version))
    failAt(written.position, "the operand '" + llvm::StringRef(slot.name) + "' " +
                                 isa::explainUnmet(slot.requirement, module_.target, module_.version));
  if (const unsigned expected = slot.isList() ? variant.countOf(slot) : 0; expected != 0 && count != expected)
    failAt(written.position, "'" + llvm::StringRef(slot.name) + "' must have " + llvm::Twine(expected) +
                                 (expected == 1 ? " element" : " elements") + ", not " + llvm::Twine(count));
  if (written.listOpener == 0 || slot.shape == Shape::Scalar || (slot.shape == Shape::Elements && count == 1))
    return bindElement(slot, type, written.elements.front(), index);

  const uint32_t first = function_->operands.size();
  for (const Element& element : written.elements)
    function_->operands.push_back(bindElement(slot, type, element, function_->operands.size()));
  return Operand::of(Kind::List, first, static_cast<int64_t>(count));
}

Operand Parser::bindElement(const Slot& slot, Mod type, const Element& element, uint32_t index) {
  const auto refuse = [&](const llvm::Twine& rule) {
    failAt(element.token.position, "'" + llvm::StringRef(slot.name) + "' must be " + rule);
  };
  Operand operand = element.operand;
  if (operand.kind == Kind::Label) {
    if (slot.role != isa::Role::label)
      failAt(element.token.position, "'" + element.token.text + "' is not declared");
    forwardUses_.push_back({element.token, block_, NoIndex, index});
    return operand;
  }
  if (slot.role == isa::Role::label)
    refuse("a label");
  const bool isResult = slot.shape == Shape::Arguments && operand.kind == Kind::Variable;
  const bool needsRegister = slot.is(Slot::RegisterOnly) || (slot.is(Slot::Output) && !isResult);
  if (needsRegister && operand.kind != Kind::Register && operand.kind != Kind::Sink)
    refuse("a register");
  if (slot.is(Slot::ConstantOnly) && operand.kind != Kind::Immediate)
    refuse("a constant");
  if (operand.kind == Kind::Immediate) {
    operand.value = bitsAs(element.constant, type, element.token.position);
    if (const std::optional<std::string> rule = slot.reject(operand.value))
      refuse(*rule);
  }
  return operand;
}

void Parser::resolveForwardUses() {
  for (const ForwardUse& use : std::exchange(forwardUses_, {})) {
    const Symbol* symbol = find(symbols_, use.name.text, use.block);
    if (!symbol || symbol->operand.kind != Kind::Label)
      failAt(use.name.position, "there is no label '" + use.name.text + "'");
    if (use.table == NoIndex)
      function_->operands[use.index] = symbol->operand;
    else
      function_->branchTables[use.table][use.index] = symbol->operand.index;
  }
}

void Parser::append(Statement statement, uint32_t position) {
  function_->body.push_back(statement);
  function_->positions.push_back(position);
}

} // namespace ferry::ptx
