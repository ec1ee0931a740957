#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace ferry::prepare {

/// Turns LLVM's transcendental intrinsics into calls of libdevice, except where PTX's approximation will do.
void callLibdeviceForMath(llvm::Module& module);

} // namespace ferry::prepare
