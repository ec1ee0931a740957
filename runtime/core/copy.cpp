#include "core/copy.h"

#include "core/memory.h"
#include "core/stream.h"

#include <cstring>

namespace ferry::cuda {
namespace {

size_t multiplyAdd(size_t a, size_t b, size_t c) {
  size_t result = 0;
  require(!__builtin_mul_overflow(a, b, &result) && !__builtin_add_overflow(result, c, &result));
  return result;
}

bool isEmpty(const Copy& copy) { return copy.width == 0 || copy.height == 0 || copy.depth == 0; }

size_t extent(const Copy& copy, const Rows& side) {
  require(copy.height * copy.depth == 1 || side.pitch >= copy.width,
          byApi(CUDA_ERROR_INVALID_VALUE, cudaErrorInvalidPitchValue));
  require(copy.depth == 1 || side.height >= copy.height);
  return multiplyAdd(multiplyAdd(copy.depth - 1, side.height, copy.height - 1), side.pitch, copy.width);
}

/// Memory can be freed while work waits, so this is done both when it is submitted and when it runs.
std::byte* locate(const Copy& copy, const Rows& side, int code) {
  const size_t size = extent(copy, side);
  if (!side.mustBeDevice && isPageable(side.address))
    return static_cast<std::byte*>(pointerTo(side.address));
  return deviceBytes(side.address, size, code);
}

void perform(const Copy& copy) {
  if (isEmpty(copy))
    return;
  std::byte* to = locate(copy, copy.to, CUDA_ERROR_ILLEGAL_ADDRESS);
  const std::byte* from = locate(copy, copy.from, CUDA_ERROR_ILLEGAL_ADDRESS);
  for (size_t z = 0; z < copy.depth; ++z)
    for (size_t y = 0; y < copy.height; ++y)
      std::memmove(to + (z * copy.to.height + y) * copy.to.pitch, from + (z * copy.from.height + y) * copy.from.pitch,
                   copy.width);
}

/// The program may reuse pageable memory as soon as the call returns.
Work stagedWork(Copy copy) {
  const std::byte* from = locate(copy, copy.from, CUDA_ERROR_INVALID_VALUE);
  auto staged = std::make_shared<std::vector<std::byte>>(from, from + extent(copy, copy.from));
  copy.from.address = addressOf(staged->data());
  return {CU_GRAPH_NODE_TYPE_MEMCPY, [copy, staged] { perform(copy); }};
}

bool isOnDevice(CUdeviceptr address) {
  const std::optional<Allocation> allocation = findAllocation(address);
  return allocation && allocation->kind == MemoryKind::Device;
}

Rows rowsOf(CUmemorytype type, const void* host, CUdeviceptr device, size_t pitch, size_t height) {
  if (type == CU_MEMORYTYPE_ARRAY)
    notImplemented("arrays");
  require(type >= CU_MEMORYTYPE_HOST && type <= CU_MEMORYTYPE_UNIFIED);
  return {type == CU_MEMORYTYPE_HOST ? addressOf(host) : device, type == CU_MEMORYTYPE_DEVICE, pitch, height};
}

} // namespace

Copy Copy::of(const CUDA_MEMCPY3D& given) {
  Copy copy{rowsOf(given.dstMemoryType, given.dstHost, given.dstDevice, given.dstPitch, given.dstHeight),
            rowsOf(given.srcMemoryType, given.srcHost, given.srcDevice, given.srcPitch, given.srcHeight),
            given.WidthInBytes, given.Height, given.Depth};
  copy.to.address += (given.dstZ * given.dstHeight + given.dstY) * given.dstPitch + given.dstXInBytes;
  copy.from.address += (given.srcZ * given.srcHeight + given.srcY) * given.srcPitch + given.srcXInBytes;
  return copy;
}

Work copyWork(const Copy& copy) {
  if (!isEmpty(copy))
    for (const Rows& side : {copy.to, copy.from})
      locate(copy, side, CUDA_ERROR_INVALID_VALUE);
  return {CU_GRAPH_NODE_TYPE_MEMCPY, [copy] { perform(copy); }};
}

Work fillWork(const CUDA_MEMSET_NODE_PARAMS& fill) {
  const size_t element = fill.elementSize;
  require((element == 1 || element == 2 || element == 4) && fill.dst % element == 0);
  const Copy shape{{fill.dst, true, fill.pitch}, {}, multiplyAdd(fill.width, element, 0), fill.height};
  if (isEmpty(shape))
    return {CU_GRAPH_NODE_TYPE_MEMSET};
  locate(shape, shape.to, CUDA_ERROR_INVALID_VALUE);
  return {CU_GRAPH_NODE_TYPE_MEMSET, [shape, element, value = fill.value] {
            std::byte* row = locate(shape, shape.to, CUDA_ERROR_ILLEGAL_ADDRESS);
            for (size_t y = 0; y < shape.height; ++y, row += shape.to.pitch)
              if (element == 1)
                std::memset(row, static_cast<uint8_t>(value), shape.width);
              else
                for (size_t x = 0; x < shape.width; x += element)
                  std::memcpy(row + x, &value, element);
          }};
}

void submitCopy(const Copy& copy, CUstream handle, Blocking blocking) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  Work work = copyWork(copy);
  if (isEmpty(copy))
    return;
  const bool toDevice = isOnDevice(copy.to.address);
  if (blocking == Blocking::Yes)
    stream->requireNoCapture();
  const bool waits = blocking == Blocking::Yes ? !(toDevice && isOnDevice(copy.from.address))
                                               : !stream->end.capture && isPageable(copy.to.address);
  if (!waits && !stream->end.capture && !stream->isIdle() && isPageable(copy.from.address))
    work = stagedWork(copy);
  const std::shared_ptr<Task> task = stream->submit(std::move(work));
  if (waits)
    waitFor(task);
}

void submitFill(const CUDA_MEMSET_NODE_PARAMS& fill, CUstream handle, Blocking blocking) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  const std::shared_ptr<Task> task = stream->submit(fillWork(fill));
  if (blocking == Blocking::Yes && !isOnDevice(fill.dst))
    waitFor(task);
}

} // namespace ferry::cuda
