#include "codegen/asm_template.h"

#include "codegen/builder.h"
#include "codegen/error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>

namespace ferry::codegen {
namespace {

using isa::Slot;
using Constraint = AsmTemplate::Constraint;
using llvm::StringRef;

Constraint readConstraint(StringRef code, const AsmTemplate& known) {
  if (unsigned output = 0;
      !code.empty() && llvm::isDigit(code.front()) && !code.getAsInteger(10, output) && output < known.outputCount)
    return {known.constraints[output].bits, output};
  switch (code.size() == 1 ? code.front() : '?') {
  case 'b': return {1};
  case 'c':
  case 'h': return {16};
  case 'r':
  case 'f': return {32};
  case 'l':
  case 'd':
  case 'N': return {64};
  case 'q': return {128};
  case 'n':
  case 'i': return {0};
  default:
    fail("PTX has no inline assembly constraint '" + code +
         "'; it has b, c, h, r, f, l, d and q for registers, and n for constants");
  }
}

void readConstraints(StringRef list, AsmTemplate& result) {
  for (StringRef code : llvm::split(list, ',')) {
    code = code.trim(' ');
    if (code.empty() || code.front() == '~')
      continue;
    const bool isOutput = code.consume_front("=");
    // No output ever shares a register with an input that it is not tied to, so each is an early clobber already.
    result.constraints.push_back(readConstraint(code.ltrim("&%"), result));
    if (isOutput && result.constraints.back().bits == 0)
      fail("an output of inline assembly must be a register");
    result.outputCount += isOutput ? 1 : 0;
  }
}

/// Reads what follows a `$`.
void readEscape(StringRef& rest, size_t operandCount, ptx::InlineAsm& result) {
  const auto addHole = [&](uint32_t operand) {
    result.holes.push_back({static_cast<uint32_t>(result.text.size()), operand});
  };
  if (rest.consume_front("$")) {
    result.text += '$';
  } else if (rest.consume_front("{:uid}")) {
    addHole(ptx::InlineAsm::UniqueNumber);
  } else if (rest.consume_front("{:comment}")) {
    result.text += "//";
  } else if (rest.consume_front("{:private}")) {
    result.text += "$L__";
  } else if (rest.consume_front("|")) {
    // `$(first$|second$)` offers dialects, of which PTX has one.
    rest = rest.substr(rest.find("$)"));
  } else if (!rest.consume_front("(") && !rest.consume_front(")")) {
    const bool braced = rest.consume_front("{");
    uint32_t operand = 0;
    if (rest.consumeInteger(10, operand) || (braced && !rest.consume_front("}") && !rest.consume_front(":r}")))
      fail("cannot read '$" + rest.take_front(8) +
           "' in the inline assembly; write $0 for an operand and $$ for a dollar sign");
    if (operand >= operandCount)
      fail("the inline assembly refers to $" + llvm::Twine(operand) + ", but has " + llvm::Twine(operandCount) +
           " operands, which count from $0");
    addHole(operand);
  }
}

ptx::InlineAsm readText(StringRef rest, size_t operandCount) {
  ptx::InlineAsm result;
  result.text.reserve(rest.size());
  for (size_t dollar = 0; (dollar = rest.find('$')) != StringRef::npos;) {
    result.text += rest.take_front(dollar);
    rest = rest.drop_front(dollar + 1);
    readEscape(rest, operandCount, result);
  }
  result.text += rest;
  return result;
}

/// Removes the next mnemonic from `text`, with the braces, labels, guards and comments before it. Empty at the end.
StringRef takeMnemonic(StringRef& text) {
  const auto isWordCharacter = [](char c) { return llvm::isAlnum(c) || StringRef("._:@!%$").contains(c); };
  while (!text.empty()) {
    if (text.starts_with("//") || text.starts_with("/*")) {
      text = text.drop_front(2).split(text[1] == '/' ? "\n" : "*/").second;
      continue;
    }
    const StringRef word = text.take_while(isWordCharacter);
    text = text.drop_front(std::max<size_t>(word.size(), 1));
    if (!word.empty() && word.front() != '@' && word.back() != ':' && !text.ltrim().starts_with(":"))
      return word;
  }
  return {};
}

/// Removes the rest of a statement, and gives its operands; none if there is a comment among them.
StringRef takeOperands(StringRef& text) {
  const StringRef operands = text.take_front(text.find(';'));
  if (!operands.contains('/')) {
    text = text.drop_front(operands.size());
    return operands;
  }
  while (!text.empty() && text.front() != ';')
    text = text.starts_with("//")   ? text.split('\n').second
           : text.starts_with("/*") ? text.split("*/").second
                                    : text.drop_front();
  return {};
}

llvm::SmallVector<StringRef, 8> splitOperands(StringRef text) {
  llvm::SmallVector<StringRef, 8> operands;
  size_t start = 0;
  int depth = 0;
  for (auto [index, c] : llvm::enumerate(text)) {
    depth += c == '{' || c == '[' || c == '(' ? 1 : c == '}' || c == ']' || c == ')' ? -1 : 0;
    if (c == ',' && depth == 0)
      operands.push_back(text.slice(std::exchange(start, index + 1), index).trim());
  }
  operands.push_back(text.substr(start).trim());
  return operands;
}

/// ptxas itself checks the operands that must be constants, on the line of the PTX.
bool hasLimits(const Slot& slot) {
  return slot.shape == isa::Shape::Scalar && !slot.is(Slot::ConstantOnly) &&
         (slot.multiple > 1 || slot.least != std::numeric_limits<int64_t>::min());
}

/// Checks literals now, and notes the operands that limits apply to. Stops where the position of an operand is in
/// doubt.
void findLimits(const isa::Variant& variant, StringRef text, AsmTemplate& result) {
  if (llvm::none_of(variant.slots(), hasLimits))
    return;
  llvm::SmallVector<const Slot*, 8> slots;
  bool inBrackets = false;
  for (const Slot& slot : variant.slots()) {
    if (variant.takes(slot) && !inBrackets && !slot.is(Slot::AfterBar) && !slot.is(Slot::Instead) &&
        !slot.is(Slot::Selector))
      slots.push_back(&slot);
    inBrackets = (inBrackets || slot.is(Slot::OpensBracket)) && !slot.is(Slot::ClosesBracket);
  }

  const llvm::SmallVector<StringRef, 8> operands = splitOperands(text);
  for (auto [slot, operand] : llvm::zip(slots, operands)) {
    if (slot->is(Slot::Optional) && operands.size() != slots.size())
      return;
    if (int32_t literal = 0; hasLimits(*slot) && !operand.getAsInteger(0, literal))
      checkConstant(variant, *slot, literal);
    else if (uint32_t index = 0;
             hasLimits(*slot) && operand.starts_with("$") && !operand.drop_front().getAsInteger(10, index))
      result.limits.push_back({index, &variant, slot});
  }
}

} // namespace

void AsmTemplate::checkConstant(uint32_t operand, int64_t value) const {
  for (const Limit& limit : limits)
    if (limit.operand == operand)
      codegen::checkConstant(*limit.variant, *limit.slot, value);
}

const AsmTemplates::Instruction& AsmTemplates::lookUp(StringRef mnemonic) {
  const auto [entry, isNew] = instructions_.try_emplace(mnemonic);
  Instruction& instruction = entry->second;
  if (isNew) {
    if (const std::optional<isa::Mnemonic> parsed = llvm::expectedToOptional(isa::Mnemonic::parse(mnemonic)))
      instruction.variant = llvm::expectedToOptional(output_.ptx.variants.intern(*parsed)).value_or(nullptr);
    instruction.requirement =
        instruction.variant != nullptr ? instruction.variant->requirement() : isa::opcodeRequirement(mnemonic);
  }
  return instruction;
}

void AsmTemplates::checkStatements(StringRef text, AsmTemplate& result) {
  for (StringRef mnemonic; !(mnemonic = takeMnemonic(text)).empty();) {
    const Instruction& instruction = lookUp(mnemonic);
    output_.require(instruction.requirement, "'" + mnemonic + "' in the inline assembly");
    if (mnemonic.starts_with("tcgen05.") && mnemonic.contains(".cta_group::") && !mnemonic.contains('$'))
      result.ctaGroup = mnemonic.contains(".cta_group::2") ? Mod::cta_group_2 : Mod::cta_group_1;
    if (const StringRef operands = takeOperands(text); instruction.variant != nullptr)
      findLimits(*instruction.variant, operands, result);
  }
}

const AsmTemplate& AsmTemplates::of(const llvm::InlineAsm& assembly) {
  if (const auto known = templates_.find(&assembly); known != templates_.end())
    return known->second;
  AsmTemplate result{.index = static_cast<uint32_t>(output_.ptx.inlineAsm.size())};
  readConstraints(assembly.getConstraintString(), result);
  ptx::InlineAsm text = readText(assembly.getAsmString(), result.constraints.size());
  checkStatements(assembly.getAsmString(), result);
  if (llvm::any_of(result.constraints, [](const Constraint& constraint) { return constraint.bits == 128; }))
    output_.use({Op::mov, Mod::b128});
  output_.ptx.inlineAsm.push_back(std::move(text));
  return templates_[&assembly] = std::move(result);
}

} // namespace ferry::codegen
