#include "import/newer_syntax.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Error.h>

#include <cstring>

namespace ferry::import {
namespace {

using llvm::APFloat;
using llvm::StringRef;

constexpr size_t LongestLiteral = 1024;

bool isWordPart(char c) { return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$' || c == '-' || c == '+'; }

const llvm::fltSemantics* floatType(StringRef word) {
  return llvm::StringSwitch<const llvm::fltSemantics*>(word)
      .Case("half", &APFloat::IEEEhalf())
      .Case("bfloat", &APFloat::BFloat())
      .Case("float", &APFloat::IEEEsingle())
      .Case("double", &APFloat::IEEEdouble())
      .Case("fp128", &APFloat::IEEEquad())
      .Case("x86_fp80", &APFloat::x87DoubleExtended())
      .Case("ppc_fp128", &APFloat::PPCDoubleDouble())
      .Default(nullptr);
}

/// `f0x3F800000`, `0.1`, `0x1.8p3`, `-inf`, `+qnan` or `+snan(0x1)`, rounded to the type.
std::optional<APFloat> parseFloat(StringRef literal, const llvm::fltSemantics& type) {
  if (literal.consume_front("f0x")) {
    const unsigned width = APFloat::getSizeInBits(type);
    llvm::APInt bits;
    if (literal.size() * 4 != width || literal.getAsInteger(16, bits))
      return std::nullopt;
    return APFloat(type, bits.zextOrTrunc(width));
  }
  const bool negative = literal.starts_with('-');
  literal = literal.drop_front(negative || literal.starts_with('+') ? 1 : 0);
  if (literal == "qnan")
    return APFloat::getQNaN(type, negative);
  APFloat value(type);
  const auto status = llvm::expectedToOptional(value.convertFromString(literal, APFloat::rmNearestTiesToEven));
  if (!status || (*status & APFloat::opOverflow) != 0 || ((*status & APFloat::opUnderflow) != 0 && value.isZero()))
    return std::nullopt;
  return negative ? -value : value;
}

std::string hex(const llvm::APInt& bits) {
  const std::string digits = toString(bits, 16, /*Signed=*/false);
  return std::string((bits.getBitWidth() / 4) - digits.size(), '0') + digits;
}

/// The bits, in LLVM 22's notation.
std::string spellFloat(APFloat value) {
  const llvm::APInt bits = value.bitcastToAPInt();
  switch (APFloat::SemanticsToEnum(value.getSemantics())) {
  case APFloat::S_IEEEhalf: return "0xH" + hex(bits);
  case APFloat::S_BFloat: return "0xR" + hex(bits);
  case APFloat::S_IEEEdouble: return "0x" + hex(bits);
  case APFloat::S_x87DoubleExtended: return "0xK" + hex(bits);
  case APFloat::S_IEEEquad: return "0xL" + hex(bits.rotl(64));
  case APFloat::S_PPCDoubleDouble: return "0xM" + hex(bits.rotl(64));
  default: break;
  }
  // A float is written as the double of the same value. Converting a signalling NaN would make it quiet.
  if (value.isNaN()) {
    const uint64_t narrow = bits.getZExtValue();
    return "0x" + hex({64, (narrow >> 31 << 63) | (0x7ffULL << 52) | ((narrow & 0x7fffff) << 29)});
  }
  bool inexact = false;
  value.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &inexact);
  return spellFloat(value);
}

/// From `preservesign` or `ieee|dynamic`, which is the mode of outputs and then that of inputs.
std::optional<std::string> denormalAttribute(StringRef name, StringRef modes) {
  const auto spell = [](StringRef mode) {
    return llvm::StringSwitch<StringRef>(mode.trim())
        .Case("preservesign", "preserve-sign")
        .Case("positivezero", "positive-zero")
        .Cases({"ieee", "dynamic"}, mode.trim())
        .Default("");
  };
  const StringRef output = spell(modes.split('|').first);
  const StringRef input = modes.contains('|') ? spell(modes.split('|').second) : output;
  if (output.empty() || input.empty())
    return std::nullopt;
  return ("\"" + name + "\"=\"" + output + "," + input + "\" ").str();
}

/// From what `denormal_fpenv(...)` holds: the default modes, those after `float:`, or both.
std::optional<std::string> denormalAttributes(StringRef environment) {
  std::string attributes;
  for (StringRef entry : llvm::split(environment, ',')) {
    entry = entry.trim();
    const bool forFloat = entry.consume_front("float:");
    const auto attribute = denormalAttribute(forFloat ? "denormal-fp-math-f32" : "denormal-fp-math", entry);
    if (!attribute)
      return std::nullopt;
    attributes += *attribute;
  }
  return attributes;
}

bool isFastMathFlag(StringRef word) {
  return llvm::is_contained({"fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"}, word);
}

class Respeller {
public:
  explicit Respeller(StringRef text) : text_(text), at_(text.begin()), copied_(text.begin()) {}

  std::optional<RespeltText> run() {
    while (at_ < text_.end()) {
      const char c = *at_;
      if (c == '"' || c == ';')
        at_ += 2 + std::strcspn(at_ + 1, c == '"' ? "\"" : "\r\n");
      else if (c == '/' && at_[1] == '*')
        at_ += std::min(rest().find("*/", 2), rest().size()) + 2;
      else if (isWordPart(c))
        visit(takeWord());
      else if (++at_; c == '%' || c == '@' || c == '!' || c == '#')
        takeWord();
    }
    if (result_.edits.empty())
      return std::nullopt;
    result_.text.append(copied_, text_.end());
    return std::move(result_);
  }

private:
  StringRef rest() const { return text_.substr(at_ - text_.begin()); }

  StringRef takeWord() {
    const char* start = at_;
    while (isWordPart(*at_))
      ++at_;
    return {start, static_cast<size_t>(at_ - start)};
  }

  /// Takes the brackets that follow, if they close on this line and hold no others.
  std::optional<StringRef> takeBrackets() {
    const size_t length = *at_ == '(' ? std::strcspn(at_ + 1, "()\n") : 0;
    if (length == 0 || at_[length + 1] != ')')
      return std::nullopt;
    return StringRef(std::exchange(at_, at_ + length + 2) + 1, length);
  }

  /// Takes the word after a label's colon.
  StringRef takeFieldValue() {
    at_ += 1 + std::strspn(at_ + 1, " ");
    return takeWord();
  }

  /// Replaces the text from `start` up to what has been taken.
  void replace(const char* start, const llvm::Twine& replacement) {
    if (result_.edits.empty())
      result_.text.reserve(text_.size() + (text_.size() / 8));
    result_.text.append(copied_, start).append(replacement.str());
    copied_ = at_;
    result_.edits.push_back({result_.text.size(), static_cast<size_t>(at_ - text_.begin())});
  }

  void visit(StringRef word) {
    if (*at_ == ':')
      visitLabel(word);
    else if (!llvm::isAlpha(word.front()) || word.starts_with("f0x"))
      visitNumber(word);
    else
      visitKeyword(word);
  }

  void visitNumber(StringRef word) {
    const bool special = word.size() > 1 && !llvm::isDigit(word[0]) && llvm::isAlpha(word[1]);
    if (type_ == nullptr || !(special || word.starts_with('f') || word.contains('.')) || word == "...")
      return;
    if (special)
      takeBrackets();
    const StringRef literal(word.begin(), at_ - word.begin());
    const std::optional<APFloat> value = literal.size() <= LongestLiteral ? parseFloat(literal, *type_) : std::nullopt;
    if (!value)
      return;
    // LLVM 22 reads a decimal as a double, and accepts it if the type holds that exactly.
    APFloat asDouble = *value;
    bool inexact = false;
    asDouble.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &inexact);
    const bool decimal = !special && !literal.contains('x');
    if (!decimal || APFloat::getSizeInBits(*type_) > 64 || parseFloat(literal, APFloat::IEEEdouble()) != asDouble)
      replace(word.begin(), spellFloat(*value));
  }

  void visitKeyword(StringRef word) {
    const bool afterConversion = std::exchange(inConversion_, word == "sitofp" || word == "uitofp");
    if (const llvm::fltSemantics* type = floatType(word)) {
      type_ = type;
    } else if (afterConversion && isFastMathFlag(word)) {
      inConversion_ = true;
      replace(word.begin(), "");
    } else if (word.size() > 1 && word.front() == 'b' && llvm::all_of(word.drop_front(), llvm::isDigit)) {
      // Bytes are integers that can hold part of a pointer, which makes no difference to the code.
      replace(word.begin(), "i" + word.drop_front());
    } else if (word == "elementwise") {
      // An access that is atomic as a whole is also atomic in each element.
      replace(word.begin(), "");
    } else if (word == "nooutline" || word == "noipa" || word == "flatten") {
      replace(word.begin(), "\"" + word + "\"");
    } else if (word == "prefalign" || word == "dead_on_return") {
      if (takeBrackets())
        replace(word.begin(), "");
    } else if (word == "denormal_fpenv") {
      if (const std::optional<std::string> attributes = denormalAttributes(takeBrackets().value_or("")))
        replace(word.begin(), *attributes);
    }
  }

  /// A block's label starts its line. Any other names a field.
  void visitLabel(StringRef word) {
    const StringRef before = text_.take_front(word.begin() - text_.begin()).rtrim(' ');
    if (word == "target_mem" && (before.ends_with('(') || before.ends_with(','))) {
      const StringRef access = takeFieldValue();
      replace(word.begin(), "target_mem0: " + access + ", target_mem1: " + access);
    } else if (word == "dialect" && before.ends_with(',') && before.end() > copied_) {
      takeFieldValue();
      replace(before.end() - 1, "");
    }
  }

  StringRef text_;
  const char* at_;
  const char* copied_;
  /// The float type last named, which is that of any literal.
  const llvm::fltSemantics* type_ = nullptr;
  bool inConversion_ = false;
  RespeltText result_;
};

} // namespace

size_t RespeltText::originalOffset(size_t offset) const {
  const auto next = llvm::partition_point(edits, [&](const Edit& edit) { return edit.end <= offset; });
  const size_t original = next == edits.begin() ? offset : offset - std::prev(next)->end + std::prev(next)->originalEnd;
  return next == edits.end() ? original : std::min(original, next->originalEnd - 1);
}

std::optional<RespeltText> respellNewerSyntax(StringRef text) { return Respeller(text).run(); }

} // namespace ferry::import
