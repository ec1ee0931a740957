#include "api/array.h"

#include "support/files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/Regex.h>

namespace ferry {
namespace {

using isa::Mod;
using llvm::createStringError;

constexpr std::array<ElementType, 15> ElementTypes{{
    {"i8", Mod::s8, "i1"},
    {"u8", Mod::u8, "u1"},
    {"i16", Mod::s16, "i2"},
    {"u16", Mod::u16, "u2"},
    {"i32", Mod::s32, "i4"},
    {"u32", Mod::u32, "u4"},
    {"i64", Mod::s64, "i8"},
    {"u64", Mod::u64, "u8"},
    {"f16", Mod::f16, "f2"},
    {"f32", Mod::f32, "f4"},
    {"f64", Mod::f64, "f8"},
    {"bf16", Mod::bf16, "u2"},
    {"tf32", Mod::tf32, "f4"},
    {"f8e4m3", Mod::e4m3, "u1"},
    {"f8e5m2", Mod::e5m2, "u1"},
}};

constexpr llvm::StringLiteral Magic = "\x93NUMPY";
constexpr size_t MaxRank = 64;

struct Header {
  std::string type;
  unsigned elementBytes = 0;
  bool bigEndian = false;
  bool fortranOrder = false;
  std::vector<uint64_t> shape;
};

/// Takes the header off the front of the file.
llvm::Expected<Header> readHeader(llvm::StringRef& file) {
  if (file.starts_with("PK"))
    return createStringError("it is a .npz archive; save each array with numpy.save");
  if (!file.consume_front(Magic) || file.size() < 6)
    return createStringError("it is not a .npy file");
  const unsigned version = static_cast<uint8_t>(file[0]);
  if (version < 1 || version > 3)
    return createStringError("it has version " + llvm::Twine(version) + " of the .npy format; ferry reads 1 to 3");
  using namespace llvm::support::endian;
  const size_t length = version == 1 ? read16le(file.data() + 2) : read32le(file.data() + 2);
  const size_t start = version == 1 ? 4 : 6;
  const llvm::StringRef text = file.substr(start, std::min<size_t>(length, 1 << 16));
  file = file.substr(start + length);

  llvm::SmallVector<llvm::StringRef, 4> type;
  llvm::SmallVector<llvm::StringRef, 2> order;
  llvm::SmallVector<llvm::StringRef, 2> shape;
  if (llvm::Regex("'descr': *\\[").match(text))
    return createStringError("it holds records; save their bytes instead, as array.view(numpy.uint8)");
  if (!llvm::Regex("'descr': *'([<>|=]?)([^']*)'").match(text, &type) ||
      !llvm::Regex("'fortran_order': *(True|False)").match(text, &order) ||
      !llvm::Regex("'shape': *\\(([0-9L, ]*)\\)").match(text, &shape))
    return createStringError("its header is damaged");

  Header header{.type = type[2].str(), .bigEndian = type[1] == ">", .fortranOrder = order[1] == "True"};
  if (type[2].empty() || !llvm::StringRef("biufcV").contains(type[2].front()) ||
      !llvm::to_integer(type[2].drop_front(), header.elementBytes, 10) || header.elementBytes == 0)
    return createStringError("its elements are of type '" + type[2] + "', which is not a number");
  for (const llvm::StringRef size : llvm::split(shape[1], ','))
    if (!size.trim().empty() && !llvm::to_integer(size.trim(" L"), header.shape.emplace_back(), 10))
      return createStringError("its header is damaged");
  return header;
}

uint64_t bytesOf(llvm::ArrayRef<uint64_t> shape, uint64_t elementBytes) {
  for (const uint64_t size : shape)
    elementBytes = llvm::SaturatingMultiply(elementBytes, size);
  return elementBytes;
}

void copyFromFortranOrder(llvm::StringRef file, Array& array) {
  const size_t rank = array.shape.size();
  llvm::SmallVector<uint64_t> index(rank);
  for (size_t from = 0; from < array.data.bytes().size(); from += array.elementBytes) {
    uint64_t to = 0;
    for (size_t axis = 0; axis < rank; ++axis)
      to = to * array.shape[axis] + index[axis];
    std::memcpy(&array.data.bytes()[to * array.elementBytes], file.data() + from, array.elementBytes);
    for (size_t axis = 0; axis < rank && ++index[axis] == array.shape[axis]; ++axis)
      index[axis] = 0;
  }
}

llvm::Expected<Array> readArray(llvm::StringRef file) {
  llvm::Expected<Header> header = readHeader(file);
  if (!header)
    return header.takeError();
  const uint64_t size = bytesOf(header->shape, header->elementBytes);
  if (size > file.size())
    return createStringError("it is cut short: its shape needs " + llvm::Twine(size) + " bytes, and it has " +
                             llvm::Twine(file.size()));
  llvm::Expected<Array> array = Array::create(header->type, header->elementBytes, header->shape);
  if (!array)
    return array;

  const llvm::MutableArrayRef<std::byte> bytes = array->data.bytes();
  if (header->fortranOrder)
    copyFromFortranOrder(file, *array);
  else
    std::memcpy(bytes.data(), file.data(), size);
  const unsigned word = header->type.front() == 'c' ? llvm::divideCeil(header->elementBytes, 2) : header->elementBytes;
  for (size_t offset = 0; header->bigEndian && offset + word <= size; offset += word)
    std::reverse(&bytes[offset], &bytes[offset] + word);
  return array;
}

} // namespace

llvm::Expected<ElementType> ElementType::named(llvm::StringRef name) {
  if (const auto* found = std::ranges::find(ElementTypes, name, &ElementType::name); found != ElementTypes.end())
    return *found;
  return createStringError(
      "unknown type '" + name + "'; the types are " +
      llvm::join(llvm::map_range(ElementTypes, [](const ElementType& type) { return type.name; }), ", "));
}

std::optional<ElementType> Array::elementType() const {
  const std::string npy =
      llvm::StringRef("iufc").contains(npyType.front()) && npyType != "f1" ? npyType : "u" + npyType.substr(1);
  const auto* found = std::ranges::find(ElementTypes, llvm::StringRef(npy), &ElementType::npy);
  return found != ElementTypes.end() ? std::optional(*found) : std::nullopt;
}

llvm::Expected<Array> Array::create(llvm::StringRef npyType, unsigned elementBytes, std::vector<uint64_t> shape) {
  if (shape.size() > MaxRank)
    return createStringError("an array has at most 64 dimensions");
  const uint64_t size = bytesOf(shape, elementBytes);
  std::optional<sim::Buffer> data = sim::Buffer::allocate(size);
  if (!data)
    return createStringError("there is not enough memory for " + llvm::Twine(size) + " bytes");
  return Array{npyType.str(), elementBytes, std::move(shape), std::move(*data)};
}

llvm::Expected<Array> Array::load(llvm::StringRef path) {
  // Not readFile: arrays may be larger than any program.
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  llvm::Expected<Array> array = file ? readArray((*file)->getBuffer()) : llvm::errorCodeToError(file.getError());
  if (!array)
    return createStringError("cannot read '" + path + "': " + toString(array.takeError()));
  return array;
}

llvm::Error Array::save(llvm::StringRef path) const {
  std::string header = "{'descr': '<" + npyType + "', 'fortran_order': False, 'shape': (";
  for (const uint64_t size : shape)
    header += std::to_string(size) + ",";
  header += "), }";
  constexpr size_t Preamble = Magic.size() + 4;
  header.resize(llvm::alignTo(Preamble + header.size() + 1, 64) - Preamble, ' ');
  header.back() = '\n';

  std::string contents =
      Magic.str() + '\1' + '\0' + static_cast<char>(header.size()) + static_cast<char>(header.size() >> 8) + header;
  contents.append(reinterpret_cast<const char*>(data.bytes().data()), data.bytes().size());
  return writeFile(path, contents);
}

} // namespace ferry
