// LLVM's numbers for the address spaces of NVPTX.
#pragma once

#include "isa/form.h"

namespace ferry::codegen {

enum AddressSpace : uint8_t {
  Generic = 0,
  Global = 1,
  Shared = 3,
  Const = 4,
  Local = 5,
  Tensor = 6,
  SharedCluster = 7,
  Param = 101,
};

/// The modifier for loads, stores and `cvta`: Mod::None for Generic. Fails for a space that they cannot address.
isa::Mod spaceModifier(unsigned space);

} // namespace ferry::codegen
