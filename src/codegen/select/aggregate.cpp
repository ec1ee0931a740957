// Aggregates and vectors are lists of scalars, so most of these instructions emit nothing.
#include "codegen/select/integer.h"
#include "codegen/select/select.h"

namespace ferry::codegen {
namespace {

unsigned firstPartOf(const FunctionSelector& s, llvm::Type* type, llvm::ArrayRef<unsigned> indices) {
  unsigned first = 0;
  for (const unsigned index : indices) {
    llvm::Type* member = type->getContainedType(type->isStructTy() ? index : 0);
    first += type->isStructTy() ? s.layoutOf(type).memberStarts[index] : index * s.layoutOf(member).size();
    type = member;
  }
  return first;
}

/// The scalars of the operand of an insertion, to be changed. A chain of insertions reuses one list, or building a
/// value of n parts would take n copies of it.
llvm::MutableArrayRef<Scalar> editableParts(FunctionSelector& s, const llvm::Value* whole) {
  Parts parts = s.parts(whole);
  if (!llvm::isa<llvm::InsertValueInst, llvm::InsertElementInst>(whole) || !whole->hasOneUse())
    parts = s.keep(parts);
  return {const_cast<Scalar*>(parts.data()), parts.size()};
}

/// An index of any width, as one scalar. Those that do not fit are out of range, where any result will do.
Scalar indexOf(FunctionSelector& s, const llvm::Value* index) {
  return resize(s.builder(), s.parts(index).front(), 32);
}

Scalar isAt(Builder& b, Scalar index, unsigned position) {
  return compareIntegers(b, llvm::CmpInst::ICMP_EQ, index, Scalar::u32(position));
}

} // namespace

Parts selectExtractValue(FunctionSelector& s, const llvm::ExtractValueInst& extract) {
  const llvm::Value* whole = extract.getAggregateOperand();
  const unsigned first = firstPartOf(s, whole->getType(), extract.getIndices());
  return s.parts(whole).slice(first, s.layoutOf(extract.getType()).size());
}

Parts selectInsertValue(FunctionSelector& s, const llvm::InsertValueInst& insert) {
  const llvm::MutableArrayRef<Scalar> result = editableParts(s, insert.getAggregateOperand());
  llvm::copy(s.parts(insert.getInsertedValueOperand()),
             result.begin() + firstPartOf(s, insert.getType(), insert.getIndices()));
  return result;
}

Parts selectExtractElement(FunctionSelector& s, const llvm::User& extract) {
  const Parts vector = s.parts(extract.getOperand(0));
  const unsigned count = elementCount(extract.getOperand(0)->getType());
  const Scalar index = indexOf(s, extract.getOperand(1));
  if (index.isConstant())
    return elementOf(vector, count, index.zext() % count);

  // Each bit of the index halves the candidates.
  PartVector candidates(vector);
  const size_t size = vector.size() / count;
  for (unsigned bit = 0, stride = size; stride < vector.size(); ++bit, stride *= 2)
    for (size_t first = 0; first + stride < vector.size(); first += size_t{2} * stride)
      for (size_t part = first; part < first + size; ++part)
        candidates[part] =
            choose(s.builder(), slice(s.builder(), index, bit, 1), candidates[part + stride], candidates[part]);
  return s.keep(Parts(candidates).take_front(size));
}

Parts selectInsertElement(FunctionSelector& s, const llvm::User& insert) {
  const llvm::MutableArrayRef<Scalar> result = editableParts(s, insert.getOperand(0));
  const Parts element = s.parts(insert.getOperand(1));
  const Scalar index = indexOf(s, insert.getOperand(2));
  if (index.isConstant()) {
    llvm::copy(element, result.begin() + index.zext() % elementCount(insert.getType()) * element.size());
    return result;
  }
  for (auto [position, part] : llvm::enumerate(result))
    part = choose(s.builder(), isAt(s.builder(), index, position / element.size()), element[position % element.size()],
                  part);
  return result;
}

Parts selectShuffle(FunctionSelector& s, const llvm::User& shuffle) {
  const auto* instruction = llvm::dyn_cast<llvm::ShuffleVectorInst>(&shuffle);
  const llvm::ArrayRef<int> mask =
      instruction != nullptr ? instruction->getShuffleMask() : llvm::cast<llvm::ConstantExpr>(shuffle).getShuffleMask();
  const unsigned count = elementCount(shuffle.getOperand(0)->getType());
  const std::array sources{s.parts(shuffle.getOperand(0)), s.parts(shuffle.getOperand(1))};
  const Parts undefined = s.parts(llvm::PoisonValue::get(shuffle.getType()->getScalarType()));
  return mapElements(s, shuffle.getType(), [&](unsigned index) {
    return mask[index] < 0 ? undefined : elementOf(sources[mask[index] / count], count, mask[index] % count);
  });
}

Parts selectSelect(FunctionSelector& s, const llvm::SelectInst& select) {
  Builder& b = s.builder();
  const Parts condition = s.parts(select.getCondition());
  if (select.getType()->isPointerTy()) {
    const unsigned space = s.spaceOf(&select);
    const Scalar ifTrue = s.addressIn(space, s.pointer(select.getTrueValue()));
    return s.keep(choose(b, condition[0], ifTrue, s.addressIn(space, s.pointer(select.getFalseValue()))));
  }

  const Parts ifTrue = s.parts(select.getTrueValue());
  const Parts ifFalse = s.parts(select.getFalseValue());
  const bool isFloat = select.getType()->getScalarType()->isFloatTy();
  if (condition.size() == 1)
    return mapWords(s, select.getType(), ifTrue, ifFalse,
                    [&](Scalar x, Scalar y) { return choose(b, condition[0], x, y, isFloat); });
  const llvm::MutableArrayRef<Scalar> result = s.allocate(ifTrue.size());
  for (auto [index, part] : llvm::enumerate(result))
    part = choose(b, condition[index * condition.size() / result.size()], ifTrue[index], ifFalse[index], isFloat);
  return result;
}

Parts selectFreeze(FunctionSelector& s, const llvm::FreezeInst& freeze) {
  const llvm::Value* source = freeze.getOperand(0);
  PartVector parts(freeze.getType()->isPointerTy() ? s.keepPointer(&freeze, s.pointer(source)) : s.parts(source));
  for (Scalar& part : parts)
    if (part.isUndefined())
      part = Scalar::constant(part.bits, 0);
  return s.keep(parts);
}

} // namespace ferry::codegen
