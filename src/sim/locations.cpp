#include "sim/locations.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Demangle/Demangle.h>

namespace ferry::sim {

SourceLocation Locations::inPtx(uint32_t pc) const {
  const auto [function, statement] = kernel_.origins[pc];
  if (statement == ptx::NoIndex)
    return {program_.source().name()};
  return program_.source().locate(program_.module().functions[function].positions[statement]);
}

std::vector<SourceLocation> Locations::inSource(uint32_t pc) const {
  const ptx::Module& module = program_.module();
  const auto [function, statement] = kernel_.origins[pc];
  std::vector<SourceLocation> lines;
  uint32_t index = statement != ptx::NoIndex ? module.functions[function].body[statement].location : ptx::NoIndex;
  for (; index != ptx::NoIndex; index = module.locations[index].inlinedAt)
    if (const ptx::Location& at = module.locations[index]; at.line != 0)
      lines.push_back({module.files[at.file], at.line, at.column, "", /*inSource=*/true});
  return lines;
}

std::pair<std::string, uint64_t> Locations::inShared(uint32_t address) const {
  const uint32_t offset = address & SharedOffsetMask;
  std::pair<std::string, uint64_t> found{"the block's allocation", offset - ReservedSharedBytes};
  for (const auto [start, variable] : kernel_.sharedVariables)
    if (start <= offset)
      found = {"'" + llvm::demangle(program_.module().variables[variable].name) + "'", offset - start};
  return found;
}

Diagnostic Locations::finding(llvm::StringRef kind, const std::string& message, SourceLocation location) {
  return {.location = std::move(location),
          .message = kind.empty() ? message : message + " [" + kind.str() + "]",
          .kind = kind.str()};
}

void Locations::addSourceLines(Diagnostic& diagnostic, uint32_t pc) const {
  for (auto [index, line] : llvm::enumerate(inSource(pc)))
    diagnostic.notes.push_back({Severity::Note, line, index == 0 ? "compiled from this line" : "inlined here"});
}

void Locations::addAdvice(Diagnostic& diagnostic, llvm::StringRef cure, uint64_t seed) const {
  const SourceLocation file{program_.source().name()};
  if (!cure.empty())
    diagnostic.notes.push_back({Severity::Note, file, "to fix it, " + cure.str()});
  diagnostic.notes.push_back({Severity::Note, file, "replay with --seed=" + std::to_string(seed)});
}

} // namespace ferry::sim
