// Streams wait for each other and for the host, with either kind of default stream.
// RUN: %nvcc %s -o %t -lcuda && %ferry exec %t 2>&1 | count 0
// RUN: %nvcc %s -o %t -lcuda --default-stream per-thread && %ferry exec %t 2>&1 | count 0

#include "expect.h"

#include <cuda.h>
#include <future>

__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }

/// Holds a stream up until the host opens it.
struct Gate {
  std::promise<void> opened;

  explicit Gate(cudaStream_t stream) {
    OK(cudaLaunchHostFunc(stream, [](void* gate) { static_cast<Gate*>(gate)->opened.get_future().wait(); }, this));
  }
};

int main() {
  int* number = managed<int>(1);
  cudaStream_t first, second, free;
  OK(cudaStreamCreate(&first));
  OK(cudaStreamCreate(&second));
  OK(cudaStreamCreateWithFlags(&free, cudaStreamNonBlocking));
  cudaEvent_t start, end;
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&end));
  float milliseconds = 0;
  EXPECT(cudaEventElapsedTime(&milliseconds, start, end), cudaErrorInvalidResourceHandle);

  // An event orders two streams, and a third passes both.
  OK(cudaEventRecord(start, first));
  Gate gate(first);
  append<<<1, 1, 0, first>>>(number, 2);
  OK(cudaEventRecord(end, first));
  OK(cudaStreamWaitEvent(second, end));
  append<<<1, 1, 0, second>>>(number, 3);
  append<<<1, 1, 0, free>>>(number, 1);
  OK(cudaStreamSynchronize(free));
  EXPECT(cudaStreamQuery(second), cudaErrorNotReady);
  EXPECT(cudaEventQuery(end), cudaErrorNotReady);
  EXPECT(cudaEventElapsedTime(&milliseconds, start, end), cudaErrorNotReady);
  gate.opened.set_value();
  OK(cudaStreamSynchronize(second));
  EXPECT(*number, 123);
  OK(cudaEventElapsedTime(&milliseconds, start, end));
  EXPECT(milliseconds > 0, true);

  // Only the legacy stream waits for the others, even for one that is gone.
  *number = 0;
  Gate another(second);
  append<<<1, 1, 0, second>>>(number, 1);
  OK(cudaStreamDestroy(second));
  EXPECT(cudaStreamQuery(second), cudaErrorInvalidResourceHandle);
  append<<<1, 1>>>(number, 2);
  another.opened.set_value();
  OK(cudaDeviceSynchronize());
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  EXPECT(*number, 21);
#else
  EXPECT(*number, 12);
#endif

  // Words in memory order streams, and the host. Pageable memory is read before the call returns.
  unsigned* flags;
  OK(cudaMallocHost(&flags, 8));
  flags[0] = flags[1] = 0;
  int four = 4;
  OK(cuStreamWaitValue32(free, CUdeviceptr(flags + 1), 5, CU_STREAM_WAIT_VALUE_EQ));
  append<<<1, 1, 0, free>>>(number, 5);
  OK(cuStreamWaitValue32(first, CUdeviceptr(flags), 2, CU_STREAM_WAIT_VALUE_GEQ));
  OK(cudaMemcpyAsync(number, &four, 4, cudaMemcpyDefault, first));
  four = 0;
  OK(cuStreamWriteValue32(first, CUdeviceptr(flags + 1), 5, 0));
  OK(cuStreamWriteValue32(first, CUdeviceptr(flags + 1), 6, 0));
  EXPECT(cudaStreamQuery(free), cudaErrorNotReady);
  __atomic_store_n(flags, 3, __ATOMIC_RELEASE);
  OK(cudaDeviceSynchronize());
  EXPECT(*number, 45);

  // A callback may not use CUDA.
  const auto callback = [](cudaStream_t, cudaError_t, void* out) { *static_cast<int*>(out) = cudaDeviceSynchronize(); };
  OK(cudaStreamAddCallback(first, callback, number, 0));
  OK(cudaStreamSynchronize(first));
  EXPECT(*number, cudaErrorNotPermitted);
}
