#include "core/queue.h"

#include "core/lock.h"
#include "core/report.h"

#include <deque>
#include <thread>

namespace ferry::cuda {
namespace {

/// How soon a write by the host is seen. One by the device is seen at once.
constexpr std::chrono::microseconds PollingInterval{200};

class Queue {
public:
  void add(std::shared_ptr<Task> task) {
    ready_.push_back(std::move(task));
    drain();
  }

private:
  void drain() {
    while (checkWaits(), !ready_.empty()) {
      const std::shared_ptr<Task> task = std::move(ready_.front());
      ready_.pop_front();
      start(task);
    }
    if (waiting_.empty() || std::exchange(isPolling_, true))
      return;
    runAside([] { std::this_thread::sleep_for(PollingInterval); },
             [this] {
               isPolling_ = false;
               drain();
             });
  }

  void start(const std::shared_ptr<Task>& task) {
    if (task->work.until)
      return waiting_.push_back(task);
    if (task->work.onHost) {
      flushKernelOutput();
      const auto status = static_cast<CUresult>(task->context->error);
      return runAside([task, status] { task->work.onHost(status); },
                      [this, task] {
                        finish(*task);
                        drain();
                      });
    }
    if (task->work.onDevice)
      attempt(*task, task->work.onDevice);
    finish(*task);
  }

  void checkWaits() {
    std::erase_if(waiting_, [&](const std::shared_ptr<Task>& task) {
      bool isOver = true;
      attempt(*task, [&] { isOver = task->work.until(); });
      if (isOver)
        finish(*task);
      return isOver;
    });
  }

  static void attempt(const Task& task, const std::function<void()>& action) {
    try {
      if (task.context->error == CUDA_SUCCESS)
        action();
    } catch (const Error& error) {
      task.context->error = error.code;
    } catch (const std::bad_alloc&) {
      task.context->error = CUDA_ERROR_OUT_OF_MEMORY;
    }
  }

  void finish(Task& task) {
    task.isDone = true;
    task.end = std::chrono::steady_clock::now();
    task.work = {};
    --task.context->unfinishedTasks;
    for (const std::shared_ptr<Task>& follower : std::exchange(task.followers, {}))
      if (--follower->blockers == 0)
        ready_.push_back(follower);
    wakeWaiters();
  }

  std::deque<std::shared_ptr<Task>> ready_;
  Tasks waiting_;
  bool isPolling_ = false;
};

std::shared_ptr<Task> scheduleGraph(Context& context, const std::vector<Step>& steps, const Tasks& after) {
  const std::shared_ptr<Task> start = schedule(context, {}, after);
  Tasks tasks;
  for (const Step& step : steps) {
    Tasks earlier{start};
    for (const size_t index : step.after)
      earlier.push_back(tasks[index]);
    tasks.push_back(schedule(context, step.isEnabled ? step.work : Work{}, earlier));
  }
  tasks.push_back(start);
  return schedule(context, {}, tasks);
}

} // namespace

std::shared_ptr<Task> schedule(Context& context, Work work, const Tasks& after) {
  if (work.graph)
    return scheduleGraph(context, *work.graph, after);
  auto task = std::make_shared<Task>(Task{&context, std::move(work)});
  ++context.unfinishedTasks;
  for (const std::shared_ptr<Task>& earlier : after)
    if (!isDone(earlier)) {
      earlier->followers.push_back(task);
      ++task->blockers;
    }
  if (task->blockers == 0)
    immortal<Queue>().add(task);
  return task;
}

void waitFor(const std::shared_ptr<Task>& task) {
  // The caller's may be replaced while the lock is free.
  const std::shared_ptr<Task> held = task; // NOLINT(performance-unnecessary-copy-initialization)
  waitUntil([&] { return isDone(held); });
  flushKernelOutput();
  if (held)
    held->context->throwIfFailed();
}

Work hostWork(CUhostFn function, void* argument) {
  require(function != nullptr);
  return {.type = CU_GRAPH_NODE_TYPE_HOST, .onHost = [=](CUresult status) {
            if (status == CUDA_SUCCESS)
              function(argument);
          }};
}

} // namespace ferry::cuda
