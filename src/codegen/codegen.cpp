#include "codegen/codegen.h"

#include "codegen/function_selector.h"
#include "codegen/symbols.h"

namespace ferry::codegen {
namespace {

bool compileFunction(ModuleContext& context, const llvm::Function& source, ptx::Function& code, Reporter& reporter) {
  SsaFunction function{code};
  if (!FunctionSelector(context, source, function).run(reporter))
    return false;
  Liveness live = markLive(function);
  place(function, live);
  linearize(function, live, coalesce(function, live), context.output.ptx.variants);
  return true;
}

} // namespace

std::optional<ptx::Module> generate(const llvm::Module& module, const Options& options, Reporter& reporter) {
  ModuleContext context(module, options);
  bool succeeded = declareGlobals(context, reporter);
  for (const llvm::Function& source : module)
    if (const auto symbol = context.symbols.find(&source); !source.isDeclaration() && symbol != context.symbols.end())
      succeeded &= compileFunction(context, source, context.output.ptx.functions[symbol->second.index], reporter);
  if (!context.ctaGroups.checkCalls(reporter) || !succeeded)
    return std::nullopt;
  return std::move(context.output.ptx);
}

} // namespace ferry::codegen
