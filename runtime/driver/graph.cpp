// The driver's calls about graphs, and their capture from streams.
#include "calls.h"
#include "core/copy.h"
#include "core/launch.h"
#include "core/stream.h"

#include <algorithm>

namespace ferry::cuda::driver {
namespace {

Work workOf(const CUDA_KERNEL_NODE_PARAMS_v2* given) {
  const CUDA_KERNEL_NODE_PARAMS_v2& it = at(given);
  return kernelWork(
      functionOf(it.func ? static_cast<void*>(it.func) : it.kern),
      {{it.gridDimX, it.gridDimY, it.gridDimZ}, {it.blockDimX, it.blockDimY, it.blockDimZ}, it.sharedMemBytes},
      it.kernelParams, it.extra);
}

/// With no array, only counts. Spare places are cleared.
void list(const std::vector<CUgraphNode>& nodes, CUgraphNode* out, size_t* count) {
  const size_t room = out ? at(count) : nodes.size();
  for (size_t index = 0; out && index < room; ++index)
    out[index] = index < nodes.size() ? nodes[index] : nullptr;
  at(count) = std::min(room, nodes.size());
}

CUgraphExecUpdateResult compare(const Step& step, const Step& with) {
  return step.after != with.after           ? CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED
         : step.work.type != with.work.type ? CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED
                                            : CU_GRAPH_EXEC_UPDATE_SUCCESS;
}

} // namespace

void cuStreamBeginCapture_v2(CUstream stream, CUstreamCaptureMode mode) { streamOf(stream)->beginCapture(mode); }

void cuStreamEndCapture(CUstream stream, CUgraph* graph) {
  offer(graph, nullptr);
  offer(graph, streamOf(stream)->endCapture());
}

void cuStreamGetCaptureInfo_v3(CUstream handle, CUstreamCaptureStatus* status, cuuint64_t* id, CUgraph* graph,
                               const CUgraphNode** nodes, const CUgraphEdgeData** edges, size_t* count) {
  const Position& end = streamOf(handle)->end;
  at(status) = !end.capture                 ? CU_STREAM_CAPTURE_STATUS_NONE
               : end.capture->isInvalidated ? CU_STREAM_CAPTURE_STATUS_INVALIDATED
                                            : CU_STREAM_CAPTURE_STATUS_ACTIVE;
  if (!end.capture)
    return;
  if (edges)
    notImplemented("the data of edges");
  offer(id, addressOf(end.capture->graph));
  offer(graph, end.capture->graph);
  offer(nodes, end.nodes.data());
  offer(count, end.nodes.size());
}

void cuStreamGetCaptureInfo_v2(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id, CUgraph* graph,
                               const CUgraphNode** nodes, size_t* count) {
  driver::cuStreamGetCaptureInfo_v3(stream, status, id, graph, nodes, nullptr, count);
}

void cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status) {
  driver::cuStreamGetCaptureInfo_v2(stream, status, nullptr, nullptr, nullptr, nullptr);
}

void cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode) {
  require(at(mode) <= CU_STREAM_CAPTURE_MODE_RELAXED);
  std::swap(*mode, captureMode());
}

void cuGraphCreate(CUgraph* graph, unsigned flags) {
  require(graph && flags == 0);
  *graph = Handles<Graph>::make()->handle;
}

void cuGraphDestroy(CUgraph graph) { Graph::get(graph).destroy(); }

void cuGraphClone(CUgraph* clone, CUgraph original) {
  const std::vector<Step> steps = Graph::get(original).steps();
  driver::cuGraphCreate(clone, 0);
  Graph& graph = Graph::get(*clone);
  for (const Step& step : steps) {
    std::vector<CUgraphNode> after(step.after.size());
    std::ranges::transform(step.after, after.begin(), [&](size_t index) { return graph.nodes[index]; });
    graph.add(step.work, after);
  }
}

void cuGraphAddEmptyNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count) {
  addNode(node, graph, after, count, {});
}
void cuGraphAddKernelNode_v2(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count,
                             const CUDA_KERNEL_NODE_PARAMS_v2* launch) {
  addNode(node, graph, after, count, workOf(launch));
}
void cuGraphAddMemcpyNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count,
                          const CUDA_MEMCPY3D* copy, CUcontext /*context*/) {
  addNode(node, graph, after, count, copyWork(Copy::of(at(copy))));
}
void cuGraphAddMemsetNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count,
                          const CUDA_MEMSET_NODE_PARAMS* fill, CUcontext /*context*/) {
  addNode(node, graph, after, count, fillWork(at(fill)));
}
void cuGraphAddHostNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count,
                        const CUDA_HOST_NODE_PARAMS* call) {
  require(call != nullptr);
  addNode(node, graph, after, count, hostWork(call->fn, call->userData));
}
void cuGraphAddChildGraphNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count, CUgraph child) {
  addNode(node, graph, after, count, graphWork(Graph::get(child).steps()));
}

// An edge's data only lets a kernel start early, which it need not.
void cuGraphAddDependencies_v2(CUgraph handle, const CUgraphNode* from, const CUgraphNode* to,
                               const CUgraphEdgeData* /*edges*/, size_t count) {
  const Graph& graph = Graph::get(handle);
  require(count == 0 || (from && to));
  for (size_t index = 0; index < count; ++index) {
    std::vector<CUgraphNode>& after = graph.node(to[index]).after;
    require(std::ranges::count(after, from[index]) == 0);
    after.push_back(graph.node(from[index]).handle);
  }
}

void cuGraphAddDependencies(CUgraph graph, const CUgraphNode* from, const CUgraphNode* to, size_t count) {
  driver::cuGraphAddDependencies_v2(graph, from, to, nullptr, count);
}

void cuGraphGetNodes(CUgraph graph, CUgraphNode* nodes, size_t* count) { list(Graph::get(graph).nodes, nodes, count); }

void cuGraphGetRootNodes(CUgraph handle, CUgraphNode* nodes, size_t* count) {
  const Graph& graph = Graph::get(handle);
  std::vector<CUgraphNode> roots = graph.nodes;
  std::erase_if(roots, [&](CUgraphNode node) { return !graph.node(node).after.empty(); });
  list(roots, nodes, count);
}

void cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType* type) {
  at(type) = Handles<Node>::get(node, CUDA_ERROR_INVALID_VALUE)->work.type;
}

void cuGraphKernelNodeSetParams_v2(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v2* launch) {
  replaceWork(node, workOf(launch));
}

void cuGraphInstantiateWithFlags(CUgraphExec* executable, CUgraph graph, unsigned long long flags) {
  if (flags & CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH)
    notImplemented("launches from the device");
  require(executable != nullptr);
  std::vector<Step> steps = Graph::get(graph).steps();
  ExecutableGraph& made = *Handles<ExecutableGraph>::make();
  made.steps = std::move(steps);
  *executable = made.handle;
}

void cuGraphExecDestroy(CUgraphExec executable) {
  Handles<ExecutableGraph>::remove(executable, CUDA_ERROR_INVALID_VALUE);
}

void cuGraphExecKernelNodeSetParams_v2(CUgraphExec executable, CUgraphNode node,
                                       const CUDA_KERNEL_NODE_PARAMS_v2* launch) {
  replaceWork(executable, node, workOf(launch));
}

void cuGraphNodeSetEnabled(CUgraphExec executable, CUgraphNode node, unsigned enabled) {
  ExecutableGraph::get(executable).step(node).isEnabled = enabled != 0;
}

void cuGraphExecUpdate_v2(CUgraphExec executable, CUgraph graph, CUgraphExecUpdateResultInfo* info) {
  std::vector<Step>& steps = ExecutableGraph::get(executable).steps;
  const std::vector<Step> newer = Graph::get(graph).steps();
  at(info) = {steps.size() == newer.size() ? CU_GRAPH_EXEC_UPDATE_SUCCESS
                                           : CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED};
  for (size_t index = 0; index < steps.size() && info->result == CU_GRAPH_EXEC_UPDATE_SUCCESS; ++index)
    if (const CUgraphExecUpdateResult result = compare(steps[index], newer[index]); result != info->result)
      *info = {result, newer[index].node};
  require(info->result == CU_GRAPH_EXEC_UPDATE_SUCCESS, CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE);
  for (size_t index = 0; index < steps.size(); ++index)
    steps[index].work = newer[index].work;
}

void cuGraphUpload(CUgraphExec executable, CUstream stream) {
  ExecutableGraph::get(executable);
  streamOf(stream);
}

void cuGraphLaunch(CUgraphExec executable, CUstream stream) {
  ExecutableGraph& graph = ExecutableGraph::get(executable);
  if (std::shared_ptr<Task> task = streamOf(stream)->submit(graphWork(graph.steps), {graph.lastLaunch}))
    graph.lastLaunch = std::move(task);
}

} // namespace ferry::cuda::driver
