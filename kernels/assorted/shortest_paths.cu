// Bellman-Ford from node 0 over a list of edges, with a graph for each block and a vote to stop.
#include "../device.h"

struct Edge {
  int from, to, weight;
};

KERNEL shortest_paths(const Edge* edges, int* out, int nodes, int count) {
  extern SHARED int distance[];
  edges += blockIdx.x * count;
  for (int i = threadIdx.x; i < nodes; i += blockDim.x)
    distance[i] = i == 0 ? 0 : 1 << 20;
  __syncthreads();
  bool changed;
  do {
    changed = false;
    for (int i = threadIdx.x; i < count; i += blockDim.x) {
      Edge edge = edges[i];
      int through = __atomic_load_n(&distance[edge.from], __ATOMIC_RELAXED) + edge.weight;
      changed |= __atomic_fetch_min(&distance[edge.to], through, __ATOMIC_RELAXED) > through;
    }
  } while (__nvvm_bar0_or(changed));
  for (int i = threadIdx.x; i < nodes; i += blockDim.x)
    out[blockIdx.x * nodes + i] = distance[i];
}
