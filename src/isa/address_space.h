#pragma once

#include <cstdint>

namespace ferry::isa {

/// The numbers that LLVM IR and MLIR give to PTX's state spaces.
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

} // namespace ferry::isa
