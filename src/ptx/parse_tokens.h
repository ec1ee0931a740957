// The tokens of PTX, read one ahead.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>

#include <cstdint>

namespace ferry::ptx {

/// Thrown within the parser, and caught in parse().
struct SyntaxError {
  uint32_t position;
  std::string message;
};

[[noreturn]] void failAt(uint32_t position, const llvm::Twine& message);

struct Token {
  enum class Kind : uint8_t {
    End,
    Word,      ///< A name, with any dotted parts: `ld.shared::cta.b32`, `%tid.x`.
    Directive, ///< One dotted part: `.reg`.
    Number,
    String, ///< With its quotes.
    Punctuation,
  };

  Kind kind = Kind::End;
  uint32_t position = 0;
  llvm::StringRef text;
};

class Tokens {
public:
  explicit Tokens(llvm::StringRef text);

  const Token& peek() const { return current_; }
  uint32_t position() const { return current_.position; }
  bool at(Token::Kind kind) const { return current_.kind == kind; }
  bool at(llvm::StringRef text) const { return current_.text == text; }

  Token take();
  bool accept(llvm::StringRef text);
  void expect(llvm::StringRef text);
  Token expect(Token::Kind kind, llvm::StringRef what);
  /// The contents of a string, with its escapes undone.
  std::string expectString();
  [[noreturn]] void failExpecting(const llvm::Twine& what) const;

private:
  void skipBlanks();
  Token::Kind scan();
  void scanWord();
  void scanNumber();
  char charAt(size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }

  llvm::StringRef text_;
  size_t next_ = 0;
  Token current_;
};

/// The value of a constant expression.
struct Constant {
  enum class Kind : uint8_t { Signed, Unsigned, Single, Double };

  Kind kind = Kind::Signed;
  uint64_t bits = 0;

  bool isFloat() const { return kind >= Kind::Single; }
};

Constant parseConstant(Tokens& tokens);
int64_t parseInteger(Tokens& tokens);
/// A lone literal from 0 to `most`.
uint64_t parseCount(Tokens& tokens, uint64_t most);

} // namespace ferry::ptx
