// Launches a kernel that does next to nothing, as many times as its argument says.

#include <cstdlib>

__global__ void increment(int* count) { ++*count; }

int main(int, char** argv) {
  const int launches = std::atoi(argv[1]);
  int* count = nullptr;
  if (launches == 0 || cudaMallocManaged(&count, sizeof *count) != cudaSuccess)
    return launches != 0;
  *count = 0;
  for (int launch = 0; launch < launches; ++launch)
    increment<<<1, 1>>>(count);
  return cudaDeviceSynchronize() != cudaSuccess || *count != launches;
}
