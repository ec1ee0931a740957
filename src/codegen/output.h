#pragma once

#include "codegen/codegen.h"
#include "codegen/line_table.h"

namespace ferry::codegen {

/// The PTX module being built, and the rule that all of it must be legal on the target.
class Output {
public:
  explicit Output(const Options& options)
      : options(options), newestAllowed_(options.ptxVersion.value_or(isa::NewestPtx)) {
    ptx.target = options.target;
    ptx.version = options.ptxVersion.value_or(options.target.leastPtx());
  }

  /// Whether `mnemonic` can be used without raising the PTX version, for choosing between two ways to do something.
  bool supports(const isa::Mnemonic& mnemonic);

  /// Fails if the mnemonic is invalid or the target lacks it. Raises the PTX version, if the user left that open.
  const isa::Variant& use(const isa::Mnemonic& mnemonic);

  /// The same for anything else with a requirement; `what` starts the message.
  void require(const isa::Requirement& requirement, const llvm::Twine& what);

  uint32_t addVariable(ptx::Variable variable) {
    ptx.variables.push_back(std::move(variable));
    return ptx.variables.size() - 1;
  }

  const Options& options;
  ptx::Module ptx;
  LineTable lines{ptx};

private:
  isa::PtxVersion newestAllowed_;
};

} // namespace ferry::codegen
