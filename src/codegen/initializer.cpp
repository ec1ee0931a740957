// A constant as bytes and addresses.
#include "codegen/error.h"
#include "codegen/spaces.h"
#include "codegen/symbols.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Operator.h>

namespace ferry::codegen {
namespace {

using llvm::Constant;
using llvm::dyn_cast;

/// PTX has to spell out the zeros before the last other byte.
constexpr uint64_t MaxInitializerBytes = uint64_t{1} << 28;

class Writer {
public:
  Writer(ModuleContext& context, ptx::Variable& variable) : context_(context), variable_(variable) {}

  void write(const Constant& given, uint64_t offset) {
    const llvm::DataLayout& dataLayout = context_.dataLayout;
    const Constant& value =
        llvm::isa<llvm::ConstantExpr>(given) ? *llvm::ConstantFoldConstant(&given, dataLayout) : given;
    llvm::Type* type = value.getType();
    if (value.isNullValue() || llvm::isa<llvm::UndefValue>(value))
      return;
    if (const auto* data = dyn_cast<llvm::ConstantDataSequential>(&value)) {
      llvm::copy(data->getRawDataValues(), bytesAt(offset, data->getRawDataValues().size()));
    } else if (auto* vector = dyn_cast<llvm::FixedVectorType>(type)) {
      const uint64_t bits = dataLayout.getTypeSizeInBits(vector->getElementType());
      for (unsigned index = 0; index < vector->getNumElements(); ++index)
        writeScalar(value.getAggregateElement(index), 8 * offset + index * bits);
    } else if (llvm::isa<llvm::ConstantAggregate>(value)) {
      auto* structure = dyn_cast<llvm::StructType>(type);
      for (unsigned index = 0; index < value.getNumOperands(); ++index)
        write(*value.getAggregateElement(index),
              offset + (structure != nullptr ? dataLayout.getStructLayout(structure)->getElementOffset(index)
                                             : index * dataLayout.getTypeAllocSize(type->getArrayElementType())));
    } else {
      writeScalar(&value, 8 * offset);
    }
  }

private:
  uint8_t* bytesAt(uint64_t offset, uint64_t size) {
    if (offset + size > MaxInitializerBytes)
      fail("an initialiser may have at most " + llvm::Twine(MaxInitializerBytes) + " bytes before its trailing zeros");
    if (variable_.initializer.size() < offset + size)
      variable_.initializer.resize(offset + size);
    return variable_.initializer.data() + offset;
  }

  void writeBits(const llvm::APInt& bits, uint64_t bitOffset) {
    const llvm::APInt placed = bits.zext(llvm::alignTo(bits.getBitWidth() + bitOffset % 8, 8)) << bitOffset % 8;
    uint8_t* bytes = bytesAt(bitOffset / 8, placed.getBitWidth() / 8);
    for (unsigned low = 0; low < placed.getBitWidth(); low += 8)
      bytes[low / 8] |= placed.extractBitsAsZExtValue(8, low);
  }

  void writeScalar(const Constant* value, uint64_t bitOffset) {

    if (value == nullptr)
      refuse();
    if (const auto* integer = dyn_cast<llvm::ConstantInt>(value))
      writeBits(integer->getValue(), bitOffset);
    else if (const auto* real = dyn_cast<llvm::ConstantFP>(value))
      writeBits(real->getValue().bitcastToAPInt(), bitOffset);
    else if (!value->isNullValue() && !llvm::isa<llvm::UndefValue>(value))
      writeAddress(*value, bitOffset / 8);
  }

  [[noreturn]] static void refuse() {
    fail("a PTX initialiser can hold only numbers and whole addresses plus a constant; compute this value in a kernel");
  }

  /// Peels casts and constant offsets down to a global or a number.
  void writeAddress(const Constant& address, uint64_t offset) {
    const llvm::DataLayout& dataLayout = context_.dataLayout;
    const uint64_t bits = dataLayout.getTypeSizeInBits(address.getType());
    std::optional<unsigned> space;
    uint64_t addend = 0;
    const llvm::Value* base = &address;
    for (; llvm::isa<llvm::ConstantExpr>(base); base = llvm::cast<llvm::User>(base)->getOperand(0)) {
      const auto& step = *llvm::cast<llvm::ConstantExpr>(base);
      if (!space && step.getType()->isPointerTy() && step.getOpcode() != llvm::Instruction::IntToPtr)
        space = step.getType()->getPointerAddressSpace();
      if (const auto* gep = dyn_cast<llvm::GEPOperator>(&step)) {
        llvm::APInt sum(dataLayout.getIndexTypeSizeInBits(gep->getType()), 0);
        if (!gep->accumulateConstantOffset(dataLayout, sum))
          refuse();
        addend += sum.getSExtValue();
      } else if (step.getOpcode() == llvm::Instruction::Add && llvm::isa<llvm::ConstantInt>(step.getOperand(1))) {
        addend += llvm::cast<llvm::ConstantInt>(step.getOperand(1))->getValue().sextOrTrunc(64).getZExtValue();
      } else if (!step.isCast() || (step.getOpcode() != llvm::Instruction::AddrSpaceCast &&
                                    dataLayout.getTypeSizeInBits(step.getType()) != bits)) {
        refuse();
      }
    }

    if (const auto* number = dyn_cast<llvm::ConstantInt>(base))
      return writeBits(number->getValue().zextOrTrunc(bits) + addend, 8 * offset);
    if (llvm::isa<llvm::ConstantPointerNull>(base))
      return writeBits(llvm::APInt(64, addend).zextOrTrunc(bits), 8 * offset);
    const auto* global = dyn_cast<llvm::GlobalValue>(base);
    if (global == nullptr || bits != dataLayout.getPointerSizeInBits(space.value_or(global->getAddressSpace())))
      refuse();
    const auto symbol = context_.symbols.find(global);
    if (symbol == context_.symbols.end())
      fail("");
    if (global->getAddressSpace() == Shared)
      fail("an initialiser cannot hold the address of shared memory, which each block has its own of");
    if (symbol->second.name == ptx::Operand::Kind::Function && addend != 0)
      refuse();
    bytesAt(offset, bits / 8);
    variable_.relocations.push_back(
        {offset, ptx::Operand::of(symbol->second.name, symbol->second.index, static_cast<int64_t>(addend)),
         static_cast<uint8_t>(bits / 8), space.value_or(global->getAddressSpace()) == Generic});
  }

  ModuleContext& context_;
  ptx::Variable& variable_;
};

} // namespace

void initialize(ModuleContext& context, ptx::Variable& variable, const Constant& value) {
  Writer(context, variable).write(value, 0);

  // Wide elements make for short text. An address must be a whole element, or else be spelled in bytes.
  const uint64_t size = variable.count.value_or(1);
  uint64_t elementSize = llvm::MinAlign(size, std::min(variable.alignment, 8U));
  for (const ptx::Relocation& relocation : variable.relocations)
    if (relocation.bytes != elementSize || relocation.offset % elementSize != 0)
      elementSize = 1;
  if (elementSize == 1 && !variable.relocations.empty())
    context.output.require({.ptx = 71}, "an unaligned address in an initialiser");
  variable.type = elementSize == 1 ? Mod::u8 : intType(8 * elementSize, false);
  variable.count = size / elementSize;
}

} // namespace ferry::codegen
