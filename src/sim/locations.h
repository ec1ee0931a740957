// Where an instruction is, in the PTX and in the source that the PTX came from; and which variable an address is in.
#pragma once

#include "sim/kernel.h"

namespace ferry::sim {

class Locations {
public:
  Locations(const Program& program, const Kernel& kernel) : program_(program), kernel_(kernel) {}

  SourceLocation inPtx(uint32_t pc) const;
  /// The innermost inlined function first.
  std::vector<SourceLocation> inSource(uint32_t pc) const;
  /// The quoted name of the last variable that starts at or before a shared address, and the offset in it.
  std::pair<std::string, uint64_t> inShared(uint32_t address) const;

  /// Without a kind, a plain error.
  static Diagnostic finding(llvm::StringRef kind, const std::string& message, SourceLocation location);
  void addSourceLines(Diagnostic& diagnostic, uint32_t pc) const;
  /// The last notes of every finding: what would fix it, if that is known, and how to see it again.
  void addAdvice(Diagnostic& diagnostic, llvm::StringRef cure, uint64_t seed) const;

private:
  const Program& program_;
  const Kernel& kernel_;
};

} // namespace ferry::sim
