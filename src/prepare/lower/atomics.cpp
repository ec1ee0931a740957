// The atomics that PTX lacks, as loops around a compare-and-swap that it has.
#include "isa/address_space.h"
#include "prepare/lower.h"
#include "prepare/lower/expand.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace ferry::prepare {
namespace {

using llvm::AtomicCmpXchgInst;
using llvm::AtomicRMWInst;
using llvm::Value;

/// No other thread can see a thread's stack, and PTX has no atomics on it.
bool isThreadPrivate(const Value* pointer) {
  llvm::SmallVector<const Value*, 4> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  return pointer->getType()->getPointerAddressSpace() == isa::Local || llvm::all_of(objects, [](const Value* object) {
           return llvm::isa<llvm::AllocaInst>(object) || object->getType()->getPointerAddressSpace() == isa::Local;
         });
}

bool hasInstruction(const AtomicRMWInst& update, uint64_t bits, isa::Target target) {
  switch (update.getOperation()) {
  case AtomicRMWInst::Xchg: return bits >= 32;
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Sub:
  case AtomicRMWInst::And:
  case AtomicRMWInst::Or:
  case AtomicRMWInst::Xor:
  case AtomicRMWInst::Max:
  case AtomicRMWInst::Min:
  case AtomicRMWInst::UMax:
  case AtomicRMWInst::UMin: return bits == 32 || bits == 64;
  case AtomicRMWInst::UIncWrap:
  case AtomicRMWInst::UDecWrap: return bits == 32;
  case AtomicRMWInst::FAdd:
    return bits <= (update.getType()->isVectorTy() ? 32 : 64) &&
           (target.sm() >= 90 || !update.getType()->getScalarType()->isBFloatTy());
  default: return false;
  }
}

/// Only a first guess, which the compare-and-swap checks.
Value* peek(Builder& b, llvm::Type* type, Value* pointer, llvm::Align alignment) {
  return b.CreateAlignedLoad(type, pointer, alignment, /*isVolatile=*/true);
}

} // namespace

Value* expandAtomicUpdate(Builder& b, AtomicRMWInst& update, isa::Target target) {
  Value* pointer = update.getPointerOperand();
  if (isThreadPrivate(pointer)) {
    llvm::lowerAtomicRMWInst(&update);
    return nullptr;
  }
  const uint64_t bits = update.getDataLayout().getTypeSizeInBits(update.getType());
  if (hasInstruction(update, bits, target))
    return nullptr;

  llvm::Type* integer = b.getIntNTy(bits);
  Value* old = buildLoop(b, peek(b, integer, pointer, update.getAlign()), [&](Value* guess) {
    Value* wanted = llvm::buildAtomicRMWValue(update.getOperation(), b, b.CreateBitCast(guess, update.getType()),
                                              update.getValOperand());
    Value* outcome = b.CreateAtomicCmpXchg(
        pointer, guess, b.CreateBitCast(wanted, integer), update.getAlign(), update.getOrdering(),
        AtomicCmpXchgInst::getStrongestFailureOrdering(update.getOrdering()), update.getSyncScopeID());
    return std::pair(b.CreateExtractValue(outcome, 0), b.CreateNot(b.CreateExtractValue(outcome, 1)));
  });
  return b.CreateBitCast(old, update.getType());
}

/// A byte is swapped within its word, again whenever only its neighbours had changed.
Value* expandCompareExchange(Builder& b, AtomicCmpXchgInst& exchange) {
  Value* pointer = exchange.getPointerOperand();
  if (isThreadPrivate(pointer)) {
    llvm::lowerAtomicCmpXchgInst(&exchange);
    return nullptr;
  }
  if (!exchange.getCompareOperand()->getType()->isIntegerTy(8))
    return nullptr;

  llvm::Type* word = b.getInt32Ty();
  Value* byteIndex = b.CreateAnd(b.CreatePtrToInt(pointer, word), 3);
  Value* wordPointer = b.CreatePtrAdd(pointer, b.CreateNeg(byteIndex));
  Value* shift = b.CreateShl(byteIndex, 3);
  const auto place = [&](Value* byte) { return b.CreateShl(b.CreateZExt(byte, word), shift); };
  Value* others = b.CreateNot(place(b.getInt8(0xff)));
  Value* expected = place(exchange.getCompareOperand());
  Value* desired = place(exchange.getNewValOperand());

  Value* last = buildLoop(b, peek(b, word, wordPointer, llvm::Align(4)), [&](Value* guess) {
    Value* neighbours = b.CreateAnd(guess, others);
    Value* found = b.CreateExtractValue(b.CreateAtomicCmpXchg(wordPointer, b.CreateOr(neighbours, expected),
                                                              b.CreateOr(neighbours, desired), llvm::Align(4),
                                                              exchange.getSuccessOrdering(),
                                                              exchange.getFailureOrdering(), exchange.getSyncScopeID()),
                                        0);
    return std::pair(found, b.CreateICmpNE(b.CreateAnd(found, others), neighbours));
  });
  Value* old = b.CreateTrunc(b.CreateLShr(last, shift), b.getInt8Ty());
  return b.CreateInsertValue(b.CreateInsertValue(llvm::PoisonValue::get(exchange.getType()), old, 0),
                             b.CreateICmpEQ(old, exchange.getCompareOperand()), 1);
}

void relaxAtomics(llvm::Module& module) {
  const llvm::SyncScope::ID device = module.getContext().getOrInsertSyncScopeID("device");
  for (llvm::Function& function : module)
    for (llvm::Instruction& instruction : llvm::instructions(function))
      if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction);
          update != nullptr && update->getOrdering() == llvm::AtomicOrdering::SequentiallyConsistent &&
          update->getSyncScopeID() == llvm::SyncScope::System) {
        update->setOrdering(llvm::AtomicOrdering::Monotonic);
        update->setSyncScopeID(device);
      }
}

} // namespace ferry::prepare
