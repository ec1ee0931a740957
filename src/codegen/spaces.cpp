#include "codegen/spaces.h"

#include "codegen/error.h"

namespace ferry::codegen {

isa::Mod spaceModifier(unsigned space) {
  using isa::Mod;
  switch (space) {
  case Generic: return Mod::None;
  case Global: return Mod::global;
  case Shared: return Mod::shared;
  case Const: return Mod::const_;
  case Local: return Mod::local;
  case SharedCluster: return Mod::shared_cluster;
  case Param: return Mod::param;
  case Tensor:
    fail("tensor memory (address space 6) has no ordinary loads, stores, variables or generic addresses; use "
         "tcgen05.alloc, tcgen05.ld and tcgen05.st");
  default: fail("PTX has no address space " + llvm::Twine(space) + "; it has 0, 1 and 3 to 7");
  }
}

} // namespace ferry::codegen
