// Modules that follow each other in one text are linked: each has its own names, and shares those with a linkage.
#include "ptx/parser.h"

namespace ferry::ptx {

void Parser::startNextModule() {
  symbols_.clear();
  registerRanges_.clear();
  lines_.finish();
  const isa::Target target = module_.target;
  const isa::PtxVersion version = module_.version;
  parseHeader();
  module_.version = std::max(module_.version, version);
  if (target.bit() > module_.target.bit())
    module_.target = target;
}

bool Parser::importSymbol(const Token& name, Linkage linkage, Operand::Kind kind) {
  const auto earlier = linked_.find(name.text);
  if (linkage == Linkage::Internal || earlier == linked_.end())
    return false;
  if (earlier->second.kind != kind)
    failAt(name.position, "'" + name.text + "' is both a variable and a function");
  symbols_.try_emplace({0, name.text}, Symbol{earlier->second});
  return true;
}

void Parser::exportSymbol(const Token& name, Linkage linkage, Operand operand) {
  if (linkage != Linkage::Internal)
    linked_.try_emplace(name.text, operand);
}

bool Parser::replacesDefinition(const Token& name, Linkage earlier, Linkage later) {
  const auto yields = [](Linkage linkage) { return linkage == Linkage::Weak || linkage == Linkage::Common; };
  if (earlier == Linkage::Internal || later == Linkage::Internal || (!yields(earlier) && !yields(later)))
    failAt(name.position, "'" + name.text + "' is defined twice");
  return !yields(later);
}

llvm::StringSet<> Parser::makeModuleNamesUnique() {
  llvm::StringSet<> taken;
  size_t clashes = 0;
  // A name with a linkage is how the host finds it, so that one stays.
  for (const bool internal : {false, true}) {
    const auto claim = [&](auto& declared) {
      if ((declared.linkage == Linkage::Internal) == internal)
        for (const std::string written = declared.name; !taken.insert(declared.name).second;)
          declared.name = written + "$" + std::to_string(++clashes);
    };
    for (const uint32_t index : module_.globals)
      claim(module_.variables[index]);
    llvm::for_each(module_.functions, claim);
  }
  return taken;
}

} // namespace ferry::ptx
