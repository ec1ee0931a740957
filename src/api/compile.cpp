#include "api/compile.h"

#include "import/import.h"
#include "prepare/lower.h"
#include "prepare/reflect.h"
#include "ptx/print.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/BuryPointer.h>

namespace ferry {
namespace {

class Compilation final : Reporter {
public:
  Compilation(llvm::MemoryBufferRef input, const CompileOptions& options) : input_(input), options_(options) {}

  CompileResult run() {
    result_.output = translate();
    return std::move(result_);
  }

private:
  std::optional<std::string> translate() {
    module_ = import::readIr(input_, context_, options_.shortPointers, result_.diagnostics);
    if (!finish("read"))
      return std::nullopt;
    std::string text;
    llvm::raw_string_ostream out(text);
    if (llvm::verifyModule(*module_, &out))
      fail(text);
    std::optional<isa::Target> target = options_.target;
    for (const llvm::Function& function : *module_)
      if (!target)
        target = isa::Target::named(function.getFnAttribute("target-cpu").getValueAsString());
    if (!target)
      fail("the module names no target; pass one, as in -mcpu=sm_90");
    if (!finish("verify"))
      return std::nullopt;
    if (options_.emit == Emit::Llvm) {
      out << *module_;
      return text;
    }
    prepare::foldReflection(*module_, *target, *this);
    prepare::lower(*module_, *target, options_.mergeAccesses);
    if (!finish("prepare"))
      return std::nullopt;
    ptx_ = codegen::generate(
        *module_, {*target, options_.ptxVersion, options_.contraction, options_.division, options_.preciseSqrt}, *this);
    if (!finish("codegen") || !ptx_)
      return std::nullopt;
    text = ptx::print(*ptx_);
    finish("print");
    return text;
  }

  bool finish(std::string_view stage) {
    const auto now = std::chrono::steady_clock::now();
    result_.times.push_back({stage, now - std::exchange(stageStart_, now)});
    return result_.diagnostics.empty();
  }

  void fail(const llvm::Twine& message) {
    result_.diagnostics.push_back({.location = {.file = input_.getBufferIdentifier().str()}, .message = message.str()});
  }

  void error(const llvm::Value& culprit, const llvm::Twine& message) override {
    std::string text;
    llvm::raw_string_ostream out(text);
    if (llvm::isa<llvm::Instruction>(culprit))
      out << culprit;
    else
      culprit.printAsOperand(out);
    fail(message + "\n" + text);
  }

  std::chrono::steady_clock::time_point stageStart_ = std::chrono::steady_clock::now();
  llvm::MemoryBufferRef input_;
  const CompileOptions& options_;
  CompileResult result_;
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
  std::optional<ptx::Module> ptx_;
};

} // namespace

CompileResult compile(llvm::MemoryBufferRef input, const CompileOptions& options) {
  auto compilation = std::make_unique<Compilation>(input, options);
  CompileResult result = compilation->run();
  if (options.skipTeardown)
    llvm::BuryPointer(std::move(compilation));
  return result;
}

} // namespace ferry
