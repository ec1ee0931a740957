#include "codegen/type_layout.h"

#include "codegen/error.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>

namespace ferry::codegen {
namespace {

void checkSize(uint64_t parts, const llvm::Type* type) {
  if (parts > MaxParts)
    fail("a value of type '" + spell(type) + "' needs more than " + llvm::Twine(MaxParts) +
         " registers; keep it in memory");
}

void appendBits(llvm::SmallVectorImpl<uint8_t>& widths, uint64_t bits, unsigned width) {
  widths.append(bits / width, width);
  if (bits % width != 0)
    widths.push_back(bits % width);
}

void appendMember(TypeLayout& layout, const TypeLayout& member, uint64_t offset, uint64_t& runEndBit) {
  for (const TypeLayout::Run& run : member.runs) {
    const uint64_t startBit = 8 * (offset + run.offset);
    if (!layout.runs.empty() && startBit == runEndBit)
      layout.runs.back().partCount += run.partCount;
    else
      layout.runs.push_back({offset + run.offset, layout.size() + run.firstPart, run.partCount});
    runEndBit = startBit;
    for (const unsigned width : llvm::ArrayRef(member.widths).slice(run.firstPart, run.partCount))
      runEndBit += width;
  }
  llvm::append_range(layout.widths, member.widths);
  llvm::append_range(layout.packedWidths, member.packedWidths);
}

} // namespace

std::string spell(const llvm::Type* type) {
  std::string text;
  llvm::raw_string_ostream out(text);
  type->print(out, false, true);
  return text;
}

const TypeLayout& TypeLayouts::add(llvm::Type* type) {
  TypeLayout layout;
  uint64_t runEndBit = 0;
  llvm::Type* element = type->getScalarType();
  if (auto* structure = llvm::dyn_cast<llvm::StructType>(type); structure != nullptr && structure->isSized()) {
    for (auto [index, member] : llvm::enumerate(structure->elements())) {
      const TypeLayout& inner = of(member);
      checkSize(layout.size() + inner.size(), type);
      layout.memberStarts.push_back(layout.size());
      appendMember(layout, inner, dataLayout_.getStructLayout(structure)->getElementOffset(index), runEndBit);
    }
  } else if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type)) {
    const TypeLayout& inner = of(array->getElementType());
    const uint64_t count = inner.size() == 0 ? 0 : array->getNumElements();
    checkSize(llvm::SaturatingMultiply<uint64_t>(count, inner.size()), type);
    for (uint64_t index = 0; index < count; ++index)
      appendMember(layout, inner, index * dataLayout_.getTypeAllocSize(array->getElementType()), runEndBit);
  } else if (!type->isScalableTy() && (element->isIntOrPtrTy() || element->isFloatingPointTy())) {
    auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
    const uint64_t count = vector != nullptr ? vector->getNumElements() : 1;
    const uint64_t bits = dataLayout_.getTypeSizeInBits(element);
    checkSize(count * llvm::divideCeil(bits, 64), type);
    for (uint64_t index = 0; index < count; ++index)
      appendBits(layout.widths, bits, 64);
    if (bits == 8 || bits == 16)
      appendBits(layout.packedWidths, count * bits, 32);
    else
      layout.packedWidths = layout.widths;
    layout.runs.push_back({0, 0, layout.size()});
  } else if (!type->isVoidTy()) {
    fail("PTX cannot hold a value of type '" + spell(type) + "'");
  }
  return *(known_[type] = &layouts_.emplace_back(std::move(layout)));
}

} // namespace ferry::codegen
