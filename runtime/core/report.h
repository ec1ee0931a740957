// What the stand-ins tell the user, and the command: messages, findings, kernels' output, and the verdict.
#pragma once

#include "session.h"

#include <ferry/ferry.h>
#include <memory>

namespace ferry::cuda {

/// Owns what a function of the C API had to say.
class Result {
public:
  Result() = default;
  Result(const Result&) = delete;
  Result& operator=(const Result&) = delete;
  ~Result() { ferry_result_free(result_); }

  const ferry_result** slot() { return &result_; }
  /// Null if there was no memory for it.
  const ferry_result* get() const { return result_; }
  std::string message() const;

private:
  const ferry_result* result_ = nullptr;
};

/// The defaults, if the program is not under `ferry exec`. Fails if that has already ended.
const Session& session();
void recordVerdict(Verdict verdict);

/// The same message is said only once.
void sayError(const std::string& message);
/// Says why the current call fails, where its code alone would leave the user guessing.
[[noreturn]] void refuse(int code, const std::string& why);
/// For a program whose kernels cannot be run. It must not pass for that.
[[noreturn]] void giveUp(int code, const std::string& why);
void sayWarning(const std::string& message);
/// Prints the diagnostics, each with these notes added.
void sayDiagnostics(const Result& result, const std::vector<std::string>& notes = {});

/// As on a GPU, what kernels print is held until the next launch, synchronisation or blocking copy.
void holdKernelOutput(std::string_view text);
void flushKernelOutput();

/// The program or the library that an address lies in.
std::string fileOf(const void* address);

void writeTrace(std::string_view trace);
/// Fails with CUDA_ERROR_FILE_NOT_FOUND.
std::string readWholeFile(const char* path);

} // namespace ferry::cuda
