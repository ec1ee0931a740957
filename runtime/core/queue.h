// When work runs. The device's work runs as soon as all that it follows is done, which is usually within the call that
// submits it. What may have to wait for the program, a host function or a wait for a value, gets a thread of its own,
// and the work behind it then runs on that thread.
#pragma once

#include "core/context.h"

#include <chrono>
#include <functional>

namespace ferry::cuda {

struct Step;

/// Has at most one of the four things to do.
struct Work {
  CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
  std::function<void()> onDevice;       ///< What it throws sticks to the context.
  std::function<void(CUresult)> onHost; ///< Takes the context's error.
  std::function<bool()> until;
  std::shared_ptr<const std::vector<Step>> graph;
};

/// A node of a graph that is ready to launch.
struct Step {
  CUgraphNode node;
  Work work;
  std::vector<size_t> after; ///< Earlier steps.
  bool isEnabled = true;
};

struct Task {
  Context* context;
  Work work;
  size_t blockers = 0;
  std::vector<std::shared_ptr<Task>> followers;
  bool isDone = false;
  std::chrono::steady_clock::time_point end;
};

using Tasks = std::vector<std::shared_ptr<Task>>;

/// A null task is one that is done.
inline bool isDone(const std::shared_ptr<Task>& task) { return !task || task->isDone; }

std::shared_ptr<Task> schedule(Context& context, Work work, const Tasks& after);
/// Then throws the error of the task's context, if it has one.
void waitFor(const std::shared_ptr<Task>& task);

Work hostWork(CUhostFn function, void* argument);

} // namespace ferry::cuda
