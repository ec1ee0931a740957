// A compilation first runs without knowing where anything came from, which is the fast path. If that fails, it runs
// again with positions, to report every error on its line.

#include "api/compile.h"

#include "api/cuda.h"
#include "import/calls.h"
#include "import/layout.h"
#include "import/mlir/read_mlir.h"
#include "import/verify.h"
#include "prepare/link.h"
#include "prepare/lower.h"
#include "prepare/math_calls.h"
#include "prepare/optimize.h"
#include "prepare/reflect.h"
#include "ptx/print.h"
#include "support/files.h"
#include "support/guard.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/BuryPointer.h>

namespace ferry {
namespace {

using Clock = std::chrono::steady_clock;

/// Without a handler, LLVM prints its errors and exits.
void forwardError(const llvm::DiagnosticInfo* info, void* log) {
  if (info->getSeverity() != llvm::DS_Error)
    return;
  std::string message;
  llvm::raw_string_ostream out(message);
  llvm::DiagnosticPrinterRawOStream printer(out);
  info->print(printer);
  static_cast<import::Log*>(log)->error(message);
}

void setDefault(llvm::Module& module, llvm::StringRef attribute, std::optional<llvm::DenormalMode> mode) {
  if (mode)
    for (llvm::Function& function : module)
      if (!function.isDeclaration() && !function.hasFnAttribute(attribute))
        function.addFnAttr(attribute, mode->str());
}

/// One run of the pipeline.
class Attempt {
public:
  Attempt(llvm::MemoryBufferRef input, const CompileOptions& options, bool locate)
      : input_(input), options_(options), log_(input.getBufferIdentifier(), locate) {
    context_.setDiagnosticHandlerCallBack(forwardError, &log_);
    context_.setDiscardValueNames(!locate && options.emit != Emit::Llvm);
  }

  CompileResult run() {
    if (const std::optional<Interruption> interruption = runGuarded([&] { runStages(); })) {
      interrupted_ = true;
      if (!log_.failed()) // After an error, a crash is most likely its consequence.
        log_.error(explain(*interruption));
    }
    if (log_.failed())
      result_.output.reset();
    result_.target = machine_.target;
    result_.diagnostics = log_.take();
    return std::move(result_);
  }

  /// Then the IR is in no state to be freed.
  bool interrupted() const { return interrupted_; }

private:
  void runStages() {
    if (!stage("read", &Attempt::read) || !stage("verify", &Attempt::verify))
      return;
    if (options_.emit == Emit::Llvm) {
      if ((options_.libraries.empty() && !options_.optimize.value_or(false)) || stage("prepare", &Attempt::complete))
        stage("print", &Attempt::printIr);
    } else if (stage("prepare", &Attempt::prepare) && stage("codegen", &Attempt::generate)) {
      stage("print", &Attempt::printPtx);
    }
  }

  /// A stage returns whether the next can run. After errors, that is worth doing only where they can be located.
  bool stage(std::string_view name, bool (Attempt::*work)()) {
    stage_ = name;
    const bool usable = (this->*work)();
    const Clock::time_point now = Clock::now();
    result_.times.push_back({name, now - std::exchange(stageStart_, now)});
    return usable && !log_.full();
  }

  bool read() {
    if (llvm::Error error = checkInputSize(input_.getBufferSize())) {
      log_.error("cannot read the input: " + toString(std::move(error)));
      return false;
    }
    const import::Request request{input_, context_, log_, options_.shortPointers};
    module_ = options_.language == Language::Mlir
                  ? import::readMlir(request, {options_.target, options_.gpuModule, options_.skipTeardown})
                  : import::readIr(request);
    return module_ != nullptr;
  }

  bool verify() {
    import::adoptTriple(*module_, options_.overrideTriple, log_);
    return !log_.failed() && import::verify(*module_, log_);
  }

  /// Makes the module the whole program for one target.
  bool complete() {
    machine_ = import::chooseMachine(*module_, {options_.target, options_.ptxVersion}, options_.fallbackTarget, log_);
    if (!machine_.target)
      return false;
    setDenormalModes();
    reflect();
    if (!link())
      return false;
    import::setAsideUnknownCalls(*module_, log_);
    if (options_.optimize.value_or(options_.language == Language::Mlir))
      prepare::optimize(*module_);
    return true;
  }

  void setDenormalModes() {
    setDefault(*module_, "denormal-fp-math", options_.denormals);
    setDefault(*module_, "denormal-fp-math-f32", options_.floatDenormals);
  }

  void reflect() { prepare::foldReflection(*module_, *machine_.target, options_.reflectionAnswers, log_); }

  bool link() {
    llvm::StringSet<> linked;
    if (!options_.libraries.empty() && !linkLibraries(options_.libraries, linked))
      return false;
    const bool foreignCode = !linked.empty();
    prepare::callLibdeviceForMath(*module_);
    if (const llvm::Function* wanted = prepare::findLibdeviceUse(*module_); wanted && !linkLibdevice(*wanted, linked))
      return false;
    if (linked.empty())
      return true;
    if ((foreignCode && !import::verify(*module_, log_)) || !import::checkLibraryCalls(*module_, linked, log_))
      return false;
    setDenormalModes();
    reflect();
    prepare::optimizeLibrary(*module_, linked);
    return true;
  }

  bool linkLibraries(llvm::ArrayRef<llvm::MemoryBufferRef> inputs, llvm::StringSet<>& linked) {
    const size_t errors = log_.errorCount();
    std::unique_ptr<llvm::Module> libraries;
    for (const llvm::MemoryBufferRef input : inputs) {
      reading_ = input.getBufferIdentifier();
      std::unique_ptr<llvm::Module> library =
          import::readIr({.input = input, .context = context_, .log = log_, .hostLayout = module_->getDataLayoutStr()});
      if (!library)
        return false;
      prepare::mergeLibraries(libraries, std::move(library));
    }
    if (log_.errorCount() == errors)
      prepare::linkLibrary(*module_, std::move(libraries), linked);
    reading_ = {};
    return log_.errorCount() == errors;
  }

  bool linkLibdevice(const llvm::Function& wanted, llvm::StringSet<>& linked) {
    llvm::Expected<std::string> path = findCudaFile(CudaFile::Libdevice, options_.cudaPath);
    auto file = path ? readFile(*path) : path.takeError();
    if (!file) {
      const auto* call = llvm::dyn_cast<llvm::Instruction>(wanted.user_back());
      log_.error(call != nullptr ? *call : static_cast<const llvm::Value&>(wanted),
                 wanted.getName() + " is not defined: " + toString(file.takeError()));
      return false;
    }
    libdevice_ = std::move(*file);
    return linkLibraries(libdevice_->getMemBufferRef(), linked);
  }

  bool prepare() {
    if (!complete())
      return false;
    if (options_.relaxAtomics)
      prepare::relaxAtomics(*module_);
    prepare::lower(*module_, *machine_.target, options_.optimizeBackEnd);
    return true;
  }

  bool generate() {
    const codegen::Options options{*machine_.target,  machine_.ptxVersion,  options_.contraction,
                                   options_.division, options_.preciseSqrt, options_.optimizeBackEnd};
    ptx_ = codegen::generate(*module_, options, log_);
    return ptx_ && !log_.failed();
  }

  bool printPtx() {
    result_.output = ptx::print(*ptx_);
    return true;
  }

  bool printIr() {
    llvm::raw_string_ostream(result_.output.emplace()) << *module_;
    return true;
  }

  std::string explain(const Interruption& interruption) const {
    const std::string subject = reading_.empty() ? "the input" : "'" + reading_.str() + "'";
    const std::string detail = " (" + llvm::StringRef(interruption.detail).rtrim().str() + ")";
    const bool importing = stage_ == "read" || stage_ == "verify" || !reading_.empty();
    if (interruption.kind == Interruption::Kind::OutOfMemory)
      return subject + (importing ? " is damaged, or" : "") + " needs more memory than the limit allows";
    if (interruption.kind == Interruption::Kind::StackOverflow)
      return subject + " has a chain of types, constants or metadata that is too deep";
    if (importing) {
      const bool irText = options_.language == Language::Ir && !import::isBitcode(input_) && reading_.empty();
      return subject + " is damaged or malformed: LLVM gave up on it" + detail +
             (irText ? "; look for an old intrinsic with operands missing, or a bad entry in !nvvm.annotations" : "");
    }
    return "internal error in the stage '" + std::string(stage_) + "'" + detail + "; please report it with this input";
  }

  Clock::time_point stageStart_ = Clock::now();
  llvm::MemoryBufferRef input_;
  const CompileOptions& options_;
  import::Log log_;
  CompileResult result_;
  std::string_view stage_;
  llvm::StringRef reading_; ///< The library that is being read, if any.
  bool interrupted_ = false;
  import::Machine machine_;
  std::unique_ptr<llvm::MemoryBuffer> libdevice_;
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
  std::optional<ptx::Module> ptx_;
};

struct Outcome {
  CompileResult result;
  bool interrupted;
};

Outcome attempt(llvm::MemoryBufferRef input, const CompileOptions& options, bool locate) {
  auto state = std::make_unique<Attempt>(input, options, locate);
  Outcome outcome{state->run(), state->interrupted()};
  if (outcome.interrupted || (options.skipTeardown && (outcome.result.output || locate)))
    llvm::BuryPointer(std::move(state));
  else // Even freeing invalid IR can crash.
    runGuarded([&] { state.reset(); });
  return outcome;
}

} // namespace

CompileResult compile(llvm::MemoryBufferRef input, const CompileOptions& options) {
  const CrashCatcher catcher;
  Outcome fast = attempt(input, options, /*locate=*/false);
  if (fast.result.output || fast.interrupted)
    return std::move(fast.result);
  Outcome located = attempt(input, options, /*locate=*/true);
  return std::move(located.result.output ? fast.result : located.result);
}

void assembleIfAsked(CompileResult& result, const CompileOptions& options) {
  if (!result.output || options.emit != Emit::Cubin)
    return;
  const Clock::time_point start = Clock::now();
  result.output = assemble(*result.output, *result.target, options.cudaPath, options.ptxasFlags, result.diagnostics);
  result.times.push_back({"ptxas", Clock::now() - start});
}

uint64_t memoryLimitFor(llvm::MemoryBufferRef input, const CompileOptions& options) {
  constexpr uint64_t Base = uint64_t{1} << 30;
  constexpr uint64_t PerInputByte = 256;
  uint64_t bytes = input.getBufferSize();
  for (const llvm::MemoryBufferRef library : options.libraries)
    bytes += library.getBufferSize();
  return Base + (PerInputByte * bytes);
}

} // namespace ferry
