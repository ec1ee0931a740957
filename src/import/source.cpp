#include "import/source.h"

#include <llvm/Support/ConvertUTF.h>

namespace ferry::import {
namespace {

// Without branches, so that the loop in mayNestTooDeeply is vectorised.
uint8_t opens(char c) { return static_cast<uint8_t>((c == '(') | (c == '[') | (c == '{') | (c == '<')); }
uint8_t closes(char before, char c) {
  return static_cast<uint8_t>((c == ')') | (c == ']') | (c == '}') | ((c == '>') & (before != '-')));
}

/// Counts the brackets a chunk at a time, those in strings and comments too.
bool mayNestTooDeeply(llvm::StringRef text) {
  constexpr size_t Chunk = 128;
  int depth = 1;
  size_t start = 1;
  for (; start + Chunk <= text.size(); start += Chunk) {
    const char* before = text.data() + start - 1;
    uint8_t opened = 0;
    uint8_t closed = 0;
    for (size_t i = 0; i < Chunk; ++i) {
      opened += opens(before[i + 1]);
      closed += closes(before[i], before[i + 1]);
    }
    if (depth + opened > MaxNesting)
      return true;
    depth = std::max(depth + opened - closed, 0);
  }
  return depth + Chunk > MaxNesting;
}

/// The first bracket past the limit, or npos.
size_t findTooDeep(llvm::StringRef text, llvm::StringRef comment) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' || text.substr(at).starts_with(comment)) {
      at = text.find_first_of(text[at] == '"' ? "\"" : "\r\n", at + 1);
      if (at == llvm::StringRef::npos)
        break;
    }
    depth = std::max(depth + opens(text[at]) - closes(at != 0 ? text[at - 1] : ' ', text[at]), 0);
    if (depth > MaxNesting)
      return at;
  }
  return llvm::StringRef::npos;
}

} // namespace

std::string explainStrayBytes(const Place& place) {
  return place.lineText.contains("\x1b[") ? "; the line holds a terminal's colour codes" : "";
}

Source::Source(llvm::StringRef text, llvm::StringRef name) : text_(text), name_(name) {
  manager_.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, name), {});
}

std::optional<Source> Source::open(llvm::MemoryBufferRef input, llvm::StringRef comment, Log& log) {
  llvm::StringRef text = input.getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  Source source(text, input.getBufferIdentifier());
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()}) || text.take_front(4).contains('\0')) {
    log.add({.location = {.file = source.name_.str()},
             .message = "the input is UTF-16, UTF-32 or not text at all; save it as UTF-8"});
    return std::nullopt;
  }
  // llc accepts an empty input, but one is more often what a failed front end leaves behind.
  if (text.ltrim().empty())
    log.add({Severity::Warning, {.file = source.name_.str()}, "the input is empty"});
  if (const size_t at = mayNestTooDeeply(text) ? findTooDeep(text, comment) : llvm::StringRef::npos; at < text.size()) {
    log.add({.location = source.placeOf(text.data() + at).location(),
             .message = "brackets are nested deeper than the limit of " + std::to_string(MaxNesting)});
    return std::nullopt;
  }
  return source;
}

Place Source::placeOf(const char* at) {
  if (last_.line == 0 || at < last_.lineText.begin() || at > last_.lineText.end()) {
    const size_t offset = at - text_.data();
    const size_t start = text_.rfind('\n', offset) + 1;
    last_ = {name_, manager_.FindLineNumber(llvm::SMLoc::getFromPointer(at)), 0,
             text_.slice(start, text_.find('\n', offset))};
  }
  last_.column = at - last_.lineText.data() + 1;
  return last_;
}

Place Source::placeOf(unsigned line, unsigned column) {
  const llvm::SMLoc start = manager_.FindLocForLineAndColumn(manager_.getMainFileID(), line, 1);
  Place place = start.isValid() && line != 0 ? placeOf(start.getPointer()) : Place{.file = name_};
  place.column = column;
  return place;
}

} // namespace ferry::import
