#include "sim/locations.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::sim {

SourceLocation Locations::inPtx(uint32_t pc) const {
  const auto [function, statement] = kernel_.origins[pc];
  if (statement == ptx::NoIndex)
    return {program_.source().name};
  return program_.source().locate(program_.module().functions[function].positions[statement]);
}

std::vector<SourceLocation> Locations::inSource(uint32_t pc) const {
  const ptx::Module& module = program_.module();
  const auto [function, statement] = kernel_.origins[pc];
  std::vector<SourceLocation> lines;
  uint32_t index = statement != ptx::NoIndex ? module.functions[function].body[statement].location : ptx::NoIndex;
  for (; index != ptx::NoIndex; index = module.locations[index].inlinedAt)
    if (const ptx::Location& at = module.locations[index]; at.line != 0)
      lines.push_back({module.files[at.file], at.line, at.column});
  return lines;
}

void Locations::addSourceLines(Diagnostic& diagnostic, uint32_t pc) const {
  for (auto [index, line] : llvm::enumerate(inSource(pc)))
    diagnostic.notes.push_back({Severity::Note, line, index == 0 ? "compiled from this line" : "inlined here"});
}

void Locations::addAdvice(Diagnostic& diagnostic, llvm::StringRef cure, uint64_t seed) const {
  const SourceLocation file{program_.source().name};
  if (!cure.empty())
    diagnostic.notes.push_back({Severity::Note, file, "to fix it, " + cure.str()});
  diagnostic.notes.push_back({Severity::Note, file, "replay with --seed=" + std::to_string(seed)});
}

} // namespace ferry::sim
