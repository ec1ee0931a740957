// The compile pipeline: an input in memory to PTX and diagnostics. Safe to call from many threads at once.
#pragma once

#include "codegen/codegen.h"
#include "support/diagnostic.h"

#include <llvm/ADT/FloatingPointMode.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/MemoryBufferRef.h>

#include <chrono>

namespace ferry {

enum class Language : uint8_t {
  Ir, ///< LLVM IR, as text or bitcode.
  Mlir,
};

enum class Emit : uint8_t {
  Ptx,
  Cubin,
  Llvm, ///< The imported IR; after linking and optimising, if `libraries` or `optimize` ask for that.
};

struct CompileOptions {
  Language language = Language::Ir;
  /// The one gpu.module to compile; empty for all.
  std::string gpuModule;
  Emit emit = Emit::Ptx;
  std::vector<std::string> ptxasFlags;

  /// Without one, the module's own, and failing that `fallbackTarget`.
  std::optional<isa::Target> target;
  std::optional<isa::Target> fallbackTarget;
  std::optional<isa::PtxVersion> ptxVersion;
  /// Accepts a module whose triple is not nvptx64.
  bool overrideTriple = false;
  /// 32-bit shared, constant and local pointers, whatever the module's data layout says.
  bool shortPointers = false;

  /// LLVM IR, each followed by a zero byte.
  std::vector<llvm::MemoryBufferRef> libraries;
  /// Where libdevice and ptxas are; see findCudaFile.
  std::string cudaPath;
  llvm::StringMap<uint32_t> reflectionAnswers;

  /// By default, only MLIR is optimised. Library code always is.
  std::optional<bool> optimize;
  /// False for -O0.
  bool optimizeBackEnd = true;
  bool relaxAtomics = false;
  codegen::Contraction contraction = codegen::Contraction::On;
  std::optional<codegen::Division> division;
  std::optional<bool> preciseSqrt;
  /// For the functions that state no mode of their own.
  std::optional<llvm::DenormalMode> denormals;
  std::optional<llvm::DenormalMode> floatDenormals;

  /// Frees nothing after a success, for a process that is about to exit.
  bool skipTeardown = false;
};

struct StageTime {
  std::string_view stage;
  std::chrono::duration<double, std::milli> time;
};

struct CompileResult {
  /// Absent if there was an error.
  std::optional<std::string> output;
  /// What the PTX is for.
  std::optional<isa::Target> target;
  std::vector<Diagnostic> diagnostics;
  std::vector<StageTime> times;
};

/// The buffer's identifier names the input in diagnostics. A zero byte must follow its end.
CompileResult compile(llvm::MemoryBufferRef input, const CompileOptions& options);
/// The rest of the way to a cubin. It is a step of its own so that ptxas runs outside the memory limit.
void assembleIfAsked(CompileResult& result, const CompileOptions& options);

/// What the caller of compile() should let it allocate. A few bytes of damaged bitcode can ask for gigabytes.
uint64_t memoryLimitFor(llvm::MemoryBufferRef input, const CompileOptions& options);

} // namespace ferry
