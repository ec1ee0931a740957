// Copies and fills of memory, variable arguments, and parameters that need a home on the stack.
#include "prepare/lower/expand.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace ferry::prepare {
namespace {

using llvm::Align;
using llvm::Value;
namespace Intrinsic = llvm::Intrinsic;

/// Up to this size, a copy is a load and a store of one vector, which selection splits as the alignment allows.
constexpr uint64_t MaxUnrolledBytes = 128;
constexpr uint64_t WidestAccess = 16;
/// Code generation refuses larger parameters.
constexpr uint64_t MaxStackBytes = uint64_t{512} * 1024;

void keepRolled(llvm::Instruction& latch) {
  llvm::LLVMContext& context = latch.getContext();
  llvm::MDNode* hint = llvm::MDNode::get(context, llvm::MDString::get(context, "llvm.loop.unroll.disable"));
  latch.setMetadata(llvm::LLVMContext::MD_loop, llvm::makePostTransformationMetadata(context, nullptr, {}, {hint}));
}

/// memcpy, memmove or memset.
class Transfer {
public:
  Transfer(Builder& b, llvm::MemIntrinsic& call)
      : b_(b), call_(call), copy_(llvm::dyn_cast<llvm::MemTransferInst>(&call)) {
    const llvm::DataLayout& dataLayout = call.getDataLayout();
    toAlignment_ = std::max(call.getDestAlign().valueOrOne(), llvm::getKnownAlignment(call.getRawDest(), dataLayout));
    fromAlignment_ = copy_ == nullptr ? toAlignment_
                                      : std::max(copy_->getSourceAlign().valueOrOne(),
                                                 llvm::getKnownAlignment(copy_->getRawSource(), dataLayout));
  }

  void expand() {
    Value* length = b_.CreateZExtOrTrunc(call_.getLength(), b_.getInt64Ty());
    const auto* known = llvm::dyn_cast<llvm::ConstantInt>(length);
    if (known != nullptr && known->getZExtValue() <= MaxUnrolledBytes)
      return move(b_.getInt64(0), known->getZExtValue(), std::max(toAlignment_, fromAlignment_));

    // The bulk goes in the widest steps, and the tail byte by byte. An overlapping move upwards starts at the end.
    const Align step = std::min({toAlignment_, fromAlignment_, Align(WidestAccess)});
    Value* bulk = b_.CreateAnd(length, -step.value());
    const auto moveAll = [&](bool backwards) {
      if (!backwards)
        moveRange(b_.getInt64(0), bulk, step, false);
      if (known != nullptr)
        move(bulk, known->getZExtValue() % step.value(), step);
      else if (step > 1)
        moveRange(bulk, length, Align(1), backwards);
      if (backwards)
        moveRange(b_.getInt64(0), bulk, step, true);
    };
    if (!llvm::isa<llvm::MemMoveInst>(call_))
      return moveAll(false);

    const auto generic = [&](Value* pointer) { return b_.CreatePointerBitCastOrAddrSpaceCast(pointer, b_.getPtrTy()); };
    std::array<llvm::Instruction*, 2> ends{};
    llvm::SplitBlockAndInsertIfThenElse(b_.CreateICmpULE(generic(copy_->getRawDest()), generic(copy_->getRawSource())),
                                        call_.getIterator(), ends.data(), &ends[1]);
    for (const bool backwards : {false, true}) {
      b_.SetInsertPoint(ends[backwards ? 1 : 0]);
      moveAll(backwards);
    }
  }

private:
  bool copiesParameter() const {
    const auto* source = copy_ == nullptr ? nullptr : llvm::dyn_cast<llvm::Argument>(copy_->getSource());
    return source != nullptr && source->hasByValAttr();
  }

  /// `offset` is a multiple of `granule`.
  void move(Value* offset, uint64_t size, Align granule) {
    if (size == 0)
      return;
    Value* bytes = copy_ == nullptr ? b_.CreateVectorSplat(size, llvm::cast<llvm::MemSetInst>(call_).getValue())
                                    : b_.CreateAlignedLoad(llvm::FixedVectorType::get(b_.getInt8Ty(), size),
                                                           b_.CreatePtrAdd(copy_->getRawSource(), offset),
                                                           std::min(fromAlignment_, granule), call_.isVolatile());
    b_.CreateAlignedStore(bytes, b_.CreatePtrAdd(call_.getRawDest(), offset), std::min(toAlignment_, granule),
                          call_.isVolatile());
  }

  void moveRange(Value* begin, Value* end, Align step, bool backwards) {
    llvm::Instruction* resume = &*b_.GetInsertPoint();
    b_.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(b_.CreateICmpNE(begin, end), resume->getIterator(), false));
    Value* last = buildLoop(b_, backwards ? end : begin, [&](Value* offset) {
      Value* next = b_.CreateAdd(offset, b_.getInt64(backwards ? -step.value() : step.value()));
      move(backwards ? next : offset, step.value(), step);
      return std::pair(next, b_.CreateICmpNE(next, backwards ? begin : end));
    });
    // No store can change a parameter, so ptxas would run the loads far ahead, and the kernel need their registers.
    if (copiesParameter() && step == WidestAccess)
      keepRolled(*llvm::cast<llvm::Instruction>(last)->getParent()->getTerminator());
    b_.SetInsertPoint(resume);
  }

  Builder& b_;
  llvm::MemIntrinsic& call_;
  llvm::MemTransferInst* copy_;
  Align toAlignment_;
  Align fromAlignment_;
};

/// Clears the bits of an address that `mask` lacks, as an offset, so that the pointer keeps its origin.
Value* maskPointer(Builder& b, Value* pointer, Value* mask) {
  return b.CreatePtrAdd(pointer,
                        b.CreateNeg(b.CreateAnd(b.CreatePtrToInt(pointer, mask->getType()), b.CreateNot(mask))));
}

/// Parameters cannot be written. A kernel may take their address; a device function may only name them.
bool canStayInPlace(const llvm::Argument& parameter) {
  const bool inKernel = parameter.getParent()->hasKernelCallingConv();
  if (inKernel && (parameter.getParent()->getAttributes().hasParamAttr(parameter.getArgNo(), "nvvm.grid_constant") ||
                   (parameter.onlyReadsMemory() && parameter.hasNoCaptureAttr())))
    return true;

  llvm::SmallSetVector<const Value*, 16> pointers;
  pointers.insert(&parameter);
  for (size_t next = 0; next < pointers.size(); ++next)
    for (const llvm::Use& use : pointers[next]->uses()) {
      const llvm::User* user = use.getUser();
      const auto* gep = llvm::dyn_cast<llvm::GetElementPtrInst>(user);
      const auto* call = llvm::dyn_cast<llvm::CallInst>(user);
      const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(user);
      const bool isSmallCopy =
          copy != nullptr && copy->getLengthInBytes() && copy->getLengthInBytes()->ule(MaxUnrolledBytes);
      if (inKernel ? llvm::isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::PHINode, llvm::SelectInst>(user)
                   : gep != nullptr && gep->hasAllConstantIndices() && gep->getType()->isPointerTy())
        pointers.insert(user);
      else if (!llvm::isa<llvm::LoadInst>(user) &&
               !(copy != nullptr && (inKernel || isSmallCopy) && &use == &copy->getRawSourceUse()) &&
               !(inKernel && call != nullptr && call->isArgOperand(&use) && call->isByValArgument(use.getOperandNo())))
        return false;
    }
  return true;
}

} // namespace

Value* expandMemoryIntrinsic(Builder& b, llvm::IntrinsicInst& call) {
  if (auto* transfer = llvm::dyn_cast<llvm::MemIntrinsic>(&call);
      llvm::isa<llvm::MemTransferInst, llvm::MemSetInst>(call)) {
    Transfer(b, *transfer).expand();
    return &call;
  }
  switch (call.getIntrinsicID()) {
  case Intrinsic::vacopy:
    return b.CreateStore(b.CreateLoad(b.getPtrTy(), call.getArgOperand(1)), call.getArgOperand(0));
  case Intrinsic::ptrmask: return maskPointer(b, call.getArgOperand(0), call.getArgOperand(1));
  default: return nullptr;
  }
}

/// A va_list is a pointer into the caller's buffer, where each argument has its natural alignment.
Value* expandVaArg(Builder& b, llvm::VAArgInst& read) {
  const llvm::DataLayout& dataLayout = read.getDataLayout();
  if (!read.getType()->isSized() || read.getType()->isScalableTy())
    return nullptr;
  const uint64_t alignment = dataLayout.getABITypeAlign(read.getType()).value();
  Value* next = b.CreateLoad(b.getPtrTy(), read.getPointerOperand());
  Value* argument = maskPointer(b, b.CreatePtrAdd(next, b.getInt64(alignment - 1)), b.getInt64(-alignment));
  b.CreateStore(b.CreatePtrAdd(argument, b.getInt64(dataLayout.getTypeAllocSize(read.getType()))),
                read.getPointerOperand());
  return b.CreateLoad(read.getType(), argument);
}

bool copyByValParameters(llvm::Function& function) {
  bool copied = false;
  for (llvm::Argument& parameter : function.args()) {
    llvm::Type* type = parameter.getParamByValType();
    if (type == nullptr || function.getDataLayout().getTypeAllocSize(type).getKnownMinValue() > MaxStackBytes ||
        type->isScalableTy() || canStayInPlace(parameter))
      continue;
    llvm::IRBuilder<> b(&function.getEntryBlock().front());
    const Align alignment =
        std::max(parameter.getParamAlign().valueOrOne(), function.getDataLayout().getABITypeAlign(type));
    llvm::AllocaInst* slot = b.CreateAlloca(type);
    slot->setAlignment(alignment);
    parameter.replaceAllUsesWith(b.CreatePointerBitCastOrAddrSpaceCast(slot, parameter.getType()));
    const uint64_t size = function.getDataLayout().getTypeAllocSize(type);
    // In pieces that stay unrolled: a loop would need the parameter's address.
    const uint64_t piece = function.hasKernelCallingConv() ? size : MaxUnrolledBytes;
    for (uint64_t offset = 0; offset < size; offset += piece)
      b.CreateMemCpy(b.CreateConstGEP1_64(b.getInt8Ty(), slot, offset), llvm::commonAlignment(alignment, offset),
                     b.CreateConstGEP1_64(b.getInt8Ty(), &parameter, offset), llvm::commonAlignment(alignment, offset),
                     std::min(piece, size - offset));
    copied = true;
  }
  return copied;
}

} // namespace ferry::prepare
