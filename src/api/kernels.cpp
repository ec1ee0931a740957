#include "api/kernels.h"

#include "sim/program.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/FormatVariadic.h>

namespace ferry {
namespace {

using llvm::createStringError;

constexpr uint64_t MaxParameterBytes = 32764;

std::string describe(const ptx::Variable& parameter) {
  return llvm::formatv(".{0}{1}", info(parameter.type).name,
                       parameter.count ? "[" + std::to_string(*parameter.count) + "]" : "");
}

} // namespace

llvm::Expected<uint32_t> findKernel(const ptx::Module& module, llvm::StringRef name, llvm::StringRef howToPick) {
  std::vector<uint32_t> all;
  std::vector<uint32_t> matches;
  for (auto [index, function] : llvm::enumerate(module.functions)) {
    if (!function.isKernel || !function.isDefinition)
      continue;
    if (function.name == name)
      return index;
    all.push_back(index);
  }
  for (const uint32_t index : all) {
    const std::string demangled = llvm::demangle(module.functions[index].name);
    if (name.empty() || name == demangled || name == llvm::StringRef(demangled).split('(').first)
      matches.push_back(index);
  }
  if (matches.size() == 1)
    return matches.front();
  if (all.empty())
    return createStringError("the module has no kernel");
  const std::string names =
      llvm::join(llvm::map_range(matches.empty() ? all : matches,
                                 [&](uint32_t index) { return llvm::StringRef(module.functions[index].name); }),
                 ", ");
  if (matches.empty())
    return createStringError("there is no kernel '" + name + "'; the kernels are " + names);
  return createStringError(howToPick + ": " + names);
}

llvm::Expected<std::vector<std::byte>> packParameters(const ptx::Module& module, const ptx::Function& kernel,
                                                      size_t argumentCount, ParameterFiller fill) {
  const auto parameters = llvm::map_range(
      kernel.signature.parameters, [&](uint32_t index) -> const ptx::Variable& { return module.variables[index]; });
  if (const size_t count = kernel.signature.parameters.size(); count != argumentCount)
    return createStringError(llvm::formatv("'{0}' takes {1} argument{2} ({3}), not {4}", kernel.name, count,
                                           count == 1 ? "" : "s",
                                           llvm::join(llvm::map_range(parameters, describe), ", "), argumentCount));

  std::vector<std::byte> bytes;
  sim::Layout layout;
  for (auto [index, parameter] : llvm::enumerate(parameters)) {
    const uint64_t offset = layout.add(parameter);
    if (layout.size > MaxParameterBytes)
      return createStringError("the parameters of '" + kernel.name + "' take more than 32764 bytes");
    bytes.resize(layout.size);
    if (llvm::Error error = fill(index, parameter, llvm::MutableArrayRef(bytes).drop_front(offset)))
      return createStringError(
          llvm::formatv("argument {0} of '{1}': {2}", index + 1, kernel.name, toString(std::move(error))));
  }
  return bytes;
}

llvm::Error wrongType(const ptx::Variable& parameter, const llvm::Twine& what) {
  return createStringError(what + ", but the parameter is a " + describe(parameter));
}

llvm::Error wrongSize(const ptx::Variable& parameter, uint64_t size) {
  return wrongType(parameter, "it has " + llvm::Twine(size) + (size == 1 ? " byte" : " bytes"));
}

} // namespace ferry
