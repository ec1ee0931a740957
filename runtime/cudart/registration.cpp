// What compilers call on their own: to announce each file's device code before main, and around each <<<>>>.
#include "calls.h"
#include "core/lock.h"
#include "core/memory.h"
#include "core/report.h"
#include "cudart/convert.h"

namespace ferry::cuda {
namespace {

struct Symbol {
  /// A managed variable's twin is the pointer through which the host reaches it.
  enum class Kind : uint8_t { Kernel, Variable, Managed };

  Kind kind;
  Module* module;
  const char* name;

  ferry_region variable() const {
    const std::optional<ferry_region> region = module->findVariable(name);
    if (!region)
      module->failFor(name, cudaErrorInvalidSymbol);
    return *region;
  }
};

class Registry {
public:
  /// By the address of its twin on the host. Each file that instantiates a template registers it.
  using Symbols = std::multimap<const void*, Symbol>;

  void add(const void* host, Symbol symbol) { byModule_[symbol.module].push_back(symbols_.insert({host, symbol})); }
  const std::vector<Symbols::iterator>& symbolsOf(const Module* module) { return byModule_[module]; }

  const Symbol* find(const void* host, Symbol::Kind kind) const {
    const auto found = symbols_.lower_bound(host);
    return found != symbols_.end() && found->first == host && found->second.kind == kind ? &found->second : nullptr;
  }

  void remove(const Module* module) {
    for (const auto symbol : symbolsOf(module))
      symbols_.erase(symbol);
    byModule_.erase(module);
  }

private:
  Symbols symbols_;
  std::map<const Module*, std::vector<Symbols::iterator>> byModule_;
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

Module* moduleFor(void** binary) { return Handles<Module>::get(static_cast<void*>(binary)).get(); }

} // namespace

std::shared_ptr<Function> kernelFor(const void* function) {
  context();
  const Symbol* kernel = registry().find(function, Symbol::Kind::Kernel);
  return functionOf(kernel ? kernel->module->function(kernel->name).handle : function);
}

ferry_region variableFor(const void* symbol) {
  context();
  if (const Symbol* known = registry().find(symbol, Symbol::Kind::Variable))
    return known->variable();
  // On the host, a managed variable is the variable itself.
  const std::optional<Allocation> managed = findAllocation(addressOf(symbol));
  require(managed && !managed->context && managed->region.data == symbol, cudaErrorInvalidSymbol);
  return managed->region;
}

} // namespace ferry::cuda

namespace ferry::cuda::cudart {

void** __cudaRegisterFatBinary(void* wrapper) {
  const std::shared_ptr<Module> module = Handles<Module>::make();
  module->name = fileOf(wrapper);
  module->add(readWrapper(wrapper).value_or(DeviceCode{{Unit{}}}));
  return reinterpret_cast<void**>(module->handle);
}

void __cudaRegisterFatBinaryEnd(void** /*binary*/) {}

void __cudaUnregisterFatBinary(void** binary) {
  if (isForked())
    return;
  Module* module = moduleFor(binary);
  registry().remove(module);
  module->destroy();
}

void __cudaRegisterFunction(void** binary, const char* function, char* /*deviceFunction*/, const char* name) {
  registry().add(function, {Symbol::Kind::Kernel, moduleFor(binary), name});
}

void __cudaRegisterVar(void** binary, char* variable, char* /*deviceVariable*/, const char* name) {
  registry().add(variable, {Symbol::Kind::Variable, moduleFor(binary), name});
}

void __cudaRegisterManagedVar(void** binary, void** pointer, char* /*deviceVariable*/, const char* name) {
  moduleFor(binary)->hasManagedVariables = true;
  registry().add(static_cast<void*>(pointer), {Symbol::Kind::Managed, moduleFor(binary), name});
}

// Before the host's first use of a managed variable.
char __cudaInitModule(void** binary) {
  for (const auto entry : registry().symbolsOf(moduleFor(binary)))
    if (const auto& [host, symbol] = *entry; symbol.kind == Symbol::Kind::Managed)
      *static_cast<void**>(const_cast<void*>(host)) = symbol.variable().data;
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
