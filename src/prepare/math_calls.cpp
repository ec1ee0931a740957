#include "prepare/math_calls.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace ferry::prepare {
namespace {

namespace Intrinsic = llvm::Intrinsic;

/// When PTX's own instructions serve for float and narrower types.
enum class Approximation : uint8_t { Never, IfAllowed, Always };

std::optional<Approximation> approximationOf(Intrinsic::ID id) {
  switch (id) {
  // ex2 is within 2 ulp, as libdevice is.
  case Intrinsic::exp2: return Approximation::Always;
  case Intrinsic::sin:
  case Intrinsic::cos:
  case Intrinsic::tanh:
  case Intrinsic::exp:
  case Intrinsic::exp10:
  case Intrinsic::log:
  case Intrinsic::log2:
  case Intrinsic::log10: return Approximation::IfAllowed;
  case Intrinsic::tan:
  case Intrinsic::asin:
  case Intrinsic::acos:
  case Intrinsic::atan:
  case Intrinsic::atan2:
  case Intrinsic::sinh:
  case Intrinsic::cosh:
  case Intrinsic::pow: return Approximation::Never;
  default: return std::nullopt;
  }
}

/// libdevice has the intrinsic's name, for double and for float.
void replaceWithLibraryCalls(llvm::CallInst& call) {
  llvm::IRBuilder<> b(&call);
  llvm::Type* element = call.getType()->getScalarType();
  llvm::Type* working = element->isDoubleTy() ? element : b.getFloatTy();
  const llvm::StringRef name = Intrinsic::getBaseName(call.getIntrinsicID()).split('.').second;
  const llvm::FunctionCallee function = call.getModule()->getOrInsertFunction(
      ("__nv_" + name + (element->isDoubleTy() ? "" : "f")).str(),
      llvm::FunctionType::get(working, llvm::SmallVector<llvm::Type*, 2>(call.arg_size(), working), false));

  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(call.getType());
  llvm::Value* result = llvm::PoisonValue::get(call.getType());
  for (unsigned lane = 0; lane < (vector != nullptr ? vector->getNumElements() : 1); ++lane) {
    llvm::SmallVector<llvm::Value*, 2> arguments;
    for (llvm::Value* argument : call.args())
      arguments.push_back(
          b.CreateFPCast(vector != nullptr ? b.CreateExtractElement(argument, lane) : argument, working));
    llvm::Value* value = b.CreateFPCast(b.CreateCall(function, arguments), element);
    result = vector != nullptr ? b.CreateInsertElement(result, value, lane) : value;
  }
  call.replaceAllUsesWith(result);
  call.eraseFromParent();
}

} // namespace

void callLibdeviceForMath(llvm::Module& module) {
  for (llvm::Function& intrinsic : module) {
    const std::optional<Approximation> approximation = approximationOf(intrinsic.getIntrinsicID());
    const llvm::Type* type = intrinsic.getReturnType();
    if (!approximation || type->isScalableTy() || type->getScalarSizeInBits() > 64)
      continue;
    for (llvm::User* user : llvm::make_early_inc_range(intrinsic.users())) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(user);
      if (call != nullptr && (type->getScalarType()->isDoubleTy() || approximation == Approximation::Never ||
                              (approximation == Approximation::IfAllowed && !call->hasApproxFunc())))
        replaceWithLibraryCalls(*call);
    }
  }
}

} // namespace ferry::prepare
