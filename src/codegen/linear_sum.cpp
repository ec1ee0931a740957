#include "codegen/linear_sum.h"

#include "codegen/error.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/KnownBits.h>

namespace ferry::codegen {

using llvm::Instruction;

/// How far into an index expression to look.
constexpr unsigned MaxDepth = 5;
constexpr unsigned MaxGepChain = 8;
constexpr unsigned MaxProductTerms = 4;

uint64_t stepSize(const llvm::gep_type_iterator& step, const llvm::DataLayout& dataLayout) {
  if (step.getIndexedType()->isScalableTy())
    fail("PTX has no scalable vectors");
  if (!step.isStruct())
    return step.getSequentialElementStride(dataLayout);
  const uint64_t member = llvm::cast<llvm::Constant>(step.getOperand())->getUniqueInteger().getZExtValue();
  return dataLayout.getStructLayout(step.getStructType())->getElementOffset(member);
}

void LinearSum::addIndices(const llvm::GEPOperator& gep, const llvm::DataLayout& dataLayout) {
  for (auto step = llvm::gep_type_begin(gep); step != llvm::gep_type_end(gep); ++step) {
    if (step.isStruct())
      offset += stepSize(step, dataLayout);
    else
      add({step.getOperand(), stepSize(step, dataLayout), true}, 0);
  }
}

const llvm::Value* LinearSum::addPointer(const llvm::Value* pointer, const llvm::DataLayout& dataLayout) {
  for (unsigned step = 0; step < MaxGepChain && llvm::isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator>(pointer);
       ++step) {
    const llvm::Value* base = llvm::cast<llvm::User>(pointer)->getOperand(0);
    if (const auto* gep = llvm::dyn_cast<llvm::GEPOperator>(pointer))
      addIndices(*gep, dataLayout);
    else if (dataLayout.getPointerTypeSizeInBits(base->getType()) < bits_)
      break;
    pointer = base;
  }
  return pointer;
}

AddressPattern patternOf(const llvm::Value* pointer, const llvm::DataLayout& dataLayout) {
  // Enough for any alignment that an instruction needs. A change of space leaves these bits as they are.
  constexpr unsigned Bits = 16;
  LinearSum sum(Bits, LinearSum::Split::Always);
  llvm::KnownBits known = llvm::computeKnownBits(sum.addPointer(pointer, dataLayout), dataLayout).trunc(Bits);
  const auto constant = [](uint64_t value) {
    return llvm::KnownBits::makeConstant(llvm::APInt(64, value).trunc(Bits));
  };
  for (const LinearSum::Term& term : sum.terms) {
    const llvm::KnownBits index = llvm::computeKnownBits(term.value, dataLayout).anyextOrTrunc(Bits);
    known = llvm::KnownBits::add(known, llvm::KnownBits::mul(index, constant(term.scale)));
  }
  known = llvm::KnownBits::add(known, constant(sum.offset));
  const uint64_t modulus = known.hasConflict() ? 1 : uint64_t{1} << (known.Zero | known.One).countr_one();
  return {known.One.getZExtValue() % modulus, modulus};
}

void LinearSum::add(Term term, unsigned depth) {
  if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(term.value)) {
    const llvm::APInt& value = constant->getValue();
    offset += (term.isSigned ? value.sextOrTrunc(64) : value.zextOrTrunc(64)).getZExtValue() * term.scale;
    return;
  }
  const auto* instruction = llvm::dyn_cast<Instruction>(term.value);
  if (instruction != nullptr && depth < MaxDepth && addOperands(*instruction, term, depth + 1))
    return;
  term.isSigned = term.isSigned && term.value->getType()->getIntegerBitWidth() < bits_;
  terms.push_back(term);
}

void LinearSum::normalise() {
  const auto identity = [](const Term& term) {
    return std::tie(term.value, term.isSigned, term.factor, term.factorIsSigned);
  };
  std::ranges::sort(terms, {}, identity);
  for (size_t next = 1; next < terms.size(); ++next)
    if (identity(terms[next - 1]) == identity(terms[next]))
      terms[next].scale += std::exchange(terms[next - 1].scale, 0);
  llvm::erase_if(terms, [&](const Term& term) { return term.scale << (64 - bits_) == 0; });
}

bool LinearSum::addProduct(const Instruction& product, Term term, unsigned depth) {
  std::array sides{LinearSum(bits_, Split::Always), LinearSum(bits_, Split::Always)};
  for (const unsigned side : {0, 1})
    sides[side].add({product.getOperand(side), 1, term.isSigned}, depth);
  if (sides[0].terms.size() * sides[1].terms.size() > MaxProductTerms)
    return false;
  offset += sides[0].offset * sides[1].offset * term.scale;
  for (const unsigned side : {0, 1})
    for (const Term& own : sides[side].terms)
      terms.push_back({own.value, own.scale * sides[1 - side].offset * term.scale, own.isSigned});
  for (const Term& x : sides[0].terms)
    for (const Term& y : sides[1].terms) {
      const auto& [first, second] = std::minmax(x, y);
      terms.push_back({first.value, x.scale * y.scale * term.scale, first.isSigned, second.value, second.isSigned});
    }
  return true;
}

/// Whether extending the result of `operation` is the same as extending its operands first.
bool LinearSum::distributes(const Instruction& operation, bool isSigned) const {
  if (const auto* bitwise = llvm::dyn_cast<llvm::PossiblyDisjointInst>(&operation))
    return bitwise->isDisjoint();
  return operation.getType()->getIntegerBitWidth() >= bits_ ||
         (isSigned ? operation.hasNoSignedWrap() : operation.hasNoUnsignedWrap());
}

/// Adds the operands of `instruction` in its place, if that is exact and wanted.
bool LinearSum::addOperands(const Instruction& instruction, Term term, unsigned depth) {
  const unsigned opcode = instruction.getOpcode();
  if (opcode == Instruction::SExt || opcode == Instruction::ZExt) {
    if (opcode == Instruction::SExt && !term.isSigned && instruction.getType()->getIntegerBitWidth() < bits_)
      return false;
    // A value that is known not to be negative may be extended either way.
    const auto* source = llvm::dyn_cast<llvm::OverflowingBinaryOperator>(instruction.getOperand(0));
    const bool prefersSigned = source != nullptr && !source->hasNoUnsignedWrap() && source->hasNoSignedWrap();
    add({instruction.getOperand(0), term.scale,
         opcode == Instruction::SExt || (instruction.hasNonNeg() && prefersSigned)},
        depth);
    return true;
  }

  const bool scales = opcode == Instruction::Shl || opcode == Instruction::Mul;
  const bool sums = opcode == Instruction::Add || opcode == Instruction::Sub || opcode == Instruction::Or;
  if (!(scales || sums) || !distributes(instruction, term.isSigned))
    return false;
  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
  if (opcode == Instruction::Mul && constant == nullptr && split_ == Split::Products)
    return addProduct(instruction, term, depth);
  if (scales &&
      (constant == nullptr || constant->getBitWidth() > 64 || (opcode == Instruction::Shl && constant->uge(63))))
    return false;

  const size_t termsBefore = terms.size();
  const uint64_t offsetBefore = offset;
  if (scales) {
    const uint64_t factor = opcode == Instruction::Shl ? uint64_t{1} << constant->getZExtValue()
                            : term.isSigned            ? constant->getSExtValue()
                                                       : constant->getZExtValue();
    add({instruction.getOperand(0), term.scale * factor, term.isSigned}, depth);
  } else {
    add({instruction.getOperand(0), term.scale, term.isSigned}, depth);
    add({instruction.getOperand(1), opcode == Instruction::Sub ? -term.scale : term.scale, term.isSigned}, depth);
  }
  if (split_ != Split::ForConstants || offset != offsetBefore)
    return true;
  terms.truncate(termsBefore);
  return false;
}

} // namespace ferry::codegen
