// Graphs: work that is kept, with its order, to be launched later.
#pragma once

#include "core/queue.h"

namespace ferry::cuda {

struct Graph;

struct Node {
  CUgraphNode handle = nullptr;
  Graph* graph = nullptr;
  Work work;
  std::vector<CUgraphNode> after;
};

struct Graph {
  CUgraph handle = nullptr;
  std::vector<CUgraphNode> nodes;

  CUgraphNode add(Work work, std::vector<CUgraphNode> after);
  /// Fails unless the node is this graph's.
  Node& node(CUgraphNode handle) const;
  /// Its nodes, each after those that it depends on. Fails if there is a cycle.
  std::vector<Step> steps() const;
  void destroy();

  static Graph& get(CUgraph handle);
};

struct ExecutableGraph {
  CUgraphExec handle = nullptr;
  std::vector<Step> steps;
  std::shared_ptr<Task> lastLaunch; ///< Launches of one graph do not overlap.

  Step& step(CUgraphNode node);

  static ExecutableGraph& get(CUgraphExec handle);
};

Work graphWork(std::vector<Step> steps);
void addNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* after, size_t count, Work work);
/// Gives a node other work of the same type: in its graph, or else in an executable one.
void replaceWork(CUgraphNode node, Work work);
void replaceWork(CUgraphExec executable, CUgraphNode node, Work work);

} // namespace ferry::cuda
