// Inline assembly passes through as text. Each distinct string is read once, for its operands and for the mnemonics
// that the target must have.

#include "codegen/select/integer.h"
#include "codegen/select/select.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>

#include <numeric>

namespace ferry::codegen {
namespace {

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

/// Looks only at the start of each statement, past braces, labels, guards and comments.
void checkMnemonics(ModuleContext& context, StringRef text, AsmTemplate& result) {
  const auto isWordCharacter = [](char c) {
    return llvm::isAlnum(c) || llvm::is_contained({'.', '_', ':', '@', '!', '%', '$'}, c);
  };
  bool atStart = true;
  while (!text.empty()) {
    if (text.starts_with("//") || text.starts_with("/*")) {
      text = text.drop_front(2).split(text[1] == '/' ? "\n" : "*/").second;
    } else if (!atStart) {
      text = text.substr(text.find_first_of(";/", text.front() == '/' ? 1 : 0));
      atStart = text.starts_with(";");
    } else if (const StringRef word = text.take_while(isWordCharacter); word.empty()) {
      text = text.drop_front();
    } else {
      text = text.drop_front(word.size());
      if (word.front() == '@' || word.back() == ':' || text.ltrim().starts_with(":"))
        continue;
      const auto [known, isNew] = context.asmRequirements.try_emplace(word);
      if (isNew)
        known->second = isa::leastRequirement(word);
      context.output.require(known->second, "'" + word + "' in the inline assembly");
      if (word.starts_with("tcgen05.") && word.contains(".cta_group::"))
        result.ctaGroup = word.contains(".cta_group::2") ? Mod::cta_group_2 : Mod::cta_group_1;
      atStart = false;
    }
  }
}

const AsmTemplate& templateOf(ModuleContext& context, const llvm::InlineAsm& assembly) {
  if (const auto known = context.asmTemplates.find(&assembly); known != context.asmTemplates.end())
    return known->second;
  AsmTemplate result{.index = static_cast<uint32_t>(context.output.ptx.inlineAsm.size())};
  readConstraints(assembly.getConstraintString(), result);
  ptx::InlineAsm text = readText(assembly.getAsmString(), result.constraints.size());
  checkMnemonics(context, text.text, result);
  if (llvm::any_of(result.constraints, [](const Constraint& constraint) { return constraint.bits == 128; }))
    context.output.use({Op::mov, Mod::b128});
  context.output.ptx.inlineAsm.push_back(std::move(text));
  return context.asmTemplates[&assembly] = std::move(result);
}

/// Integers and pointers are cut or extended to fit their register, as llc does. Other types must fit.
void checkFit(const llvm::Type* type, unsigned valueBits, unsigned registerBits) {
  if (valueBits == 0 || (valueBits > registerBits && !type->isIntOrPtrTy()))
    fail("an inline assembly operand of type '" + spell(type) + "' does not fit its " + llvm::Twine(registerBits) +
         "-bit register");
}

Scalar inputOf(FunctionSelector& s, const llvm::Value* argument, unsigned bits) {
  Builder& b = s.builder();
  Parts parts = s.parts(argument);
  // Triton passes a struct for its first member, which is what llc takes.
  llvm::Type* type = argument->getType();
  if (type->isStructTy() && type->getStructNumElements() != 0) {
    type = type->getStructElementType(0);
    parts = parts.take_front(s.layoutOf(type).size());
  }
  if (bits == 0) {
    if (parts.size() != 1 || !(parts[0].isConstant() || parts[0].kind == Scalar::Kind::Named))
      fail("an inline assembly operand with the constraint 'n' or 'i' must be a constant");
    return parts[0].isConstant() && parts[0].bits > 1 ? resize(b, parts[0], 64, true) : parts[0];
  }
  if (parts.size() == 1 && parts[0].bits == bits)
    return parts[0];
  checkFit(type, totalBits(parts), bits);
  return concat(b, regroup(b, parts, bits == 128 ? llvm::ArrayRef<uint8_t>{64, 64} : llvm::ArrayRef<uint8_t>(bits)));
}

} // namespace

Parts selectInlineAsm(FunctionSelector& s, const llvm::CallInst& call) {
  Builder& b = s.builder();
  const auto& assembly = *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
  const AsmTemplate& known = templateOf(s.context(), assembly);
  s.context().ctaGroups.use(s.source(), known.ctaGroup);
  const TypeLayout& layout = s.layoutOf(call.getType());
  const llvm::ArrayRef<Constraint> constraints = known.constraints;

  llvm::SmallVector<ptx::Operand, 16> operands(constraints.size());
  llvm::SmallVector<std::pair<uint32_t, ptx::Operand>, 8> ties;
  for (uint32_t index = known.outputCount; index < constraints.size(); ++index) {
    const Constraint& constraint = constraints[index];
    const Scalar input = inputOf(s, call.getArgOperand(index - known.outputCount), constraint.bits);
    if (constraint.tiedTo == ptx::NoIndex)
      operands[index] = constraint.bits == 0 ? b.movableOperand(input) : b.registerOperand(input);
    else if (!input.isUndefined())
      ties.emplace_back(constraint.tiedTo, b.movableOperand(input));
  }
  PartVector outputs;
  outputs.reserve(known.outputCount);
  for (auto [index, constraint] : llvm::enumerate(constraints)) {
    if (index < known.outputCount)
      operands[index] = b.registerOperand(outputs.emplace_back(b.newRegister(constraint.bits)));
    else if (constraint.tiedTo != ptx::NoIndex)
      operands[index] = operands[constraint.tiedTo];
  }

  SsaFunction& function = b.function();
  const uint32_t firstCopy = function.copies.size();
  for (const auto& [output, source] : ties)
    function.copies.push_back({outputs[output].index, source});
  if (!ties.empty())
    function.ties.push_back(
        {static_cast<uint32_t>(function.code.body.size()), {firstCopy, static_cast<uint32_t>(function.copies.size())}});
  const bool hasEffect = assembly.hasSideEffects() || known.outputCount == 0 || call.mayWriteToMemory();
  b.append(ptx::Statement::Kind::InlineAsm, known.index, operands, known.outputCount,
           hasEffect ? Effect::Some : Effect::None);

  if (std::ranges::equal(outputs, layout.widths, {}, &Scalar::bits) && !layout.isPacked())
    return s.keep(outputs);
  PartVector result;
  for (auto [index, output] : llvm::enumerate(outputs)) {
    llvm::Type* type = outputs.size() == 1 ? call.getType() : call.getType()->getStructElementType(index);
    const llvm::ArrayRef<uint8_t> widths = s.layoutOf(type).widths;
    checkFit(type, std::accumulate(widths.begin(), widths.end(), 0U), output.bits);
    llvm::append_range(result, regroup(b, output, widths));
  }
  return s.keep(result);
}

} // namespace ferry::codegen
