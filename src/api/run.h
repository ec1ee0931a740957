// The run pipeline: a module and a launch to the launch's output files.
#pragma once

#include "api/compile.h"
#include "api/launch_request.h"

namespace ferry {

struct RunOptions {
  /// None for PTX.
  std::optional<CompileOptions> compile;
  /// The schedules, the checks, the threads and the callbacks. The rest comes from the request.
  sim::Launch launch;
};

struct RunResult {
  sim::Outcome::Status status = sim::Outcome::Status::Refused;
  std::vector<Diagnostic> diagnostics;
  bool hasFindings = false;
  std::string trace;
  uint64_t warpInstructions = 0;
  std::vector<StageTime> times;
};

/// Writes the outputs only if the kernel finishes. The input is as for compile().
RunResult run(llvm::MemoryBufferRef input, const LaunchRequest& request, const RunOptions& options);

} // namespace ferry
