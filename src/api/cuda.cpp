#include "api/cuda.h"

#include "support/files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace ferry {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::optional<std::string> findIn(llvm::StringRef root, CudaFile file) {
  // NVIDIA's layout, then Debian's.
  static constexpr std::pair<CudaFile, llvm::StringLiteral> Places[] = {
      {CudaFile::Ptxas, "bin/ptxas"},
      {CudaFile::Libdevice, "nvvm/libdevice/libdevice.10.bc"},
      {CudaFile::Libdevice, "lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc"},
  };
  for (const auto& [kind, place] : Places)
    if (std::string candidate = (root + "/" + place).str(); kind == file && !root.empty() && fs::exists(candidate))
      return candidate;
  return std::nullopt;
}

std::optional<std::string> search(CudaFile file) {
  for (const llvm::StringRef variable : {"CUDA_HOME", "CUDA_PATH"})
    if (auto found = findIn(llvm::sys::Process::GetEnv(variable).value_or(""), file))
      return found;
  if (const llvm::ErrorOr<std::string> ptxas = llvm::sys::findProgramByName("ptxas")) {
    if (file == CudaFile::Ptxas)
      return *ptxas;
    if (llvm::SmallString<128> real; !fs::real_path(*ptxas, real))
      if (auto found = findIn(path::parent_path(path::parent_path(real)), file))
        return found;
  }
  for (const llvm::StringRef root : {"/usr/local/cuda", "/opt/cuda"})
    if (auto found = findIn(root, file))
      return found;
  return std::nullopt;
}

/// From `ptxas FILE, line 12; error   : text` or `ptxas info    : text`. A line of the PTX is shown with its message.
Diagnostic parseMessage(llvm::StringRef line, llvm::StringRef ptx) {
  const auto [head, text] = line.split(" : ");
  if (text.empty())
    return {Severity::Note, {.file = "ptxas"}, line.trim().str()};
  const llvm::StringRef kind = head.rtrim().rsplit(' ').second;
  const Severity severity = kind == "error" || kind == "fatal" ? Severity::Error
                            : kind == "warning"                ? Severity::Warning
                                                               : Severity::Note;
  Diagnostic result{severity, {.file = "ptxas"}, text.trim().str()};
  if (unsigned number = 0; llvm::to_integer(head.rsplit(", line ").second.split(';').first, number, 10)) {
    for (unsigned skipped = 1; skipped < number; ++skipped)
      ptx = ptx.split('\n').second;
    result.location = {"<ptx>", number, 0, ptx.split('\n').first.str()};
  }
  return result;
}

llvm::Expected<std::string> runPtxas(llvm::StringRef ptx, isa::Target target, llvm::StringRef cudaPath,
                                     llvm::ArrayRef<std::string> flags, std::vector<Diagnostic>& diagnostics) {
  llvm::Expected<std::string> ptxas = findCudaFile(CudaFile::Ptxas, cudaPath);
  if (!ptxas)
    return ptxas.takeError();
  llvm::SmallString<128> folder;
  if (const std::error_code error = fs::createUniqueDirectory("ferry", folder))
    return llvm::createStringError("cannot make a temporary folder: " + error.message());
  const llvm::scope_exit cleanUp([&] { std::ignore = fs::remove_directories(folder); });
  const std::string input = (folder + "/module.ptx").str();
  const std::string output = (folder + "/module.cubin").str();
  const std::string log = (folder + "/log").str();
  if (llvm::Error error = writeFile(input, ptx))
    return error;

  llvm::SmallVector<llvm::StringRef> command{*ptxas, "-arch", target.name(), input, "-o", output};
  command.append(flags.begin(), flags.end());
  std::string problem;
  const int status = llvm::sys::ExecuteAndWait(*ptxas, command, std::nullopt, {"", log, log}, 0, 0, &problem);
  if (const auto messages = llvm::expectedToOptional(readFile(log)))
    for (const llvm::StringRef line : llvm::split((*messages)->getBuffer(), '\n'))
      if (!line.trim().empty())
        diagnostics.push_back(parseMessage(line, ptx));
  if (status != 0)
    return llvm::createStringError(*ptxas +
                                   " failed: " + (problem.empty() ? "exit status " + std::to_string(status) : problem));
  auto cubin = readFile(output);
  if (!cubin)
    return cubin.takeError();
  return (*cubin)->getBuffer().str();
}

} // namespace

llvm::Expected<std::string> findCudaFile(CudaFile file, llvm::StringRef cudaPath) {
  if (std::optional<std::string> found = cudaPath.empty() ? search(file) : findIn(cudaPath, file))
    return std::move(*found);
  const llvm::StringRef name = file == CudaFile::Ptxas ? "ptxas" : "libdevice";
  if (!cudaPath.empty())
    return llvm::createStringError("there is no " + name + " under '" + cudaPath + "'");
  return llvm::createStringError(name + " was not found; set CUDA_HOME, or pass --cuda-path=DIR");
}

std::optional<std::string> assemble(llvm::StringRef ptx, isa::Target target, llvm::StringRef cudaPath,
                                    llvm::ArrayRef<std::string> flags, std::vector<Diagnostic>& diagnostics) {
  llvm::Expected<std::string> cubin = runPtxas(ptx, target, cudaPath, flags, diagnostics);
  if (cubin)
    return std::move(*cubin);
  diagnostics.push_back(usageError(toString(cubin.takeError())));
  return std::nullopt;
}

} // namespace ferry
