// What the functions of a module share while they are compiled.
#pragma once

#include "codegen/cta_groups.h"
#include "codegen/intrinsics/binding.h"
#include "codegen/output.h"
#include "codegen/scalar.h"
#include "codegen/type_layout.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Module.h>

#include <unordered_map>

namespace ferry::codegen {

/// An inline assembly string with its constraints, read once.
struct AsmTemplate {
  struct Constraint {
    uint8_t bits = 0; ///< Of the register; 0 for an immediate.
    uint32_t tiedTo = ptx::NoIndex;
  };

  uint32_t index = 0; ///< In ptx::Module::inlineAsm.
  uint32_t outputCount = 0;
  Mod ctaGroup = Mod::None;            ///< Of its tcgen05 instructions.
  std::vector<Constraint> constraints; ///< Outputs, then inputs.
};

struct ModuleContext {
  ModuleContext(const llvm::Module& module, const Options& options)
      : module(module), dataLayout(module.getDataLayout()), output(options), layouts(dataLayout) {}

  const llvm::Module& module;
  const llvm::DataLayout& dataLayout;
  Output output;
  TypeLayouts layouts;
  CtaGroups ctaGroups;

  /// The address of each function, variable and alias, in the space where it lives.
  llvm::DenseMap<const llvm::GlobalValue*, Scalar> symbols;
  llvm::DenseMap<const llvm::Value*, AsmTemplate> asmTemplates;
  llvm::StringMap<isa::Requirement> asmRequirements; ///< By mnemonic.
  std::unordered_map<const llvm::Function*, Binding> bindings;
};

} // namespace ferry::codegen
