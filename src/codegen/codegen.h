// The back end: prepared LLVM IR to PTX in memory.
#pragma once

#include "ptx/module.h"
#include "support/reporter.h"

namespace llvm {
class Module;
} // namespace llvm

namespace ferry::codegen {

/// When a multiply and an add may fuse: llc's -fp-contract.
enum class Contraction : uint8_t {
  Off,  ///< Only where both carry the `contract` flag.
  On,   ///< Also in llvm.fmuladd.
  Fast, ///< Always.
};

/// How floats are divided, in the order of llc's -nvptx-prec-divf32.
enum class Division : uint8_t { Approximate, Full, Ieee, IeeeNoFtz };

struct Options {
  isa::Target target;
  /// Without one, the lowest that the target and the code need.
  std::optional<isa::PtxVersion> ptxVersion;
  Contraction contraction = Contraction::On;
  /// Without these, IEEE unless an instruction's fast-math flags allow less.
  std::optional<Division> division;
  std::optional<bool> preciseSqrt;
  /// Without it, each load and store stays as it is.
  bool optimize = true;
};

/// Reports every error that it finds, and returns nothing if there was one. `module` is verified, has its final data
/// layout, and has been through prepare::lower.
std::optional<ptx::Module> generate(const llvm::Module& module, const Options& options, Reporter& reporter);

} // namespace ferry::codegen
