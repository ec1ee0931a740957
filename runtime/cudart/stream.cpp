// The runtime's calls about streams and events.
#include "calls.h"
#include "cudart/convert.h"

namespace ferry::cuda::cudart {

void cudaStreamCreate(cudaStream_t* stream) { driver::cuStreamCreate(stream, 0); }
void cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) { driver::cuStreamCreate(stream, flags); }
void cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  driver::cuStreamCreateWithPriority(stream, flags, priority);
}
void cudaStreamDestroy(cudaStream_t stream) { driver::cuStreamDestroy_v2(stream); }
void cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) { driver::cuStreamGetFlags(stream, flags); }
void cudaStreamGetPriority(cudaStream_t stream, int* priority) { driver::cuStreamGetPriority(stream, priority); }
void cudaStreamGetId(cudaStream_t stream, unsigned long long* id) { driver::cuStreamGetId(stream, id); }
void cudaStreamGetDevice(cudaStream_t stream, int* device) { driver::cuStreamGetDevice(stream, device); }
void cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID id, const cudaStreamAttrValue* value) {
  driver::cuStreamSetAttribute(stream, static_cast<CUstreamAttrID>(id), as<const CUstreamAttrValue>(value));
}
void cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID id, cudaStreamAttrValue* value) {
  driver::cuStreamGetAttribute(stream, static_cast<CUstreamAttrID>(id), as<CUstreamAttrValue>(value));
}
void cudaStreamQuery(cudaStream_t stream) { driver::cuStreamQuery(stream); }
void cudaStreamSynchronize(cudaStream_t stream) { driver::cuStreamSynchronize(stream); }
void cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  driver::cuStreamWaitEvent(stream, event, flags);
}
void cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* argument) {
  driver::cuLaunchHostFunc(stream, function, argument);
}
void cudaStreamAddCallback(cudaStream_t stream, RuntimeCallback callback, void* argument, unsigned flags) {
  // The two differ only in the name of the error's enumeration.
  driver::cuStreamAddCallback(stream, reinterpret_cast<CUstreamCallback>(reinterpret_cast<void (*)()>(callback)),
                              argument, flags);
}

void cudaEventCreate(cudaEvent_t* event) { driver::cuEventCreate(event, 0); }
void cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) { driver::cuEventCreate(event, flags); }
void cudaEventDestroy(cudaEvent_t event) { driver::cuEventDestroy_v2(event); }
void cudaEventRecord(cudaEvent_t event, cudaStream_t stream) { driver::cuEventRecord(event, stream); }
void cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  driver::cuEventRecordWithFlags(event, stream, flags);
}
void cudaEventQuery(cudaEvent_t event) { driver::cuEventQuery(event); }
void cudaEventSynchronize(cudaEvent_t event) { driver::cuEventSynchronize(event); }
void cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  driver::cuEventElapsedTime_v2(milliseconds, start, end);
}

} // namespace ferry::cuda::cudart
