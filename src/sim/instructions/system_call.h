// The functions that the CUDA driver supplies to kernels.
#pragma once

#include "sim/warp.h"

namespace ferry::sim {

/// Takes one lane's arguments, and returns its result.
using SystemCall = uint64_t (*)(Warp& warp, unsigned lane, llvm::ArrayRef<uint64_t> arguments);

/// Null if ferry has none of that name that takes so many arguments.
SystemCall findSystemCall(llvm::StringRef name, size_t argumentCount);

} // namespace ferry::sim
