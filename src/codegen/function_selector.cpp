#include "codegen/function_selector.h"

#include "codegen/block_order.h"
#include "codegen/intrinsics/nvvm.h"
#include "codegen/select/select.h"

#include <llvm/IR/Constants.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ferry::codegen {
namespace {

using llvm::cast;
using llvm::dyn_cast;
using llvm::Instruction;

/// Constants are lowered by recursion, and bitcode can nest them without bound.
constexpr unsigned MaxConstantDepth = 256;

Mod floatFtz(const llvm::Function& function) {
  return when(function.getDenormalMode(llvm::APFloat::IEEEsingle()).Output == llvm::DenormalMode::PreserveSign,
              Mod::ftz);
}

void appendBits(llvm::SmallVectorImpl<Scalar>& parts, const llvm::APInt& bits) {
  for (unsigned low = 0; low < bits.getBitWidth(); low += 64)
    parts.push_back(Scalar::constant(std::min(64U, bits.getBitWidth() - low), bits.getRawData()[low / 64]));
}

} // namespace

FunctionSelector::FunctionSelector(ModuleContext& context, const llvm::Function& source, SsaFunction& function)
    : context_(context), source_(source), function_(function), builder_(context.output, function),
      order_(orderBlocks(source, function)), blockIndices_(source.getMaxBlockNumber(), ptx::NoIndex), spaces_(order_),
      ftz_(floatFtz(source)) {
  for (auto [index, block] : llvm::enumerate(order_))
    blockIndices_[block->getNumber()] = index;
}

bool FunctionSelector::run(Reporter& reporter) {
  const unsigned size = source_.getInstructionCount();
  values_.reserve(size / 2);
  function_.code.body.reserve(2 * size_t{size});
  function_.code.operands.reserve(8 * size_t{size});
  function_.registers.reserve(2 * size_t{size});

  if (context_.output.options.optimize && !source_.hasOptNone())
    merged_.plan(order_, spaces_, context_.output.supports({Op::ld, Mod::global, Mod::v8, Mod::b32}));
  for (const llvm::Argument& argument : source_.args())
    if (!argument.use_empty())
      define(argument, reporter, [&] { return selectArgument(*this, argument); });
  // Nothing can change a kernel's parameters, so they can be read where they are needed.
  for (Register& reg : function_.registers)
    reg.isPure |= isKernel(source_) && reg.statement != ptx::NoIndex;
  for (uint32_t index = 0; index < order_.size(); ++index)
    selectBlock(index, reporter);
  if (!failed_)
    startLoopPointers();
  return !failed_;
}

template <typename Action>
void FunctionSelector::define(const llvm::Value& value, Reporter& reporter, Action action) {
  try {
    const Parts result = action();
    if (!value.use_empty())
      values_.try_emplace(&value, result);
  } catch (const CompileError& error) {
    failed_ = true;
    if (*error.what() != '\0')
      reporter.error(value, error.what());
    standIn(value);
  }
}

void FunctionSelector::standIn(const llvm::Value& value) {
  try {
    const bool isPointer = value.getType()->isPointerTy();
    PartVector registers;
    for (const unsigned bits : layoutOf(value.getType()).widths)
      registers.push_back(builder_.newRegister(isPointer ? pointerBits(spaces_.of(&value)) : bits));
    values_[&value] = keep(registers);
  } catch (const CompileError&) { // NOLINT(bugprone-empty-catch): the type itself is at fault, and `stored` sees to it.
  }
}

void FunctionSelector::selectBlock(uint32_t index, Reporter& reporter) {
  const llvm::BasicBlock& block = *order_[index];
  builder_.setBlock(index);
  function_.blocks[index].begin = index == 0 ? 0 : function_.blocks[index - 1].end;

  const auto closesRolledLoop = [&](const llvm::BasicBlock* from) {
    return indexOf(*from) >= index && forbidsUnrolling(*from);
  };
  if (function_.blocks[index].loopDepth != 0 && llvm::any_of(llvm::predecessors(&block), closesRolledLoop))
    builder_.appendPragma("nounroll");

  for (const Instruction& instruction : block) {
    // By far the commonest instruction in tensor-core kernels. Its users look through it.
    if (llvm::isa<llvm::ExtractValueInst>(instruction))
      continue;
    if (!llvm::isa<llvm::PHINode>(instruction))
      builder_.setLocation(instruction.getDebugLoc().get());
    define(instruction, reporter, [&] { return select(instruction, instruction.getOpcode()); });
  }
  function_.blocks[index].end = function_.code.body.size();
  function_.blocks[index].branchLocation = builder_.location();
}

Parts FunctionSelector::select(const llvm::User& user, unsigned opcode) {
  switch (opcode) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::SRem:
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor: return selectIntegerBinary(*this, user, opcode);
  case Instruction::FNeg:
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::FDiv: return selectFloatArithmetic(*this, cast<Instruction>(user));
  case Instruction::ICmp: return selectIntegerCompare(*this, cast<llvm::ICmpInst>(user));
  case Instruction::FCmp: return selectFloatCompare(*this, cast<llvm::FCmpInst>(user));

  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
  case Instruction::IntToPtr:
  case Instruction::BitCast: return selectIntegerCast(*this, user, opcode);
  case Instruction::FPTrunc:
  case Instruction::FPExt:
  case Instruction::FPToUI:
  case Instruction::FPToSI:
  case Instruction::UIToFP:
  case Instruction::SIToFP: return selectFloatCast(*this, cast<Instruction>(user));

  case Instruction::PHI: return selectPhi(cast<llvm::PHINode>(user));
  case Instruction::Select: return selectSelect(*this, cast<llvm::SelectInst>(user));
  case Instruction::Freeze: return selectFreeze(*this, cast<llvm::FreezeInst>(user));
  case Instruction::InsertValue: return selectInsertValue(*this, cast<llvm::InsertValueInst>(user));
  case Instruction::ExtractElement: return selectExtractElement(*this, user);
  case Instruction::InsertElement: return selectInsertElement(*this, user);
  case Instruction::ShuffleVector: return selectShuffle(*this, user);

  case Instruction::GetElementPtr: return selectGep(*this, cast<llvm::GEPOperator>(user));
  case Instruction::AddrSpaceCast: return selectSpaceCast(*this, user);
  case Instruction::Alloca: return selectAlloca(*this, cast<llvm::AllocaInst>(user));
  case Instruction::Load: return selectLoad(*this, cast<llvm::LoadInst>(user));
  case Instruction::Store: selectStore(*this, cast<llvm::StoreInst>(user)); return {};
  case Instruction::AtomicRMW: return selectAtomicUpdate(*this, cast<llvm::AtomicRMWInst>(user));
  case Instruction::AtomicCmpXchg: return selectCompareExchange(*this, cast<llvm::AtomicCmpXchgInst>(user));
  case Instruction::Fence: selectFence(*this, cast<llvm::FenceInst>(user)); return {};

  case Instruction::Call: {
    const auto& call = cast<llvm::CallInst>(user);
    if (call.isInlineAsm())
      return selectInlineAsm(*this, call);
    const llvm::Function* callee = call.getCalledFunction();
    if (callee == nullptr || !callee->isIntrinsic())
      return selectCall(*this, call);
    return callee->getName().starts_with("llvm.nvvm.") ? selectNvvmIntrinsic(*this, call)
                                                       : selectGenericIntrinsic(*this, call);
  }
  case Instruction::Ret: selectReturn(*this, cast<llvm::ReturnInst>(user)); return {};
  // Without it, ptxas would see a path into whichever block comes next.
  case Instruction::Unreachable: builder_.emit({Op::exit}, {}); return {};
  case Instruction::Br: selectBranch(cast<llvm::BranchInst>(user)); return {};
  case Instruction::Switch: selectSwitch(cast<llvm::SwitchInst>(user)); return {};
  default:
    fail("PTX has nothing for '" + llvm::Twine(Instruction::getOpcodeName(opcode)) + "'" +
         (user.getType()->isVoidTy() ? "" : " on '" + spell(user.getType()) + "'"));
  }
}

Parts FunctionSelector::constantParts(const llvm::Constant& constant) {
  const llvm::SaveAndRestore depth(constantDepth_, constantDepth_ + 1);
  if (constantDepth_ > MaxConstantDepth)
    fail("a constant is nested more than " + llvm::Twine(MaxConstantDepth) + " deep");

  if (const auto* global = dyn_cast<llvm::GlobalValue>(&constant)) {
    const auto symbol = context_.symbols.find(global);
    if (symbol == context_.symbols.end())
      fail(global->getName().starts_with("llvm.") ? "'" + global->getName() + "' has no address" : llvm::Twine());
    return keep(symbol->second);
  }
  if (const auto* expression = dyn_cast<llvm::ConstantExpr>(&constant))
    return select(*expression, expression->getOpcode());

  const TypeLayout& layout = layoutOf(constant.getType());
  PartVector result;
  if (llvm::isa<llvm::UndefValue>(constant) || constant.isNullValue()) {
    for (const unsigned bits : layout.widths)
      result.push_back(constant.isNullValue() ? Scalar::constant(bits, 0) : Scalar::undefined(bits));
  } else if (const auto* integer = dyn_cast<llvm::ConstantInt>(&constant)) {
    while (result.size() < layout.size())
      appendBits(result, integer->getValue());
  } else if (const auto* real = dyn_cast<llvm::ConstantFP>(&constant)) {
    while (result.size() < layout.size())
      appendBits(result, real->getValue().bitcastToAPInt());
  } else if (llvm::isa<llvm::ConstantAggregate, llvm::ConstantDataSequential>(constant)) {
    for (unsigned index = 0; result.size() < layout.size(); ++index)
      llvm::append_range(result, parts(constant.getAggregateElement(index)));
  } else {
    fail("PTX cannot express this kind of constant, such as the address of a block");
  }
  return keep(result);
}

Parts FunctionSelector::stored(const llvm::Value* value) {
  if (const auto* extract = dyn_cast<llvm::ExtractValueInst>(value))
    return selectExtractValue(*this, *extract);
  if (const auto* constant = dyn_cast<llvm::Constant>(value))
    return constantParts(*constant);
  const auto known = values_.find(value);
  if (known == values_.end())
    fail(failed_ ? llvm::Twine() : "PTX cannot hold a value of type '" + spell(value->getType()) + "'");
  return known->second;
}

Parts FunctionSelector::parts(const llvm::Value* value) {
  const llvm::Type* type = value->getType();
  if (type->isPointerTy() && type->getPointerAddressSpace() == Generic)
    return keep(addressIn(Generic, pointer(value)));
  return stored(value);
}

Scalar FunctionSelector::scalar(const llvm::Value* value) {
  if (const auto* integer = dyn_cast<llvm::ConstantInt>(value); integer != nullptr && integer->getBitWidth() <= 64)
    return Scalar::constant(integer->getBitWidth(), integer->getZExtValue());
  const Parts all = parts(value);
  if (all.size() != 1)
    fail("an operand of type '" + spell(value->getType()) + "' is too wide here; the limit is 64 bits");
  return all.front();
}

Pointer FunctionSelector::pointer(const llvm::Value* value) { return {stored(value).front(), spaces_.of(value)}; }

Scalar FunctionSelector::addressIn(unsigned space, Pointer pointer) {
  const unsigned bits = pointerBits(space);
  if (pointer.address.isUndefined())
    return Scalar::undefined(bits);
  const auto isShared = [](unsigned candidate) { return candidate == Shared || candidate == SharedCluster; };
  if (space == pointer.space || (isShared(space) && isShared(pointer.space)))
    return resize(builder_, pointer.address, bits);

  Scalar address = pointer.address;
  if (pointer.space != Generic && !(pointer.space == Global && address.is(0))) {
    const Mod from = spaceModifier(pointer.space);
    // An offset stays outside, so that neighbouring addresses share one conversion.
    const bool separable = address.kind == Scalar::Kind::Named || (address.bits == 64 && !address.isConstant());
    const int64_t offset = separable ? std::exchange(address.value, 0) : 0;
    const Builder::Definition origin = builder_.definitionOf(address, Op::cvta);
    if (address.kind == Scalar::Kind::Named)
      address.bits = 64;
    address = origin && origin.variant->has(Mod::to) && origin.variant->has(from)
                  ? origin.inputs.front()
                  : builder_.compute({Op::cvta, from, Mod::u64}, {resize(builder_, address, 64)});
    address = offsetBy(builder_, address, offset);
  }
  if (space != Generic)
    address = resize(builder_, builder_.compute({Op::cvta, Mod::to, spaceModifier(space), Mod::u64}, {address}), bits);
  return address;
}

Scalar FunctionSelector::declare(ptx::Variable variable) {
  const unsigned bits = pointerBits(variable.space == Mod::local ? Local : Param);
  variable.name = "$V" + std::to_string(function_.code.variables.size());
  function_.code.variables.push_back(context_.output.addVariable(std::move(variable)));
  return Scalar::named(ptx::Operand::Kind::Variable, function_.code.variables.back(), bits);
}

} // namespace ferry::codegen
