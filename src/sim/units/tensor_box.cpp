#include "sim/units/tensor_box.h"

#include <cmath>

namespace ferry::sim {
namespace {

using Element = TensorMap::Element;

constexpr uint32_t Chunk = 16;
constexpr uint32_t CacheLine = 64;
constexpr uint64_t PrefetchedRows = 16;
constexpr uint32_t MaxRowBytes = 256 * 8;
constexpr uint64_t MaxBoxBytes = 256 << 10;
/// Repeated, this is a NaN in every floating-point type. The ISA does not say which NaN a GPU writes.
constexpr uint16_t NanFill = 0x7ff7;

void roundToTf32(llvm::MutableArrayRef<std::byte> bytes) {
  for (size_t offset = 0; offset < bytes.size(); offset += sizeof(float)) {
    float value = 0;
    std::memcpy(&value, &bytes[offset], sizeof value);
    const uint32_t bits = numeric::encode(value, numeric::Tf32) << 13;
    if (std::isfinite(value))
      std::memcpy(&bytes[offset], &bits, sizeof bits);
  }
}

/// Packs the low 6 bits of each byte of a chunk, and returns the end of the result.
std::byte* packSixes(const std::byte* chunk, std::byte* target) {
  constexpr unsigned Bits = 6;
  unsigned __int128 packed = 0;
  for (unsigned index = Chunk; index-- > 0;)
    packed = packed << Bits | std::to_integer<unsigned>(chunk[index]) % (1 << Bits);
  return std::copy_n(reinterpret_cast<const std::byte*>(&packed), Chunk * Bits / 8, target);
}

} // namespace

TensorBox::TensorBox(const TensorMap& map, Mode mode, unsigned rank, Coordinates start, Coordinates offsets)
    : map_(map), mode_(mode), start_(start), offsets_(offsets),
      rowBytes_(map.globalBytes(static_cast<int64_t>(map.box[0]))),
      pitch_(std::max<uint32_t>(map.sharedBytes(static_cast<int64_t>(map.box[0])), map.swizzle().span)) {
  if (map.interleave != 0 || map.atomicity == 2)
    unsupported("tensor maps that interleave, or whose swizzle flips 8 bytes");
  if (map.element == Element::Tf32Ftz || map.element == Element::F32Ftz)
    unsupported("tensor maps of flushing elements");
  if (const std::optional<std::string> rule = map.brokenRule())
    fail(Fault::Kind::Illegal, "the tensor map is invalid: " + *rule);
  if (rank != map.rank)
    fail(Fault::Kind::Illegal,
         "the copy has " + llvm::Twine(rank) + " dimensions, but its tensor map has " + llvm::Twine(map.rank));
  if ((mode == Mode::Im2col) != map.im2col)
    fail(Fault::Kind::Illegal,
         map.im2col ? "a tiled copy through an im2col map" : "an im2col copy through a tiled map");
  if (const int64_t unit = map.isPadded() ? 128 : Chunk * 8 / map.globalBytes(8); start[0] % unit != 0)
    fail(Fault::Kind::Misaligned, "the box starts at element " + llvm::Twine(start[0]) +
                                      " of a row, which is not on a multiple of " +
                                      (map.isPadded() ? "128 elements" : "16 bytes"));

  uint64_t rows = 1;
  if (mode == Mode::Im2col) {
    checkIm2colStart();
    rows = map.pixels;
  } else if (mode == Mode::FourRows) {
    if (map.box[1] != 1)
      fail(Fault::Kind::Illegal, "gather4 and scatter4 need a box of one row");
    rows = 4;
  } else {
    for (unsigned axis = 1; axis < rank; ++axis)
      rows *= llvm::divideCeil(map.box[axis], map.elementStrides[axis]);
  }
  if (rows * pitch_ > MaxBoxBytes)
    fail(Fault::Kind::OutOfBounds, "a box of " + llvm::Twine(rows * pitch_) + " bytes does not fit in shared memory");
  rowCount_ = rows;
}

int64_t TensorBox::lastPixel(unsigned axis) const {
  return static_cast<int64_t>(map_.dims[axis]) - 1 + map_.upperCorner[axis - 1];
}

void TensorBox::checkIm2colStart() const {
  const unsigned image = map_.rank - 1;
  for (unsigned axis = 1; axis < image; ++axis)
    if (start_[axis] < map_.lowerCorner[axis - 1] || start_[axis] > lastPixel(axis))
      unsupported("an im2col copy that starts outside the map's corners");
  if (start_[image] < 0 || map_.elementStrides[image] != 1)
    unsupported("an im2col copy that starts before the images, or strides over them");
}

void TensorBox::checkForStore(bool reduces) const {
  if (map_.element == Element::B4Padded || (reduces && map_.element >= Element::B4))
    fail(Fault::Kind::Illegal, "4-bit and 6-bit elements cannot be reduced, nor padded 4-bit ones stored");
  if (mode_ != Mode::FourRows && llvm::any_of(start_, [](int64_t coordinate) { return coordinate < 0; }))
    fail(Fault::Kind::Illegal, "a tensor store cannot start at a negative coordinate");
  for (unsigned axis = 0; mode_ == Mode::Im2col && axis < map_.rank - 2; ++axis)
    if (map_.lowerCorner[axis] < 0 || map_.upperCorner[axis] > 0)
      fail(Fault::Kind::Illegal, "an im2col store needs corners that are inside the tensor");
}

isa::Mod TensorBox::elementType() const {
  using enum isa::Mod;
  constexpr std::array Types{u8, u16, u32, s32, u64, s64, f16, f32, f32, f64, bf16, f32};
  return Types[static_cast<size_t>(map_.element)];
}

template <typename Visit>
void TensorBox::forEachRow(Visit visit) const {
  const int64_t first = map_.globalBytes(start_[0]);
  const int64_t begin = std::clamp<int64_t>(-first, 0, rowBytes_);
  const int64_t end =
      std::clamp<int64_t>(map_.globalBytes(static_cast<int64_t>(map_.dims[0])) - first, begin, rowBytes_);
  Coordinates point = start_;
  for (uint32_t index = 0; index < rowCount_; ++index) {
    if (mode_ == Mode::FourRows)
      point[1] = start_[1 + index];
    Row row{index, static_cast<uint32_t>(begin), static_cast<uint32_t>(end), map_.address + first + begin};
    for (unsigned axis = 1; axis < map_.rank; ++axis) {
      const uint64_t coordinate = point[axis] + offsets_[axis - 1];
      row.address += coordinate * map_.strides[axis - 1];
      if (coordinate >= map_.dims[axis])
        row.end = row.begin;
    }
    visit(row);

    // Like an odometer: within the box, or for im2col between the corners and then on to the next image.
    for (unsigned axis = 1; axis < map_.rank; ++axis) {
      point[axis] += static_cast<int64_t>(map_.elementStrides[axis]);
      if (axis == map_.rank - 1 ||
          point[axis] <= (map_.im2col ? lastPixel(axis) : start_[axis] + static_cast<int64_t>(map_.box[axis]) - 1))
        break;
      point[axis] = map_.im2col ? map_.lowerCorner[axis - 1] : start_[axis];
    }
  }
}

void TensorBox::load(Warp& warp, unsigned lane, std::byte* tile, uint32_t tileAddress) const {
  const Swizzle swizzle = map_.swizzle();
  const uint64_t ahead = PrefetchedRows * map_.strides[0];
  forEachRow([&](const Row& row) {
    const uint32_t inside = row.end - row.begin;
    const std::byte* source =
        inside == 0 ? nullptr : warp.access(lane, Access::Read, Space::Global, row.address, inside, 1);
    // Rows are too far apart for the host to foresee.
    for (uint32_t offset = 0; offset < inside; offset += CacheLine)
      __builtin_prefetch(std::bit_cast<const void*>(reinterpret_cast<uintptr_t>(source) + offset + ahead), 0, 2);
    std::array<uint16_t, MaxRowBytes / 2> patched;
    if (inside != rowBytes_ || map_.element == Element::Tf32) {
      std::fill_n(patched.begin(), rowBytes_ / 2, map_.fillsNan ? NanFill : 0);
      auto* bytes = reinterpret_cast<std::byte*>(patched.data());
      std::copy_n(source, inside, bytes + row.begin);
      if (map_.element == Element::Tf32)
        roundToTf32({bytes + row.begin, inside});
      source = bytes;
    }
    const uint32_t first = tileAddress + row.index * pitch_;
    // A swizzled row is within one span, where the swizzle is the same throughout.
    std::byte* const target = tile + (first - tileAddress);
    const uint32_t flipped = swizzle(first) ^ first;
    if (map_.isPadded()) [[unlikely]] {
      for (uint32_t offset = 0, size = map_.globalBytes(Chunk); offset < pitch_; offset += Chunk, source += size)
        std::memcpy(target + (offset ^ flipped), source, size);
      return;
    }
    for (uint32_t offset = 0, size = rowBytes_; offset < size; offset += Chunk)
      std::memcpy(target + (offset ^ flipped), source + offset, Chunk);
  });
}

void TensorBox::store(Warp& warp, unsigned lane, const std::byte* tile, uint32_t tileAddress,
                      const std::optional<Reduction>& reduction) const {
  const Swizzle swizzle = map_.swizzle();
  forEachRow([&](const Row& row) {
    if (row.begin == row.end)
      return;
    std::byte* target = warp.access(lane, reduction ? Access::Update : Access::Write, Space::Global, row.address,
                                    row.end - row.begin, 1);
    const auto chunkAt = [&](uint32_t offset) {
      return tile + (swizzle(tileAddress + row.index * pitch_ + offset) - tileAddress);
    };
    if (map_.isPadded()) {
      for (uint32_t offset = 0; offset < pitch_; offset += Chunk)
        target = packSixes(chunkAt(offset), target);
      return;
    }
    for (uint32_t offset = row.begin; offset < row.end; offset += Chunk, target += Chunk) {
      const std::byte* source = chunkAt(offset);
      const uint32_t size = std::min(Chunk, row.end - offset);
      if (reduction)
        reduction->applyAll(target, source, size);
      else
        std::memcpy(target, source, size);
    }
  });
}

} // namespace ferry::sim
