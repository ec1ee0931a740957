// Checks and rewrites nvvm ops before translation.

#include "import/mlir/steps.h"
#include "isa/variant.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/Dialect/LLVMIR/NVVMDialect.h>

namespace ferry::import {
namespace {

namespace nvvm = mlir::NVVM;
using isa::Mod;

/// Whether `value` is computed from constants alone. Translation folds such a value.
bool isConstant(mlir::Value value) {
  llvm::SmallSetVector<mlir::Value, 4> inputs;
  inputs.insert(value);
  for (size_t next = 0; next < inputs.size(); ++next) {
    mlir::Operation* op = inputs[next].getDefiningOp();
    if (op == nullptr || !mlir::isa_and_present<mlir::LLVM::LLVMDialect>(op->getDialect()) || !isMemoryEffectFree(op))
      return false;
    inputs.insert_range(op->getOperands());
  }
  return true;
}

/// A tcgen05.ld or tcgen05.st, as far as the instruction table is concerned.
struct TensorMemoryAccess {
  isa::Op op;
  llvm::StringRef shape;
  int64_t registers;
  mlir::Value offset;
};

/// Nothing for any other op, and for one too malformed to read, which MLIR's verifier reports.
std::optional<TensorMemoryAccess> asTensorMemoryAccess(mlir::Operation* op) {
  const bool load = mlir::isa<nvvm::Tcgen05LdOp>(op);
  if (!load && !mlir::isa<nvvm::Tcgen05StOp>(op))
    return std::nullopt;
  const unsigned fixedOperands = load ? 1 : 2;
  const auto shape = op->getAttrOfType<nvvm::Tcgen05LdStShapeAttr>("shape");
  if (!shape || op->getNumOperands() < fixedOperands || op->getNumResults() != (load ? 1 : 0))
    return std::nullopt;
  const auto vector = mlir::dyn_cast<mlir::VectorType>(load ? op->getResultTypes()[0] : op->getOperandTypes()[1]);
  return TensorMemoryAccess{load ? isa::Op::tcgen05_ld : isa::Op::tcgen05_st,
                            stringifyTcgen05LdStShape(shape.getValue()).split('_').second,
                            vector ? vector.getNumElements() : 1,
                            op->getNumOperands() > fixedOperands ? op->getOperand(fixedOperands) : nullptr};
}

/// What is wrong with the access, if anything.
std::optional<std::string> findFault(const TensorMemoryAccess& access, std::optional<isa::Target> target) {
  const std::string withShape = "with shape " + access.shape.str();
  std::optional<isa::Variant> chosen;
  llvm::SmallVector<std::string> lengths;
  for (const Mod num : {Mod::x1, Mod::x2, Mod::x4, Mod::x8, Mod::x16, Mod::x32, Mod::x64, Mod::x128}) {
    const Mod shape = isa::findModifier(access.shape).value_or(Mod::None);
    auto variant =
        expectedToOptional(isa::Variant::resolve({access.op, Mod::sync, Mod::aligned, shape, num, Mod::b32}));
    if (!variant)
      continue;
    const unsigned length = variant->countOf(variant->slots()[*variant->find(isa::Role::r)]);
    lengths.push_back(std::to_string(length));
    if (length == access.registers) {
      chosen = std::move(variant);
      break;
    }
  }
  if (!chosen)
    return withShape + " moves " + llvm::join(llvm::drop_end(lengths), ", ") + " or " + lengths.back() +
           " registers, not " + std::to_string(access.registers);

  const bool takesOffset = chosen->takes(chosen->slots()[*chosen->find(isa::Role::halfSplitOffset)]);
  if (takesOffset && !access.offset)
    return withShape + " needs an offset: the distance in columns to its second half";
  if (!takesOffset && access.offset)
    return withShape + " takes no offset; only shape 16x32bx2 does";
  if (access.offset && !isConstant(access.offset))
    return withShape + " needs a constant offset, but this one is known only at run time";
  if (target && !chosen->requirement().metBy(*target, isa::NewestPtx))
    return "uses tensor memory, which " + isa::explainUnmet(chosen->requirement(), *target, isa::NewestPtx);
  return std::nullopt;
}

/// The predicate of an op whose inline PTX would lose one of its attributes, or that has none.
std::optional<mlir::MutableOperandRange> predicateNeedingBranch(mlir::Operation* op) {
  if (auto copy = mlir::dyn_cast<nvvm::CpAsyncBulkTensorGlobalToSharedClusterOp>(op))
    if (copy.getPredicate() && copy.getGroup())
      return copy.getPredicateMutable();
  if (auto prefetch = mlir::dyn_cast<nvvm::PrefetchOp>(op))
    if (prefetch.getPredicate() &&
        (prefetch.hasIntrinsic() || prefetch.getInParamSpace() ||
         mlir::cast<mlir::LLVM::LLVMPointerType>(prefetch.getAddr().getType()).getAddressSpace() != 0))
      return prefetch.getPredicateMutable();
  return std::nullopt;
}

void guardWithBranch(mlir::Operation* op, mlir::MutableOperandRange predicate, mlir::OpBuilder& builder) {
  const mlir::Value condition = predicate[0].get();
  predicate.clear();
  mlir::Block* before = op->getBlock();
  mlir::Block* guarded = before->splitBlock(op);
  mlir::Block* after = guarded->splitBlock(op->getNextNode());
  builder.setInsertionPointToEnd(before);
  mlir::LLVM::CondBrOp::create(builder, op->getLoc(), condition, guarded, after);
  builder.setInsertionPointToEnd(guarded);
  mlir::LLVM::BrOp::create(builder, op->getLoc(), after);
}

mlir::LogicalResult replaceWithInlinePtx(nvvm::BasicPtxBuilderInterface op, mlir::PatternRewriter& rewriter) {
  rewriter.setInsertionPoint(op);
  llvm::SmallVector<std::pair<mlir::Value, nvvm::PTXRegisterMod>> values;
  const bool mapsRegistersItself = op.getAsmValues(rewriter, values);
  nvvm::PtxBuilder builder(op, rewriter, mapsRegistersItself);
  for (const auto& [value, access] : values)
    if (failed(builder.insertValue(value, access)))
      return op->emitOpError() << "has an operand of type " << value.getType() << ", which no PTX register holds";
  builder.buildAndReplaceOp();
  return mlir::success();
}

} // namespace

mlir::LogicalResult checkOps(mlir::ModuleOp module, std::optional<isa::Target> target) {
  bool good = true;
  module.getBody()->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    std::optional<std::string> fault;
    if (!mlir::isa_and_present<mlir::LLVM::LLVMDialect, nvvm::NVVMDialect>(op->getDialect()))
      fault = "cannot be compiled as it is; lower it to the llvm and nvvm dialects first";
    else if (const std::optional<TensorMemoryAccess> access = asTensorMemoryAccess(op))
      fault = findFault(*access, target);
    if (!fault)
      return mlir::WalkResult::advance();
    op->emitError() << op->getName().getStringRef() << ' ' << *fault;
    good = false;
    return mlir::WalkResult::skip();
  });
  return mlir::success(good);
}

mlir::LogicalResult lowerOpsWithoutIntrinsic(mlir::ModuleOp module) {
  llvm::SmallVector<nvvm::BasicPtxBuilderInterface> ops;
  module.walk([&](nvvm::BasicPtxBuilderInterface op) { ops.push_back(op); });

  mlir::PatternRewriter rewriter(module.getContext());
  bool good = true;
  // Last first, so that splitting a block moves each op once.
  for (nvvm::BasicPtxBuilderInterface op : llvm::reverse(ops)) {
    if (const std::optional<mlir::MutableOperandRange> predicate = predicateNeedingBranch(op))
      guardWithBranch(op, *predicate, rewriter);
    else if (!op.hasIntrinsic())
      good &= succeeded(replaceWithInlinePtx(op, rewriter));
    else if (op.getPredicate().value_or(nullptr))
      good &= succeeded(op->emitOpError("cannot keep its predicate; put it behind a branch instead"));
  }
  return mlir::success(good);
}

} // namespace ferry::import
