// Reads LLVM IR from text.

#include "import/calls.h"
#include "import/layout.h"
#include "import/newer_intrinsics.h"
#include "import/newer_syntax.h"
#include "import/readers.h"
#include "import/source.h"
#include "import/type_aliases.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/LLParser.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace ferry::import {
namespace {

/// Adds the cure to the parser's message, where there is one to give.
std::string explain(const llvm::SMDiagnostic& error, llvm::StringRef text, llvm::LLVMContext& context) {
  const llvm::StringRef message = error.getMessage();
  llvm::StringRef name = error.getLineContents().substr(error.getColumnNo());
  name = name.take_until([](char c) { return c == '(' || c == ' '; });
  // The parser checks the intrinsics that are called without a declaration.
  if (name.consume_front("@") && name.starts_with("llvm.")) {
    const llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID(name);
    if (id == llvm::Intrinsic::not_intrinsic && message.contains("intrinsic"))
      return explainUnknownIntrinsic(name);
    if (message.contains("signature"))
      return "this call does not match " + describeSignature(id, context);
  }
  if (message == "expected top-level entity" && text.contains("llvm.func"))
    return message.str() + "; if the input is MLIR, pass -x mlir";
  if (message == "expected top-level entity" && text.contains("\n.target"))
    return message.str() + "; the input is PTX already";
  return message.str();
}

/// The parser records no range for globals. Each is named before an `=`, or first after `define` or `declare`.
void markGlobals(Source& source, llvm::LLVMContext& context, Positions& positions) {
  llvm::SMDiagnostic unused;
  llvm::LLLexer lexer(source.text(), source.manager(), unused, context);
  bool inHeader = false;
  for (llvm::lltok::Kind kind = lexer.Lex(); kind != llvm::lltok::Eof;) {
    inHeader |= kind == llvm::lltok::kw_define || kind == llvm::lltok::kw_declare;
    if (kind != llvm::lltok::GlobalVar && kind != llvm::lltok::GlobalID) {
      kind = lexer.Lex();
      continue;
    }
    const std::string name =
        kind == llvm::lltok::GlobalVar ? lexer.getStrVal() : "@" + llvm::utostr(lexer.getUIntVal());
    const char* at = lexer.getLoc().getPointer();
    kind = lexer.Lex();
    if (std::exchange(inHeader, false) || kind == llvm::lltok::equal)
      positions.markGlobal(name, source.placeOf(at));
  }
}

/// For each named type, the parser walks all the types in it, which is quadratic for a long chain.
bool checkTypeNesting(Source& source, Log& log) {
  constexpr unsigned MaxTypeNesting = 1000;
  // Types come before functions, and searching those too would cost 3% of a compilation.
  const llvm::StringRef head = source.text().split("\ndefine ").first;
  if (head.count("= type") <= MaxTypeNesting)
    return true;
  llvm::StringMap<unsigned> depths;
  for (const llvm::StringRef line : llvm::split(head, '\n')) {
    const auto [name, body] = line.split("= type");
    if (body.empty())
      continue;
    unsigned depth = 1;
    const auto parts = llvm::split(body, '%');
    for (const llvm::StringRef rest : llvm::drop_begin(parts)) {
      const size_t length = rest.starts_with('"') ? rest.find('"', 1) + 1 : rest.find_first_of(" ,}]>");
      depth = std::max(depth, 1 + depths.lookup(rest.take_front(length)));
    }
    depths[name.trim().substr(1)] = depth;
    if (depth > MaxTypeNesting) {
      log.add({.location = source.placeOf(line.begin()).location(),
               .message = "named types are nested deeper than the limit of " + std::to_string(MaxTypeNesting)});
      return false;
    }
  }
  return true;
}

/// LLVM's parser over a text, into a new module.
class Parser {
public:
  Parser(const Request& request, std::unique_ptr<llvm::Module> module, llvm::StringRef text,
         llvm::AsmParserContext* ranges = nullptr)
      : request_(request), module_(std::move(module)),
        parser_(text, manager_, error_, module_.get(), nullptr, request.context, nullptr, ranges) {
    manager_.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), {});
  }

  /// The parser takes type names from outside only when asked for a lone type, so the text must start with this one.
  static constexpr llvm::StringLiteral AliasPrefix = "i1 )";
  void define(const llvm::SlotMapping& aliases) {
    llvm::Type* type = nullptr;
    unsigned length = 0;
    parser_.parseTypeAtBeginning(type, length, &aliases);
  }

  /// Skips the token at which the parser last stopped, if any. Null after an error.
  std::unique_ptr<llvm::Module> run() {
    const auto layout = [&](llvm::StringRef triple, llvm::StringRef stated) {
      if (!layout_)
        layout_ = chooseDataLayout(request_, triple, stated);
      return layout_;
    };
    // Upgrading debug info would verify the module, and end the process if it is broken.
    return parser_.Run(/*UpgradeDebugInfo=*/false, layout) ? nullptr : std::move(module_);
  }

  llvm::Module& moduleSoFar() { return *module_; }
  const llvm::SMDiagnostic& error() const { return error_; }

private:
  const Request& request_;
  std::unique_ptr<llvm::Module> module_;
  std::optional<std::string> layout_;
  llvm::SourceMgr manager_;
  llvm::SMDiagnostic error_;
  llvm::LLParser parser_;
};

std::unique_ptr<llvm::Module> emptyModule(const Request& request) {
  return std::make_unique<llvm::Module>(request.input.getBufferIdentifier(), request.context);
}

/// A failed parse leaves its named types in the context, and the next would have to number its own.
void releaseTypeNames(llvm::StringRef text, llvm::LLVMContext& context) {
  for (llvm::StringRef line : llvm::split(text.split("\ndefine ").first, '\n'))
    if (line.consume_front("%"))
      if (llvm::StructType* type = llvm::StructType::getTypeByName(context, line.split(" = type").first.trim('"')))
        type->setName("");
}

/// The fast path. It reports nothing: errors come from the text as it was written.
std::unique_ptr<llvm::Module> parseQuietly(const Request& request, const Source& source) {
  const std::optional<AliasedText> aliased = aliasLongTypes(Parser::AliasPrefix, source.text(), *emptyModule(request));
  const auto parse = [&](llvm::StringRef text) {
    Parser parser(request, emptyModule(request), text);
    if (aliased)
      parser.define(aliased->aliases);
    std::unique_ptr<llvm::Module> module = parser.run();
    if (!module && request.hostLayout.empty())
      releaseTypeNames(source.text(), request.context);
    return module;
  };
  const llvm::StringRef text = aliased ? aliased->text : source.text();
  if (std::unique_ptr<llvm::Module> module = parse(text))
    return module;
  const std::optional<RespeltText> respelt = respellNewerSyntax(text);
  return respelt ? parse(respelt->text) : nullptr;
}

/// A source in LLVM 22's spelling, and the way back from it.
class Spelling {
public:
  explicit Spelling(Source& source) : source_(source), respelt_(respellNewerSyntax(source.text())) {
    lines_.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text()), {});
  }

  llvm::StringRef text() const { return respelt_ ? respelt_->text : source_.text(); }
  bool isNewer() const { return respelt_.has_value(); }

  /// For a line and a column of text() that count from 1.
  Place placeOf(unsigned line, unsigned column) {
    const llvm::SMLoc start = respelt_ && line != 0 ? lines_.FindLocForLineAndColumn(1, line, 1) : llvm::SMLoc();
    if (!start.isValid())
      return source_.placeOf(line, column);
    const size_t offset = respelt_->originalOffset(start.getPointer() - text().data() + column - 1);
    return source_.placeOf(source_.text().substr(offset).begin());
  }

private:
  Source& source_;
  std::optional<RespeltText> respelt_;
  llvm::SourceMgr lines_;
};

/// A later LLVM may be the cause if the text has its spellings, or if the parser stopped at a word that it lacks.
std::string explainNewer(const llvm::SMDiagnostic& error, const Spelling& spelling, llvm::LLVMContext& context) {
  if (spelling.isNewer() && !error.getMessage().starts_with("use of undefined"))
    return "; if this is right, " + NewerThanFerry.str();
  const std::string word = error.getLineContents()
                               .substr(error.getColumnNo())
                               .take_while([](char c) { return llvm::isAlnum(c) || c == '_'; })
                               .str();
  llvm::SourceMgr manager;
  manager.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(word), {});
  llvm::SMDiagnostic unused;
  const bool unknown = llvm::LLLexer(word, manager, unused, context).Lex() == llvm::lltok::Error;
  if (!(unknown || error.getMessage().starts_with("invalid field")) || !spelling.text().contains("define "))
    return "";
  return "; if '" + word + "' is right, " + NewerThanFerry.str();
}

std::unique_ptr<llvm::Module> parse(const Request& request, Source& source) {
  if (std::unique_ptr<llvm::Module> module = parseQuietly(request, source))
    return module;
  Spelling spelling(source);
  Parser parser(request, emptyModule(request), spelling.text());
  if (std::unique_ptr<llvm::Module> module = parser.run())
    return module;
  const llvm::SMDiagnostic& error = parser.error();
  const Place place = spelling.placeOf(std::max(error.getLineNo(), 0), error.getColumnNo() + 1);
  std::string message = explain(error, source.text(), request.context) + explainStrayBytes(place);
  if (message == error.getMessage())
    message += explainNewer(error, spelling, request.context);
  request.log.add({.location = place.location(), .message = std::move(message)});
  return nullptr;
}

/// For text that is known to parse. At the end of its input, the parser upgrades old intrinsics, and the ranges that it
/// recorded for their calls are lost. So a stray bracket stops it there, and it goes on once the calls are marked.
std::unique_ptr<llvm::Module> parseWithPositions(const Request& request, Source& source) {
  Positions& positions = *request.log.positions();
  Spelling spelling(source);
  const std::string text = (spelling.text() + "\n)").str();
  llvm::AsmParserContext ranges;
  Parser parser(request, emptyModule(request), text, &ranges);
  parser.run();
  for (llvm::Function& function : parser.moduleSoFar())
    for (llvm::Instruction& instruction : instructions(function))
      if (const std::optional<llvm::FileLocRange> range = ranges.getInstructionLocation(&instruction))
        positions.mark(instruction, spelling.placeOf(range->Start.Line + 1, range->Start.Col + 1));
  std::unique_ptr<llvm::Module> module = parser.run();
  if (!module) {
    request.log.error(parser.error().getMessage());
    return nullptr;
  }
  markGlobals(source, request.context, positions);
  positions.settle(*module);
  return module;
}

} // namespace

std::unique_ptr<llvm::Module> readText(const Request& request) {
  std::optional<Source> source = Source::open(request.input, ";", request.log);
  if (!source || !checkTypeNesting(*source, request.log))
    return nullptr;
  // The parser finds values by their names.
  const bool discardNames = request.context.shouldDiscardValueNames();
  request.context.setDiscardValueNames(false);
  std::unique_ptr<llvm::Module> module;
  if (request.log.positions() == nullptr) {
    module = parse(request, *source);
  } else {
    // In a context of its own, so that named types keep their names.
    llvm::LLVMContext scratch;
    if (parse({request.input, scratch, request.log, request.shortPointers, request.hostLayout}, *source))
      module = parseWithPositions(request, *source);
  }
  request.context.setDiscardValueNames(discardNames);
  if (module)
    downgradeIntrinsics(*module);
  return module;
}

} // namespace ferry::import
