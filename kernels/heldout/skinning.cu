// Linear blend skinning: each vertex is moved by four weighted bones.
#include "../device.h"

KERNEL skinning(const Float4* __restrict__ positions, const uint8_t* __restrict__ bones,
                const Float4* __restrict__ weights, const Float4* __restrict__ matrices, float* __restrict__ out,
                int vertices) {
  for (int vertex = globalThread(); vertex < vertices; vertex += gridDim.x * blockDim.x) {
    Float4 p = positions[vertex], w = weights[vertex];
    float weight[4] = {w.x, w.y, w.z, w.w}, moved[3] = {};
    for (int slot = 0; slot < 4; ++slot)
      for (int axis = 0; axis < 3; ++axis) {
        Float4 row = matrices[bones[4 * vertex + slot] * 3 + axis];
        moved[axis] += weight[slot] * (row.x * p.x + row.y * p.y + row.z * p.z + row.w);
      }
    for (int axis = 0; axis < 3; ++axis)
      out[3 * vertex + axis] = moved[axis];
  }
}
