// Copies and fills, of up to three dimensions.
#pragma once

#include "core/queue.h"

namespace ferry::cuda {

/// One side of a copy. Addresses are unified, so a side that is said to be the host's may be anything.
struct Rows {
  CUdeviceptr address;
  bool mustBeDevice = false;
  size_t pitch = 0;
  size_t height = 0; ///< Of a slice, in rows.
};

struct Copy {
  Rows to;
  Rows from;
  size_t width; ///< In bytes.
  size_t height = 1;
  size_t depth = 1;

  static Copy of(const CUDA_MEMCPY3D& given);
};

/// Calls without Async in their name block, where the host has a side.
enum class Blocking : bool { No, Yes };

/// These two check their ranges.
Work copyWork(const Copy& copy);
Work fillWork(const CUDA_MEMSET_NODE_PARAMS& fill);

void submitCopy(const Copy& copy, CUstream handle, Blocking blocking);
void submitFill(const CUDA_MEMSET_NODE_PARAMS& fill, CUstream handle, Blocking blocking);

} // namespace ferry::cuda
