// A finding is shown on its line, sticks to the context, and decides the exit status, though this program exits with 0.
// RUN: %nvcc %s -o %t
// RUN: %status %ferry exec %t race | FileCheck %s --check-prefixes=RACE,ALL -DERROR=cudaErrorLaunchFailure
// RUN: %status %ferry exec %t overrun | FileCheck %s --check-prefixes=BEYOND,ALL -DERROR=cudaErrorIllegalAddress
// RUN: %status %ferry exec %t freed | FileCheck %s --check-prefixes=FREED,ALL -DERROR=cudaErrorIllegalAddress
// RUN: %status %ferry exec %t pageable | FileCheck %s --check-prefixes=PAGEABLE,ALL -DERROR=cudaErrorIllegalAddress
// RUN: %status %ferry exec %t misaligned | FileCheck %s --check-prefix=ALL -DERROR=cudaErrorMisalignedAddress
// RUN: %status %ferry exec %t assert | FileCheck %s --check-prefix=ALL -DERROR=cudaErrorAssert
// RUN: %status %ferry exec %t hang | FileCheck %s --check-prefixes=HANG,ALL -DERROR=cudaErrorLaunchFailure

// In a process further down, or one that crashes afterwards.
// RUN: %status %ferry exec sh -c '"$0" race; exit 5' %t | FileCheck %s --check-prefix=TWO
// RUN: %status %ferry exec sh -c '"$0" race; kill -ABRT $$' %t | FileCheck %s --check-prefix=TWO
// RUN: %status %ferry exec python3 -c 'import subprocess, sys; subprocess.run(sys.argv[1:])' %t race \
// RUN:   | FileCheck %s --check-prefix=TWO
// TWO: status 2

// The flags of the checks reach the kernels.
// RUN: %ferry exec --no-check %t race
// RUN: echo --suppress=race > %t.flags && %ferry exec --suppress=phase @%t.flags %t race
// RUN: rm -f %t.json && not %ferry exec --trace %t.json --diagnostics=json --seed=4 %t race 2>%t.err
// RUN: python3 -m json.tool %t.err | FileCheck %s --check-prefix=JSON
// RUN: grep -q traceEvents %t.json
// JSON: [race]"
// JSON: replay with --seed=4

#include <cassert>
#include <cstdio>
#include <string>

namespace planted {

template <int Size>
__global__ void rotate(int* out) {
  __shared__ int tile[Size];
  // RACE:     error: {{.*}} in shared memory{{.*}} [race]
  // RACE-DAG: findings.cu:[[#@LINE+3]]:{{[0-9]+}}: note: compiled from this line
  // RACE-DAG: findings.cu:[[#@LINE+3]]:{{[0-9]+}}: note: compiled from this line
  // RACE:     ferry: note: in 'void planted::rotate<64>(int*)', launched with grid (1,1,1) and block (64,1,1)
  tile[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = tile[(threadIdx.x + 32) % Size];
}

__global__ void store(int* out, bool allowed = true) {
  assert(allowed);
  // BEYOND: error: a write of 4 bytes at offset 256 of 'device allocation 1' is out of bounds
  // BEYOND: findings.cu:[[#@LINE+3]]:{{[0-9]+}}: note: compiled from this line
  // FREED:   error: {{.*}}'device allocation 1'{{.*}} freed
  // PAGEABLE: error: {{.*}} nothing is allocated there
  *out = 1;
}

// HANG: note: kernels run one at a time
__global__ void await(volatile int* flag) {
  while (*flag == 0) {
  }
}

} // namespace planted

int main(int, char** argv) {
  const std::string bug = argv[1];
  int *out, local;
  cudaMalloc(&out, 256);
  if (bug == "freed")
    cudaFree(out);
  if (bug == "race")
    planted::rotate<64><<<1, 64>>>(out);
  else if (bug == "hang")
    planted::await<<<1, 1>>>(out);
  else if (bug == "misaligned")
    planted::store<<<1, 1>>>(reinterpret_cast<int*>(reinterpret_cast<char*>(out) + 2));
  else
    planted::store<<<1, 1>>>(bug == "overrun" ? out + 64 : bug == "pageable" ? &local : out, bug != "assert");
  printf("launch: %s\nthen:", cudaGetErrorName(cudaGetLastError()));
  for (const cudaError_t error : {cudaDeviceSynchronize(), cudaGetLastError(), cudaGetLastError(), cudaMalloc(&out, 4)})
    printf(" %s", cudaGetErrorName(error));
  cudaDeviceReset();
  cudaMalloc(&out, 4);
  planted::store<<<1, 1>>>(out);
  printf("\nafter a reset: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

// ALL:      launch: cudaSuccess
// ALL-NEXT: then: [[ERROR]] [[ERROR]] [[ERROR]] [[ERROR]]
// ALL-NEXT: after a reset: cudaSuccess
// ALL-NEXT: status 2
