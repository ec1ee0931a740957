// The selection of each group of LLVM instructions. Each function gives the scalars of the result. Those that take a
// User also serve constant expressions.
#pragma once

#include "codegen/function_selector.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

namespace ferry::codegen {

Parts selectIntegerBinary(FunctionSelector& s, const llvm::User& user, unsigned opcode);
Parts selectIntegerCompare(FunctionSelector& s, const llvm::ICmpInst& compare);
Parts selectFloatArithmetic(FunctionSelector& s, const llvm::Instruction& instruction);
Parts selectFloatCompare(FunctionSelector& s, const llvm::FCmpInst& compare);
Parts selectIntegerCast(FunctionSelector& s, const llvm::User& user, unsigned opcode);
Parts selectFloatCast(FunctionSelector& s, const llvm::Instruction& cast);

Parts selectSelect(FunctionSelector& s, const llvm::SelectInst& select);
Parts selectFreeze(FunctionSelector& s, const llvm::FreezeInst& freeze);
Parts selectExtractValue(FunctionSelector& s, const llvm::ExtractValueInst& extract);
Parts selectInsertValue(FunctionSelector& s, const llvm::InsertValueInst& insert);
Parts selectExtractElement(FunctionSelector& s, const llvm::User& extract);
Parts selectInsertElement(FunctionSelector& s, const llvm::User& insert);
Parts selectShuffle(FunctionSelector& s, const llvm::User& shuffle);

Parts selectGep(FunctionSelector& s, const llvm::GEPOperator& gep);
/// The address of a load or a store, from an earlier one's if that is shorter.
Pointer selectAccessAddress(FunctionSelector& s, const llvm::Instruction& access);
Scalar addTerm(FunctionSelector& s, Scalar address, const LinearSum::Term& term);
Parts selectSpaceCast(FunctionSelector& s, const llvm::User& cast);
Parts selectAlloca(FunctionSelector& s, const llvm::AllocaInst& alloca);
Parts selectLoad(FunctionSelector& s, const llvm::LoadInst& load);
void selectStore(FunctionSelector& s, const llvm::StoreInst& store);

Parts selectAtomicLoad(FunctionSelector& s, const llvm::LoadInst& load);
void selectAtomicStore(FunctionSelector& s, const llvm::StoreInst& store);
Parts selectAtomicUpdate(FunctionSelector& s, const llvm::AtomicRMWInst& update);
Parts selectCompareExchange(FunctionSelector& s, const llvm::AtomicCmpXchgInst& exchange);
void selectFence(FunctionSelector& s, const llvm::FenceInst& fence);

Parts selectArgument(FunctionSelector& s, const llvm::Argument& argument);
/// The generic address of the variable arguments of the function.
Scalar variableArguments(FunctionSelector& s);
void selectReturn(FunctionSelector& s, const llvm::ReturnInst& ret);
Parts selectCall(FunctionSelector& s, const llvm::CallInst& call);
Parts selectInlineAsm(FunctionSelector& s, const llvm::CallInst& call);
Parts selectGenericIntrinsic(FunctionSelector& s, const llvm::CallInst& call);

/// 1 for a scalar type.
inline unsigned elementCount(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? vector->getNumElements() : 1;
}

/// The scalars of element `index` of `count`.
inline Parts elementOf(Parts parts, unsigned count, unsigned index) {
  const size_t size = parts.size() / count;
  return parts.slice(index * size, size);
}

/// Builds a scalar or vector result from `element(index)`, which gives one Scalar or a PartVector.
template <typename Element>
Parts mapElements(FunctionSelector& s, llvm::Type* type, Element element) {
  const llvm::MutableArrayRef<Scalar> result = s.allocate(s.layoutOf(type).size());
  Scalar* next = result.begin();
  for (unsigned index = 0, count = elementCount(type); index < count; ++index)
    next = llvm::copy(Parts(element(index)), next);
  return result;
}

/// The same from `word(x, y)`, for bitwise operations, which work on packed elements as they are.
template <typename Word>
Parts mapWords(FunctionSelector& s, llvm::Type* type, Parts x, Parts y, Word word) {
  const TypeLayout& layout = s.layoutOf(type);
  if (!layout.isPacked()) {
    const llvm::MutableArrayRef<Scalar> result = s.allocate(x.size());
    std::ranges::transform(x, y, result.begin(), word);
    return result;
  }
  PartVector words = regroup(s.builder(), x, layout.packedWidths);
  std::ranges::transform(words, regroup(s.builder(), y, layout.packedWidths), words.begin(), word);
  return s.keep(regroup(s.builder(), words, layout.widths));
}

} // namespace ferry::codegen
