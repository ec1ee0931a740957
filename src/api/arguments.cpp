#include "api/arguments.h"

#include "api/kernels.h"
#include "sim/instructions/types.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace ferry {
namespace {

using isa::Mod;
using llvm::createStringError;
using sim::TensorMap;
using Direction = BufferRequest::Direction;

std::vector<std::byte> littleEndian(uint64_t bits, size_t size) {
  const auto bytes = std::bit_cast<std::array<std::byte, 8>>(bits);
  return {bytes.begin(), bytes.begin() + size};
}

TensorMap::Element mapElementOf(Mod type) {
  using enum TensorMap::Element;
  switch (type) {
  case Mod::s32: return S32;
  case Mod::s64: return S64;
  case Mod::f16: return F16;
  case Mod::bf16: return Bf16;
  case Mod::f32: return F32;
  case Mod::tf32: return Tf32;
  case Mod::f64: return F64;
  default: return std::array{U8, U16, U32, U64}[std::countr_zero(isa::bitsOf(type) / 8)];
  }
}

llvm::Expected<Array> createOutput(const BufferRequest& request) {
  if (!request.type || !request.shape)
    return createStringError("a new buffer needs a type and a shape, as in out=c.npy,f32,128x64");
  return Array::create(request.type->npy, request.type->bytes(), *request.shape);
}

/// So that a long run does not end in an output that cannot be saved.
llvm::Error checkWritable(llvm::StringRef path) {
  const llvm::StringRef folder = llvm::sys::path::parent_path(path);
  if (path.empty() || path == "-" || llvm::sys::fs::is_directory(path))
    return createStringError("cannot write '" + path + "': it is not the name of a file");
  if (!folder.empty() && !llvm::sys::fs::is_directory(folder))
    return createStringError("cannot write '" + path + "': there is no folder '" + folder + "'");
  return llvm::Error::success();
}

} // namespace

llvm::Expected<std::vector<std::byte>> BoundArguments::bind(const ptx::Module& module, const ptx::Function& kernel,
                                                            llvm::ArrayRef<ArgumentRequest> arguments) {
  return packParameters(module, kernel, arguments.size(),
                        [&](size_t index, const ptx::Variable& parameter, auto bytes) {
                          return bindParameter(parameter, arguments[index], bytes);
                        });
}

llvm::Error BoundArguments::bindParameter(const ptx::Variable& parameter, const ArgumentRequest& argument,
                                          llvm::MutableArrayRef<std::byte> bytes) {
  if (argument.structSize && *argument.structSize != bytes.size())
    return wrongSize(parameter, *argument.structSize);

  for (const FieldRequest& field : argument.fields) {
    const bool whole = !argument.structSize;
    llvm::Expected<std::vector<std::byte>> value = bytesOf(field, field.byPointer || (whole && bytes.size() == 8));
    if (!value)
      return value.takeError();
    if (whole && value->size() != bytes.size())
      return wrongSize(parameter, value->size());
    if (value->size() > bytes.size() || field.offset > bytes.size() - value->size())
      return createStringError("the field at offset " + llvm::Twine(field.offset) + " does not fit in the struct");

    // A parameter declared as bits takes either kind.
    const auto* scalar = std::get_if<ScalarRequest>(&field.value);
    const bool isFloat = scalar && sim::FloatType::of(scalar->type) && isa::bitsOf(scalar->type) >= 32;
    const bool wantsFloat = parameter.type == Mod::f32 || parameter.type == Mod::f64;
    if (whole && !info(parameter.type).name.starts_with('b') && isFloat != wantsFloat)
      return wrongType(parameter, isFloat ? "it is a float" : "it is not a float");
    llvm::copy(*value, bytes.begin() + field.offset);
  }
  return llvm::Error::success();
}

llvm::Expected<std::vector<std::byte>> BoundArguments::bytesOf(const FieldRequest& field, bool mapByPointer) {
  if (const auto* scalar = std::get_if<ScalarRequest>(&field.value))
    return littleEndian(scalar->bits, isa::bitsOf(scalar->type) / 8);
  if (const auto* request = std::get_if<BufferRequest>(&field.value)) {
    llvm::Expected<const Buffer*> buffer = open(*request);
    if (!buffer)
      return buffer.takeError();
    return littleEndian((*buffer)->address + request->offset, 8);
  }
  llvm::Expected<TensorMap> map = makeMap(std::get<TensorMapRequest>(field.value));
  if (!map)
    return map.takeError();
  std::vector<std::byte> encoded(TensorMap::Size);
  map->encode(encoded.data());
  if (!mapByPointer)
    return encoded;
  llvm::Expected<sim::Region> region = memory_.allocate(encoded.size(), "tensor map", {.isInput = true});
  if (!region)
    return region.takeError();
  llvm::copy(encoded, region->bytes);
  return littleEndian(region->address, 8);
}

llvm::Expected<const BoundArguments::Buffer*> BoundArguments::open(const BufferRequest& request) {
  const bool isNew = request.direction == Direction::Out || request.direction == Direction::Scratch;
  const bool isSaved = request.direction == Direction::Out || request.direction == Direction::InOut;
  Buffer* buffer = nullptr;
  for (Buffer& known : buffers_) {
    if (request.direction == Direction::Scratch || (known.isNew && !known.isSaved) ||
        (known.path != request.path && !llvm::sys::fs::equivalent(known.path, request.path)))
      continue;
    if (known.isNew == isNew)
      buffer = &known;
    else if (known.isSaved && isSaved)
      return createStringError("two different buffers would be saved as '" + request.path + "'");
  }
  if (isSaved)
    if (llvm::Error error = checkWritable(request.path))
      return error;
  if (!buffer) {
    llvm::Expected<Array> array = isNew ? createOutput(request) : Array::load(request.path);
    if (!array)
      return array.takeError();
    buffer = &buffers_.emplace_back(request.path, isNew, isSaved, std::move(*array));
    llvm::Expected<sim::Region> region =
        memory_.map(buffer->array.data.bytes(), request.path, {.isInput = !isNew && !isSaved});
    if (!region)
      return region.takeError();
    buffer->address = region->address;
  }
  buffer->isSaved |= isSaved;

  const Array& array = buffer->array;
  const std::optional<ElementType> stored = array.elementType();
  // Only integers and raw bytes can stand for another type: anything else is a file that was saved wrongly.
  if (request.type && (request.type->bytes() != array.elementBytes ||
                       (stored && sim::FloatType::of(stored->type) && stored->npy != request.type->npy)))
    return createStringError("'" + request.path + "' holds " + (stored ? stored->name : array.npyType) + ", not " +
                             request.type->name);
  if (request.shape && *request.shape != array.shape)
    return createStringError(llvm::formatv("'{0}' has the shape {1:$[x]}, not {2:$[x]}", request.path,
                                           llvm::iterator_range(array.shape), llvm::iterator_range(*request.shape)));
  return buffer;
}

llvm::Expected<TensorMap> BoundArguments::makeMap(const TensorMapRequest& request) {
  llvm::Expected<const Buffer*> buffer = open(request.buffer);
  if (!buffer)
    return buffer.takeError();
  const Array& array = (*buffer)->array;
  const std::optional<ElementType> type = request.buffer.type ? request.buffer.type : array.elementType();
  if (!type)
    return createStringError("a tensor map cannot have elements of NumPy's type '" + array.npyType + "'");

  TensorMap map = request.map;
  const std::vector<uint64_t> dims =
      request.dims.empty() ? std::vector(array.shape.rbegin(), array.shape.rend()) : request.dims;
  map.address = (*buffer)->address + request.buffer.offset;
  map.element = mapElementOf(type->type);
  map.rank = dims.size();
  if (map.rank >= (map.im2col ? 3 : 1) && map.rank <= TensorMap::MaxRank) {
    llvm::copy(dims, map.dims.begin());
    for (unsigned axis = 0; axis + 1 < map.rank; ++axis)
      map.strides[axis] = (axis == 0 ? type->bytes() : map.strides[axis - 1]) * dims[axis];

    std::string problem;
    const auto take = [&](llvm::StringRef what, const auto& from, auto& to, size_t count, bool optional) {
      if (from.size() == count)
        llvm::copy(from, to.begin());
      else if (!optional || !from.empty())
        problem = llvm::formatv("a tensor of {0} dimensions needs {1} values for its {2}, not {3}", map.rank, count,
                                what, from.size());
    };
    take("strides", request.strides, map.strides, map.rank - 1, true);
    take("element strides", request.elementStrides, map.elementStrides, map.rank, true);
    take("box", request.box, map.box, map.rank, map.im2col);
    if (map.im2col) {
      take("lower corner", request.lowerCorner, map.lowerCorner, map.rank - 2, false);
      take("upper corner", request.upperCorner, map.upperCorner, map.rank - 2, false);
    }
    if (!problem.empty())
      return createStringError(problem);
  }
  if (const std::optional<std::string> rule = map.brokenRule())
    return createStringError("bad tensor map: " + *rule);
  return map;
}

llvm::Error BoundArguments::saveOutputs() const {
  for (const Buffer& buffer : buffers_)
    if (buffer.isSaved)
      if (llvm::Error error = buffer.array.save(buffer.path))
        return error;
  return llvm::Error::success();
}

} // namespace ferry
