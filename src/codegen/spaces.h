#pragma once

#include "isa/address_space.h"
#include "isa/form.h"

namespace ferry::codegen {

using enum isa::AddressSpace;

/// The modifier for loads, stores and `cvta`: Mod::None for Generic. Fails for a space that they cannot address.
isa::Mod spaceModifier(unsigned space);

} // namespace ferry::codegen
