// llc for NVPTX with a stopwatch around code generation, which llc itself cannot report: -time-passes adds a timer to
// every pass. It takes llc's flags and writes llc's PTX, byte for byte; the benchmark checks that on every module.
//
// Whatever could be called start-up is outside the stopwatch: registering the target, creating the target machine and
// building the pipeline. So are the verifier runs that llc puts between its passes.

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <chrono>

using namespace llvm;

namespace {

std::unique_ptr<TargetMachine> createTargetMachine(const Triple& triple) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  std::string error;
  const Target* target = TargetRegistry::lookupTarget(triple, error);
  if (!target)
    reportFatalUsageError(error.c_str());

  TargetOptions options = codegen::InitTargetOptionsFromCodeGenFlags(triple);
  options.MCOptions.AsmVerbose = true;
  return std::unique_ptr<TargetMachine>(target->createTargetMachine(triple, codegen::getCPUStr(),
                                                                    codegen::getFeaturesStr(), options, std::nullopt,
                                                                    std::nullopt, CodeGenOptLevel::Aggressive));
}

std::unique_ptr<Module> readModule(StringRef path, const TargetMachine& machine, LLVMContext& context) {
  auto targetLayout = [&](StringRef, StringRef) { return machine.createDataLayout().getStringRepresentation(); };
  SMDiagnostic error;
  std::unique_ptr<Module> module = parseIRFile(path, error, context, ParserCallbacks(targetLayout));
  if (!module)
    reportFatalUsageError(error.getMessage());
  module->setTargetTriple(machine.getTargetTriple());
  if (verifyModule(*module, &errs()))
    reportFatalUsageError("the module is invalid");
  codegen::setFunctionAttributes(codegen::getCPUStr(), codegen::getFeaturesStr(), *module);
  return module;
}

} // namespace

int main(int argc, char** argv) {
  codegen::RegisterCodeGenFlags llcFlags;
  cl::opt<std::string> input(cl::Positional, cl::Required, cl::desc("<input>"));
  cl::opt<std::string> output("o", cl::Required, cl::desc("The PTX file"));
  cl::opt<std::string> triple("mtriple", cl::Required, cl::desc("The target triple"));
  cl::opt<bool> optimise("O3", cl::Required, cl::desc("The only level that is measured"));
  cl::ParseCommandLineOptions(argc, argv);

  std::unique_ptr<TargetMachine> machine = createTargetMachine(Triple(triple));
  LLVMContext context;
  std::unique_ptr<Module> module = readModule(input, *machine, context);

  SmallString<0> ptx;
  raw_svector_ostream stream(ptx);
  legacy::PassManager passes;
  passes.add(new TargetLibraryInfoWrapperPass(module->getTargetTriple()));
  if (machine->addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::AssemblyFile, /*DisableVerify=*/true))
    reportFatalUsageError("the target cannot write PTX");

  auto start = std::chrono::steady_clock::now();
  passes.run(*module);
  std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
  errs() << format("codegen %.3f ms\n", elapsed.count());

  ExitOnError()(writeToOutput(output, [&](raw_ostream& file) {
    file << ptx;
    return Error::success();
  }));
}
