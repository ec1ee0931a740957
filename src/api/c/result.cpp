#include "api/c/result.h"

#include "support/files.h"

#include <llvm/Support/StringSaver.h>

namespace ferry::c {
namespace {

/// For when there is no memory even for a result.
constexpr ferry_result OutOfMemory{
    .status = FERRY_OUT_OF_MEMORY, .target = "", .text = "ferry: error: the host is out of memory\n", .json = "[]\n"};

class Result : public ferry_result {
public:
  explicit Result(Answer answer) : ferry_result{}, output_(std::move(answer.output)) {
    status = answer.status;
    output = output_ ? output_->c_str() : nullptr;
    output_size = output_ ? output_->size() : 0;
    target = save(answer.target);
    diagnostics = convert(answer.diagnostics);
    diagnostic_count = answer.diagnostics.size();
    std::string all;
    for (const ferry_diagnostic& diagnostic : llvm::ArrayRef(diagnostics, diagnostic_count))
      all += diagnostic.text;
    text = save(all);
    all.clear();
    llvm::raw_string_ostream out(all);
    printJson(out, answer.diagnostics);
    json = save(all);
    warp_instructions = answer.warpInstructions;
  }

private:
  const char* save(llvm::StringRef string) {
    return string.empty() ? "" : llvm::StringSaver(arena_).save(validUtf8(string)).data();
  }

  const ferry_diagnostic* convert(llvm::ArrayRef<Diagnostic> all) {
    ferry_diagnostic* const converted = all.empty() ? nullptr : arena_.Allocate<ferry_diagnostic>(all.size());
    for (auto [index, diagnostic] : llvm::enumerate(all)) {
      std::string printed;
      llvm::raw_string_ostream out(printed);
      print(out, diagnostic);
      const SourceLocation& at = diagnostic.location;
      converted[index] = {.severity = static_cast<ferry_severity>(diagnostic.severity),
                          .message = save(diagnostic.message),
                          .kind = save(diagnostic.kind),
                          .file = save(at.file),
                          .line = at.line,
                          .column = at.column,
                          .line_text = save(at.lineText),
                          .in_source = at.inSource,
                          .notes = convert(diagnostic.notes),
                          .note_count = diagnostic.notes.size(),
                          .text = save(printed)};
    }
    return converted;
  }

  std::optional<std::string> output_;
  llvm::BumpPtrAllocator arena_;
};

static_assert(static_cast<int>(Severity::Error) == FERRY_SEVERITY_ERROR &&
              static_cast<int>(Severity::Note) == FERRY_SEVERITY_NOTE);

Answer attempt(llvm::function_ref<Answer()> work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) { // Such as a thread that the system would not start.
    return refuse(error.what());
  }
}

} // namespace

Answer refuse(const llvm::Twine& message) { return {FERRY_ERROR, {usageError(message)}}; }

Answer refuse(llvm::Error error) {
  Answer refusal;
  llvm::handleAllErrors(std::move(error), [&](const llvm::ErrorInfoBase& info) {
    refusal = refuse(info.message());
    if (info.convertToErrorCode() == std::errc::not_enough_memory)
      refusal.status = FERRY_OUT_OF_MEMORY;
  });
  return refusal;
}

ferry_status answer(const ferry_result** result, llvm::function_ref<Answer()> work) noexcept {
  try {
    Answer given = attempt(work);
    const ferry_status status = given.status;
    if (result != nullptr)
      *result = new Result(std::move(given));
    return status;
  } catch (...) {
    if (result != nullptr)
      *result = &OutOfMemory;
    return FERRY_OUT_OF_MEMORY;
  }
}

llvm::Expected<llvm::StringRef> bytesOf(const ferry_source* source) {
  if (source == nullptr || (source->data == nullptr && source->size != 0))
    return llvm::createStringError("the source is NULL");
  if (llvm::Error error = checkInputSize(source->size))
    return llvm::createStringError("cannot read '" + nameOf(*source) + "': " + toString(std::move(error)));
  return llvm::StringRef(static_cast<const char*>(source->data), source->size);
}

} // namespace ferry::c

const char* ferry_version() { return FERRY_VERSION; }

void ferry_result_free(const ferry_result* result) {
  if (result != &ferry::c::OutOfMemory)
    delete static_cast<const ferry::c::Result*>(result);
}
