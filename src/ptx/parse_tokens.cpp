#include "ptx/parse_tokens.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace ferry::ptx {
namespace {

bool isNameChar(char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; }
bool isOctalDigit(char c) { return c >= '0' && c <= '7'; }

constexpr std::array<llvm::StringLiteral, 8> TwoCharOperators{"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};

} // namespace

void failAt(uint32_t position, const llvm::Twine& message) { throw SyntaxError{position, message.str()}; }

Tokens::Tokens(llvm::StringRef text) : text_(text), next_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {
  // PTX taken from a fat binary or from NVRTC keeps its terminator.
  text_ = text_.rtrim('\0');
  take();
}

Token Tokens::take() {
  skipBlanks();
  const size_t start = next_;
  const Token::Kind kind = scan();
  return std::exchange(current_, {kind, static_cast<uint32_t>(start), text_.slice(start, next_)});
}

void Tokens::skipBlanks() {
  while (true) {
    while (llvm::isSpace(charAt(next_)))
      ++next_;
    if (charAt(next_) != '/')
      return;
    if (charAt(next_ + 1) == '/') {
      next_ = std::min(text_.find('\n', next_), text_.size());
    } else if (charAt(next_ + 1) == '*') {
      const size_t end = text_.find("*/", next_ + 2);
      if (end == llvm::StringRef::npos)
        failAt(next_, "this comment never ends");
      next_ = end + 2;
    } else {
      return;
    }
  }
}

Token::Kind Tokens::scan() {
  if (next_ >= text_.size())
    return Token::Kind::End;
  const char first = text_[next_];
  const char second = charAt(next_ + 1);
  if (llvm::isDigit(first) || (first == '.' && llvm::isDigit(second))) {
    scanNumber();
    return Token::Kind::Number;
  }
  if (isNameChar(first) || (first == '%' && isNameChar(second))) {
    scanWord();
    return Token::Kind::Word;
  }
  if (first == '.' && isNameChar(second)) {
    for (++next_; isNameChar(charAt(next_)) || text_.substr(next_).starts_with("::");)
      next_ += charAt(next_) == ':' ? 2 : 1;
    return Token::Kind::Directive;
  }
  if (first == '"') {
    const size_t end = text_.find_first_of("\"\n", next_ + 1);
    if (charAt(end) != '"')
      failAt(next_, "this string never ends");
    next_ = end + 1;
    return Token::Kind::String;
  }
  if (!llvm::isPunct(first))
    failAt(next_, "byte 0x" + llvm::utohexstr(static_cast<uint8_t>(first), false, 2) +
                      " cannot stand here: PTX is ASCII text");
  next_ += llvm::is_contained(TwoCharOperators, text_.substr(next_, 2)) ? 2 : 1;
  return Token::Kind::Punctuation;
}

void Tokens::scanWord() {
  bool dotted = false;
  for (++next_;; ++next_) {
    const char c = charAt(next_);
    if (c == '.' && isNameChar(charAt(next_ + 1)))
      dotted = true;
    else if (dotted && c == ':' && charAt(next_ + 1) == ':')
      ++next_;
    else if (!isNameChar(c))
      return;
  }
}

void Tokens::scanNumber() {
  const bool decimal = !llvm::StringRef("xXfFdD").contains(charAt(next_ + 1));
  for (++next_;; ++next_) {
    const char c = charAt(next_);
    const bool exponentSign = decimal && (c == '+' || c == '-') && llvm::toLower(text_[next_ - 1]) == 'e';
    if (!llvm::isAlnum(c) && c != '.' && !exponentSign)
      return;
  }
}

bool Tokens::accept(llvm::StringRef text) {
  if (!at(text))
    return false;
  take();
  return true;
}

void Tokens::expect(llvm::StringRef text) {
  if (!accept(text))
    failExpecting("'" + text + "'");
}

Token Tokens::expect(Token::Kind kind, llvm::StringRef what) {
  if (!at(kind))
    failExpecting(what);
  return take();
}

std::string Tokens::expectString() {
  llvm::StringRef rest = expect(Token::Kind::String, "a string").text.drop_front().drop_back();
  std::string contents;
  while (!rest.empty()) {
    const llvm::StringRef digits = rest.substr(1, 3).take_while(isOctalDigit);
    if (uint8_t byte = 0; rest.front() == '\\' && !digits.getAsInteger(8, byte)) {
      contents += static_cast<char>(byte);
      rest = rest.drop_front(1 + digits.size());
    } else {
      contents += rest.front();
      rest = rest.drop_front(rest.starts_with("\\\\") ? 2 : 1);
    }
  }
  return contents;
}

void Tokens::failExpecting(const llvm::Twine& what) const {
  if (at(Token::Kind::End))
    failAt(position(), "expected " + what + " before the end of the file");
  failAt(position(), "expected " + what + ", not '" + current_.text.take_front(80) + "'");
}

} // namespace ferry::ptx
