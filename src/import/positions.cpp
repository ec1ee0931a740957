#include "import/positions.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>

namespace ferry::import {
namespace {

llvm::DISubprogram* makeScope(llvm::LLVMContext& context, llvm::DICompileUnit* unit) {
  auto* file = llvm::DIFile::get(context, Positions::IndexFile, "");
  auto* type = llvm::DISubroutineType::get(context, {}, 0, llvm::MDTuple::get(context, {}));
  return llvm::DISubprogram::getDistinct(context, file, "scope", "", file, 0, type, 0, nullptr, 0, 0, {},
                                         llvm::DISubprogram::SPFlagDefinition, unit);
}

/// The module is not verified yet, so its scopes may be anything.
std::optional<Place> placeOf(const llvm::DILocation& location, Positions& positions) {
  const auto* scope = llvm::dyn_cast_or_null<llvm::DIScope>(location.getRawScope());
  const auto* file = scope != nullptr ? llvm::dyn_cast_or_null<llvm::DIFile>(scope->getRawFile()) : nullptr;
  if (file == nullptr || location.getLine() == 0)
    return std::nullopt;
  llvm::SmallString<128> path = file->getFilename();
  if (llvm::sys::path::is_absolute(file->getDirectory()))
    llvm::sys::path::make_absolute(file->getDirectory(), path);
  return Place{positions.save(path), location.getLine(), location.getColumn()};
}

llvm::SmallVector<Place, 1> originsOf(const llvm::MDNode* node, Positions& positions) {
  constexpr unsigned MaxInlining = 1000; // An unverified chain may be a cycle.
  llvm::SmallVector<Place, 1> origins;
  const auto* location = llvm::dyn_cast_or_null<llvm::DILocation>(node);
  for (unsigned depth = 0; location != nullptr && depth < MaxInlining; ++depth) {
    if (const std::optional<Place> place = placeOf(*location, positions)) {
      origins.truncate(std::min<size_t>(origins.size(), 1));
      origins.push_back(*place);
    }
    location = llvm::dyn_cast_or_null<llvm::DILocation>(location->getRawInlinedAt());
  }
  return origins;
}

Diagnostic note(const Place& place, std::string message) {
  return {Severity::Note, place.location(), std::move(message)};
}

std::string inFunction(llvm::StringRef name, const std::string& message) {
  return "in function '" + name.str() + "': " + message;
}

} // namespace

Diagnostic Position::describe(const std::string& message) const {
  Diagnostic result{.location = place.location(),
                    .message = function.empty() ? message : inFunction(function, message)};
  for (const auto& [index, origin] : llvm::enumerate(origins))
    result.notes.emplace_back(note(origin, index == 0 ? "compiled from here" : "inlined here")).location.inSource =
        true;
  return result;
}

std::string spell(const llvm::Value& value) {
  std::string text;
  llvm::raw_string_ostream out(text);
  value.printAsOperand(out, /*PrintType=*/false);
  return text;
}

unsigned Positions::add(Position position) {
  table_.push_back(std::move(position));
  return table_.size();
}

void Positions::mark(llvm::Instruction& instruction, Place place, llvm::StringRef function) {
  llvm::LLVMContext& context = instruction.getContext();
  if (markScope_ == nullptr)
    markScope_ = makeScope(context, nullptr);
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  const unsigned index = add({place, function, originsOf(instruction.getDebugLoc().getAsMDNode(), *this),
                              call != nullptr ? call->getFunctionType() : nullptr});
  instruction.setDebugLoc(llvm::DILocation::get(context, index, 0, markScope_));
}

void Positions::settle(llvm::Module& module) {
  llvm::DenseMap<const llvm::Instruction*, unsigned> marks;
  for (llvm::Function& function : module)
    for (const llvm::Instruction& instruction : instructions(function))
      if (find(instruction.getDebugLoc()) != nullptr)
        marks[&instruction] = instruction.getDebugLoc().getLine();
  llvm::StripDebugInfo(module);

  llvm::DIBuilder builder(module);
  llvm::DICompileUnit* unit = builder.createCompileUnit(llvm::dwarf::DW_LANG_C, builder.createFile(IndexFile, ""), "",
                                                        false, "", 0, "", llvm::DICompileUnit::LineTablesOnly);
  for (llvm::Function& function : module) {
    if (function.isDeclaration())
      continue;
    function.setSubprogram(makeScope(module.getContext(), unit));
    for (llvm::Instruction& instruction : instructions(function))
      instruction.setDebugLoc(
          llvm::DILocation::get(module.getContext(), marks.lookup(&instruction), 0, function.getSubprogram()));
  }
  builder.finalize();
}

const Position* Positions::find(llvm::StringRef file, unsigned line) const {
  return line != 0 && line <= table_.size() && file == IndexFile ? &table_[line - 1] : nullptr;
}

const Position* Positions::find(const llvm::DILocation* location) const {
  return location != nullptr && !table_.empty() ? find(location->getFilename(), location->getLine()) : nullptr;
}

/// A pass that hoists or merges instructions drops their location. Then that of a user is the next best.
const llvm::DILocation* Positions::locationNear(const llvm::Instruction& instruction) const {
  const auto marked = [&](const llvm::Instruction& candidate) -> const llvm::DILocation* {
    const llvm::DILocation* location = candidate.getDebugLoc();
    while (location != nullptr && find(location) == nullptr)
      location = location->getInlinedAt();
    return location;
  };
  if (const llvm::DILocation* own = marked(instruction))
    return own;
  for (const llvm::User* user : instruction.users())
    if (const llvm::DILocation* location = marked(llvm::cast<llvm::Instruction>(*user)))
      return location;
  return nullptr;
}

Diagnostic Positions::describe(const llvm::Value& culprit, const std::string& message, llvm::StringRef file) const {
  const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&culprit);
  if (const llvm::DILocation* location = instruction != nullptr ? locationNear(*instruction) : nullptr) {
    Diagnostic result = find(location)->describe(message);
    if (const Position* call = find(location->getInlinedAt()))
      result.notes.push_back(note(call->place, "when called from here"));
    return result;
  }

  const llvm::Value* global = &culprit;
  if (instruction != nullptr && instruction->getParent() != nullptr)
    global = instruction->getFunction();
  else if (const auto* argument = llvm::dyn_cast<llvm::Argument>(&culprit))
    global = argument->getParent();
  const auto known = globals_.find(global->hasName() ? global->getName().str() : spell(*global));
  const Place place = known != globals_.end() ? known->second : Place{.file = file};
  if (instruction != nullptr)
    return {.location = place.location(), .message = inFunction(global->getName(), message)};
  return {.location = place.location(), .message = place.line != 0 ? message : spell(*global) + ": " + message};
}

} // namespace ferry::import
