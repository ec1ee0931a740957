#include "import/mlir/read_mlir.h"

#include "import/calls.h"
#include "import/layout.h"
#include "import/mlir/dialects.h"
#include "import/mlir/steps.h"
#include "import/source.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/BuryPointer.h>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/AsmParser/AsmParserState.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Target/LLVMIR/Export.h>

namespace ferry::import {
namespace {

namespace ir = mlir::LLVM;

class MlirReader {
public:
  MlirReader(const Request& request, const MlirOptions& options, Source source)
      : request_(request), options_(options), source_(std::move(source)), positions_(request.log.positions()) {
    mlir::DialectRegistry registry;
    registerDialects(registry);
    context_.appendDialectRegistry(registry);
    context_.allowUnregisteredDialects();
    context_.printOpOnDiagnostic(false);
    context_.getDiagEngine().registerHandler([this](mlir::Diagnostic& diagnostic) { report(diagnostic); });
  }

  std::unique_ptr<llvm::Module> read() {
    if (failed(parse()))
      return nullptr;
    mlir::FailureOr<std::vector<DeviceModule>> found = extractDeviceModules(*top_, options_.gpuModule, options_.target);
    if (failed(found))
      return nullptr;
    modules_ = std::move(*found);
    std::unique_ptr<llvm::Module> whole;
    for (DeviceModule& device : modules_)
      if (std::unique_ptr<llvm::Module> part = succeeded(check(device)) ? translate(device) : nullptr)
        join(whole, std::move(part));
    return request_.log.failed() ? nullptr : std::move(whole);
  }

private:
  mlir::LogicalResult parse() {
    top_ = mlir::ModuleOp::create(mlir::UnknownLoc::get(&context_));
    mlir::AsmParserState state;
    if (failed(mlir::parseAsmSourceFile(source_.manager(), top_->getBody(), {&context_, /*verifyAfterParse=*/false},
                                        positions_ != nullptr ? &state : nullptr)))
      return mlir::failure();
    for (const mlir::AsmParserState::OperationDefinition& definition : state.getOpDefs())
      mark(*definition.op, source_.placeOf(definition.loc.Start.getPointer()));
    return mlir::success();
  }

  /// Makes the op's location an index into the positions. A `loc(...)` in the input becomes its origin.
  void mark(mlir::Operation& op, Place place) {
    Position position{place};
    op.getLoc()->walk([&](mlir::Location part) {
      if (auto at = mlir::dyn_cast<mlir::FileLineColLoc>(part); at && at.getFilename() != place.file) {
        position.origins.truncate(std::min<size_t>(position.origins.size(), 1));
        position.origins.push_back({positions_->save(at.getFilename()), at.getLine(), at.getColumn()});
      }
      return mlir::WalkResult::advance();
    });
    op.setLoc(mlir::FileLineColLoc::get(&context_, Positions::IndexFile, positions_->add(std::move(position)), 0));
    if (const auto name = op.getAttrOfType<mlir::StringAttr>("sym_name");
        name && op.getName().getDialectNamespace() == "llvm")
      positions_->markGlobal(name.getValue(), place);
  }

  /// Translation keeps the locations only of a function that has a debug scope.
  void keepMarks(mlir::ModuleOp module) {
    const auto unique = [&] { return mlir::DistinctAttr::create(mlir::UnitAttr::get(&context_)); };
    const auto file = ir::DIFileAttr::get(&context_, Positions::IndexFile, "");
    const auto unit = ir::DICompileUnitAttr::get(unique(), llvm::dwarf::DW_LANG_C, file, file.getName(), false,
                                                 ir::DIEmissionKind::LineTablesOnly);
    for (ir::LLVMFuncOp function : module.getOps<ir::LLVMFuncOp>()) {
      if (function.isExternal())
        continue;
      const auto scope = ir::DISubprogramAttr::get(&context_, unique(), unit, file, function.getSymNameAttr(), {}, file,
                                                   0, 0, ir::DISubprogramFlags::Definition, {}, {}, {});
      function->setLoc(mlir::FusedLoc::get({function.getLoc()}, scope, &context_));
    }
    module.walk([](mlir::Operation* op) {
      if (mlir::isa<ir::DbgDeclareOp, ir::DbgValueOp, ir::DbgLabelOp>(op))
        op->erase();
    });
  }

  mlir::LogicalResult check(DeviceModule& device) {
    const mlir::ModuleOp module = *device.module;
    const bool checked =
        succeeded(checkOps(module, options_.target ? options_.target : isa::Target::named(device.chip)));
    if (succeeded(mlir::verify(module)))
      return mlir::success(checked);
    // The verifier stops at its first error.
    module->walk([&](mlir::Operation* op) {
      if (op->getName().getDialectNamespace() == "nvvm" && !request_.log.full())
        std::ignore = mlir::verify(op);
    });
    return mlir::failure();
  }

  std::unique_ptr<llvm::Module> translate(DeviceModule& device) {
    const mlir::ModuleOp module = *device.module;
    context_.getOrLoadDialect<ir::LLVMDialect>();
    if (failed(lowerOpsWithoutIntrinsic(module)))
      return nullptr;
    if (positions_ != nullptr)
      keepMarks(module);

    // Translation takes default alignments from the layout, so it must be final by then.
    const auto stated = [&](llvm::StringRef name) {
      const auto text = module->getAttrOfType<mlir::StringAttr>(name);
      return text ? text.getValue() : "";
    };
    const llvm::StringRef layoutName = ir::LLVMDialect::getDataLayoutAttrName();
    const std::string layout =
        chooseDataLayout(request_, stated(ir::LLVMDialect::getTargetTripleAttrName()), stated(layoutName));
    module->setAttr(layoutName, mlir::StringAttr::get(&context_, layout));

    std::unique_ptr<llvm::Module> result = mlir::translateModuleToLLVMIR(
        module, request_.context, request_.input.getBufferIdentifier(), /*disableVerification=*/true);
    if (!result) {
      if (!request_.log.failed())
        request_.log.error("MLIR cannot translate the module to LLVM IR");
      return nullptr;
    }
    for (llvm::Function& function : *result)
      if (!device.chip.empty() && !function.isDeclaration()) {
        function.addFnAttr("target-cpu", device.chip);
        function.addFnAttr("target-features", device.features);
      }
    if (positions_ != nullptr)
      positions_->settle(*result);
    return result;
  }

  void join(std::unique_ptr<llvm::Module>& whole, std::unique_ptr<llvm::Module> part) {
    if (!whole) {
      whole = std::move(part);
      return;
    }
    for (const llvm::GlobalValue& global : part->global_values()) {
      const auto isExported = [](const llvm::GlobalValue* each) {
        return each != nullptr && each->hasExternalLinkage() && !each->isDeclaration();
      };
      if (isExported(&global) && isExported(whole->getNamedValue(global.getName())))
        request_.log.error(global, "more than one module defines '" + global.getName() +
                                       "'; compile one at a time, with --gpu-module=NAME");
    }
    if (whole->getDataLayout() != part->getDataLayout())
      request_.log.error("the modules have different data layouts; compile one at a time, with --gpu-module=NAME");
    if (!request_.log.failed())
      llvm::Linker::linkModules(*whole, std::move(part));
  }

  /// MLIR's messages for unknown names are for its developers.
  std::string reword(llvm::StringRef message) {
    if (message.consume_front("could not find LLVM intrinsic: "))
      return explainUnknownIntrinsic(message.trim('"'));
    const llvm::StringRef name = message.split("custom op '").second.split('\'').first;
    const bool unknownDialect = message.starts_with("Dialect `");
    if (unknownDialect && name.contains('.'))
      return "ferry cannot read '" + name.str() + "'; lower it to the llvm and nvvm dialects first";
    if (!unknownDialect && !(message.starts_with("custom op '") && message.contains("' is unknown")))
      return message.rtrim().str();
    std::pair<unsigned, llvm::StringRef> nearest{name.size() / 3, ""};
    for (const mlir::RegisteredOperationName op : context_.getRegisteredOperations())
      nearest = std::min(nearest, {name.edit_distance(op.getStringRef(), true, nearest.first + 1), op.getStringRef()});
    return ("unknown op '" + name + "'" + (nearest.second.empty() ? "" : "; the nearest name is ") + nearest.second)
        .str();
  }

  Diagnostic convert(mlir::Diagnostic& diagnostic) {
    const llvm::StringRef file = request_.input.getBufferIdentifier();
    const std::string message = reword(diagnostic.str());
    const auto at = diagnostic.getLocation()->findInstanceOf<mlir::FileLineColLoc>();
    if (const Position* position = at && positions_ ? positions_->find(at.getFilename(), at.getLine()) : nullptr)
      return position->describe(message);
    const Place place = at && at.getFilename() == file ? source_.placeOf(at.getLine(), at.getColumn()) : Place{file};
    return {.location = place.location(), .message = message + explainStrayBytes(place)};
  }

  void report(mlir::Diagnostic& diagnostic) {
    if (diagnostic.getSeverity() == mlir::DiagnosticSeverity::Remark || request_.log.full())
      return;
    Diagnostic result = convert(diagnostic);
    if (diagnostic.getSeverity() == mlir::DiagnosticSeverity::Warning)
      result.severity = Severity::Warning;
    for (mlir::Diagnostic& note : diagnostic.getNotes()) {
      Diagnostic converted = convert(note);
      result.notes.push_back({Severity::Note, std::move(converted.location), std::move(converted.message)});
    }
    request_.log.add(std::move(result));
    if (diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error) // MLIR goes on to say that the op failed.
      request_.log.muteReportedLines();
  }

  const Request& request_;
  const MlirOptions& options_;
  Source source_;
  Positions* positions_;
  mlir::MLIRContext context_{mlir::MLIRContext::Threading::DISABLED};
  mlir::OwningOpRef<mlir::ModuleOp> top_;
  std::vector<DeviceModule> modules_;
};

} // namespace

std::unique_ptr<llvm::Module> readMlir(const Request& request, const MlirOptions& options) {
  if (request.input.getBuffer().starts_with("ML\xEFR")) {
    request.log.error("the input is MLIR bytecode; turn it into text with mlir-opt");
    return nullptr;
  }
  std::optional<Source> source = Source::open(request.input, "//", request.log);
  if (!source)
    return nullptr;
  auto reader = std::make_unique<MlirReader>(request, options, std::move(*source));
  std::unique_ptr<llvm::Module> module = reader->read();
  if (options.skipTeardown)
    llvm::BuryPointer(std::move(reader));
  return module;
}

} // namespace ferry::import
