// Inline assembly passes through as text, with a register or a constant in place of each operand.

#include "codegen/select/integer.h"
#include "codegen/select/select.h"

#include <llvm/IR/InlineAsm.h>

#include <numeric>

namespace ferry::codegen {
namespace {

using Constraint = AsmTemplate::Constraint;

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
  const AsmTemplate& known = s.context().asmTemplates.of(assembly);
  s.context().ctaGroups.use(s.source(), known.ctaGroup);
  const TypeLayout& layout = s.layoutOf(call.getType());
  const llvm::ArrayRef<Constraint> constraints = known.constraints;

  llvm::SmallVector<ptx::Operand, 16> operands(constraints.size());
  llvm::SmallVector<std::pair<uint32_t, ptx::Operand>, 8> ties;
  for (uint32_t index = known.outputCount; index < constraints.size(); ++index) {
    const Constraint& constraint = constraints[index];
    const Scalar input = inputOf(s, call.getArgOperand(index - known.outputCount), constraint.bits);
    if (input.kind == Scalar::Kind::Constant)
      known.checkConstant(index, input.sext());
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
