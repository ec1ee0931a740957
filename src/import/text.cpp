// Reads LLVM IR from text.

#include "import/calls.h"
#include "import/layout.h"
#include "import/readers.h"
#include "import/source.h"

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
      log.add({.location = source.placeOf(line.data()).location(),
               .message = "named types are nested deeper than the limit of " + std::to_string(MaxTypeNesting)});
      return false;
    }
  }
  return true;
}

std::unique_ptr<llvm::Module> parse(const Request& request, Source& source) {
  auto module = std::make_unique<llvm::Module>(request.input.getBufferIdentifier(), request.context);
  const auto layout = [&](llvm::StringRef triple, llvm::StringRef stated) {
    return std::optional(chooseDataLayout(request, triple, stated));
  };
  llvm::SMDiagnostic error;
  // Upgrading debug info would verify the module, and end the process if it is broken.
  if (!llvm::LLParser(source.text(), source.manager(), error, module.get(), nullptr, request.context)
           .Run(/*UpgradeDebugInfo=*/false, layout))
    return module;
  const Place place = source.placeOf(std::max(error.getLineNo(), 0), error.getColumnNo() + 1);
  request.log.add({.location = place.location(),
                   .message = explain(error, source.text(), request.context) + explainStrayBytes(place)});
  return nullptr;
}

/// For text that is known to parse. At the end of its input, the parser upgrades old intrinsics, and the ranges that it
/// recorded for their calls are lost. So a stray bracket stops it there, and it goes on once the calls are marked.
std::unique_ptr<llvm::Module> parseWithPositions(const Request& request, Source& source, llvm::StringRef layout) {
  Positions& positions = *request.log.positions();
  auto module = std::make_unique<llvm::Module>(request.input.getBufferIdentifier(), request.context);
  const auto sameLayout = [&](llvm::StringRef, llvm::StringRef) { return std::optional(layout.str()); };
  const std::string text = (source.text() + "\n)").str();
  llvm::SourceMgr manager;
  manager.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), {});
  llvm::SMDiagnostic error;
  llvm::AsmParserContext ranges;
  llvm::LLParser parser(text, manager, error, module.get(), nullptr, request.context, nullptr, &ranges);

  parser.Run(/*UpgradeDebugInfo=*/false, sameLayout);
  for (llvm::Function& function : *module)
    for (llvm::Instruction& instruction : instructions(function))
      if (const std::optional<llvm::FileLocRange> range = ranges.getInstructionLocation(&instruction))
        positions.mark(instruction, source.placeOf(range->Start.Line + 1, range->Start.Col + 1));
  if (parser.Run(/*UpgradeDebugInfo=*/false, sameLayout)) {
    request.log.error(error.getMessage());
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
    if (const auto plain =
            parse({request.input, scratch, request.log, request.shortPointers, request.hostLayout}, *source))
      module = parseWithPositions(request, *source, plain->getDataLayoutStr());
  }
  request.context.setDiscardValueNames(discardNames);
  return module;
}

} // namespace ferry::import
