// Calls from before main to after it, from threads, around forks, and an exit while a kernel runs.
// RUN: %nvcc %s -o %t
// RUN: %ferry exec %t | FileCheck %s
// CHECK:      in main: 402
// CHECK-NEXT: at exit: 403

// RUN: %status %ferry exec %t impatient | FileCheck %s --check-prefix=IMPATIENT
// IMPATIENT: status 7

#include "expect.h"

#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

__device__ int count = 1;

__global__ void increment() { atomicAdd(&count, 1); }

__global__ void forever(volatile unsigned long long* ticks) {
  while (true)
    *ticks = *ticks + 1;
}

int incremented() {
  increment<<<1, 1>>>();
  int value = 0;
  OK(cudaMemcpyFromSymbol(&value, count, sizeof value));
  return value;
}

template <typename Body>
int inFork(Body body) {
  int status = 0;
  if (fork() == 0)
    exit(body());
  wait(&status);
  return WEXITSTATUS(status);
}

struct FreedLast {
  void* memory = nullptr;
  ~FreedLast() { OK(memory ? cudaFree(memory) : 0); }
} freedLast;

int main(int argc, char**) {
  if (argc > 1) {
    volatile auto* ticks = managed<unsigned long long>(1);
    std::thread([=] { forever<<<1, 1>>>(ticks); }).detach();
    while (*ticks == 0)
      std::this_thread::yield();
    return 7;
  }

  // As on a GPU, a fork can use CUDA only if its parent has not yet.
  EXPECT(inFork(incremented), 2);
  EXPECT(incremented(), 2);
  EXPECT(inFork(cudaDeviceSynchronize), cudaErrorInitializationError);
  OK(cudaDeviceReset());
  OK(cudaMalloc(&freedLast.memory, 4));

  std::vector<std::thread> threads;
  for (int thread = 0; thread < 4; ++thread)
    threads.emplace_back([] {
      EXPECT(cudaSetDevice(1), cudaErrorInvalidDevice);
      for (int round = 0; round < 100; ++round)
        incremented();
    });
  for (std::thread& thread : threads)
    thread.join();
  OK(cudaGetLastError());
  printf("in main: %d\n", incremented());
  atexit([] { printf("at exit: %d\n", incremented()); });
}
