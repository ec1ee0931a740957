// Casts a ray through each pixel at spheres, and gives the nearest hit's depth and diffuse shade.
#include "../device.h"

struct Vector {
  float x, y, z;
};

DEVICE float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
DEVICE Vector operator*(Vector a, float b) { return {a.x * b, a.y * b, a.z * b}; }
DEVICE Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
DEVICE Vector normalise(Vector a) { return a * (1 / __builtin_sqrtf(dot(a, a))); }
DEVICE Vector centre(Float4 sphere) { return {2 * sphere.x, 2 * sphere.y, sphere.z + 4}; }

KERNEL ray_spheres(const Float4* spheres, Float2* out, int count, int size) {
  int x = globalThread(), y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= size || y >= size)
    return;
  Vector ray = normalise({(x + 0.5f) / size - 0.5f, (y + 0.5f) / size - 0.5f, 1});
  float depth = 10;
  const Float4* nearest = nullptr;
  for (const Float4* sphere = spheres; sphere != spheres + count; ++sphere) {
    float radius = 0.5f + 0.2f * sphere->w, along = dot(ray, centre(*sphere));
    Vector miss = centre(*sphere) - ray * along;
    float inside = radius * radius - dot(miss, miss);
    if (inside < 0)
      continue;
    if (float hit = along - __builtin_sqrtf(inside); hit < depth) {
      depth = hit;
      nearest = sphere;
    }
  }
  float shade = nearest ? __builtin_fmaxf(0, dot(normalise(ray * depth - centre(*nearest)), {0.6f, 0, -0.8f})) : 0;
  out[y * size + x] = {depth, shade};
}
