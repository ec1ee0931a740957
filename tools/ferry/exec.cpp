// `ferry exec`: runs a program with the stand-ins of runtime/ in place of libcuda and libcudart.

#include "exec_child.h"
#include "session.h"
#define FERRY_FLAGS "exec.inc"
#include "check_flags.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Path.h>

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

namespace ferry::tool {
namespace {

constexpr const char* Overview =
    "Runs a CUDA program, with its kernels on the CPU and the checks on. Build it with `nvcc -cudart shared "
    "-lineinfo`.\n"
    "Exits with 2 after a finding, with 1 if the program exits with 0 although a kernel could not be run,\n"
    "and otherwise as the program does.";

/// How many arguments are ferry's. The rest are the program's, whatever they look like.
unsigned countFlags(const FlagTable& table, Arguments arguments) {
  const llvm::opt::InputArgList list(arguments.begin(), arguments.end());
  unsigned index = 0;
  while (index < arguments.size()) {
    const llvm::StringRef word = arguments[index];
    if (word == "--")
      return index + 1;
    if (!word.starts_with("-") && !word.starts_with("@"))
      return index;
    table.ParseOneArg(list, index);
  }
  return arguments.size();
}

cuda::Session readSession(CommandLine& line) {
  const llvm::opt::ArgList& flags = line.flags();
  const sim::Launch launch = readCheckFlags(line);
  cuda::Session session{{.noCheck = !launch.checks.enabled,
                         .strict = launch.checks.strict,
                         .json = wantsJson(line),
                         .threads = launch.threads,
                         .seed = launch.seed,
                         .schedules = launch.schedules}};
  session.suppressions = flags.getAllArgValues(OPT_suppress);
  if (flags.hasArg(OPT_target) && parseTarget(flags.getLastArgValue(OPT_target), line))
    session.target = flags.getLastArgValue(OPT_target);
  if (llvm::SmallString<256> path = flags.getLastArgValue(OPT_trace); !path.empty()) {
    // The program may change its folder.
    std::ignore = llvm::sys::fs::make_absolute(path);
    session.tracePath = path.str();
  }
  return session;
}

/// The library that makes the loader take the stand-ins beside it.
std::optional<std::string> findRedirect(CommandLine& line) {
  const std::string self = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  const llvm::StringRef prefix = llvm::sys::path::parent_path(llvm::sys::path::parent_path(self));
  std::string escaped;
  for (const char letter : prefix)
    escaped += letter == '/' ? std::string("/") : std::string{'\\', letter};
  // The build tree, an installed one, and the places that pip puts a package in.
  for (const char* folder : {"lib", FERRY_LIBDIR, "lib*/python3*/*-packages/ferry/lib", "ferry/lib"}) {
    glob_t found{};
    const bool isThere =
        glob((escaped + "/" + folder + "/ferry/libferry_redirect.so").c_str(), 0, nullptr, &found) == 0;
    std::string path = isThere ? found.gl_pathv[0] : "";
    globfree(&found);
    // The loader would silently skip it.
    if (path.size() >= NAME_MAX || llvm::is_contained(path, ':'))
      line.reject("the loader cannot use '" + path + "'; install ferry in a shorter path, with no colon");
    if (isThere)
      return path;
  }
  line.reject("the CUDA stand-ins are in neither '" + prefix + "/" FERRY_LIBDIR "/ferry' nor a Python package there; " +
              "they are built only where CUDA 13's and lz4's headers are found");
  return std::nullopt;
}

void redirectThrough(const std::string& redirect) {
  const char* others = std::getenv("LD_AUDIT");
  if (!others || !llvm::StringRef(others).contains(redirect))
    setenv("LD_AUDIT", (others && *others ? redirect + ":" + others : redirect).c_str(), 1);
}

llvm::Expected<Ending> runProgram(Arguments command, const cuda::Session& session) {
  const Child child;
  llvm::SmallString<128> path;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, path);
  std::ignore = llvm::sys::fs::make_absolute(path);
  llvm::sys::path::append(path, "ferry-exec-XXXXXX");
  const int descriptor = mkostemp(const_cast<char*>(path.c_str()), O_CLOEXEC);
  const llvm::FileRemover remover(path, descriptor >= 0);
  std::string bytes = session.encode();
  const auto size = static_cast<ssize_t>(bytes.size());
  if (descriptor < 0 || write(descriptor, bytes.data(), size) != size)
    return llvm::createStringError("cannot write '" + path + "': " + std::strerror(errno));
  setenv(cuda::SessionVariable, path.c_str(), 1);

  Ending ending = child.run(command);
  if (ending.wasStopped)
    return ending;
  if (pread(descriptor, bytes.data(), size, 0) != size)
    return llvm::createStringError("the program's findings are lost: '" + path + "' has been changed");
  const cuda::Session after = cuda::Session::decode(bytes).value_or(session);
  if (after.has(cuda::Verdict::Finding))
    return Ending{2};
  return after.has(cuda::Verdict::NotRun) && ending.status == 0 ? Ending{1} : ending;
}

} // namespace

int execCommand(Arguments arguments) {
  const FlagTable table;
  const unsigned flagCount = countFlags(table, arguments);
  CommandLine line(table, arguments.take_front(flagCount));
  if (line.flags().hasArg(OPT_help)) {
    table.printHelp(llvm::outs(), "ferry exec [flags] PROGRAM [ARGUMENT...]", Overview);
    return 0;
  }
  if (line.flags().hasArg(OPT_version)) {
    printVersion();
    return 0;
  }
  const cuda::Session session = readSession(line);
  if (flagCount == arguments.size())
    line.reject("no program; name one after the flags");
  for (const std::string& word : line.flags().getAllArgValues(OPT_INPUT))
    line.reject("'" + word + "' is not a flag; an @FILE can hold only flags");
  if (const std::optional<std::string> redirect = findRedirect(line); line.errors().empty()) {
    redirectThrough(*redirect);
    llvm::Expected<Ending> ending = runProgram(arguments.drop_front(flagCount), session);
    if (ending)
      return endAs(*ending);
    line.reject(toString(ending.takeError()));
  }
  line.report({}, session.header.json);
  return 1;
}

} // namespace ferry::tool
