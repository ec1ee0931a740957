#include "core/graph.h"

#include <algorithm>

namespace ferry::cuda {
namespace {

void replace(Work& work, Work with) {
  require(work.type == with.type);
  work = std::move(with);
}

} // namespace

Graph& Graph::get(CUgraph handle) { return *Handles<Graph>::get(handle, CUDA_ERROR_INVALID_VALUE); }

Node& Graph::node(CUgraphNode handle) const {
  Node& found = *Handles<Node>::get(handle, CUDA_ERROR_INVALID_VALUE);
  require(found.graph == this);
  return found;
}

CUgraphNode Graph::add(Work work, std::vector<CUgraphNode> after) {
  for (CUgraphNode earlier : after)
    node(earlier);
  Node& added = *Handles<Node>::make();
  added = {added.handle, this, std::move(work), std::move(after)};
  return nodes.emplace_back(added.handle);
}

std::vector<Step> Graph::steps() const {
  std::map<CUgraphNode, std::vector<CUgraphNode>> followers;
  std::map<CUgraphNode, std::vector<size_t>> placedBefore;
  std::vector<Step> steps;
  for (CUgraphNode handle : nodes) {
    if (node(handle).after.empty())
      steps.push_back({handle, node(handle).work});
    for (CUgraphNode earlier : node(handle).after)
      followers[earlier].push_back(handle);
  }
  for (size_t index = 0; index < steps.size(); ++index)
    for (CUgraphNode follower : followers[steps[index].node]) {
      std::vector<size_t>& after = placedBefore[follower];
      after.push_back(index);
      if (after.size() == node(follower).after.size())
        steps.push_back({follower, node(follower).work, after});
    }
  require(steps.size() == nodes.size());
  return steps;
}

void Graph::destroy() {
  for (CUgraphNode node : nodes)
    Handles<Node>::remove(node);
  Handles<Graph>::remove(handle);
}

ExecutableGraph& ExecutableGraph::get(CUgraphExec handle) {
  return *Handles<ExecutableGraph>::get(handle, CUDA_ERROR_INVALID_VALUE);
}

Step& ExecutableGraph::step(CUgraphNode node) {
  const auto found = std::ranges::find(steps, node, &Step::node);
  require(found != steps.end());
  return *found;
}

Work graphWork(std::vector<Step> steps) {
  return {.type = CU_GRAPH_NODE_TYPE_GRAPH, .graph = std::make_shared<std::vector<Step>>(std::move(steps))};
}

void addNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count, Work work) {
  require(node && (after || count == 0));
  *node = Graph::get(graph).add(std::move(work), {after, after + count});
}

void replaceWork(CUgraphNode node, Work work) {
  replace(Handles<Node>::get(node, CUDA_ERROR_INVALID_VALUE)->work, std::move(work));
}

void replaceWork(CUgraphExec executable, CUgraphNode node, Work work) {
  replace(ExecutableGraph::get(executable).step(node).work, std::move(work));
}

} // namespace ferry::cuda
