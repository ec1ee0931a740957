#include "prepare/link.h"

#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

namespace ferry::prepare {
namespace {

/// The module that is compiled decides the triple and the flags, and only its own functions are kernels.
void conform(llvm::Module& library, llvm::Module& host) {
  constexpr llvm::StringLiteral DebugVersion = "Debug Info Version";
  if (llvm::Metadata* version = library.getModuleFlag(DebugVersion); version && !host.getModuleFlag(DebugVersion))
    host.addModuleFlag(llvm::Module::Warning, DebugVersion, version);
  library.setTargetTriple(host.getTargetTriple());
  for (const llvm::StringRef name : {"llvm.module.flags", "nvvm.annotations"})
    if (llvm::NamedMDNode* node = library.getNamedMetadata(name))
      node->eraseFromParent();
  // The linker would take these, and all that they name, whether used or not.
  for (const llvm::StringRef name : {"llvm.used", "llvm.compiler.used"})
    if (llvm::GlobalVariable* list = library.getGlobalVariable(name); list != nullptr && list->materialized_use_empty())
      list->eraseFromParent();
}

} // namespace

const llvm::Function* findLibdeviceUse(const llvm::Module& module) {
  for (const llvm::Function& function : module)
    if (function.isDeclaration() && function.getName().starts_with("__nv_") && !function.use_empty())
      return &function;
  return nullptr;
}

void mergeLibraries(std::unique_ptr<llvm::Module>& libraries, std::unique_ptr<llvm::Module> library) {
  if (!libraries) {
    libraries = std::move(library);
    return;
  }
  conform(*library, *libraries);
  llvm::Linker::linkModules(*libraries, std::move(library));
}

void linkLibrary(llvm::Module& module, std::unique_ptr<llvm::Module> library, llvm::StringSet<>& linked) {
  conform(*library, module);
  // The linker takes a declaration for a use.
  for (llvm::Function& function : llvm::make_early_inc_range(module))
    if (function.isDeclaration() && !function.isIntrinsic() && function.use_empty())
      function.eraseFromParent();
  llvm::SmallPtrSet<const llvm::GlobalValue*, 16> own;
  for (const llvm::GlobalValue& global : module.global_values())
    if (!global.isDeclarationForLinker())
      own.insert(&global);

  if (llvm::Linker::linkModules(module, std::move(library), llvm::Linker::LinkOnlyNeeded))
    return;
  for (llvm::GlobalObject& global : module.global_objects())
    if (!global.isDeclaration() && !own.contains(&global) && !global.hasAppendingLinkage()) {
      global.setLinkage(llvm::GlobalValue::InternalLinkage);
      global.setComdat(nullptr);
      linked.insert(global.getName());
    }
}

} // namespace ferry::prepare
