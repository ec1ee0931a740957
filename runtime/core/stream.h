// Streams and events: they say what each piece of work follows, whether it is to run or is being captured.
#pragma once

#include "core/graph.h"

#include <thread>

namespace ferry::cuda {

struct Capture {
  CUgraph graph;
  CUstream origin;
  CUstreamCaptureMode mode;
  std::thread::id thread = std::this_thread::get_id();
  bool isInvalidated = false;
  bool isOver = false;

  [[noreturn]] void invalidate(int code);
};

/// A point in a stream.
struct Position {
  std::shared_ptr<Task> task;
  std::shared_ptr<Capture> capture; ///< If there is one, the point is after `nodes` of its graph.
  std::vector<CUgraphNode> nodes;
};

struct Event {
  CUevent handle = nullptr;
  Context* context = nullptr;
  unsigned flags = 0;
  Position recorded;
};

struct Stream {
  CUstream handle = nullptr;
  Context* context = nullptr;
  unsigned flags = 0;
  int priority = 0;
  std::map<CUstreamAttrID, CUstreamAttrValue> hints;
  Position end;

  /// `also` is more for the work to follow. Returns null if it was captured.
  std::shared_ptr<Task> submit(Work work, Tasks also = {});
  /// What new work would follow, which includes the implicit order around the legacy stream.
  Tasks predecessors() const;
  /// What synchronize() waits for.
  Tasks outstanding() const;
  bool isIdle() const;
  void synchronize() const;

  void record(Event& event);
  void wait(const Event& event);

  void beginCapture(CUstreamCaptureMode mode);
  CUgraph endCapture();
  /// For what cannot be captured.
  void requireNoCapture() const;
};

std::shared_ptr<Stream> makeStream(Context& context, unsigned flags);
/// Takes the null and the other special handles too. Fails if the context has.
std::shared_ptr<Stream> streamOf(CUstream handle);
std::shared_ptr<Event> eventOf(CUevent handle);
void destroyStreamsOf(const Context& context);

/// This thread's.
CUstreamCaptureMode& captureMode();
/// For calls such as cudaMalloc, whose effect a graph would silently lack.
void refuseDuringCapture();
/// What cudaDeviceSynchronize does.
void synchronizeContext(Context& context);

} // namespace ferry::cuda
