#include "api/c/objects.h"
#include "api/kernels.h"

#include <cstdio>
#include <cstring>

using namespace ferry;
using namespace ferry::c;

namespace {

Answer toAnswer(sim::Outcome outcome) {
  const auto status = [&] {
    switch (outcome.status) {
    case sim::Outcome::Status::Finished: return outcome.diagnostics.empty() ? FERRY_OK : FERRY_FINDINGS;
    case sim::Outcome::Status::Refused: return FERRY_ERROR;
    case sim::Outcome::Status::Faulted: return FERRY_FAULT;
    case sim::Outcome::Status::Stopped: break;
    }
    return FERRY_STOPPED;
  }();
  return {.status = status,
          .diagnostics = std::move(outcome.diagnostics),
          .output = outcome.trace.empty() ? std::nullopt : std::optional(std::move(outcome.trace)),
          .warpInstructions = outcome.warpInstructions};
}

/// Has the device to itself while `use` runs.
Answer withDecoded(const Kernel& kernel, llvm::function_ref<Answer(const sim::Program&, const sim::Kernel&)> use) {
  const std::scoped_lock lock(kernel.module->device->mutex);
  const sim::Program& program = *kernel.module->program;
  if (!kernel.decoded) {
    auto decoded = std::make_unique<sim::Kernel>();
    if (Answer failure = toAnswer(sim::decode(program, kernel.function, *decoded)); failure.status != FERRY_OK)
      return failure;
    kernel.decoded = std::move(decoded);
  }
  return use(program, *kernel.decoded);
}

sim::Dim3 fromC(ferry_dim3 sizes) { return {sizes.x, std::max(sizes.y, 1U), std::max(sizes.z, 1U)}; }

llvm::Expected<sim::check::Options> checksOf(const ferry_launch_options& options) {
  if (options.strict && options.no_check)
    return llvm::createStringError("strict checks and no checks contradict each other");
  sim::check::Options checks{!options.no_check, options.strict, options.trace};
  for (size_t index = 0; index < options.suppression_count; ++index) {
    const llvm::StringRef text = options.suppressions != nullptr ? nameOr(options.suppressions[index], "") : "";
    if (llvm::Error error = sim::check::Suppression::parse(text).moveInto(checks.suppressions.emplace_back()))
      return llvm::createStringError("bad suppression '" + text + "'; " + toString(std::move(error)));
  }
  return checks;
}

llvm::Expected<std::vector<std::byte>> parametersOf(const Kernel& kernel, llvm::ArrayRef<ferry_argument> arguments) {
  const ptx::Module& module = kernel.module->program->module();
  return packParameters(module, module.functions[kernel.function], arguments.size(),
                        [&](size_t index, const ptx::Variable& parameter, auto bytes) -> llvm::Error {
                          if (arguments[index].size != bytes.size())
                            return wrongSize(parameter, arguments[index].size);
                          if (arguments[index].data == nullptr)
                            return llvm::createStringError("its bytes are NULL");
                          std::memcpy(bytes.data(), arguments[index].data, bytes.size());
                          return llvm::Error::success();
                        });
}

Answer launch(const Kernel& kernel, const ferry_launch_options& options, llvm::ArrayRef<ferry_argument> arguments) {
  sim::Launch launch{.kernel = kernel.function,
                     .grid = fromC(options.grid),
                     .block = fromC(options.block),
                     .dynamicSharedBytes = options.shared_bytes,
                     .gridWorkspace = options.grid_workspace,
                     .seed = options.seed,
                     .schedules = std::max<uint64_t>(options.schedules, 1),
                     .threads = options.threads};
  if ((options.cluster.x | options.cluster.y | options.cluster.z) != 0)
    launch.cluster = fromC(options.cluster);
  if (llvm::Error error = checksOf(options).moveInto(launch.checks))
    return refuse(std::move(error));
  if (llvm::Error error = parametersOf(kernel, arguments).moveInto(launch.parameters))
    return refuse(std::move(error));
  launch.print = [&](llvm::StringRef text) {
    if (options.print != nullptr)
      options.print(options.context, text.data(), text.size());
    else
      std::fwrite(text.data(), 1, text.size(), stdout);
  };
  if (options.progress != nullptr)
    launch.progress = [&](uint64_t done, uint64_t blocks) { return options.progress(options.context, done, blocks); };
  return withDecoded(kernel, [&](const sim::Program& program, const sim::Kernel& decoded) {
    return toAnswer(sim::launch(program, decoded, launch));
  });
}

} // namespace

ferry_status ferry_launch(const ferry_kernel* kernel, const ferry_launch_options* options,
                          const ferry_argument* arguments, size_t argument_count, const ferry_result** result) {
  return answer(result, [&] {
    if (kernel == nullptr || options == nullptr || (arguments == nullptr && argument_count != 0))
      return refuse("the kernel, the options or the arguments are NULL");
    return launch(static_cast<const Kernel&>(*kernel), *options, {arguments, argument_count});
  });
}

ferry_status ferry_kernel_resources(const ferry_kernel* kernel, ferry_resources* resources,
                                    const ferry_result** result) {
  return answer(result, [&] {
    if (kernel == nullptr || resources == nullptr)
      return refuse("the kernel or the resources are NULL");
    const auto& own = static_cast<const Kernel&>(*kernel);
    return withDecoded(own, [&](const sim::Program& program, const sim::Kernel& decoded) {
      *resources = {.shared_bytes = decoded.staticSharedEnd - sim::ReservedSharedBytes,
                    .local_bytes = decoded.routines[own.function]->stack.size,
                    .constant_bytes = program.constants().size - sim::Program::FirstConstant};
      return Answer{};
    });
  });
}
