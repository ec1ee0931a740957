// Device, pinned, managed and registered memory, variables, and copies of up to three dimensions.
// RUN: %nvcc %s -o %t
// RUN: %ferry exec %t 2>&1 | count 0

#include "expect.h"

#include <numeric>
#include <vector>

__device__ int total = 100;
__constant__ int factors[4] = {1, 2, 3, 4};
__managed__ int shared = 7;

__global__ void scale(int* values) { values[threadIdx.x] *= factors[2]; }
__global__ void accumulate() { total += shared++; }

cudaMemoryType typeOf(const void* pointer) {
  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type;
}

int read(const int* pointer) {
  int value = 0;
  OK(cudaMemcpy(&value, pointer, sizeof value, cudaMemcpyDefault));
  return value;
}

void kinds() {
  int *device, *pinned, *pooled, registered[2] = {};
  OK(cudaMalloc(&device, 8));
  OK(cudaMallocHost(&pinned, 8));
  OK(cudaMallocAsync(&pooled, 8, nullptr));
  OK(cudaHostRegister(registered, 8, cudaHostRegisterDefault));
  EXPECT(cudaHostRegister(registered + 1, 4, 0), cudaErrorHostMemoryAlreadyRegistered);
  int* both = managed<int>(2);
  const int source[] = {5, 6};
  for (int* pointer : {device, pinned, pooled, +registered, both}) {
    OK(cudaMemcpy(pointer, source, 8, cudaMemcpyHostToDevice));
    scale<<<1, 2>>>(pointer);
    EXPECT(read(pointer + 1), 18);
  }
  EXPECT(pinned[0] + registered[0] + both[0], 45);
  EXPECT(typeOf(device + 1), cudaMemoryTypeDevice);
  EXPECT(typeOf(pinned), cudaMemoryTypeHost);
  EXPECT(typeOf(both), cudaMemoryTypeManaged);
  EXPECT(typeOf(source), cudaMemoryTypeUnregistered);
  OK(cudaMemPrefetchAsync(both, 8, {cudaMemLocationTypeDevice, 0}, 0));

  EXPECT(cudaMemcpy(device + 1, source, 8, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT(cudaMemcpy(device, source, 8, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  EXPECT(cudaMemcpy(device, source, 8, cudaMemcpyKind(7)), cudaErrorInvalidMemcpyDirection);
  EXPECT(cudaMemset(device, 0, 9), cudaErrorInvalidValue);
  EXPECT(cudaFree(device + 1), cudaErrorInvalidValue);
  EXPECT(cudaFree(pinned), cudaErrorInvalidValue);
  OK(cudaFree(device));
  EXPECT(cudaFree(device), cudaErrorInvalidValue);
  EXPECT(cudaMemcpy(pinned, device, 4, cudaMemcpyDefault), cudaErrorInvalidValue);
  OK(cudaFreeHost(pinned));
  OK(cudaFreeAsync(pooled, nullptr));
  OK(cudaHostUnregister(registered));
  EXPECT(cudaHostUnregister(registered), cudaErrorHostMemoryNotRegistered);
  EXPECT(cudaMalloc(&device, size_t{81} << 30), cudaErrorMemoryAllocation);
  OK(cudaMalloc(&device, 0));
  OK(cudaFree(device));
}

void variables() {
  shared = 8;
  accumulate<<<1, 1>>>();
  int value = 0;
  OK(cudaMemcpyFromSymbol(&value, total, 4));
  EXPECT(value, 108);
  EXPECT(shared, 9);
  OK(cudaMemcpyToSymbol(factors, &value, 4, 8));
  scale<<<1, 1>>>(&shared);
  OK(cudaMemcpyFromSymbol(&value, shared, 4));
  EXPECT(value, 9 * 108);

  int* address;
  size_t size;
  OK(cudaGetSymbolAddress(reinterpret_cast<void**>(&address), factors));
  OK(cudaGetSymbolSize(&size, factors));
  EXPECT(read(address + 3), 4);
  EXPECT(size, 16);
  EXPECT(cudaMemcpyToSymbol(factors, &value, 4, 16), cudaErrorInvalidValue);
  EXPECT(cudaGetSymbolSize(&size, value), cudaErrorInvalidSymbol);
}

void boxes() {
  std::vector<int> host(4 * 3 * 2);
  std::iota(host.begin(), host.end(), 0);
  cudaPitchedPtr box;
  OK(cudaMalloc3D(&box, {16, 3, 2}));
  EXPECT(box.pitch, 512);
  const cudaMemcpy3DParms copy{nullptr, {}, {host.data(), 16, 16, 3}, nullptr, {}, box, {16, 3, 2}, cudaMemcpyDefault};
  OK(cudaMemcpy3D(&copy));
  auto* const rows = static_cast<int*>(box.ptr);
  EXPECT(read(rows + 4 * 128 + 2), 4 * 4 + 2);

  OK(cudaMemset2D(rows + 128, box.pitch, 0xff, 4, 2));
  int corner[3][2];
  OK(cudaMemcpy2D(corner, 8, rows, box.pitch, 8, 3, cudaMemcpyDeviceToHost));
  EXPECT(corner[0][0], 0);
  EXPECT(corner[2][0], -1);
  EXPECT(corner[2][1], 9);
  EXPECT(cudaMemcpy2D(corner, 4, rows, box.pitch, 8, 3, cudaMemcpyDeviceToHost), cudaErrorInvalidPitchValue);
  EXPECT(cudaMemcpy2D(host.data(), 8, rows, box.pitch, 8, 7, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
}

int main() {
  kinds();
  variables();
  boxes();
}
