// The table behind cuGetProcAddress, which generate_exports.py makes from NVIDIA's headers.
#pragma once

#include <span>

namespace ferry::cuda {

struct EntryPoint {
  const char* name;
  int since; ///< The CUDA version.
  bool perThread;
  void* function;
};

/// By name, and then by version.
std::span<const EntryPoint> entryPoints();

} // namespace ferry::cuda
