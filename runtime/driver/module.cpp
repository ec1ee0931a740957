// The driver's calls that load code, as a module or as a library, and find what is in it.
#include "core/module.h"

#include "calls.h"
#include "core/memory.h"
#include "core/report.h"

#include <algorithm>

namespace ferry::cuda::driver {
namespace {

/// What a link gives in place of a cubin is PTX, which only the stand-ins can load.
struct Link {
  CUlinkState handle = nullptr;
  Module inputs;
  std::string output;

  void add(CUjitInputType type, std::string code) {
    if (type != CU_JIT_INPUT_PTX && type != CU_JIT_INPUT_FATBINARY && type != CU_JIT_INPUT_CUBIN)
      notImplemented("objects and libraries");
    inputs.addCopy(std::move(code));
  }
};

/// A module is parsed at once, so that bad PTX fails here, as it does on a GPU. A library is parsed when it is used.
template <typename Handle, typename Fill>
void load(Handle* handle, Context* owner, const std::string& name, Fill fill) {
  require(handle != nullptr);
  requireInitialized();
  const std::shared_ptr<Module> module = Handles<Module>::make();
  module->context = owner;
  module->name = name;
  try {
    fill(*module);
    if (owner)
      module->loaded();
  } catch (const Error&) {
    module->destroy();
    throw;
  }
  *handle = reinterpret_cast<Handle>(module->handle);
}

template <typename Handle>
void loadData(Handle* handle, Context* owner, const void* code) {
  require(code != nullptr);
  load(handle, owner, owner ? "module" : "library", [&](Module& module) {
    if (const std::optional<DeviceCode> wrapped = readWrapper(code))
      module.add(*wrapped);
    else
      module.addCopy(std::string(extentOf(code)));
  });
}

template <typename Handle>
void loadFile(Handle* handle, Context* owner, const char* path) {
  load(handle, owner, &at(path), [&](Module& module) { module.addCopy(readWholeFile(path)); });
}

/// There is no compiler, so its logs are empty, and its other options mean nothing.
void clearLogs(unsigned count, const CUjit_option* options, void** values) {
  require(count == 0 || (options && values));
  for (const auto& [log, size] : {std::pair(CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES),
                                  std::pair(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)}) {
    const auto valueOf = [&](CUjit_option option) {
      const CUjit_option* found = std::find(options, options + count, option);
      return found != options + count ? values[found - options] : nullptr;
    };
    if (valueOf(log) && valueOf(size))
      *static_cast<char*>(valueOf(log)) = '\0';
  }
}

template <typename Handle>
void findFunction(Handle* handle, const void* owner, const char* name) {
  const std::shared_ptr<Module> module = moduleOf(owner);
  require(module->findKernel(&at(name)) != nullptr, CUDA_ERROR_NOT_FOUND);
  at(handle) = reinterpret_cast<Handle>(module->function(name).handle);
}

ferry_region findVariable(CUdeviceptr* address, size_t* size, const void* owner, const char* name) {
  const std::optional<ferry_region> region = moduleOf(owner)->findVariable(&at(name));
  require(region.has_value(), CUDA_ERROR_NOT_FOUND);
  offer(address, region->address);
  offer(size, region->size);
  return *region;
}

unsigned countKernels(const void* owner) {
  unsigned count = 0;
  for (const ferry_module* loaded = moduleOf(owner)->loaded(); ferry_module_kernel(loaded, count);)
    ++count;
  return count;
}

template <typename Handle>
void listKernels(Handle* handles, unsigned count, const void* owner) {
  for (unsigned index = 0, end = std::min(count, countKernels(owner)); index < end; ++index)
    findFunction(&at(handles) + index, owner, ferry_module_kernel(moduleOf(owner)->loaded(), index)->name);
}

} // namespace

void cuModuleLoad(CUmodule* module, const char* path) { loadFile(module, &context(), path); }
void cuModuleLoadData(CUmodule* module, const void* code) { loadData(module, &context(), code); }
void cuModuleLoadFatBinary(CUmodule* module, const void* code) { loadData(module, &context(), code); }

void cuModuleLoadDataEx(CUmodule* module, const void* code, unsigned count, CUjit_option* options, void** values) {
  clearLogs(count, options, values);
  loadData(module, &context(), code);
}

void cuModuleUnload(CUmodule handle) {
  const std::shared_ptr<Module> module = moduleOf(handle);
  require(module->context != nullptr, CUDA_ERROR_NOT_PERMITTED);
  flushKernelOutput();
  module->destroy();
}

void cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  findFunction(function, module, name);
}
void cuModuleGetGlobal_v2(CUdeviceptr* address, size_t* size, CUmodule module, const char* name) {
  findVariable(address, size, module, name);
}
void cuModuleGetFunctionCount(unsigned* count, CUmodule module) { at(count) = countKernels(module); }
void cuModuleEnumerateFunctions(CUfunction* out, unsigned count, CUmodule module) { listKernels(out, count, module); }
void cuModuleGetLoadingMode(CUmoduleLoadingMode* mode) { at(mode) = CU_MODULE_LAZY_LOADING; }

void cuLinkCreate_v2(unsigned count, CUjit_option* options, void** values, CUlinkState* handle) {
  context();
  clearLogs(count, options, values);
  require(handle != nullptr);
  Link& link = *Handles<Link>::make();
  link.inputs.name = "link";
  *handle = link.handle;
}

void cuLinkAddData_v2(CUlinkState link, CUjitInputType type, void* code, size_t size, const char* /*name*/,
                      unsigned /*count*/, CUjit_option* /*options*/, void** /*values*/) {
  Handles<Link>::get(link)->add(type, {&at(static_cast<char*>(code)), size});
}

void cuLinkAddFile_v2(CUlinkState link, CUjitInputType type, const char* path, unsigned /*count*/,
                      CUjit_option* /*options*/, void** /*values*/) {
  Handles<Link>::get(link)->add(type, readWholeFile(path));
}

void cuLinkComplete(CUlinkState handle, void** code, size_t* size) {
  Link& link = *Handles<Link>::get(handle);
  link.inputs.loaded();
  link.output = link.inputs.ptx();
  at(code) = link.output.data();
  offer(size, link.output.size() + 1);
}

void cuLinkDestroy(CUlinkState link) { Handles<Link>::remove(link); }

void cuLibraryLoadData(CUlibrary* library, const void* code, CUjit_option* options, void** values, unsigned count,
                       CUlibraryOption* /*hints*/, void** /*hintValues*/, unsigned /*hintCount*/) {
  clearLogs(count, options, values);
  loadData(library, nullptr, code);
}

void cuLibraryLoadFromFile(CUlibrary* library, const char* path, CUjit_option* options, void** values, unsigned count,
                           CUlibraryOption* /*hints*/, void** /*hintValues*/, unsigned /*hintCount*/) {
  clearLogs(count, options, values);
  loadFile(library, nullptr, path);
}

void cuLibraryUnload(CUlibrary library) { moduleOf(library)->destroy(); }
void cuLibraryGetModule(CUmodule* module, CUlibrary library) { at(module) = moduleOf(library)->handle; }
void cuLibraryGetKernel(CUkernel* kernel, CUlibrary library, const char* name) { findFunction(kernel, library, name); }
void cuLibraryGetKernelCount(unsigned* count, CUlibrary library) { at(count) = countKernels(library); }
void cuLibraryEnumerateKernels(CUkernel* out, unsigned count, CUlibrary library) { listKernels(out, count, library); }

void cuLibraryGetGlobal(CUdeviceptr* address, size_t* size, CUlibrary library, const char* name) {
  findVariable(address, size, library, name);
}

void cuLibraryGetManaged(CUdeviceptr* address, size_t* size, CUlibrary library, const char* name) {
  const ferry_region region = findVariable(address, size, library, name);
  require(region.address == addressOf(region.data), CUDA_ERROR_NOT_FOUND);
  moduleOf(library)->hasManagedVariables = true;
}

} // namespace ferry::cuda::driver
