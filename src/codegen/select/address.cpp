// Addresses. Every constant that can be moved out of an index becomes the address's offset: accesses that differ only
// by constants then share one register, which saves ptxas both arithmetic and registers.
#include "codegen/linear_sum.h"
#include "codegen/select/integer.h"
#include "codegen/select/select.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>

namespace ferry::codegen {
namespace {

using llvm::Instruction;

constexpr uint64_t MaxLocalBytes = uint64_t{512} * 1024;

/// `address + index * scale`, where `index` is first extended or truncated.
Scalar addScaled(Builder& b, Scalar address, Scalar index, uint64_t scale, bool isSigned) {
  const unsigned bits = address.bits;
  if (index.isConstant())
    return offsetBy(b, address, static_cast<int64_t>(resize(b, index, 64, isSigned).zext() * scale));

  Scalar product;
  if (bits == 64 && index.bits <= 32 && scale != 1 && (llvm::isUInt<31>(scale) || (isSigned && llvm::isInt<32>(scale))))
    product =
        b.compute({Op::mul, Mod::wide, intType(32, isSigned)}, {resize(b, index, 32, isSigned), Scalar::u32(scale)});
  else
    product = binary(b, Instruction::Mul, resize(b, index, bits, isSigned), Scalar::constant(bits, scale));
  const int64_t offset = address.kind == Scalar::Kind::Slice ? 0 : std::exchange(address.value, 0);
  return offsetBy(b, binary(b, Instruction::Add, address, product), offset);
}

/// The block from which a value is there; the first for a constant.
uint32_t birthOf(FunctionSelector& s, Scalar value) {
  const bool inRegister = value.kind == Scalar::Kind::Register || value.kind == Scalar::Kind::Slice;
  return inRegister ? s.builder().function().registers[value.index].block : 0;
}

/// The oldest first: in a loop, `a[row + i]` is then `(a + row)[i]`, and ptxas computes the first half only once.
Scalar addTerms(FunctionSelector& s, Scalar address, const LinearSum& sum) {
  llvm::SmallVector<std::pair<uint32_t, unsigned>, 4> order;
  const bool inLoop = s.builder().function().blocks[s.builder().block()].loop != 0;
  for (auto [index, term] : llvm::enumerate(sum.terms))
    order.emplace_back(inLoop && sum.terms.size() > 1 ? birthOf(s, s.parts(term.value).front()) : 0, index);
  std::ranges::sort(order);
  for (const unsigned index : llvm::make_second_range(order))
    address = addTerm(s, address, sum.terms[index]);
  return offsetBy(s.builder(), address, static_cast<int64_t>(sum.offset));
}

/// Takes an address in a loop apart, if only one of its terms changes there. The rest then needs a register of its
/// own, so this is worth it only where the alternative is 64-bit arithmetic.
std::optional<Scalar> separateFromLoop(FunctionSelector& s, const llvm::GEPOperator& gep, const LinearSum& own,
                                       Scalar base) {
  const uint32_t loop = s.builder().function().blocks[s.builder().block()].loop;
  const auto isWide = [](const LinearSum::Term& term) { return term.value->getType()->getIntegerBitWidth() > 32; };
  if (loop == 0 || (llvm::none_of(own.terms, isWide) && (own.terms.empty() || birthOf(s, base) < loop)))
    return std::nullopt;
  LinearSum whole(base.bits, LinearSum::Split::Always);
  if (birthOf(s, base) < loop) {
    whole.addIndices(gep, s.context().dataLayout);
  } else {
    const llvm::Value* root = whole.addPointer(&gep, s.context().dataLayout);
    if (s.spaceOf(root) != s.spaceOf(&gep) || (llvm::none_of(own.terms, isWide) && llvm::none_of(whole.terms, isWide)))
      return std::nullopt;
    base = s.pointer(root).address;
  }
  const auto varies = [&](const LinearSum::Term& term) { return birthOf(s, s.parts(term.value).front()) >= loop; };
  if (birthOf(s, base) >= loop || whole.terms.size() < 2 || llvm::count_if(whole.terms, varies) != 1)
    return std::nullopt;

  LinearSum::Term* const found = llvm::find_if(whole.terms, varies);
  const LinearSum::Term varying = *found;
  whole.terms.erase(found);
  const auto steady = [&] { return addTerms(s, base, whole); };
  // ptxas does the arithmetic of the other spaces in 32 bits.
  const bool isGlobal = s.spaceOf(&gep) == Global || s.spaceOf(&gep) == Generic;
  const std::optional<Scalar> advancing = isGlobal ? s.loopPointer(varying, steady) : std::nullopt;
  return advancing ? *advancing : addTerm(s, steady(), varying);
}

Scalar selectGepLane(FunctionSelector& s, const llvm::GEPOperator& gep, unsigned lane) {
  const llvm::DataLayout& dataLayout = s.context().dataLayout;
  const auto laneOf = [&](const llvm::Value* value) {
    const unsigned count = elementCount(value->getType());
    return elementOf(s.parts(value), count, lane % count).front();
  };
  Scalar address = laneOf(gep.getPointerOperand());
  for (auto step = llvm::gep_type_begin(gep); step != llvm::gep_type_end(gep); ++step)
    address = addScaled(s.builder(), address, step.isStruct() ? Scalar::u32(1) : laneOf(step.getOperand()),
                        stepSize(step, dataLayout), true);
  return address;
}

} // namespace

Scalar addTerm(FunctionSelector& s, Scalar address, const LinearSum::Term& term) {
  return addScaled(s.builder(), address, s.parts(term.value).front(), term.scale, term.isSigned);
}

Parts selectGep(FunctionSelector& s, const llvm::GEPOperator& gep) {
  if (gep.getType()->isVectorTy())
    return mapElements(s, gep.getType(), [&](unsigned lane) { return selectGepLane(s, gep, lane); });

  const Scalar address = s.addressIn(s.spaceOf(&gep), s.pointer(gep.getPointerOperand()));
  LinearSum sum(address.bits, LinearSum::Split::ForConstants);
  sum.addIndices(gep, s.context().dataLayout);
  const std::optional<Scalar> separated = separateFromLoop(s, gep, sum, address);
  return s.keep(separated ? *separated : addTerms(s, address, sum));
}

Pointer selectAccessAddress(FunctionSelector& s, const Instruction& access) {
  const llvm::Value* operand = llvm::getLoadStorePointerOperand(&access);
  Pointer pointer = s.pointer(operand);
  if (pointer.address.kind != Scalar::Kind::Register)
    return pointer;
  Builder& b = s.builder();
  UsedAddresses& used = s.usedAddresses();
  const Scalar computed = pointer.address;
  // Most accesses differ from an earlier one only in their offset.
  if (const UsedAddresses::Choice* earlier = used.choiceFor(computed.index);
      earlier != nullptr && b.function().blocks[earlier->block].dominates(b.function().blocks[b.block()]))
    return {offsetBy(b, earlier->base, computed.value), pointer.space};

  LinearSum sum(pointer.address.bits, LinearSum::Split::Products);
  const llvm::Value* root = sum.addPointer(operand, s.context().dataLayout);
  sum.normalise();
  if (sum.terms.empty() || s.spaceOf(root) != pointer.space)
    return pointer;
  const auto route = used.findRoute(root, sum, b.function(), b.block());
  // An address from another block is there already, and may be from outside a loop.
  if (route && (!route->step || b.function().registers[pointer.address.index].block == b.block()))
    pointer.address =
        offsetBy(b, route->step ? addTerm(s, route->from->address, *route->step) : route->from->address, route->offset);
  used.choose(computed.index, {offsetBy(b, pointer.address, static_cast<int64_t>(-computed.zext())), b.block()});
  used.add(root, {std::move(sum), pointer.address, b.block()});
  return pointer;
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
