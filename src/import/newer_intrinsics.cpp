#include "import/newer_intrinsics.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

namespace ferry::import {
namespace {

using Rewrite = llvm::function_ref<llvm::Value*(llvm::IRBuilder<>&, llvm::CallInst&)>;

void replaceCalls(llvm::Function& function, Rewrite rewrite) {
  for (llvm::User* user : llvm::to_vector(function.users())) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(user);
    if (call == nullptr || call->getCalledFunction() != &function || call->hasArgument(&function))
      continue;
    llvm::IRBuilder<> builder(call);
    call->replaceAllUsesWith(rewrite(builder, *call));
    call->eraseFromParent();
  }
  if (function.use_empty())
    function.eraseFromParent();
}

llvm::Type* unwrapped(llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr && vector->getNumElements() == 1 ? vector->getElementType() : type;
}

/// The `.x1` shapes of tcgen05.ld and tcgen05.st now move a vector of one element, where they moved a scalar.
void unwrapVectors(llvm::Function& function) {
  const llvm::Intrinsic::ID id = function.getIntrinsicID();
  const llvm::FunctionType* given = function.getFunctionType();
  llvm::FunctionType* older = llvm::FunctionType::get(unwrapped(given->getReturnType()),
                                                      llvm::map_to_vector(given->params(), unwrapped), false);
  if (older == given || llvm::Intrinsic::isOverloaded(id) || older != llvm::Intrinsic::getType(older->getContext(), id))
    return;
  function.setName("llvm.newer");
  llvm::Function* callee = llvm::Intrinsic::getOrInsertDeclaration(function.getParent(), id);
  replaceCalls(function, [&](llvm::IRBuilder<>& builder, llvm::CallInst& call) {
    const auto operands = llvm::map_to_vector(
        call.args(), [&](llvm::Value* value) { return builder.CreateBitCast(value, unwrapped(value->getType())); });
    return builder.CreateBitCast(builder.CreateCall(callee, operands), call.getType());
  });
}

/// An intrinsic that is one instruction, whose operands and result are all registers of one size.
struct Instruction {
  llvm::StringLiteral intrinsic;
  llvm::StringLiteral mnemonic;
  unsigned operands;
  unsigned bits;
};

constexpr Instruction Instructions[] = {
    {"add.rn.sat.f16", "add.rn.sat.f16", 2, 16},
    {"add.rn.sat.v2f16", "add.rn.sat.f16x2", 2, 32},
    {"add.rn.ftz.sat.f16", "add.rn.ftz.sat.f16", 2, 16},
    {"add.rn.ftz.sat.v2f16", "add.rn.ftz.sat.f16x2", 2, 32},
    {"mul.rn.sat.f16", "mul.rn.sat.f16", 2, 16},
    {"mul.rn.sat.v2f16", "mul.rn.sat.f16x2", 2, 32},
    {"mul.rn.ftz.sat.f16", "mul.rn.ftz.sat.f16", 2, 16},
    {"mul.rn.ftz.sat.v2f16", "mul.rn.ftz.sat.f16x2", 2, 32},
    {"movmatrix.sync.aligned.m8n8.trans.b16", "movmatrix.sync.aligned.m8n8.trans.b16", 1, 32},
};

void writeAsAssembly(llvm::Function& function, const Instruction& instruction) {
  const llvm::FunctionType* given = function.getFunctionType();
  const auto fits = [&](const llvm::Type* type) { return type->getPrimitiveSizeInBits() == instruction.bits; };
  if (given->isVarArg() || given->getNumParams() != instruction.operands || !llvm::all_of(given->subtypes(), fits))
    return;
  llvm::Type* bits = llvm::IntegerType::get(function.getContext(), instruction.bits);
  const std::string constraint = instruction.bits == 16 ? "h" : "r";
  std::string text = instruction.mnemonic.str() + " $0";
  std::string constraints = "=" + constraint;
  for (unsigned operand = 1; operand <= instruction.operands; ++operand) {
    text += ", $" + std::to_string(operand);
    constraints += "," + constraint;
  }
  const bool collective = instruction.mnemonic.contains(".sync");
  llvm::InlineAsm* assembly =
      llvm::InlineAsm::get(llvm::FunctionType::get(bits, std::vector(instruction.operands, bits), false), text + ";",
                           constraints, /*hasSideEffects=*/collective);
  replaceCalls(function, [&](llvm::IRBuilder<>& builder, llvm::CallInst& call) {
    llvm::CallInst* result = builder.CreateCall(assembly, llvm::map_to_vector(call.args(), [&](llvm::Value* value) {
                                                  return builder.CreateBitCast(value, bits);
                                                }));
    if (collective)
      result->setConvergent();
    return builder.CreateBitCast(result, call.getType());
  });
}

} // namespace

void downgradeIntrinsics(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    llvm::StringRef name = function.getName();
    if (!function.isDeclaration() || !name.consume_front("llvm.nvvm."))
      continue;
    if (function.getIntrinsicID() != llvm::Intrinsic::not_intrinsic) {
      if (name.starts_with("tcgen05.") && name.ends_with(".x1"))
        unwrapVectors(function);
    } else if (const auto* known = std::ranges::find(Instructions, name, &Instruction::intrinsic);
               known != std::end(Instructions)) {
      writeAsAssembly(function, *known);
    }
  }
}

} // namespace ferry::import
