// `ferry run`: flags and files around ferry::run.

#include "api/run.h"

#include "command_line.h"
#include "process_memory.h"
#include "support/files.h"
#define FERRY_FLAGS "run.inc"
#include "check_flags.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <mutex>

namespace ferry::tool {
namespace {

constexpr const char* Overview =
    "Runs a kernel on the CPU. FILE is PTX, or LLVM IR (.ll, .bc) or MLIR (.mlir) to compile first.\n"
    "Exits with 1 for bad input or an unsupported instruction, and with 2 for a finding in the kernel.\n\n"
    "ARGUMENTS, in the order of the kernel's parameters:\n"
    "  i32=7  u64=0x10  f32=0.5  null    scalars\n"
    "  in=a.npy  inout=x.npy             a buffer from a NumPy file\n"
    "  out=c.npy,f32,128x64              a new buffer, saved afterwards\n"
    "  in=a.npy,box=8x32,swizzle=128     a tensor map; the box is in the array's axis order";

/// The kernel's output, and on a terminal a line of progress that makes way for it.
class Console {
public:
  Console() = default;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { clear(); }

  void print(llvm::StringRef text) {
    const std::scoped_lock lock(mutex_);
    clear();
    llvm::outs() << text;
    llvm::outs().flush();
    midLine_ = !text.ends_with("\n");
  }

  void showProgress(uint64_t done, uint64_t blocks) {
    const std::scoped_lock lock(mutex_);
    const auto seconds =
        std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - start_).count();
    if (seconds == 0 || midLine_ || !llvm::sys::Process::StandardErrIsDisplayed())
      return;
    llvm::errs() << "\r" << done << " of " << blocks << " blocks done after " << seconds << " s\033[K";
    shown_ = true;
  }

private:
  void clear() {
    if (std::exchange(shown_, false))
      llvm::errs() << "\r\033[K";
  }

  std::mutex mutex_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool shown_ = false;
  bool midLine_ = false;
};

void readShape(CommandLine& line, FlagId id, std::optional<sim::Dim3>& shape) {
  const llvm::opt::Arg* flag = line.flags().getLastArg(id);
  if (!flag)
    return;
  shape = toDim3(parseSizes(flag->getValue(), ',').value_or(std::vector<uint64_t>()));
  if (!shape)
    line.reject("bad value in '" + flag->getAsString(line.flags()) + "'; it takes one to three sizes, as in 4,2");
}

LaunchRequest readRequest(CommandLine& line, llvm::ArrayRef<std::string> arguments) {
  const llvm::opt::ArgList& flags = line.flags();
  LaunchRequest request;
  if (flags.hasArg(OPT_launch))
    if (llvm::Error error = LaunchRequest::readJson(flags.getLastArgValue(OPT_launch)).moveInto(request))
      line.reject(toString(std::move(error)));
  if (!request.arguments.empty() && !arguments.empty())
    line.reject("the arguments are given twice: on the command line, and in the launch file");
  for (const std::string& text : arguments)
    if (llvm::Error error = ArgumentRequest::parse(text).moveInto(request.arguments.emplace_back()))
      line.reject(toString(std::move(error)));
  request.kernel = flags.getLastArgValue(OPT_kernel, request.kernel).str();
  readShape(line, OPT_grid, request.grid);
  readShape(line, OPT_block, request.block);
  readShape(line, OPT_cluster, request.cluster);
  readNumber(line, OPT_shared, request.dynamicSharedBytes);
  return request;
}

RunOptions readOptions(CommandLine& line, llvm::StringRef input) {
  const llvm::opt::ArgList& flags = line.flags();
  RunOptions options{.launch = readCheckFlags(line)};
  const std::string extension = llvm::sys::path::extension(input).lower();
  if (extension != ".ll" && extension != ".bc" && extension != ".mlir") {
    if (flags.hasArg(OPT_mcpu))
      line.reject("-mcpu is for .ll, .bc and .mlir files; PTX names its own target");
    return options;
  }
  options.compile = {.language = extension == ".mlir" ? Language::Mlir : Language::Ir,
                     .cudaPath = flags.getLastArgValue(OPT_cuda_path).str()};
  if (flags.hasArg(OPT_mcpu))
    options.compile->target = parseTarget(flags.getLastArgValue(OPT_mcpu), line);
  return options;
}

RunResult readAndRun(CommandLine& line) {
  const std::vector<std::string> words = line.flags().getAllArgValues(OPT_INPUT);
  if (words.empty()) {
    line.reject("no input; name a file, or '-' for PTX on standard input");
    return {};
  }
  const LaunchRequest request = readRequest(line, llvm::ArrayRef(words).drop_front());
  RunOptions options = readOptions(line, words.front());
  if (!line.errors().empty())
    return {};
  auto file = readFile(words.front());
  if (!file) {
    line.reject(toString(file.takeError()));
    return {};
  }

  Console console;
  options.launch.print = [&](llvm::StringRef text) { console.print(text); };
  options.launch.progress = [&](uint64_t done, uint64_t blocks) {
    console.showProgress(done, blocks);
    return true;
  };
  return run(**file, request, options);
}

} // namespace

int runCommand(Arguments arguments) {
  const FlagTable table;
  CommandLine line(table, arguments);
  if (line.flags().hasArg(OPT_help)) {
    table.printHelp(llvm::outs(), "ferry run FILE --grid X[,Y,Z] --block X[,Y,Z] [flags] ARGUMENT...", Overview);
    return 0;
  }
  if (line.flags().hasArg(OPT_version)) {
    printVersion();
    return 0;
  }
  const bool json = wantsJson(line);
  growHeapInHugePages();
  RunResult result = readAndRun(line);
  if (!result.trace.empty())
    if (llvm::Error error = writeFile(line.flags().getLastArgValue(OPT_trace), result.trace)) {
      line.reject(toString(std::move(error)));
      result.status = sim::Outcome::Status::Refused;
    }
  line.report(std::move(result.diagnostics), json);
  if (result.status != sim::Outcome::Status::Finished)
    return result.status == sim::Outcome::Status::Faulted ? 2 : 1;
  if (line.flags().hasArg(OPT_time)) {
    printTimes(result.times);
    llvm::errs() << result.warpInstructions << " warp instructions\n";
  }
  return result.hasFindings ? 2 : 0;
}

} // namespace ferry::tool
