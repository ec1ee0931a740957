// From the runtime's terms to the driver's. Their handles are the same, and so are the numbers of their enumerations.
#pragma once

#include "core/copy.h"
#include "core/launch.h"

namespace ferry::cuda {

/// Takes a kernel's host function, or its handle.
std::shared_ptr<Function> kernelFor(const void* function);
/// Takes a variable's twin on the host.
ferry_region variableFor(const void* symbol);

Copy copyOf(void* to, const void* from, size_t size, cudaMemcpyKind kind);
Copy copyOf(const cudaMemcpy3DParms& given);

inline ferry_dim3 shapeOf(dim3 shape) { return {shape.x, shape.y, shape.z}; }

/// For a structure or an enumeration that both APIs lay out alike.
template <typename To, typename From>
To* as(From* pointer) {
  static_assert(sizeof(To) == sizeof(From));
  return reinterpret_cast<To*>(pointer);
}

} // namespace ferry::cuda
