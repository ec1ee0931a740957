#include "core/module.h"

#include "core/cubin.h"
#include "core/lock.h"
#include "core/memory.h"
#include "core/report.h"

#include <algorithm>

namespace ferry::cuda {
namespace {

/// Taken for a kernel with no cubin. It limits neither the block nor the occupancy.
constexpr int AssumedRegisters = 32;

std::string flagFor(Architecture architecture) {
  return "-gencode arch=compute_" + architecture.suffix() + ",code=compute_" + architecture.suffix();
}

} // namespace

void Module::add(const DeviceCode& code) {
  wasLinked_ = code.units.size() > 1;
  code_.cubins = code_.units.empty() ? code.cubins : std::vector<Image>();
  for (const Unit& unit : code.units) {
    code_.units.push_back(unit);
    for (const Image& image : unit)
      if (image.kind == Image::Kind::Ptx)
        proposeTarget(image.architecture);
  }
}

void Module::addCopy(std::string code) { add(readDeviceCode(copies_.emplace_back(std::move(code)))); }

std::string Module::nameOf(const Unit& unit) const {
  return unit.empty() || unit[0].source.empty() ? name : std::string(unit[0].source);
}

const Image& Module::ptxOf(const Unit& unit) const {
  const std::string what = "'" + nameOf(unit) + "'";
  const Image* cubin = pickCubin(unit, gpu());
  if (const Image* ptx = pickPtx(unit, gpu())) {
    if (cubin && ptx->architecture < cubin->architecture && cubin->architecture <= gpu().target)
      sayWarning(what + " runs from its PTX for sm_" + ptx->architecture.suffix() + ", but a GPU would run its code " +
                 "for sm_" + cubin->architecture.suffix() +
                 "; to test that, add to nvcc's flags: " + flagFor(cubin->architecture));
    return *ptx;
  }
  if (const auto other = std::ranges::find(unit, Image::Kind::Ptx, &Image::kind); other != unit.end() && !cubin)
    giveUp(CUDA_ERROR_NO_BINARY_FOR_GPU,
           what + " has PTX for sm_" + other->architecture.suffix() + ", which an sm_" + std::to_string(gpu().sm) +
               " GPU cannot run; give `ferry exec` --target sm_" + other->architecture.suffix());
  const Architecture wanted = cubin ? cubin->architecture : unit.empty() ? gpu().target : unit.back().architecture;
  giveUp(CUDA_ERROR_NO_BINARY_FOR_GPU,
         what + " has no PTX, and ferry cannot run machine code; " +
             (unit.empty() ? "in place of the cubin, load what nvcc -ptx or nvrtcGetPTX gives"
                           : "add to nvcc's flags: " + flagFor(wanted) + " (clang's: --cuda-include-ptx=all)"));
}

std::string Module::ptx() {
  std::string text;
  const auto hasPtx = [](const Unit& unit) { return pickPtx(unit, gpu()) != nullptr; };
  const bool skips = wasLinked_ && std::ranges::any_of(code_.units, hasPtx);
  for (const Unit& unit : code_.units) {
    if (skips && !hasPtx(unit))
      continue;
    const Image& image = ptxOf(unit);
    text += (text.empty() ? "" : "\n") + image.contents();
    architecture_ = std::max(architecture_, image.architecture);
  }
  return text;
}

ferry_module* Module::loaded() {
  if (loaded_)
    return loaded_;
  require(loadError_ == CUDA_SUCCESS, loadError_);
  const std::string text = ptx();
  std::string source = code_.units.size() == 1 ? nameOf(code_.units[0]) : name;
  if (!source.ends_with(".ptx"))
    source += " (as PTX)";
  hasLineInfo_ = text.find(".loc\t") != text.npos || text.find(".loc ") != text.npos;
  const ferry_source input{text.data(), text.size(), source.c_str()};
  if (Result result; ferry_module_load(device(), &input, &loaded_, result.slot()) != FERRY_OK) {
    sayDiagnostics(result);
    recordVerdict(Verdict::NotRun);
    fail(loadError_ = CUDA_ERROR_INVALID_PTX);
  }
  for (size_t index = 0; const ferry_kernel* kernel = ferry_module_kernel(loaded_, index); ++index)
    kernels_.emplace(kernel->name, kernel);
  return loaded_;
}

void Module::failFor(const std::string& symbol, int code) const {
  for (const Unit& unit : code_.units)
    ptxOf(unit);
  giveUp(code, "the PTX of '" + name + "' lacks '" + symbol + "'");
}

void Module::unload() {
  for (const auto& [variable, region] : std::exchange(constants_, {}))
    ferry_release(device(), region.address);
  kernels_.clear();
  ferry_module_free(std::exchange(loaded_, nullptr));
}

Function& Module::function(const std::string& kernel) {
  CUfunction& known = functions_[kernel];
  if (!known) {
    Function& made = *Handles<Function>::make();
    made = {known = made.handle, shared_from_this(), kernel};
  }
  return *Handles<Function>::get(known);
}

const ferry_kernel* Module::findKernel(const std::string& kernel) {
  loaded();
  const auto found = kernels_.find(kernel);
  return found != kernels_.end() ? found->second : nullptr;
}

std::optional<ferry_region> Module::findVariable(const std::string& variable) {
  if (const auto known = constants_.find(variable); known != constants_.end())
    return known->second;
  ferry_region region;
  if (!ferry_module_find_variable(loaded(), variable.c_str(), &region))
    return std::nullopt;
  if (const std::optional<Allocation> global = findAllocation(region.address);
      region.size == 0 || (global && global->region.data == region.data))
    return region;
  // Each module's constants start at the same address. The program needs one that tells them apart.
  require(ferry_map(device(), region.data, region.size, variable.c_str(), 0, &region, nullptr) == FERRY_OK,
          CUDA_ERROR_OUT_OF_MEMORY);
  return constants_[variable] = region;
}

int Module::registersOf(const std::string& kernel) {
  if (!registers_) {
    const Image* cubin = pickCubin(code_.cubins, gpu());
    registers_ = readRegisterCounts(cubin ? cubin->contents() : "");
  }
  return (*registers_)[kernel];
}

void Module::destroy() {
  const std::shared_ptr<Module> self = shared_from_this();
  for (const auto& [kernel, function] : std::exchange(functions_, {}))
    Handles<Function>::remove(function);
  Handles<Module>::remove(handle);
}

const ferry_kernel& Function::kernel() {
  const ferry_kernel* found = module->findKernel(name);
  if (!found)
    module->failFor(name, cudaErrorInvalidDeviceFunction);
  return *found;
}

const ferry_resources& Function::resources() {
  if (knownResources)
    return *knownResources;
  ferry_resources resources{};
  if (Result result; ferry_kernel_resources(&kernel(), &resources, result.slot()) != FERRY_OK) {
    sayDiagnostics(result);
    recordVerdict(Verdict::NotRun);
    fail(CUDA_ERROR_INVALID_PTX);
  }
  return knownResources.emplace(resources);
}

ferry_dim3 Function::requiredCluster() {
  const auto size = [&](CUfunction_attribute axis) { return static_cast<uint32_t>(attribute(axis)); };
  return {size(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH), size(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT),
          size(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH)};
}

int Function::attribute(CUfunction_attribute attribute) {
  const ferry_kernel& own = kernel();
  if (const auto set = settings.find(attribute); set != settings.end())
    return set->second;
  switch (attribute) {
  case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK: {
    if (own.max_threads != 0)
      return own.max_threads;
    if (const ferry_dim3 block = own.required_block; block.x != 0)
      return block.x * std::max(block.y, 1U) * std::max(block.z, 1U);
    // Threads get registers in eights, and each quarter of a multiprocessor takes whole warps.
    const int registers = (this->attribute(CU_FUNC_ATTRIBUTE_NUM_REGS) + 7) / 8 * 8;
    return std::min(MaxBlockThreads, BlockRegisters / registers / 128 * 128);
  }
  case CU_FUNC_ATTRIBUTE_NUM_REGS: {
    const int registers = module->registersOf(name);
    return registers > 0 ? registers : AssumedRegisters;
  }
  case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES: return resources().shared_bytes;
  case CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES: return resources().constant_bytes;
  case CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES: return resources().local_bytes;
  case CU_FUNC_ATTRIBUTE_PTX_VERSION: return module->architecture().sm;
  case CU_FUNC_ATTRIBUTE_BINARY_VERSION: return gpu().sm;
  case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
    return std::max(0, DefaultSharedBytes - static_cast<int>(resources().shared_bytes));
  case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT: return CU_SHAREDMEM_CARVEOUT_DEFAULT;
  case CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET: return own.required_cluster.x != 0;
  case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH: return own.required_cluster.x;
  case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT: return own.required_cluster.y;
  case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH: return own.required_cluster.z;
  default: require(attribute < CU_FUNC_ATTRIBUTE_MAX); return 0;
  }
}

void Function::setAttribute(CUfunction_attribute attribute, int value) {
  const ferry_kernel& own = kernel();
  switch (attribute) {
  case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
    require(value >= 0 && value + resources().shared_bytes <= size_t(gpu().sharedBytes - ReservedSharedBytes));
    break;
  case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT: require(value >= -1 && value <= 100); break;
  case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH:
  case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT:
  case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH:
    require(value >= 0);
    require(own.required_cluster.x == 0, CUDA_ERROR_NOT_PERMITTED);
    break;
  case CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED:
  case CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE: break;
  default: fail(CUDA_ERROR_INVALID_VALUE);
  }
  settings[attribute] = value;
}

std::shared_ptr<Module> moduleOf(const void* handle) {
  requireInitialized();
  return Handles<Module>::get(handle);
}

std::shared_ptr<Function> functionOf(const void* handle) {
  requireInitialized();
  return Handles<Function>::get(handle, byApi(CUDA_ERROR_INVALID_HANDLE, cudaErrorInvalidDeviceFunction));
}

void unloadModulesOf(const Context& context) {
  const bool isPrimary = &context == &primaryContext();
  for (const auto& [handle, module] : std::map(Handles<Module>::all()))
    if (module->context == &context)
      module->destroy();
    else if (isPrimary && !module->context && !module->hasManagedVariables)
      module->unload();
  for (const auto& [handle, function] : Handles<Function>::all())
    if (isPrimary && !function->module->context)
      function->settings.clear();
}

} // namespace ferry::cuda
