// How many blocks and clusters of a kernel the GPU holds at once.
#pragma once

#include "core/module.h"

namespace ferry::cuda {

inline constexpr unsigned PortableClusterBlocks = 8;

int activeBlocksPerMultiprocessor(Function& function, int threads, size_t dynamicSharedBytes);
int activeClusters(Function& function, int threads, size_t dynamicSharedBytes, unsigned clusterBlocks);
unsigned mostClusterBlocks(Function& function);
/// The most dynamic shared memory that lets so many blocks fit on a multiprocessor.
size_t availableSharedBytes(Function& function, int blocks, int threads);

} // namespace ferry::cuda
