#include "api/c/objects.h"
#include "api/kernels.h"

#include <llvm/Demangle/Demangle.h>

using namespace ferry;
using namespace ferry::c;

namespace {

const char* save(ferry_module& module, llvm::StringRef text) {
  return llvm::StringSaver(module.arena).save(text).data();
}

const ferry_parameter* describeParameters(ferry_module& module, llvm::ArrayRef<uint32_t> variables) {
  auto* const parameters = module.arena.Allocate<ferry_parameter>(variables.size());
  sim::Layout layout;
  for (auto [index, number] : llvm::enumerate(variables)) {
    const ptx::Variable& variable = module.program->module().variables[number];
    parameters[index] = {.name = variable.name.c_str(),
                         .type = save(module, info(variable.type).name),
                         .offset = layout.add(variable),
                         .size = sim::sizeOf(variable),
                         .alignment = sim::alignmentOf(variable),
                         .is_array = variable.count.has_value(),
                         .is_pointer = variable.pointeeAlignment != 0};
  }
  return parameters;
}

ferry_kernel describeKernel(ferry_module& module, const ptx::Function& function) {
  const auto shape = [&](llvm::StringRef directive) {
    const sim::Dim3 sizes = sim::shapeIn(function, directive).value_or(sim::Dim3{0, 0, 0});
    return ferry_dim3{sizes.x, sizes.y, sizes.z};
  };
  const ferry_dim3 most = shape("maxntid");
  return {.name = function.name.c_str(),
          .demangled_name = save(module, llvm::demangle(function.name)),
          .parameters = describeParameters(module, function.signature.parameters),
          .parameter_count = function.signature.parameters.size(),
          .required_block = shape("reqntid"),
          .required_cluster = shape("reqnctapercluster"),
          .max_threads = most.x * most.y * most.z,
          .max_registers = shape("maxnreg").x,
          .max_cluster_blocks = shape("maxclusterrank").x,
          .min_blocks = shape("minnctapersm").x,
          .blocks_are_clusters = sim::shapeIn(function, "blocksareclusters").has_value()};
}

void describe(ferry_module& module) {
  const ptx::Module& ptx = module.program->module();
  module.target = save(module, ptx.target.name());
  for (auto [index, function] : llvm::enumerate(ptx.functions))
    if (function.isKernel && function.isDefinition)
      module.kernels.push_back({describeKernel(module, function), &module, static_cast<uint32_t>(index)});
  for (const Kernel& kernel : module.kernels)
    module.kernelsByName[kernel.name] = &kernel;
  for (const uint32_t index : ptx.globals)
    if (module.program->addressOf(ptx::Operand::of(ptx::Operand::Kind::Variable, index)))
      module.variablesByName[ptx.variables[index].name] = index;
}

Answer load(ferry_device& device, ptx::Source source, ferry_module*& loaded) {
  std::variant<ptx::Module, Diagnostic> parsed = ptx::parse(source);
  if (auto* error = std::get_if<Diagnostic>(&parsed))
    return {FERRY_ERROR, {std::move(*error)}};
  const std::scoped_lock lock(device.mutex);
  llvm::Expected<sim::Program> program =
      sim::Program::load(std::move(source), std::get<ptx::Module>(std::move(parsed)), device.memory);
  if (!program)
    return refuse(program.takeError());
  auto module = std::make_unique<ferry_module>();
  module->device = &device;
  module->program.emplace(std::move(*program));
  describe(*module);
  loaded = module.release();
  return {};
}

} // namespace

ferry_status ferry_module_load(ferry_device* device, const ferry_source* ptx, ferry_module** module,
                               const ferry_result** result) {
  return answer(result, [&] {
    if (device == nullptr || module == nullptr)
      return refuse("the device or the module is NULL");
    *module = nullptr;
    llvm::Expected<llvm::StringRef> text = bytesOf(ptx);
    // As a C string or a fat binary holds it.
    return text ? load(*device, {nameOf(*ptx).str(), text->rtrim('\0').str()}, *module) : refuse(text.takeError());
  });
}

void ferry_module_free(ferry_module* module) {
  if (module == nullptr)
    return;
  {
    const std::scoped_lock lock(module->device->mutex);
    module->program.reset();
  }
  delete module;
}

const char* ferry_module_target(const ferry_module* module) { return module != nullptr ? module->target : ""; }

const ferry_kernel* ferry_module_kernel(const ferry_module* module, size_t index) {
  return module != nullptr && index < module->kernels.size() ? &module->kernels[index] : nullptr;
}

ferry_status ferry_module_find_kernel(const ferry_module* module, const char* name, const ferry_kernel** kernel,
                                      const ferry_result** result) {
  return answer(result, [&] {
    if (module == nullptr || kernel == nullptr)
      return refuse("the module or the kernel is NULL");
    *kernel = module->kernelsByName.lookup(nameOr(name, ""));
    if (*kernel != nullptr)
      return Answer{};
    const ptx::Module& ptx = module->program->module();
    llvm::Expected<uint32_t> function = findKernel(ptx, nameOr(name, ""), "name one of these kernels");
    if (!function)
      return refuse(function.takeError());
    *kernel = module->kernelsByName.lookup(ptx.functions[*function].name);
    return Answer{};
  });
}

bool ferry_module_find_variable(const ferry_module* module, const char* name, ferry_region* region) {
  if (module == nullptr || name == nullptr || region == nullptr)
    return false;
  const auto found = module->variablesByName.find(name);
  if (found == module->variablesByName.end())
    return false;
  const std::scoped_lock lock(module->device->mutex);
  *region = toC(module->program->regionOf(found->second));
  return true;
}
