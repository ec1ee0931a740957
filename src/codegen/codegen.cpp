#include "codegen/codegen.h"

std::optional<ferry::ptx::Module> ferry::codegen::generate(const llvm::Module&, const Options& options, Reporter&) {
  return ptx::Module{.target = options.target, .version = options.ptxVersion.value_or(options.target.leastPtx())};
}
