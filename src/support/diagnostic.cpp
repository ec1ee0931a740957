#include "support/diagnostic.h"

#include <llvm/Support/JSON.h>
#include <llvm/Support/Unicode.h>

namespace ferry {
namespace {

using Colors = llvm::raw_ostream::Colors;

std::pair<llvm::StringRef, Colors> label(Severity severity) {
  switch (severity) {
  case Severity::Error: return {"error", Colors::RED};
  case Severity::Warning: return {"warning", Colors::MAGENTA};
  case Severity::Note: break;
  }
  return {"note", Colors::CYAN};
}

/// Keeps an input's control characters away from the terminal.
std::string printable(llvm::StringRef text) {
  std::string result = validUtf8(text);
  for (char& c : result)
    if (c == '\t')
      c = ' ';
    else if ((static_cast<unsigned char>(c) < ' ' && c != '\n') || c == '\x7f')
      c = '?';
  return result;
}

/// Prints the line, or of a long one the part around the column.
void printExcerpt(llvm::raw_ostream& out, llvm::StringRef line, unsigned column) {
  constexpr size_t Reach = 160;
  const size_t caret = std::min<size_t>(std::max(column, 1U) - 1, line.size());
  const size_t start = caret > Reach ? caret - (Reach / 2) : 0;
  const std::string before = (start != 0 ? "..." : "") + printable(line.slice(start, caret));
  out << before << printable(line.substr(caret, Reach)) << (caret + Reach < line.size() ? "...\n" : "\n");
  if (column == 0)
    return;
  const int width = llvm::sys::unicode::columnWidthUTF8(before);
  out.indent(width >= 0 ? width : before.size()).changeColor(Colors::GREEN, true) << '^';
  out.resetColor() << '\n';
}

void writeJson(llvm::json::OStream& json, llvm::ArrayRef<Diagnostic> diagnostics) {
  json.array([&] {
    for (const Diagnostic& diagnostic : diagnostics)
      json.object([&] {
        json.attribute("severity", label(diagnostic.severity).first);
        json.attribute("file", validUtf8(diagnostic.location.file));
        json.attribute("line", diagnostic.location.line);
        json.attribute("column", diagnostic.location.column);
        json.attribute("message", validUtf8(diagnostic.message));
        if (!diagnostic.kind.empty())
          json.attribute("kind", diagnostic.kind);
        json.attribute("source", validUtf8(diagnostic.location.lineText));
        json.attributeBegin("notes");
        writeJson(json, diagnostic.notes);
        json.attributeEnd();
      });
  });
}

} // namespace

std::string validUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

Diagnostic usageError(const llvm::Twine& message) { return {.location = {.file = "ferry"}, .message = message.str()}; }

void print(llvm::raw_ostream& out, const Diagnostic& diagnostic) {
  const SourceLocation& at = diagnostic.location;
  out.enable_colors(out.has_colors());
  if (!at.file.empty()) {
    out << printable(at.file);
    if (at.line != 0)
      out << ':' << at.line;
    if (at.line != 0 && at.column != 0)
      out << ':' << at.column;
    out << ": ";
  }
  const auto [name, color] = label(diagnostic.severity);
  out.changeColor(color, true) << name << ": ";
  out.resetColor() << printable(diagnostic.message) << '\n';
  if (!at.lineText.empty())
    printExcerpt(out, at.lineText, at.column);
  for (const Diagnostic& note : diagnostic.notes)
    print(out, note);
}

void printJson(llvm::raw_ostream& out, llvm::ArrayRef<Diagnostic> diagnostics) {
  llvm::buffer_ostream whole(out); // Standard error is unbuffered, and JSON is written a character at a time.
  llvm::json::OStream json(whole);
  writeJson(json, diagnostics);
  whole << '\n';
}

} // namespace ferry
