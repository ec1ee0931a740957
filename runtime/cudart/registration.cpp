// What compilers call on their own: to announce each file's device code before main, and around each <<<>>>.
#include "calls.h"
#include "core/lock.h"
#include "core/memory.h"
#include "core/report.h"
#include "cudart/convert.h"

#include <dlfcn.h>

namespace ferry::cuda {
namespace {

struct Symbol {
  Module* module;
  const char* name;
  void** managed = nullptr; ///< The pointer through which the host reaches a managed variable.

  ferry_region variable() const {
    const std::optional<ferry_region> region = module->findVariable(name);
    if (!region)
      module->failFor(name, cudaErrorInvalidSymbol);
    return *region;
  }
};

struct Registry {
  std::multimap<const void*, Symbol> kernels; ///< Each file that instantiates a template registers it.
  std::multimap<const void*, Symbol> variables;
};

Registry& registry() { return immortal<Registry>(); }

struct Configuration {
  dim3 grid;
  dim3 block;
  size_t sharedBytes;
  cudaStream_t stream;
};

/// By thread. A launch's arguments may launch kernels themselves.
std::vector<Configuration>& configurations() { return ofThisThread<std::vector<Configuration>>(); }

Module* moduleFor(void** binary) { return Handles<Module>::get(binary).get(); }

} // namespace

std::shared_ptr<Function> kernelFor(const void* function) {
  context();
  const auto found = registry().kernels.lower_bound(function);
  if (found == registry().kernels.end() || found->first != function)
    return functionOf(function);
  return functionOf(found->second.module->function(found->second.name).handle);
}

ferry_region variableFor(const void* symbol) {
  context();
  if (const auto found = registry().variables.lower_bound(symbol);
      found != registry().variables.end() && found->first == symbol)
    return found->second.variable();
  // On the host, a managed variable is the variable itself.
  const std::optional<Allocation> managed = findAllocation(addressOf(symbol));
  require(managed && !managed->context && managed->region.data == symbol, cudaErrorInvalidSymbol);
  return managed->region;
}

} // namespace ferry::cuda

namespace ferry::cuda::cudart {

void** __cudaRegisterFatBinary(void* wrapper) {
  const std::shared_ptr<Module> module = Handles<Module>::make();
  Dl_info file;
  module->name = dladdr(wrapper, &file) != 0 ? file.dli_fname : "the program";
  module->add(readWrapper(wrapper).value_or(DeviceCode{{Unit{}}}));
  return reinterpret_cast<void**>(module->handle);
}

void __cudaRegisterFatBinaryEnd(void** /*binary*/) {}

void __cudaUnregisterFatBinary(void** binary) {
  if (isForked())
    return;
  Module* module = moduleFor(binary);
  for (auto* symbols : {&registry().kernels, &registry().variables})
    std::erase_if(*symbols, [&](const auto& entry) { return entry.second.module == module; });
  module->destroy();
}

void __cudaRegisterFunction(void** binary, const char* function, char* /*deviceFunction*/, const char* name) {
  registry().kernels.insert({function, {moduleFor(binary), name}});
}

void __cudaRegisterVar(void** binary, char* variable, char* /*deviceVariable*/, const char* name) {
  registry().variables.insert({variable, {moduleFor(binary), name}});
}

void __cudaRegisterManagedVar(void** binary, void** pointer, char* /*deviceVariable*/, const char* name) {
  moduleFor(binary)->hasManagedVariables = true;
  registry().variables.insert({pointer, {moduleFor(binary), name, pointer}});
}

// Before the host's first use of a managed variable.
char __cudaInitModule(void** binary) {
  for (const auto& [host, symbol] : registry().variables)
    if (symbol.managed && symbol.module == moduleFor(binary))
      *symbol.managed = symbol.variable().data;
  return 1;
}

void __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
  configurations().push_back({grid, block, sharedBytes, stream});
}

void __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* sharedBytes, cudaStream_t* stream) {
  require(!configurations().empty(), cudaErrorMissingConfiguration);
  const Configuration& last = configurations().back();
  std::tie(*grid, *block, *sharedBytes, *stream) = std::tie(last.grid, last.block, last.sharedBytes, last.stream);
  configurations().pop_back();
}

// The program asks only once, so this must not fail for a passing reason. Launches take a host function as well.
void __cudaGetKernel(cudaKernel_t* kernel, const void* function) {
  *kernel = static_cast<cudaKernel_t>(const_cast<void*>(function));
}

void __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                        cudaStream_t stream) {
  cudart::cudaLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream);
}

} // namespace ferry::cuda::cudart
