// The compile pipeline: an input in memory to PTX and diagnostics.
#pragma once

#include "codegen/codegen.h"
#include "support/diagnostic.h"

#include <llvm/Support/MemoryBufferRef.h>

#include <chrono>

namespace ferry {

enum class Emit : uint8_t { Llvm, Ptx };

struct CompileOptions {
  Emit emit = Emit::Ptx;
  /// Without one, the module's own.
  std::optional<isa::Target> target;
  std::optional<isa::PtxVersion> ptxVersion;
  /// 32-bit shared, constant and local pointers, whatever the module's data layout says.
  bool shortPointers = false;
  /// False for -O0.
  bool mergeAccesses = true;
  codegen::Contraction contraction = codegen::Contraction::On;
  std::optional<codegen::Division> division;
  std::optional<bool> preciseSqrt;
  /// Frees nothing, for a process that is about to exit.
  bool skipTeardown = false;
};

struct StageTime {
  std::string_view stage;
  std::chrono::duration<double, std::milli> time;
};

struct CompileResult {
  /// Absent if there was an error.
  std::optional<std::string> output;
  std::vector<Diagnostic> diagnostics;
  std::vector<StageTime> times;
};

/// The buffer's identifier names the input in diagnostics. A zero byte must follow its end.
CompileResult compile(llvm::MemoryBufferRef input, const CompileOptions& options);

} // namespace ferry
