// Finds what a kernel can reach, places its shared and stack variables, and has its functions decoded.
#include "sim/decoder.h"

#include <llvm/ADT/SetVector.h>

#include <set>

namespace ferry::sim {
namespace {

using Kind = ptx::Operand::Kind;

struct Reached {
  llvm::SetVector<uint32_t> functions;
  std::set<uint32_t> variables;
};

Reached findReached(const ptx::Module& module, uint32_t kernel) {
  Reached reached;
  const auto reach = [&](const ptx::Operand& operand) {
    if (operand.kind == Kind::Variable)
      reached.variables.insert(operand.index);
    if (operand.kind != Kind::Function)
      return;
    const uint32_t aliased = module.functions[operand.index].aliasOf;
    const uint32_t index = aliased != ptx::NoIndex ? aliased : operand.index;
    if (module.functions[index].isDefinition && !module.functions[index].isKernel)
      reached.functions.insert(index);
  };

  reached.functions.insert(kernel);
  bool callsIndirectly = false;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t next = 0; next < reached.functions.size(); ++next) {
    const ptx::Function& function = module.functions[reached.functions[next]];
    llvm::for_each(function.operands, reach);
    // A pointer may come from memory, and so from an initialiser or another kernel.
    if (!function.prototypes.empty() && !std::exchange(callsIndirectly, true))
      for (uint32_t index = 0; index < module.functions.size(); ++index)
        reach(ptx::Operand::of(Kind::Function, index));
  }
  return reached;
}

} // namespace

void Kernel::decode(const Program& program, uint32_t function) {
  const ptx::Module& module = program.module();
  const Reached reached = findReached(module, function);
  llvm::DenseMap<uint32_t, uint64_t> offsets;

  Layout shared{ReservedSharedBytes};
  std::vector<uint32_t> dynamic;
  uint64_t dynamicAlignment = 16;
  for (const uint32_t index : reached.variables) {
    const ptx::Variable& variable = module.variables[index];
    if (variable.space == Mod::shared && variable.count == 0) {
      dynamic.push_back(index);
      dynamicAlignment = std::max(dynamicAlignment, alignmentOf(variable));
    } else if (variable.space == Mod::shared) {
      offsets[index] = shared.add(variable);
      sharedVariables.emplace_back(offsets[index], index);
    }
  }
  staticSharedEnd = shared.size;
  dynamicSharedStart = llvm::alignTo(shared.size, dynamicAlignment);
  for (const uint32_t index : dynamic)
    offsets[index] = dynamicSharedStart;
  if (!dynamic.empty())
    sharedVariables.emplace_back(dynamicSharedStart, dynamic.front());

  routines.resize(module.functions.size());
  for (const uint32_t index : reached.functions) {
    const ptx::Function& source = module.functions[index];
    Routine& routine = *(routines[index] = std::make_unique<Routine>());
    Layout kernelParameters;
    const auto place = [&](uint32_t variable, Layout& layout) {
      offsets[variable] = layout.add(module.variables[variable]);
      return StackSlot{static_cast<uint32_t>(offsets[variable]),
                       static_cast<uint32_t>(layout.size - offsets[variable])};
    };
    for (const uint32_t variable : source.signature.parameters)
      routine.parameters.push_back(place(variable, source.isKernel ? kernelParameters : routine.stack));
    for (const uint32_t variable : source.signature.results)
      routine.results.push_back(place(variable, routine.stack));
    for (const uint32_t variable : source.variables)
      if (module.variables[variable].space == Mod::local || module.variables[variable].space == Mod::param)
        place(variable, routine.stack);
  }

  constants.emplace_back(); // Registers::ZeroRow
  for (const uint32_t index : reached.functions)
    Decoder(program, *this, index, offsets).run();
}

} // namespace ferry::sim
