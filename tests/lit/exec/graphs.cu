// Graphs that are captured from streams, or built node by node.
// RUN: %nvcc %s -o %t
// RUN: %ferry exec %t 2>&1 | count 0

#include "expect.h"

__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }

cudaStream_t origin, branch;
cudaEvent_t event;

void follow(cudaStream_t later, cudaStream_t earlier) {
  OK(cudaEventRecord(event, earlier));
  OK(cudaStreamWaitEvent(later, event));
}

cudaGraph_t capture(int* number, int digit) {
  OK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
  OK(cudaMemsetAsync(number, 0, 4, origin));
  follow(branch, origin);
  append<<<1, 1, 0, branch>>>(number, digit);
  follow(origin, branch);
  OK(cudaLaunchHostFunc(origin, [](void* number) { *static_cast<int*>(number) += 100; }, number));
  cudaGraph_t graph;
  OK(cudaStreamEndCapture(origin, &graph));
  return graph;
}

int run(cudaGraphExec_t executable, const int* number) {
  OK(cudaGraphLaunch(executable, origin));
  OK(cudaStreamSynchronize(origin));
  return *number;
}

int main() {
  int* number = managed<int>(1);
  OK(cudaStreamCreate(&origin));
  OK(cudaStreamCreate(&branch));
  OK(cudaEventCreate(&event));

  *number = -1;
  cudaGraph_t captured = capture(number, 1);
  EXPECT(*number, -1);
  size_t count = 0;
  OK(cudaGraphGetNodes(captured, nullptr, &count));
  EXPECT(count, 3);
  cudaGraphExec_t executable;
  OK(cudaGraphInstantiate(&executable, captured));
  EXPECT(run(executable, number), 101);
  cudaGraphExecUpdateResultInfo update;
  OK(cudaGraphExecUpdate(executable, capture(number, 2), &update));
  EXPECT(run(executable, number), 102);

  // The kernel is added first, but runs last.
  cudaGraph_t graph;
  cudaGraphNode_t kernel, child;
  int digit = 7;
  void* arguments[] = {&number, &digit};
  const cudaKernelNodeParams launch{reinterpret_cast<void*>(append), 1, 1, 0, arguments};
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddKernelNode(&kernel, graph, nullptr, 0, &launch));
  OK(cudaGraphAddChildGraphNode(&child, graph, nullptr, 0, captured));
  OK(cudaGraphDestroy(captured));
  OK(cudaGraphAddDependencies(graph, &child, &kernel, nullptr, 1));
  EXPECT(cudaGraphExecUpdate(executable, graph, &update), cudaErrorGraphExecUpdateFailure);
  OK(cudaGraphInstantiate(&executable, graph));
  digit = 8;
  EXPECT(run(executable, number), 1017);
  OK(cudaGraphExecKernelNodeSetParams(executable, kernel, &launch));
  EXPECT(run(executable, number), 1018);
  OK(cudaGraphAddDependencies(graph, &kernel, &child, nullptr, 1));
  EXPECT(cudaGraphInstantiate(&executable, graph), cudaErrorInvalidValue);

  EXPECT(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal), cudaErrorStreamCaptureUnsupported);
  OK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
  follow(branch, origin);
  append<<<1, 1, 0, branch>>>(number, 1);
  EXPECT(cudaStreamEndCapture(origin, &graph), cudaErrorStreamCaptureUnjoined);
  OK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
  EXPECT(cudaMalloc(&number, 4), cudaErrorStreamCaptureUnsupported);
  EXPECT(cudaMemcpy(&digit, &count, 4, cudaMemcpyDefault), cudaErrorStreamCaptureImplicit);
  EXPECT(cudaStreamEndCapture(origin, &graph), cudaErrorStreamCaptureInvalidated);
  OK(cudaDeviceSynchronize());
}
