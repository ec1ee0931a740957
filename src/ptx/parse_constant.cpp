// Literals and constant expressions, which follow C on 64-bit integers and doubles. Evaluated with explicit stacks.
#include "ptx/parse_tokens.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringSwitch.h>

#include <bit>

namespace ferry::ptx {
namespace {

using Kind = Constant::Kind;

Constant fromDouble(double value) { return {Kind::Double, std::bit_cast<uint64_t>(value)}; }
Constant fromBool(bool value) { return {Kind::Signed, value ? 1U : 0U}; }

Constant parseLiteral(Tokens& tokens) {
  if (tokens.accept("WARP_SZ"))
    return {Kind::Signed, 32};
  const Token token = tokens.expect(Token::Kind::Number, "a number");
  llvm::StringRef text = token.text;
  uint64_t bits = 0;
  if (text.size() == 10 && text.starts_with_insensitive("0f") && !text.drop_front(2).getAsInteger(16, bits))
    return {Kind::Single, bits};
  if (text.size() == 18 && text.starts_with_insensitive("0d") && !text.drop_front(2).getAsInteger(16, bits))
    return {Kind::Double, bits};
  const bool isUnsigned = text.consume_back("U");
  if (!text.getAsInteger(0, bits))
    return {isUnsigned || static_cast<int64_t>(bits) < 0 ? Kind::Unsigned : Kind::Signed, bits};
  if (double value = 0; text.find_first_of(".eE") != llvm::StringRef::npos &&
                        text.find_first_not_of("0123456789.eE+-") == llvm::StringRef::npos && !text.getAsDouble(value))
    return fromDouble(value);
  failAt(token.position, "'" + token.text.take_front(80) + "' is not a 64-bit number");
}

/// Of a binary operator; 0 for any other token.
int precedenceOf(llvm::StringRef text) {
  return llvm::StringSwitch<int>(text)
      .Cases({"*", "/", "%"}, 11)
      .Cases({"+", "-"}, 10)
      .Cases({"<<", ">>"}, 9)
      .Cases({"<", ">", "<=", ">="}, 8)
      .Cases({"==", "!="}, 7)
      .Case("&", 6)
      .Case("^", 5)
      .Case("|", 4)
      .Case("&&", 3)
      .Case("||", 2)
      .Default(0);
}
constexpr int Unary = 12;
constexpr int Conditional = 1;
constexpr int Opening = 0; ///< A `(`, or a `?` that awaits its `:`.

Constant applyUnary(const Token& op, Constant a) {
  if (op.text == "+")
    return a;
  if (op.text == "-" && a.isFloat())
    return {a.kind, a.bits ^ uint64_t{1} << (a.kind == Kind::Single ? 31 : 63)};
  if (a.isFloat())
    failAt(op.position, "'" + op.text + "' needs an integer");
  if (op.text == "-")
    return {a.kind, -a.bits};
  if (op.text == "!")
    return fromBool(a.bits == 0);
  if (op.text == "~")
    return {Kind::Unsigned, ~a.bits};
  return {op.text == ".s64" ? Kind::Signed : Kind::Unsigned, a.bits};
}

template <typename T>
std::optional<bool> compare(llvm::StringRef op, T a, T b) {
  return llvm::StringSwitch<std::optional<bool>>(op)
      .Case("<", a < b)
      .Case(">", a > b)
      .Case("<=", a <= b)
      .Case(">=", a >= b)
      .Case("==", a == b)
      .Case("!=", a != b)
      .Default(std::nullopt);
}

Constant applyToDoubles(const Token& op, double a, double b) {
  if (const std::optional<bool> result = compare(op.text, a, b))
    return fromBool(*result);
  switch (op.text.front()) {
  case '+': return fromDouble(a + b);
  case '-': return fromDouble(a - b);
  case '*': return fromDouble(a * b);
  case '/': return fromDouble(a / b);
  default: failAt(op.position, "'" + op.text + "' needs integers");
  }
}

Constant applyBinary(const Token& op, Constant a, Constant b) {
  if (a.kind == Kind::Double && b.kind == Kind::Double)
    return applyToDoubles(op, std::bit_cast<double>(a.bits), std::bit_cast<double>(b.bits));
  if (a.isFloat() || b.isFloat())
    failAt(op.position, "'" + op.text + "' needs two integers or two doubles");

  const Kind kind = std::max(a.kind, b.kind);
  const auto signedA = static_cast<int64_t>(a.bits);
  const auto signedB = static_cast<int64_t>(b.bits);
  if (const auto result = kind == Kind::Signed ? compare(op.text, signedA, signedB) : compare(op.text, a.bits, b.bits))
    return fromBool(*result);
  if (op.text == "&&" || op.text == "||")
    return fromBool(op.text == "&&" ? a.bits != 0 && b.bits != 0 : (a.bits | b.bits) != 0);
  if ((op.text == "/" || op.text == "%") && b.bits == 0)
    failAt(op.position, "division by zero");
  switch (op.text.front()) {
  case '+': return {kind, a.bits + b.bits};
  case '-': return {kind, a.bits - b.bits};
  case '*': return {kind, a.bits * b.bits};
  case '/': return {kind, kind == Kind::Unsigned ? a.bits / b.bits : signedB == -1 ? -a.bits : signedA / signedB};
  case '%': return {Kind::Signed, a.bits % b.bits};
  case '<': return {a.kind, a.bits << b.bits % 64};
  case '>': return {a.kind, a.kind == Kind::Signed ? signedA >> b.bits % 64 : a.bits >> b.bits % 64};
  case '&': return {Kind::Unsigned, a.bits & b.bits};
  case '^': return {Kind::Unsigned, a.bits ^ b.bits};
  default: return {Kind::Unsigned, a.bits | b.bits};
  }
}

class Evaluator {
public:
  explicit Evaluator(Tokens& tokens) : tokens_(tokens) {}

  Constant run() {
    do
      readOperand();
    while (readOperator());
    if (!operators_.empty())
      tokens_.failExpecting(operators_.back().token.text == "(" ? "')'" : "':'");
    return values_.back();
  }

private:
  struct Operator {
    Token token;
    int precedence;
  };

  void readOperand() {
    while (tokens_.at("(") || tokens_.at("-") || tokens_.at("+") || tokens_.at("!") || tokens_.at("~")) {
      const Token token = tokens_.take();
      if (token.text == "(" && (tokens_.at(".s64") || tokens_.at(".u64"))) {
        operators_.push_back({tokens_.take(), Unary});
        tokens_.expect(")");
      } else {
        operators_.push_back({token, token.text == "(" ? Opening : Unary});
      }
    }
    values_.push_back(parseLiteral(tokens_));
  }

  /// False at the end of the expression.
  bool readOperator() {
    while (true) {
      const int precedence = precedenceOf(tokens_.peek().text);
      if (precedence != 0 || tokens_.at("?")) {
        reduce(std::max(precedence, Conditional + 1));
        operators_.push_back({tokens_.take(), precedence});
        return true;
      }
      reduce(Conditional);
      if (operators_.empty())
        return false;
      if (operators_.back().token.text == "?" && tokens_.accept(":")) {
        operators_.back().precedence = Conditional;
        return true;
      }
      if (operators_.back().token.text != "(" || !tokens_.accept(")"))
        return false;
      operators_.pop_back();
    }
  }

  void reduce(int leastPrecedence) {
    while (!operators_.empty() && operators_.back().precedence >= leastPrecedence) {
      const Operator op = operators_.pop_back_val();
      const Constant last = values_.pop_back_val();
      if (op.precedence == Unary) {
        values_.push_back(applyUnary(op.token, last));
      } else if (op.precedence == Conditional) {
        const Constant ifTrue = values_.pop_back_val();
        values_.back() = values_.back().bits != 0 ? ifTrue : last;
      } else {
        values_.back() = applyBinary(op.token, values_.back(), last);
      }
    }
  }

  Tokens& tokens_;
  llvm::SmallVector<Constant, 4> values_;
  llvm::SmallVector<Operator, 4> operators_;
};

} // namespace

Constant parseConstant(Tokens& tokens) { return Evaluator(tokens).run(); }

int64_t parseInteger(Tokens& tokens) {
  const uint32_t position = tokens.position();
  const Constant constant = parseConstant(tokens);
  if (constant.isFloat())
    failAt(position, "expected an integer");
  return static_cast<int64_t>(constant.bits);
}

uint64_t parseCount(Tokens& tokens, uint64_t most) {
  const uint32_t position = tokens.position();
  const Constant constant = parseLiteral(tokens);
  if (constant.isFloat() || constant.bits > most)
    failAt(position, "expected an integer up to " + llvm::Twine(most));
  return constant.bits;
}

} // namespace ferry::ptx
