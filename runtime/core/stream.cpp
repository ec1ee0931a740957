#include "core/stream.h"

#include <algorithm>
#include <set>

namespace ferry::cuda {
namespace {

struct Captures {
  std::set<std::shared_ptr<Capture>> open;
};

bool isLegacy(const Stream& stream) { return stream.context->legacyStream.get() == &stream; }
bool isBlocking(const Stream& stream) { return (stream.flags & CU_STREAM_NON_BLOCKING) == 0; }

/// Whether the graph has nothing that the origin's end does not follow.
bool isJoined(const Graph& graph, const std::vector<CUgraphNode>& end) {
  std::set<CUgraphNode> followed(end.begin(), end.end());
  for (CUgraphNode node : graph.nodes)
    followed.insert(graph.node(node).after.begin(), graph.node(node).after.end());
  return followed.size() == graph.nodes.size();
}

void close(const std::shared_ptr<Capture>& capture) {
  capture->isOver = true;
  immortal<Captures>().open.erase(capture);
  for (const auto& [handle, stream] : Handles<Stream>::all())
    if (stream->end.capture == capture)
      stream->end = {stream->end.task};
}

} // namespace

void Capture::invalidate(int code) {
  isInvalidated = true;
  fail(code);
}

Tasks Stream::predecessors() const {
  Tasks tasks{end.task};
  if (!isLegacy(*this)) {
    if (isBlocking(*this) && context->legacyStream)
      tasks.push_back(context->legacyStream->end.task);
    return tasks;
  }
  std::erase_if(context->orphanedTasks, isDone);
  tasks.insert(tasks.end(), context->orphanedTasks.begin(), context->orphanedTasks.end());
  for (const auto& [handle, other] : Handles<Stream>::all())
    if (other->context == context && isBlocking(*other)) {
      if (other->end.capture)
        other->end.capture->invalidate(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
      tasks.push_back(other->end.task);
    }
  return tasks;
}

Tasks Stream::outstanding() const { return isLegacy(*this) ? predecessors() : Tasks{end.task}; }
bool Stream::isIdle() const { return std::ranges::all_of(predecessors(), isDone); }

std::shared_ptr<Task> Stream::submit(Work work, Tasks also) {
  if (end.capture) {
    require(!end.capture->isInvalidated, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
    end.nodes = {Graph::get(end.capture->graph).add(std::move(work), end.nodes)};
    return nullptr;
  }
  std::ranges::copy(predecessors(), std::back_inserter(also));
  return end.task = schedule(*context, std::move(work), also);
}

void Stream::synchronize() const {
  requireNoCapture();
  for (const std::shared_ptr<Task>& task : outstanding())
    waitFor(task);
}

void Stream::record(Event& event) {
  require(event.context == context, CUDA_ERROR_INVALID_HANDLE);
  if (!end.capture)
    submit({});
  event.recorded = end;
}

void Stream::wait(const Event& event) {
  const Position& other = event.recorded;
  if (!other.capture) {
    if (end.capture && other.task)
      end.capture->invalidate(CUDA_ERROR_STREAM_CAPTURE_ISOLATION);
    if (!end.capture)
      submit({}, {other.task});
    return;
  }
  require(!other.capture->isOver);
  if (isLegacy(*this))
    other.capture->invalidate(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
  if (end.capture && end.capture != other.capture)
    end.capture->invalidate(CUDA_ERROR_STREAM_CAPTURE_MERGE);
  end.capture = other.capture;
  for (CUgraphNode node : other.nodes)
    if (std::ranges::count(end.nodes, node) == 0)
      end.nodes.push_back(node);
}

void Stream::beginCapture(CUstreamCaptureMode mode) {
  require(mode <= CU_STREAM_CAPTURE_MODE_RELAXED);
  require(!isLegacy(*this), CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
  require(!end.capture, CUDA_ERROR_ILLEGAL_STATE);
  end.capture = std::make_shared<Capture>(Capture{Handles<Graph>::make()->handle, handle, mode});
  immortal<Captures>().open.insert(end.capture);
}

CUgraph Stream::endCapture() {
  const Position last = end;
  require(last.capture != nullptr, CUDA_ERROR_ILLEGAL_STATE);
  if (last.capture->origin != handle)
    last.capture->invalidate(CUDA_ERROR_STREAM_CAPTURE_UNMATCHED);
  require(last.capture->mode == CU_STREAM_CAPTURE_MODE_RELAXED || last.capture->thread == std::this_thread::get_id(),
          CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD);
  close(last.capture);
  Graph& graph = Graph::get(last.capture->graph);
  if (!last.capture->isInvalidated && isJoined(graph, last.nodes))
    return graph.handle;
  graph.destroy();
  fail(last.capture->isInvalidated ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : CUDA_ERROR_STREAM_CAPTURE_UNJOINED);
}

void Stream::requireNoCapture() const {
  if (end.capture)
    end.capture->invalidate(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
}

std::shared_ptr<Stream> makeStream(Context& context, unsigned flags) {
  std::shared_ptr<Stream> stream = Handles<Stream>::make();
  stream->context = &context;
  stream->flags = flags;
  return stream;
}

std::shared_ptr<Stream> streamOf(CUstream handle) {
  if (!handle)
    handle = currentCall().perThread ? CU_STREAM_PER_THREAD : CU_STREAM_LEGACY;
  if (handle == CU_STREAM_LEGACY) {
    Context& current = context();
    if (!current.legacyStream)
      current.legacyStream = makeStream(current, CU_STREAM_DEFAULT);
    return current.legacyStream;
  }
  if (handle == CU_STREAM_PER_THREAD) {
    Context& current = context();
    CUstream& own = ofThisThread<std::map<Context*, CUstream>>()[&current];
    if (!Handles<Stream>::all().contains(own))
      own = makeStream(current, CU_STREAM_DEFAULT)->handle;
    handle = own;
  }
  requireInitialized();
  std::shared_ptr<Stream> stream = Handles<Stream>::get(handle);
  stream->context->throwIfFailed();
  return stream;
}

std::shared_ptr<Event> eventOf(CUevent handle) {
  requireInitialized();
  std::shared_ptr<Event> event = Handles<Event>::get(handle);
  event->context->throwIfFailed();
  return event;
}

void destroyStreamsOf(const Context& context) {
  for (const auto& [handle, stream] : Handles<Stream>::all())
    if (const std::shared_ptr<Capture> capture = stream->end.capture; capture && stream->context == &context)
      close(capture);
  Handles<Stream>::removeIf([&](const Stream& stream) { return stream.context == &context; });
  Handles<Event>::removeIf([&](const Event& event) { return event.context == &context; });
}

CUstreamCaptureMode& captureMode() {
  thread_local CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_GLOBAL;
  return mode;
}

void refuseDuringCapture() {
  for (const std::shared_ptr<Capture>& capture : immortal<Captures>().open) {
    const CUstreamCaptureMode laxest = std::max(captureMode(), capture->mode);
    if (laxest == CU_STREAM_CAPTURE_MODE_GLOBAL ||
        (laxest == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL && capture->thread == std::this_thread::get_id()))
      capture->invalidate(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
  }
}

void synchronizeContext(Context& context) {
  for (const auto& [handle, stream] : Handles<Stream>::all())
    if (stream->context == &context)
      stream->requireNoCapture();
  context.synchronize();
  context.throwIfFailed();
}

} // namespace ferry::cuda
