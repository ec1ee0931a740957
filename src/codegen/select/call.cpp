// Both sides of a call. Arguments and results travel through the `.param` variables that abi.h declares.
#include "codegen/abi.h"
#include "codegen/select/memory.h"
#include "codegen/select/select.h"

namespace ferry::codegen {
namespace {

using Kind = ptx::Operand::Kind;

ptx::Variable variableAt(const FunctionSelector& s, uint32_t index) { return s.context().output.ptx.variables[index]; }

Access parameterAccess(const FunctionSelector& s, uint32_t index) {
  const ptx::Variable& variable = s.context().output.ptx.variables[index];
  return {{Scalar::named(Kind::Variable, index), Param},
          llvm::Align(std::max(variable.alignment, isa::bitsOf(variable.type) / 8))};
}

/// The width of a parameter that is not an array of bytes, or 0.
uint8_t scalarBits(const FunctionSelector& s, uint32_t index) {
  const ptx::Variable& variable = s.context().output.ptx.variables[index];
  return variable.count ? 0 : isa::bitsOf(variable.type);
}

Parts receive(FunctionSelector& s, uint32_t parameter, llvm::Type* type) {
  const uint8_t bits = scalarBits(s, parameter);
  if (bits == 0)
    return loadValue(s, parameterAccess(s, parameter), type);
  return s.keep(
      slice(s.builder(), loadBits(s, parameterAccess(s, parameter), bits).front(), 0, s.layoutOf(type).widths.front()));
}

void send(FunctionSelector& s, uint32_t parameter, llvm::Type* type, Parts value, bool isSigned) {
  if (const unsigned bits = scalarBits(s, parameter); bits != 0)
    storeBits(s, parameterAccess(s, parameter), resize(s.builder(), value.front(), bits, isSigned));
  else
    storeValue(s, parameterAccess(s, parameter), type, value);
}

/// Stores the arguments past the fixed ones side by side, each at its natural alignment, and gives their address.
Scalar packVariableArguments(FunctionSelector& s, const llvm::CallInst& call) {
  const llvm::DataLayout& dataLayout = s.context().dataLayout;
  const Scalar buffer = s.declare({.space = Mod::local});
  uint64_t size = 0;
  llvm::Align alignment(8);
  for (unsigned index = call.getFunctionType()->getNumParams(); index < call.arg_size(); ++index) {
    const llvm::Value* argument = call.getArgOperand(index);
    llvm::Type* type = call.isByValArgument(index) ? call.getParamByValType(index) : argument->getType();
    s.layoutOf(type);
    const llvm::Align natural = dataLayout.getABITypeAlign(type);
    size = llvm::alignTo(size, natural);
    const Access slot{{offsetBy(s.builder(), buffer, static_cast<int64_t>(size)), Local}, natural};
    if (call.isByValArgument(index))
      copyBytes(s, slot, {s.pointer(argument), call.getParamAlign(index).valueOrOne()},
                dataLayout.getTypeAllocSize(type));
    else
      storeValue(s, slot, type, s.parts(argument));
    size += dataLayout.getTypeAllocSize(type);
    alignment = std::max(alignment, natural);
  }
  ptx::Variable& variable = s.context().output.ptx.variables[buffer.index];
  variable.alignment = alignment.value();
  variable.count = std::max<uint64_t>(size, 1);
  return s.addressIn(Generic, {buffer, Local});
}

/// The function that `call` names, if it can be called by name.
const llvm::Function* directCallee(const llvm::CallInst& call) {
  const auto* callee = llvm::dyn_cast<llvm::Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
  if (callee != nullptr && isKernel(*callee))
    fail("'" + callee->getName() + "' is a kernel, which can be launched but not called");
  if (callee == nullptr || callee->getFunctionType() != call.getFunctionType())
    return nullptr;
  for (const llvm::Argument& argument : callee->args())
    if (argument.getParamByValType() != call.getParamByValType(argument.getArgNo()))
      fail("the call and '" + callee->getName() + "' disagree on 'byval' for argument " +
           llvm::Twine(argument.getArgNo()));
  return callee;
}

} // namespace

Parts selectArgument(FunctionSelector& s, const llvm::Argument& argument) {
  const uint32_t parameter = s.builder().function().code.signature.parameters[argument.getArgNo()];
  if (argument.hasByValAttr())
    return s.keepPointer(&argument, parameterAccess(s, parameter).at);
  const Parts value = receive(s, parameter, argument.getType());
  if (!argument.getType()->isPointerTy())
    return value;
  return s.keepPointer(&argument, {value.front(), argument.getType()->getPointerAddressSpace()});
}

Scalar variableArguments(FunctionSelector& s) {
  if (!s.source().isVarArg())
    fail("llvm.va_start needs a function with variable arguments");
  return loadBits(s, parameterAccess(s, s.builder().function().code.signature.parameters.back()), 64).front();
}

void selectReturn(FunctionSelector& s, const llvm::ReturnInst& ret) {
  if (const llvm::Value* value = ret.getReturnValue())
    send(s, s.builder().function().code.signature.results.front(), value->getType(), s.parts(value),
         s.source().hasRetAttribute(llvm::Attribute::SExt));
  s.builder().emit({Op::ret}, {});
}

Parts selectCall(FunctionSelector& s, const llvm::CallInst& call) {
  Builder& b = s.builder();
  if (call.isMustTailCall() && s.source().isVarArg())
    fail("PTX cannot forward variable arguments with musttail");
  const llvm::Function* callee = directCallee(call);
  const Scalar target = callee != nullptr ? s.scalar(callee) : b.inRegister(s.scalar(call.getCalledOperand()));
  const ptx::Signature signature =
      callee != nullptr ? b.output().ptx.functions[target.index].signature
                        : declareSignature(s.context(), *call.getFunctionType(), call.getAttributes(), "", false);

  const unsigned fixed = call.getFunctionType()->getNumParams();
  const Scalar rest = call.getFunctionType()->isVarArg() ? packVariableArguments(s, call) : Scalar();
  PartVector arguments;
  for (auto [index, parameter] : llvm::enumerate(signature.parameters)) {
    const uint32_t own = arguments.emplace_back(s.declare(variableAt(s, parameter))).index;
    if (index == fixed) {
      storeBits(s, parameterAccess(s, own), rest);
    } else if (const llvm::Value* argument = call.getArgOperand(index); call.isByValArgument(index)) {
      llvm::Type* type = call.getParamByValType(index);
      copyBytes(s, parameterAccess(s, own),
                {s.pointer(argument), call.getParamAlign(index).value_or(s.context().dataLayout.getABITypeAlign(type))},
                s.context().dataLayout.getTypeAllocSize(type));
    } else {
      send(s, own, argument->getType(), s.parts(argument), call.paramHasAttr(index, llvm::Attribute::SExt));
    }
  }

  PartVector results;
  for (const uint32_t result : signature.results)
    results.push_back(s.declare(variableAt(s, result)));
  if (callee != nullptr) {
    s.context().ctaGroups.addCall(call, *callee);
    b.emit({Op::call, Mod::uni}, {results, target, arguments});
  } else {
    std::vector<ptx::Signature>& prototypes = b.function().code.prototypes;
    prototypes.push_back(signature);
    b.emit({Op::call}, {results, target, arguments, Scalar::named(Kind::Prototype, prototypes.size() - 1)});
  }
  return results.empty() ? Parts() : receive(s, results.front().index, call.getType());
}

} // namespace ferry::codegen
