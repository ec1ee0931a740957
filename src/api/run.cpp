#include "api/run.h"

#include "api/arguments.h"
#include "api/kernels.h"

namespace ferry {
namespace {

class Run {
public:
  Run(llvm::MemoryBufferRef input, const RunOptions& options) : input_(input), options_(options) {}

  RunResult run(const LaunchRequest& request) {
    if (std::optional<ptx::Source> source = readSource())
      if (llvm::Error error = parseAndLaunch(std::move(*source), request)) {
        result_.status = sim::Outcome::Status::Refused;
        result_.diagnostics.push_back(
            {.location = {input_.getBufferIdentifier().str()}, .message = toString(std::move(error))});
      }
    return std::move(result_);
  }

private:
  /// Compiled PTX goes through its text, because inline assembly is only text until then.
  std::optional<ptx::Source> readSource() {
    const std::string name = input_.getBufferIdentifier().str();
    if (!options_.compile)
      return ptx::Source{name, input_.getBuffer().str()};
    CompileResult compiled = compile(input_, *options_.compile);
    result_.diagnostics = std::move(compiled.diagnostics);
    finishStage("compile");
    return compiled.output ? std::optional(ptx::Source{name + " (as PTX)", std::move(*compiled.output)}) : std::nullopt;
  }

  llvm::Error parseAndLaunch(ptx::Source source, const LaunchRequest& request) {
    std::variant<ptx::Module, Diagnostic> parsed = ptx::parse(source);
    if (auto* error = std::get_if<Diagnostic>(&parsed)) {
      result_.diagnostics.push_back(std::move(*error));
      return llvm::Error::success();
    }
    finishStage("parse");

    sim::GlobalMemory memory;
    llvm::Expected<sim::Program> program =
        sim::Program::load(std::move(source), std::get<ptx::Module>(std::move(parsed)), memory);
    if (!program)
      return program.takeError();
    const ptx::Module& module = program->module();
    sim::Launch launch = options_.launch;
    if (llvm::Error error = findKernel(module, request.kernel, "pick a kernel with --kernel").moveInto(launch.kernel))
      return error;
    if (!request.grid || !request.block)
      return llvm::createStringError("the launch needs a grid and a block, as in --grid 4 --block 128");
    launch.grid = *request.grid;
    launch.block = *request.block;
    launch.cluster = request.cluster;
    launch.dynamicSharedBytes = request.dynamicSharedBytes;
    BoundArguments arguments(memory);
    if (llvm::Error error =
            arguments.bind(module, module.functions[launch.kernel], request.arguments).moveInto(launch.parameters))
      return error;
    finishStage("load");

    sim::Outcome outcome = sim::launch(*program, launch);
    finishStage("run");
    result_.status = outcome.status;
    result_.warpInstructions = outcome.warpInstructions;
    result_.hasFindings = !outcome.diagnostics.empty();
    llvm::append_range(result_.diagnostics, outcome.diagnostics);
    result_.trace = std::move(outcome.trace);
    if (outcome.status != sim::Outcome::Status::Finished)
      return llvm::Error::success();
    llvm::Error error = arguments.saveOutputs();
    finishStage("save");
    return error;
  }

  void finishStage(std::string_view stage) {
    const auto now = std::chrono::steady_clock::now();
    result_.times.push_back({stage, now - std::exchange(stageStart_, now)});
  }

  llvm::MemoryBufferRef input_;
  const RunOptions& options_;
  RunResult result_;
  std::chrono::steady_clock::time_point stageStart_ = std::chrono::steady_clock::now();
};

} // namespace

RunResult run(llvm::MemoryBufferRef input, const LaunchRequest& request, const RunOptions& options) {
  return Run(input, options).run(request);
}

} // namespace ferry
