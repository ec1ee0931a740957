// The driver's calls about streams and events.
#include "core/stream.h"

#include "calls.h"
#include "core/gpu.h"
#include "core/memory.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace ferry::cuda::driver {
namespace {

/// One that was recorded in a capture stands for no point in time.
const std::shared_ptr<Task>& taskOf(const Event& event) {
  require(!event.recorded.capture, CUDA_ERROR_CAPTURED_EVENT);
  return event.recorded.task;
}

template <typename Word>
Word* wordAt(CUdeviceptr address, int code) {
  require(address % sizeof(Word) == 0, code);
  return reinterpret_cast<Word*>(deviceBytes(address, sizeof(Word), code));
}

template <typename Word>
Work waitWork(CUdeviceptr address, Word value, unsigned flags) {
  require(flags <= CU_STREAM_WAIT_VALUE_NOR);
  wordAt<Word>(address, CUDA_ERROR_INVALID_VALUE);
  return {.type = CU_GRAPH_NODE_TYPE_BATCH_MEM_OP, .until = [=] {
            const Word now = __atomic_load_n(wordAt<Word>(address, CUDA_ERROR_ILLEGAL_ADDRESS), __ATOMIC_ACQUIRE);
            switch (flags) {
            case CU_STREAM_WAIT_VALUE_GEQ: return static_cast<std::make_signed_t<Word>>(now - value) >= 0;
            case CU_STREAM_WAIT_VALUE_EQ: return now == value;
            case CU_STREAM_WAIT_VALUE_AND: return (now & value) != 0;
            default: return static_cast<Word>(~(now | value)) != 0;
            }
          }};
}

template <typename Word>
Work writeWork(CUdeviceptr address, Word value, unsigned flags) {
  require(flags <= CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER);
  wordAt<Word>(address, CUDA_ERROR_INVALID_VALUE);
  return {CU_GRAPH_NODE_TYPE_BATCH_MEM_OP,
          [=] { __atomic_store_n(wordAt<Word>(address, CUDA_ERROR_ILLEGAL_ADDRESS), value, __ATOMIC_RELEASE); }};
}

Work workOf(const CUstreamBatchMemOpParams& given) {
  const auto& wait = given.waitValue;
  const auto& write = given.writeValue;
  switch (given.operation) {
  case CU_STREAM_MEM_OP_WAIT_VALUE_32: return waitWork(wait.address, wait.value, wait.flags);
  case CU_STREAM_MEM_OP_WAIT_VALUE_64: return waitWork(wait.address, wait.value64, wait.flags);
  case CU_STREAM_MEM_OP_WRITE_VALUE_32: return writeWork(write.address, write.value, write.flags);
  case CU_STREAM_MEM_OP_WRITE_VALUE_64: return writeWork(write.address, write.value64, write.flags);
  case CU_STREAM_MEM_OP_BARRIER: return {};
  default: notImplemented("this operation");
  }
}

} // namespace

void cuStreamCreateWithPriority(CUstream* handle, unsigned flags, int priority) {
  require(handle && flags <= CU_STREAM_NON_BLOCKING);
  const std::shared_ptr<Stream> stream = makeStream(context(), flags);
  stream->priority = std::clamp(priority, HighestStreamPriority, 0);
  *handle = stream->handle;
}

void cuStreamDestroy_v2(CUstream handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  Handles<Stream>::remove(handle);
  // Its work goes on, and the legacy stream must still follow that.
  if (!isDone(stream->end.task) && stream->flags == CU_STREAM_DEFAULT)
    stream->context->orphanedTasks.push_back(stream->end.task);
}

void cuStreamCreate(CUstream* handle, unsigned flags) { driver::cuStreamCreateWithPriority(handle, flags, 0); }
void cuStreamGetFlags(CUstream stream, unsigned* flags) { at(flags) = streamOf(stream)->flags; }
void cuStreamGetPriority(CUstream stream, int* priority) { at(priority) = streamOf(stream)->priority; }
void cuStreamGetId(CUstream stream, unsigned long long* id) { at(id) = addressOf(streamOf(stream)->handle); }
void cuStreamGetCtx(CUstream stream, CUcontext* context) { at(context) = streamOf(stream)->context->handle; }
void cuStreamSynchronize(CUstream stream) { streamOf(stream)->synchronize(); }

void cuStreamGetCtx_v2(CUstream stream, CUcontext* context, CUgreenCtx* green) {
  offer(context, streamOf(stream)->context->handle);
  offer(green, nullptr);
}

void cuStreamGetDevice(CUstream stream, CUdevice* device) {
  driver::cuCtxGetDevice_v2(device, streamOf(stream)->context->handle);
}

void cuStreamSetAttribute(CUstream stream, CUstreamAttrID id, const CUstreamAttrValue* value) {
  if (id == CU_LAUNCH_ATTRIBUTE_PRIORITY)
    streamOf(stream)->priority = std::clamp(at(value).priority, HighestStreamPriority, 0);
  else
    streamOf(stream)->hints[id] = at(value);
}

void cuStreamGetAttribute(CUstream stream, CUstreamAttrID id, CUstreamAttrValue* value) {
  at(value) = streamOf(stream)->hints[id];
  if (id == CU_LAUNCH_ATTRIBUTE_PRIORITY)
    value->priority = streamOf(stream)->priority;
}

void cuStreamQuery(CUstream handle) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  stream->requireNoCapture();
  require(std::ranges::all_of(stream->outstanding(), isDone), CUDA_ERROR_NOT_READY);
}

void cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  if (flags == CU_EVENT_WAIT_EXTERNAL)
    notImplemented("external events");
  require(flags == CU_EVENT_WAIT_DEFAULT);
  streamOf(stream)->wait(*eventOf(event));
}

void cuLaunchHostFunc(CUstream stream, CUhostFn function, void* argument) {
  streamOf(stream)->submit(hostWork(function, argument));
}

void cuStreamAddCallback(CUstream handle, CUstreamCallback callback, void* argument, unsigned flags) {
  require(callback && flags == 0);
  const std::shared_ptr<Stream> stream = streamOf(handle);
  stream->requireNoCapture();
  stream->submit({.onHost = [=](CUresult status) { callback(handle, status, argument); }});
}

void cuStreamWaitValue32_v2(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags) {
  streamOf(stream)->submit(waitWork(address, value, flags));
}
void cuStreamWaitValue64_v2(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags) {
  streamOf(stream)->submit(waitWork(address, value, flags));
}
void cuStreamWriteValue32_v2(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags) {
  streamOf(stream)->submit(writeWork(address, value, flags));
}
void cuStreamWriteValue64_v2(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags) {
  streamOf(stream)->submit(writeWork(address, value, flags));
}

void cuStreamBatchMemOp_v2(CUstream handle, unsigned count, CUstreamBatchMemOpParams* operations, unsigned flags) {
  require(operations && flags == 0);
  const std::shared_ptr<Stream> stream = streamOf(handle);
  std::vector<Work> batch;
  std::ranges::transform(std::span(operations, count), std::back_inserter(batch), workOf);
  for (Work& work : batch)
    stream->submit(std::move(work));
}

void cuEventCreate(CUevent* handle, unsigned flags) {
  require(handle && flags < 2 * CU_EVENT_INTERPROCESS);
  Context& owner = context();
  Event& event = *Handles<Event>::make();
  event = {event.handle, &owner, flags};
  *handle = event.handle;
}

void cuEventDestroy_v2(CUevent event) { Handles<Event>::remove(eventOf(event)->handle); }
void cuEventRecord(CUevent event, CUstream stream) { streamOf(stream)->record(*eventOf(event)); }
void cuEventQuery(CUevent event) { require(isDone(taskOf(*eventOf(event))), CUDA_ERROR_NOT_READY); }
void cuEventSynchronize(CUevent event) { waitFor(taskOf(*eventOf(event))); }

void cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) {
  if (flags == CU_EVENT_RECORD_EXTERNAL)
    notImplemented("external events");
  require(flags == CU_EVENT_RECORD_DEFAULT);
  driver::cuEventRecord(event, stream);
}

void cuEventElapsedTime_v2(float* milliseconds, CUevent start, CUevent end) {
  const auto timeOf = [](const Event& event) {
    require(taskOf(event) && (event.flags & CU_EVENT_DISABLE_TIMING) == 0, CUDA_ERROR_INVALID_HANDLE);
    require(taskOf(event)->isDone, CUDA_ERROR_NOT_READY);
    return taskOf(event)->end;
  };
  at(milliseconds) = std::chrono::duration<float, std::milli>(timeOf(*eventOf(end)) - timeOf(*eventOf(start))).count();
}

} // namespace ferry::cuda::driver
