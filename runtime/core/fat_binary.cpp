// NVIDIA documents only the wrapper. The rest of the layout was read off what its `fatbinary` writes.
#include "core/fat_binary.h"

#include "core/report.h"

#include <algorithm>
#include <lz4.h>
#include <zstd.h>

namespace ferry::cuda {
namespace {

constexpr std::string_view WrapperMagic = "\xb1\x43\x62\x46";
constexpr std::string_view FatMagic = "\x50\xed\x55\xba";
constexpr std::string_view ElfMagic = "\177ELF";
constexpr size_t MaxImageBytes = size_t{1} << 30;

struct Wrapper {
  uint32_t magic;
  uint32_t version;
  const void* fatBinary;
  const void* const* units; ///< In version 2, the fat binaries that were linked. A null ends them.
};

struct Header {
  uint32_t magic;
  uint16_t version;
  uint16_t headerSize;
  uint64_t size;
};

struct Entry {
  static constexpr uint64_t Lz4 = 1 << 13, Zstd = 1 << 15, Exact = 1 << 20, Family = 1 << 21;

  uint16_t kind;
  uint16_t version;
  uint32_t headerSize;
  uint64_t paddedSize;
  uint32_t compressedSize;
  uint32_t optionsOffset;
  uint32_t codeVersion;
  uint32_t sm;
  uint32_t sourceOffset;
  uint32_t sourceSize;
  uint64_t flags;
  uint64_t reserved;
  uint64_t uncompressedSize;
};

[[noreturn]] void damaged() { refuse(CUDA_ERROR_INVALID_IMAGE, "the fat binary is damaged"); }

/// Reads no further than the end of a text.
bool startsWith(const void* code, std::string_view magic) {
  const auto* text = static_cast<const char*>(code);
  return std::string_view(text, strnlen(text, magic.size())) == magic;
}

std::string_view slice(std::string_view bytes, uint64_t offset, uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset)
    damaged();
  return bytes.substr(offset, size);
}

template <typename T>
T read(std::string_view bytes) {
  T value;
  slice(bytes, 0, sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

Image readImage(const Entry& entry, std::string_view bytes) {
  using enum Architecture::Reach;
  Image image;
  image.kind = entry.kind == 1 ? Image::Kind::Ptx : entry.kind == 2 ? Image::Kind::Cubin : Image::Kind::Other;
  image.architecture = {entry.sm, entry.flags & Entry::Exact ? Exact : entry.flags & Entry::Family ? Family : Later};
  image.source = slice(bytes, entry.sourceOffset, entry.sourceSize);
  image.bytes = slice(bytes, entry.headerSize, entry.paddedSize);
  if (entry.flags & (Entry::Lz4 | Entry::Zstd)) {
    image.compression = entry.flags & Entry::Lz4 ? Image::Compression::Lz4 : Image::Compression::Zstd;
    image.bytes = slice(image.bytes, 0, entry.compressedSize);
    image.size = entry.uncompressedSize;
  }
  return image;
}

Unit readFatBinary(std::string_view bytes) {
  const auto header = read<Header>(bytes);
  Unit images;
  for (bytes = slice(bytes, header.headerSize, header.size); !bytes.empty();) {
    const auto entry = read<Entry>(bytes);
    if (entry.headerSize < sizeof entry)
      damaged();
    images.push_back(readImage(entry, bytes));
    bytes.remove_prefix(entry.headerSize + entry.paddedSize);
  }
  return images;
}

/// Without a .target, the parser will have more to say.
Architecture targetOf(std::string_view ptx) {
  constexpr std::string_view Directive = ".target";
  for (size_t at = ptx.find(Directive); at != ptx.npos; at = ptx.find(Directive, at + 1)) {
    const size_t line = ptx.rfind('\n', at) + 1;
    const size_t name = std::min(ptx.find_first_not_of(" \t", at + Directive.size()), ptx.size());
    if (const auto target = Architecture::parse(ptx.substr(name));
        target && ptx.substr(line, at - line).find("//") == ptx.npos)
      return *target;
  }
  return {};
}

template <typename Merit>
const Image* pickBest(const std::vector<Image>& images, Image::Kind kind, const Gpu& gpu, Merit merit) {
  const Image* best = nullptr;
  for (const Image& image : images)
    if (image.kind == kind && image.architecture.runsOn(gpu.sm) && (!best || merit(image) > merit(*best)))
      best = &image;
  return best;
}

} // namespace

std::string Image::contents() const {
  std::string result(bytes);
  if (compression != Compression::None) {
    if (size > MaxImageBytes || bytes.size() > MaxImageBytes)
      damaged();
    result.resize(size);
    const size_t made = compression == Compression::Zstd
                            ? ZSTD_decompress(result.data(), size, bytes.data(), bytes.size())
                            : LZ4_decompress_safe(bytes.data(), result.data(), bytes.size(), size);
    if (made != size)
      damaged();
  }
  if (kind == Kind::Ptx)
    result.resize(std::strlen(result.c_str()));
  return result;
}

std::string_view extentOf(const void* code) {
  const auto* start = static_cast<const char*>(code);
  if (!startsWith(code, FatMagic))
    return start;
  const auto header = read<Header>({start, sizeof(Header)});
  return {start, header.headerSize + header.size};
}

DeviceCode readDeviceCode(std::string_view code) {
  if (code.starts_with(FatMagic)) {
    Unit images = readFatBinary(code);
    return {{images}, images};
  }
  if (code.starts_with(ElfMagic))
    return {{Unit{}}};
  return {{{{.kind = Image::Kind::Ptx, .architecture = targetOf(code), .bytes = code}}}};
}

std::optional<DeviceCode> readWrapper(const void* wrapper) {
  if (!startsWith(wrapper, WrapperMagic))
    return std::nullopt;
  const auto& given = *static_cast<const Wrapper*>(wrapper);
  DeviceCode code = readDeviceCode(extentOf(given.fatBinary));
  if (given.version == 2 && given.units && *given.units) {
    code.units.clear();
    for (const void* const* unit = given.units; *unit; ++unit)
      code.units.push_back(readFatBinary(extentOf(*unit)));
  }
  return code;
}

const Image* pickPtx(const Unit& unit, const Gpu& gpu) {
  return pickBest(unit, Image::Kind::Ptx, gpu,
                  [&](const Image& image) { return std::pair(image.architecture <= gpu.target, image.architecture); });
}

const Image* pickCubin(const std::vector<Image>& cubins, const Gpu& gpu) {
  const Image* best = pickBest(cubins, Image::Kind::Cubin, gpu, [](const Image& image) { return image.architecture; });
  return best && best->architecture.sm / 10 == gpu.sm / 10 ? best : nullptr;
}

} // namespace ferry::cuda
