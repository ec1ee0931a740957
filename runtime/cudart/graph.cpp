// The runtime's calls about graphs, and their capture from streams.
#include "core/graph.h"

#include "calls.h"
#include "cudart/convert.h"

namespace ferry::cuda::cudart {
namespace {

Work workOf(const cudaKernelNodeParams* given) {
  const cudaKernelNodeParams& it = at(given);
  return kernelWork(kernelFor(it.func), {shapeOf(it.gridDim), shapeOf(it.blockDim), it.sharedMemBytes}, it.kernelParams,
                    it.extra);
}

} // namespace

void cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  driver::cuStreamBeginCapture_v2(stream, static_cast<CUstreamCaptureMode>(mode));
}
void cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) { driver::cuStreamEndCapture(stream, graph); }
void cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  driver::cuStreamIsCapturing(stream, as<CUstreamCaptureStatus>(status));
}
void cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                              cudaGraph_t* graph, const cudaGraphNode_t** nodes, const cudaGraphEdgeData** edges,
                              size_t* count) {
  driver::cuStreamGetCaptureInfo_v3(stream, as<CUstreamCaptureStatus>(status), as<cuuint64_t>(id), graph, nodes,
                                    as<const CUgraphEdgeData*>(edges), count);
}
void cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  driver::cuThreadExchangeStreamCaptureMode(as<CUstreamCaptureMode>(mode));
}

void cudaGraphCreate(cudaGraph_t* graph, unsigned flags) { driver::cuGraphCreate(graph, flags); }
void cudaGraphDestroy(cudaGraph_t graph) { driver::cuGraphDestroy(graph); }
void cudaGraphClone(cudaGraph_t* clone, cudaGraph_t original) { driver::cuGraphClone(clone, original); }

void cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count) {
  driver::cuGraphAddEmptyNode(node, graph, after, count);
}
void cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count,
                            const cudaKernelNodeParams* launch) {
  addNode(node, graph, after, count, workOf(launch));
}
void cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count,
                            const cudaMemcpy3DParms* copy) {
  addNode(node, graph, after, count, copyWork(copyOf(at(copy))));
}
void cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count,
                              void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  addNode(node, graph, after, count, copyWork(copyOf(to, from, size, kind)));
}
void cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count,
                            const cudaMemsetParams* fill) {
  driver::cuGraphAddMemsetNode(node, graph, after, count, as<const CUDA_MEMSET_NODE_PARAMS>(fill), nullptr);
}
void cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count,
                          const cudaHostNodeParams* call) {
  driver::cuGraphAddHostNode(node, graph, after, count, as<const CUDA_HOST_NODE_PARAMS>(call));
}
void cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count,
                                cudaGraph_t child) {
  driver::cuGraphAddChildGraphNode(node, graph, after, count, child);
}
void cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                              const cudaGraphEdgeData* edges, size_t count) {
  driver::cuGraphAddDependencies_v2(graph, from, to, as<const CUgraphEdgeData>(edges), count);
}

void cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  driver::cuGraphGetNodes(graph, nodes, count);
}
void cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  driver::cuGraphGetRootNodes(graph, nodes, count);
}
void cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  driver::cuGraphNodeGetType(node, as<CUgraphNodeType>(type));
}
void cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
  replaceWork(node, workOf(launch));
}

void cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  driver::cuGraphInstantiateWithFlags(executable, graph, flags);
}
void cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  driver::cuGraphInstantiateWithFlags(executable, graph, flags);
}
void cudaGraphExecDestroy(cudaGraphExec_t executable) { driver::cuGraphExecDestroy(executable); }
void cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                      const cudaKernelNodeParams* launch) {
  replaceWork(executable, node, workOf(launch));
}
void cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned enabled) {
  driver::cuGraphNodeSetEnabled(executable, node, enabled);
}
void cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* info) {
  driver::cuGraphExecUpdate_v2(executable, graph, as<CUgraphExecUpdateResultInfo>(info));
}
void cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) { driver::cuGraphUpload(executable, stream); }
void cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) { driver::cuGraphLaunch(executable, stream); }

} // namespace ferry::cuda::cudart
