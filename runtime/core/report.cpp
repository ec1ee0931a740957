#include "core/report.h"

#include "core/handles.h"
#include "core/lock.h"
#include "support/diagnostic.h"
#include "support/files.h"

#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <link.h>
#include <set>
#include <span>
#include <unistd.h>
namespace ferry::cuda {
namespace {

struct Console {
  std::string sessionPath;
  std::optional<Session> session;
  std::set<std::string> said;
  std::string kernelOutput;
};

Console& console() { return immortal<Console>(); }

Diagnostic ownDiagnostic(Severity severity, const std::string& message) { return {severity, {"ferry"}, message}; }

Diagnostic convert(const ferry_diagnostic& given) {
  Diagnostic diagnostic{
      static_cast<Severity>(given.severity), {given.file, given.line, given.column, given.line_text}, given.message};
  for (const ferry_diagnostic& note : std::span(given.notes, given.note_count))
    diagnostic.notes.push_back(convert(note));
  return diagnostic;
}

void say(llvm::ArrayRef<Diagnostic> diagnostics) {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (console().session && console().session->header.json)
    printJson(out, diagnostics);
  else
    for (const Diagnostic& diagnostic : diagnostics)
      print(out, diagnostic);
  // Where both streams go to one log, the message comes after what the program has printed so far.
  std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stderr);
  std::fflush(stderr);
}

void sayOnce(Severity severity, const std::string& message) {
  session();
  if (console().said.insert(message).second)
    say(ownDiagnostic(severity, message));
}

} // namespace

std::string Result::message() const {
  return result_ && result_->diagnostic_count != 0 ? result_->diagnostics[0].message : "there is no memory";
}

const Session& session() {
  std::optional<Session>& session = console().session;
  if (session)
    return *session;
  const char* path = std::getenv(SessionVariable);
  if (!path)
    return session.emplace();
  console().sessionPath = path;
  if (auto file = readFile(path))
    session = Session::decode((*file)->getBuffer());
  else
    llvm::consumeError(file.takeError());
  if (!session) {
    say(ownDiagnostic(Severity::Error, "cannot read the settings of `ferry exec` in '" + console().sessionPath +
                                           "'; it has ended, or runs as another user"));
    fail(CUDA_ERROR_NO_DEVICE);
  }
  return *session;
}

void recordVerdict(Verdict verdict) {
  const int file = open(console().sessionPath.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0)
    return;
  if (pwrite(file, "\1", 1, static_cast<off_t>(verdict)) != 1)
    sayError("cannot tell `ferry exec` of this; its exit status will be wrong");
  close(file);
}

void sayError(const std::string& message) { sayOnce(Severity::Error, message); }
void sayWarning(const std::string& message) { sayOnce(Severity::Warning, message); }

void refuse(int code, const std::string& why) {
  // The name behind <<<>>> means nothing to the user.
  const std::string name = currentCall().name;
  sayWarning((name.starts_with("__") ? "a launch" : name) + " fails: " + why);
  fail(code);
}

void giveUp(int code, const std::string& why) {
  sayError(why);
  recordVerdict(Verdict::NotRun);
  fail(code);
}

void sayDiagnostics(const Result& result, const std::vector<std::string>& notes) {
  if (!result.get() || result.get()->diagnostic_count == 0)
    return sayError(result.message());
  std::vector<Diagnostic> diagnostics;
  for (const ferry_diagnostic& given : std::span(result.get()->diagnostics, result.get()->diagnostic_count)) {
    diagnostics.push_back(convert(given));
    for (const std::string& note : notes)
      diagnostics.back().notes.push_back(ownDiagnostic(Severity::Note, note));
  }
  say(diagnostics);
}

void holdKernelOutput(std::string_view text) {
  constexpr size_t MostHeld = size_t{1} << 20;
  console().kernelOutput += text;
  if (console().kernelOutput.size() > MostHeld)
    flushKernelOutput();
}

void flushKernelOutput() {
  std::string& text = console().kernelOutput;
  if (text.empty() || isForked())
    return;
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  text.clear();
}

// Not with dladdr, which waits for any dlopen; and that may be waiting to register kernels.
std::string fileOf(const void* address) {
  struct Search {
    uintptr_t address;
    const char* file = "";
  } search{addressOf(address)};
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t, void* argument) {
        auto& wanted = *static_cast<Search*>(argument);
        for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum))
          if (wanted.address - object->dlpi_addr - segment.p_vaddr < segment.p_memsz)
            wanted.file = object->dlpi_name;
        return 0;
      },
      &search);
  return *search.file != '\0' ? search.file : program_invocation_name;
}

void writeTrace(std::string_view trace) {
  if (llvm::Error error = writeFile(session().tracePath, trace)) {
    sayError(toString(std::move(error)));
    recordVerdict(Verdict::NotRun);
  }
}

std::string readWholeFile(const char* path) {
  auto file = readFile(&at(path));
  if (!file)
    refuse(CUDA_ERROR_FILE_NOT_FOUND, toString(file.takeError()));
  return (*file)->getBuffer().str();
}

} // namespace ferry::cuda
