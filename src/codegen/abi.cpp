#include "codegen/abi.h"

#include "codegen/error.h"
#include "codegen/spaces.h"

#include <llvm/ADT/StringExtras.h>

namespace ferry::codegen {
namespace {

constexpr uint64_t MaxParameterAlignment = 128;
constexpr uint64_t ClassicKernelParameterBytes = 4096;
constexpr uint64_t MaxKernelParameterBytes = 32764;
constexpr uint64_t MaxParameterBytes = uint64_t{512} * 1024;

ptx::Variable byteArray(const llvm::DataLayout& dataLayout, llvm::Type* type, llvm::MaybeAlign asked) {
  if (!type->isSized() || type->isScalableTy())
    fail("PTX cannot pass a value of type '" + spell(type) + "'");
  const uint64_t size = dataLayout.getTypeAllocSize(type);
  if (size > MaxParameterBytes)
    fail("a parameter of " + llvm::Twine(size) + " bytes is too large to pass by value; pass a pointer");
  const uint64_t alignment = std::max(dataLayout.getABITypeAlign(type), asked.valueOrOne()).value();
  return {.space = Mod::param,
          .alignment = static_cast<uint32_t>(std::min(alignment, MaxParameterAlignment)),
          .count = std::max<uint64_t>(size, 1)};
}

ptx::Variable parameter(ModuleContext& context, llvm::Type* type, llvm::AttributeSet attributes, bool isKernel) {
  const llvm::DataLayout& dataLayout = context.dataLayout;
  if (llvm::Type* pointee = attributes.getByValType())
    return byteArray(dataLayout, pointee,
                     std::max(attributes.getAlignment().valueOrOne(), attributes.getStackAlignment().valueOrOne()));
  if (context.layouts.of(type).size() != 1 || !(type->isIntOrPtrTy() || type->isFloatTy() || type->isDoubleTy()))
    return byteArray(dataLayout, type, attributes.getStackAlignment());

  const unsigned bits = dataLayout.getTypeSizeInBits(type);
  ptx::Variable variable{.space = Mod::param};
  if (!isKernel)
    variable.type = bitType(std::max(bits, 32U));
  else if (type->isFloatingPointTy())
    variable.type = bits == 32 ? Mod::f32 : Mod::f64;
  else
    variable.type = bits <= 8 ? Mod::u8 : intType(bits, false);

  if (isKernel && type->isPointerTy()) {
    const unsigned space = type->getPointerAddressSpace();
    variable.pointeeAlignment =
        std::min<uint64_t>(attributes.getAlignment().valueOrOne().value(), MaxParameterAlignment);
    if (space == Global || space == Shared || space == Const || space == Local)
      variable.pointeeSpace = spaceModifier(space);
  }
  return variable;
}

void checkKernelParameters(Output& output, const ptx::Signature& signature) {
  uint64_t size = 0;
  for (const uint32_t index : signature.parameters) {
    const ptx::Variable& variable = output.ptx.variables[index];
    const unsigned elementSize = isa::bitsOf(variable.type) / 8;
    size = llvm::alignTo(size, std::max(variable.alignment, elementSize)) + elementSize * variable.count.value_or(1);
  }
  const std::string subject = "a kernel with " + std::to_string(size) + " bytes of parameters";
  if (size > MaxKernelParameterBytes)
    fail(subject + " is over the limit of " + llvm::Twine(MaxKernelParameterBytes));
  if (size > ClassicKernelParameterBytes)
    output.require({.ptx = 81}, subject);
}

} // namespace

ptx::Signature declareSignature(ModuleContext& context, const llvm::FunctionType& type,
                                const llvm::AttributeList& attributes, llvm::StringRef name, bool isKernel) {
  const auto add = [&](ptx::Variable variable, const llvm::Twine& spelling) {
    variable.name = spelling.str();
    while (context.module.getNamedValue(variable.name) != nullptr)
      variable.name += '$';
    return context.output.addVariable(std::move(variable));
  };

  ptx::Signature signature;
  if (!type.getReturnType()->isVoidTy())
    signature.results.push_back(
        add(parameter(context, type.getReturnType(), attributes.getRetAttrs(), false), "func_retval0"));
  for (auto [index, parameterType] : llvm::enumerate(type.params()))
    signature.parameters.push_back(add(parameter(context, parameterType, attributes.getParamAttrs(index), isKernel),
                                       name + "_param_" + llvm::Twine(index)));
  // The caller stores the variable arguments in its own memory, and passes their address.
  if (type.isVarArg())
    signature.parameters.push_back(
        add({.space = Mod::param, .type = Mod::b64}, name + "_param_" + llvm::Twine(type.getNumParams())));
  if (isKernel)
    checkKernelParameters(context.output, signature);
  return signature;
}

std::vector<ptx::Directive> launchBounds(ModuleContext& context, const llvm::Function& kernel) {
  const auto numbers = [&](llvm::StringRef attribute, size_t most) {
    llvm::SmallVector<uint32_t, 3> values;
    if (kernel.hasFnAttribute(attribute))
      for (const llvm::StringRef word : llvm::split(kernel.getFnAttribute(attribute).getValueAsString(), ','))
        if (values.size() == most || word.trim().getAsInteger(0, values.emplace_back()))
          fail("the attribute \"" + attribute + "\" must be " +
               (most == 1 ? "a number" : "one to three numbers, with commas"));
    return values;
  };
  std::vector<ptx::Directive> directives;
  // Front ends write 0 for "no limit".
  const auto add = [&](const char* name, llvm::SmallVector<uint32_t, 3> values) {
    const bool given = !values.empty() && !llvm::is_contained(values, 0U);
    if (given)
      directives.push_back({name, std::move(values)});
    return given;
  };

  // An exact size implies the upper limit, and ptxas refuses the two together.
  const bool hasExactSize = add("reqntid", numbers("nvvm.reqntid", 3));
  if (!hasExactSize)
    add("maxntid", numbers("nvvm.maxntid", 3));
  add("minnctapersm", numbers("nvvm.minctasm", 1));
  add("maxnreg", numbers("nvvm.maxnreg", 1));

  // Like llc and nvcc, leave out a cluster's limits on targets without clusters: one source may serve both.
  if (context.output.ptx.target.sm() < 90)
    return directives;
  const llvm::SmallVector<uint32_t, 3> cluster = numbers("nvvm.cluster_dim", 3);
  const bool blocksAreClusters = kernel.hasFnAttribute("nvvm.blocksareclusters");
  if (!cluster.empty() && !blocksAreClusters)
    directives.push_back({"explicitcluster"});
  const bool hasExactCluster = add("reqnctapercluster", cluster);
  if (!hasExactCluster)
    add("maxclusterrank", numbers("nvvm.maxclusterrank", 1));
  if (blocksAreClusters) {
    if (!hasExactSize || !hasExactCluster)
      fail(R"("nvvm.blocksareclusters" needs both "nvvm.reqntid" and "nvvm.cluster_dim")");
    context.output.require({.ptx = 90}, "\"nvvm.blocksareclusters\"");
    directives.push_back({"blocksareclusters"});
  }
  return directives;
}

} // namespace ferry::codegen
