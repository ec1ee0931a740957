// An optimistic propagation: each instruction starts Unknown, and can only move to one space and then to Generic.
#include "codegen/pointer_spaces.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace ferry::codegen {
namespace {

constexpr unsigned Unknown = ~0U;

bool isGenericPointer(const llvm::Value& value) {
  return value.getType()->isPointerTy() && value.getType()->getPointerAddressSpace() == Generic;
}

unsigned join(unsigned a, unsigned b) { return a == Unknown || a == b ? b : b == Unknown ? a : unsigned{Generic}; }

} // namespace

bool isKernel(const llvm::Function& function) { return function.getCallingConv() == llvm::CallingConv::PTX_Kernel; }

PointerSpaces::PointerSpaces(llvm::ArrayRef<const llvm::BasicBlock*> blocks) {
  llvm::SmallVector<const llvm::Instruction*> pending;
  for (const llvm::BasicBlock* block : llvm::reverse(blocks))
    for (const llvm::Instruction& instruction : llvm::reverse(*block))
      if (isGenericPointer(instruction)) {
        spaces_[&instruction] = Unknown;
        pending.push_back(&instruction);
      }

  while (!pending.empty()) {
    const llvm::Instruction* instruction = pending.pop_back_val();
    const unsigned space = join(spaces_[instruction], derive(*instruction));
    if (std::exchange(spaces_[instruction], space) == space)
      continue;
    for (const llvm::User* user : instruction->users())
      if (spaces_.contains(user))
        pending.push_back(llvm::cast<llvm::Instruction>(user));
  }
}

unsigned PointerSpaces::of(const llvm::Value* pointer) const {
  const unsigned space = lookUp(pointer);
  return space == Unknown ? unsigned{Generic} : space;
}

unsigned PointerSpaces::lookUp(const llvm::Value* pointer) const {
  // Null is the same address in the global space as in the generic one, so it does not spoil a global pointer.
  if (isGenericPointer(*pointer) && llvm::isa<llvm::ConstantPointerNull>(pointer))
    return Global;
  while (isGenericPointer(*pointer)) {
    if (llvm::isa<llvm::Instruction>(pointer))
      return spaces_.lookup_or(pointer, Unknown);
    if (const auto* argument = llvm::dyn_cast<llvm::Argument>(pointer)) {
      // The host has no other pointers to give to a kernel.
      return argument->hasByValAttr() ? Param : isKernel(*argument->getParent()) ? Global : Generic;
    }
    if (llvm::isa<llvm::GlobalVariable>(pointer))
      return Global;
    if (llvm::isa<llvm::UndefValue>(pointer))
      return Unknown;
    if (!llvm::isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator>(pointer))
      return Generic;
    pointer = llvm::cast<llvm::User>(pointer)->getOperand(0);
  }
  return pointer->getType()->getPointerAddressSpace();
}

unsigned PointerSpaces::derive(const llvm::Instruction& instruction) const {
  switch (instruction.getOpcode()) {
  case llvm::Instruction::Alloca: return Local;
  case llvm::Instruction::AddrSpaceCast: return lookUp(instruction.getOperand(0));
  case llvm::Instruction::GetElementPtr:
    return llvm::isa<llvm::ConstantPointerNull>(instruction.getOperand(0)) ? unsigned{Generic}
                                                                           : lookUp(instruction.getOperand(0));
  case llvm::Instruction::BitCast:
  case llvm::Instruction::Freeze:
    return instruction.getOperand(0)->getType()->isPointerTy() ? lookUp(instruction.getOperand(0)) : unsigned{Generic};
  case llvm::Instruction::Select: return join(lookUp(instruction.getOperand(1)), lookUp(instruction.getOperand(2)));
  case llvm::Instruction::PHI: {
    unsigned space = Unknown;
    for (const llvm::Value* incoming : instruction.operands())
      space = join(space, lookUp(incoming));
    return space;
  }
  case llvm::Instruction::Load: {
    // A pointer within a kernel's parameters came from the host too.
    const unsigned source = lookUp(instruction.getOperand(0));
    if (source == Unknown)
      return Unknown;
    return source == Param && isKernel(*instruction.getFunction()) ? Global : Generic;
  }
  default: return Generic;
  }
}

} // namespace ferry::codegen
