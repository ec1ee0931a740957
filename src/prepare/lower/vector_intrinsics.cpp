// Reductions and the intrinsics that are shuffles, in code linear in the number of lanes.
#include "prepare/lower/expand.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace ferry::prepare {
namespace {

using llvm::Value;
namespace Intrinsic = llvm::Intrinsic;

unsigned lanesOf(const Value* vector) { return llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements(); }

template <typename Source>
Value* shuffle(Builder& b, Value* first, Value* second, unsigned lanes, Source source) {
  llvm::SmallVector<int> mask;
  for (unsigned lane = 0; lane < lanes; ++lane)
    mask.push_back(static_cast<int>(source(lane)));
  return b.CreateShuffleVector(first, second, mask);
}

Value* subvector(Builder& b, Value* vector, unsigned first, unsigned lanes) {
  return b.CreateShuffleVector(vector, llvm::createSequentialMask(first, lanes, 0));
}

/// `start` is null for the reductions without one.
Value* reduce(Builder& b, llvm::IntrinsicInst& call, Value* start, Value* vector) {
  const Intrinsic::ID id = call.getIntrinsicID();
  const unsigned opcode = llvm::getArithmeticReductionInstruction(id);
  const llvm::FMFSource flags = llvm::isa<llvm::FPMathOperator>(call) ? llvm::FMFSource(&call) : llvm::FMFSource();
  const auto combine = [&](Value* x, Value* y) {
    if (x == nullptr)
      return y;
    return llvm::Instruction::isBinaryOp(opcode)
               ? b.CreateBinOpFMF(static_cast<llvm::Instruction::BinaryOps>(opcode), x, y, flags)
               : b.CreateBinaryIntrinsic(llvm::getMinMaxReductionIntrinsicOp(id), x, y, flags);
  };

  if (start != nullptr && !call.hasAllowReassoc()) {
    for (unsigned lane = 0; lane < lanesOf(vector); ++lane)
      start = combine(start, b.CreateExtractElement(vector, lane));
    return start;
  }
  // Halving keeps pairs of halves packed, and the chain of dependences short.
  for (unsigned lanes = lanesOf(vector); lanes > 1; lanes /= 2) {
    if (lanes % 2 != 0)
      start = combine(start, b.CreateExtractElement(vector, lanes - 1));
    Value* lower = subvector(b, vector, 0, lanes / 2);
    vector = combine(lower, subvector(b, vector, lanes / 2, lanes / 2));
  }
  return combine(start, b.CreateExtractElement(vector, uint64_t{0}));
}

} // namespace

Value* expandVectorIntrinsic(Builder& b, llvm::IntrinsicInst& call) {
  const auto operand = [&](unsigned index) { return call.getArgOperand(index); };
  const auto constant = [&](unsigned index) { return llvm::cast<llvm::ConstantInt>(operand(index))->getZExtValue(); };
  switch (call.getIntrinsicID()) {
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul: return reduce(b, call, operand(0), operand(1));
  case Intrinsic::vector_reduce_add:
  case Intrinsic::vector_reduce_mul:
  case Intrinsic::vector_reduce_and:
  case Intrinsic::vector_reduce_or:
  case Intrinsic::vector_reduce_xor:
  case Intrinsic::vector_reduce_smax:
  case Intrinsic::vector_reduce_smin:
  case Intrinsic::vector_reduce_umax:
  case Intrinsic::vector_reduce_umin:
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fmin:
  case Intrinsic::vector_reduce_fmaximum:
  case Intrinsic::vector_reduce_fminimum: return reduce(b, call, nullptr, operand(0));

  case Intrinsic::stepvector: return b.CreateStepVector(call.getType());
  case Intrinsic::vector_reverse: return b.CreateVectorReverse(operand(0));
  case Intrinsic::vector_extract: return subvector(b, operand(0), constant(1), lanesOf(&call));
  case Intrinsic::vector_insert: {
    const unsigned lanes = lanesOf(&call);
    const unsigned inserted = lanesOf(operand(1));
    Value* widened = b.CreateShuffleVector(operand(1), llvm::createSequentialMask(0, inserted, lanes - inserted));
    return shuffle(b, operand(0), widened, lanes,
                   [&](unsigned lane) { return lane - constant(2) < inserted ? lanes + lane - constant(2) : lane; });
  }
  case Intrinsic::vector_interleave2:
    return b.CreateShuffleVector(operand(0), operand(1), llvm::createInterleaveMask(lanesOf(operand(0)), 2));
  case Intrinsic::vector_deinterleave2: {
    Value* halves = llvm::PoisonValue::get(call.getType());
    for (const unsigned half : {0, 1})
      halves = b.CreateInsertValue(
          halves, b.CreateShuffleVector(operand(0), llvm::createStrideMask(half, 2, lanesOf(operand(0)) / 2)), half);
    return halves;
  }
  case Intrinsic::get_active_lane_mask: {
    Value* remaining =
        b.CreateVectorSplat(lanesOf(&call), b.CreateBinaryIntrinsic(Intrinsic::usub_sat, operand(1), operand(0)));
    return b.CreateICmpULT(b.CreateStepVector(remaining->getType()), remaining);
  }
  default: return nullptr;
  }
}

} // namespace ferry::prepare
