// Addresses. Every constant that can be moved out of an index becomes the address's offset: accesses that differ only
// by constants then share one register, which saves ptxas both arithmetic and registers.
#include "codegen/select/integer.h"
#include "codegen/select/select.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>

namespace ferry::codegen {
namespace {

using llvm::Instruction;

/// How far into an index expression constants are sought.
constexpr unsigned MaxDepth = 5;

constexpr uint64_t MaxLocalBytes = uint64_t{512} * 1024;

/// `value`, extended or truncated to the width of the address, times `scale`.
struct Term {
  const llvm::Value* value;
  uint64_t scale;
  bool isSigned;
};

/// A sum of terms and a constant, in arithmetic that wraps at the width of the address.
class LinearSum {
public:
  explicit LinearSum(unsigned bits) : bits_(bits) {}

  void add(Term term, unsigned depth = 0) {
    if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(term.value)) {
      const llvm::APInt& value = constant->getValue();
      offset += (term.isSigned ? value.sextOrTrunc(64) : value.zextOrTrunc(64)).getZExtValue() * term.scale;
      return;
    }
    const auto* instruction = llvm::dyn_cast<Instruction>(term.value);
    if (instruction == nullptr || depth == MaxDepth || !split(*instruction, term, depth + 1))
      terms.push_back(term);
  }

  llvm::SmallVector<Term, 4> terms;
  uint64_t offset = 0;

private:
  /// Whether extending the result of `operation` is the same as extending its operands first.
  bool distributes(const Instruction& operation, bool isSigned) const {
    if (const auto* bitwise = llvm::dyn_cast<llvm::PossiblyDisjointInst>(&operation))
      return bitwise->isDisjoint();
    return operation.getType()->getIntegerBitWidth() >= bits_ ||
           (isSigned ? operation.hasNoSignedWrap() : operation.hasNoUnsignedWrap());
  }

  /// Adds the operands of `instruction` in its place, if that is exact and pays.
  bool split(const Instruction& instruction, Term term, unsigned depth) {
    const unsigned opcode = instruction.getOpcode();
    if (opcode == Instruction::SExt || opcode == Instruction::ZExt) {
      if (opcode == Instruction::SExt && !term.isSigned && instruction.getType()->getIntegerBitWidth() < bits_)
        return false;
      const auto* source = llvm::dyn_cast<llvm::OverflowingBinaryOperator>(instruction.getOperand(0));
      const bool either = opcode == Instruction::ZExt && instruction.hasNonNeg();
      const bool isSigned = either ? source != nullptr && !source->hasNoUnsignedWrap() && source->hasNoSignedWrap()
                                   : opcode == Instruction::SExt;
      add({instruction.getOperand(0), term.scale, isSigned}, depth);
      return true;
    }

    const bool scales = opcode == Instruction::Shl || opcode == Instruction::Mul;
    const bool sums = opcode == Instruction::Add || opcode == Instruction::Sub || opcode == Instruction::Or;
    if (!(scales || sums) || !distributes(instruction, term.isSigned))
      return false;
    const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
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
    if (offset == offsetBefore)
      terms.truncate(termsBefore);
    return offset != offsetBefore;
  }

  unsigned bits_;
};

/// `address + index * scale`, where `index` is first extended or truncated.
Scalar addScaled(Builder& b, Scalar address, Scalar index, uint64_t scale, bool isSigned) {
  const unsigned bits = address.bits;
  if (index.isConstant())
    return offsetBy(b, address, static_cast<int64_t>(resize(b, index, 64, isSigned).zext() * scale));

  Scalar product;
  if (bits == 64 && index.bits <= 32 && scale > 1 && llvm::isUInt<31>(scale))
    product =
        b.compute({Op::mul, Mod::wide, intType(32, isSigned)}, {resize(b, index, 32, isSigned), Scalar::u32(scale)});
  else
    product = binary(b, Instruction::Mul, resize(b, index, bits, isSigned), Scalar::constant(bits, scale));
  const int64_t offset = address.kind == Scalar::Kind::Slice ? 0 : std::exchange(address.value, 0);
  return offsetBy(b, binary(b, Instruction::Add, address, product), offset);
}

uint64_t strideOf(const llvm::gep_type_iterator& step, const llvm::DataLayout& dataLayout) {
  const llvm::TypeSize stride = step.getSequentialElementStride(dataLayout);
  if (stride.isScalable())
    fail("PTX has no scalable vectors");
  return stride.getFixedValue();
}

uint64_t memberOffset(const llvm::gep_type_iterator& step, const llvm::DataLayout& dataLayout) {
  const uint64_t member = llvm::cast<llvm::Constant>(step.getOperand())->getUniqueInteger().getZExtValue();
  return dataLayout.getStructLayout(step.getStructType())->getElementOffset(member);
}

Scalar selectGepLane(FunctionSelector& s, const llvm::GEPOperator& gep, unsigned lane) {
  const llvm::DataLayout& dataLayout = s.context().dataLayout;
  const auto laneOf = [&](const llvm::Value* value) {
    const unsigned count = elementCount(value->getType());
    return elementOf(s.parts(value), count, lane % count).front();
  };
  Scalar address = laneOf(gep.getPointerOperand());
  for (auto step = llvm::gep_type_begin(gep); step != llvm::gep_type_end(gep); ++step)
    address = step.isStruct()
                  ? offsetBy(s.builder(), address, static_cast<int64_t>(memberOffset(step, dataLayout)))
                  : addScaled(s.builder(), address, laneOf(step.getOperand()), strideOf(step, dataLayout), true);
  return address;
}

} // namespace

Parts selectGep(FunctionSelector& s, const llvm::GEPOperator& gep) {
  if (gep.getType()->isVectorTy())
    return mapElements(s, gep.getType(), [&](unsigned lane) { return selectGepLane(s, gep, lane); });

  const llvm::DataLayout& dataLayout = s.context().dataLayout;
  Scalar address = s.addressIn(s.spaceOf(&gep), s.pointer(gep.getPointerOperand()));
  LinearSum sum(address.bits);
  for (auto step = llvm::gep_type_begin(gep); step != llvm::gep_type_end(gep); ++step) {
    if (step.isStruct())
      sum.offset += memberOffset(step, dataLayout);
    else
      sum.add({step.getOperand(), strideOf(step, dataLayout), true});
  }
  for (const Term& term : sum.terms)
    address = addScaled(s.builder(), address, s.parts(term.value).front(), term.scale, term.isSigned);
  return s.keep(offsetBy(s.builder(), address, static_cast<int64_t>(sum.offset)));
}

Parts selectSpaceCast(FunctionSelector& s, const llvm::User& cast) {
  const llvm::Value* source = cast.getOperand(0);
  if (!cast.getType()->isVectorTy())
    return s.keepPointer(&cast, s.pointer(source));
  const Parts addresses = s.parts(source);
  return mapElements(s, cast.getType(), [&](unsigned lane) {
    return s.addressIn(cast.getType()->getPointerAddressSpace(),
                       {addresses[lane], source->getType()->getPointerAddressSpace()});
  });
}

Parts selectAlloca(FunctionSelector& s, const llvm::AllocaInst& alloca) {
  if (alloca.getAddressSpace() != Generic && alloca.getAddressSpace() != Local)
    fail("the stack is local memory, so an alloca must be in address space 0 or 5");
  if (alloca.getAllocatedType()->isScalableTy())
    fail("PTX has no scalable vectors");
  const llvm::DataLayout& dataLayout = s.context().dataLayout;
  const uint64_t alignment = alloca.getAlign().value();
  const uint64_t elementSize = dataLayout.getTypeAllocSize(alloca.getAllocatedType());
  const Scalar count = s.parts(alloca.getArraySize()).front();
  const uint64_t size = llvm::SaturatingMultiply(elementSize, count.isConstant() ? count.zext() : 1);
  if (std::max(size, alignment) > MaxLocalBytes)
    fail("a thread has at most " + llvm::Twine(MaxLocalBytes) + " bytes of local memory");

  if (count.isConstant() && alloca.getParent()->isEntryBlock())
    return s.keep(s.declare(
        {.space = Mod::local, .alignment = static_cast<uint32_t>(alignment), .count = std::max<uint64_t>(size, 1)}));

  Builder& b = s.builder();
  const Scalar bytes = binary(b, Instruction::Mul, resize(b, count, 64), Scalar::constant(64, elementSize));
  const Scalar address = b.newRegister(64);
  b.emit({Op::alloca, Mod::u64}, {address, bytes, Scalar::u32(std::max<uint64_t>(alignment, 8))});
  return s.keep(resize(b, address, s.pointerBits(Local)));
}

} // namespace ferry::codegen
