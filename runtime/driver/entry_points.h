// The table behind cuGetProcAddress, which generate_exports.py makes from NVIDIA's headers.
#pragma once

#include <span>

namespace ferry::cuda {

/// Plain arrays, so that the loader has nothing to relocate.
struct EntryPoint {
  char name[56];
  int since; ///< The CUDA version.
  bool perThread;
  char symbol[56];
};

/// By name, and then by version.
std::span<const EntryPoint> entryPoints();

} // namespace ferry::cuda
