#include "import/type_aliases.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/Support/SourceMgr.h>

#include <cstring>

namespace ferry::import {
namespace {

constexpr size_t ShortestAliased = 24;

const char* findAny(const char* from, const char* characters) { return from + std::strcspn(from, characters); }

/// Whether the brace that follows `before` opens a packed struct, metadata or the definition of a named type.
bool opensSomethingElse(llvm::StringRef before) {
  before = before.rtrim();
  return before.ends_with("<") || before.ends_with("!") || before.ends_with("type");
}

class Aliaser {
public:
  Aliaser(llvm::StringRef text, const llvm::Module& module) : text_(text), module_(module) {}

  std::optional<AliasedText> run(llvm::StringRef prefix) {
    const char* copied = text_.begin();
    for (const char* at = nextBrace(copied); *at != '\0'; at = nextBrace(at)) {
      const Spelling* spelling = opensSomethingElse(text_.take_front(at - text_.begin())) ? nullptr : lookUp(at);
      if (spelling == nullptr || spelling->alias.empty()) {
        ++at;
        continue;
      }
      if (copied == text_.begin()) {
        result_.text.reserve(prefix.size() + text_.size());
        result_.text = prefix;
      }
      result_.text.append(copied, at).append(spelling->alias);
      copied = at += spelling->text.size();
    }
    if (copied == text_.begin())
      return std::nullopt;
    result_.text.append(copied, text_.end());
    return std::move(result_);
  }

private:
  struct Spelling {
    llvm::StringRef text;
    unsigned sightings = 0;
    std::string alias; ///< Empty if the text is not a type, or has been seen only once.
  };

  /// The next opening brace outside strings and comments, or a zero byte. Gives up at a `/* */` comment.
  static const char* nextBrace(const char* at) {
    for (;; ++at) {
      at = findAny(at, "{\";/");
      if (*at == '"' || *at == ';')
        at = findAny(at + 1, *at == '"' ? "\"" : "\r\n");
      if (*at == '/')
        return at + std::strlen(at);
      if (*at == '{' || *at == '\0')
        return at;
    }
  }

  /// What is between the brace and its partner, if that is long and can be read on its own.
  const Spelling* lookUp(const char* brace) {
    if (last_ != nullptr && text_.substr(brace - text_.begin()).starts_with(last_->text))
      return last_;
    const char* end = findAny(brace + 1, "}{\";/%@\n");
    const llvm::StringRef text(brace, end + 1 - brace);
    if (*end != '}' || text.size() < ShortestAliased)
      return nullptr;
    Spelling& spelling = spellings_.try_emplace(text, Spelling{text}).first->second;
    if (++spelling.sightings == 2)
      name(spelling);
    last_ = spelling.alias.empty() ? nullptr : &spelling;
    return &spelling;
  }

  void name(Spelling& spelling) {
    llvm::SMDiagnostic unused;
    if (llvm::Type* type = llvm::parseType(spelling.text.str(), unused, module_)) {
      const std::string name = "$-$" + std::to_string(result_.aliases.NamedTypes.size());
      result_.aliases.NamedTypes[name] = type;
      spelling.alias = " %" + name + " ";
    }
  }

  llvm::StringRef text_;
  const llvm::Module& module_;
  llvm::DenseMap<llvm::StringRef, Spelling> spellings_;
  const Spelling* last_ = nullptr; ///< Set after each insertion, which may move the others.
  AliasedText result_;
};

} // namespace

std::optional<AliasedText> aliasLongTypes(llvm::StringRef prefix, llvm::StringRef text, const llvm::Module& module) {
  return Aliaser(text, module).run(prefix);
}

} // namespace ferry::import
