// What the functions of a module share while they are compiled.
#pragma once

#include "codegen/asm_template.h"
#include "codegen/cta_groups.h"
#include "codegen/intrinsics/binding.h"
#include "codegen/output.h"
#include "codegen/scalar.h"
#include "codegen/type_layout.h"

#include <llvm/IR/Module.h>

#include <unordered_map>

namespace ferry::codegen {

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
  AsmTemplates asmTemplates{output};
  std::unordered_map<const llvm::Function*, Binding> bindings;
};

} // namespace ferry::codegen
