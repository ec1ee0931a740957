#include "sim/units/tensor_map.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MathExtras.h>

#include <cstring>

namespace ferry::sim {
namespace {

/// Sizes are stored less one, and strides in units of 16 bytes.
struct Encoded {
  uint64_t address;
  uint32_t im2col : 1;
  uint32_t unused0 : 3;
  uint32_t rank : 3;
  uint32_t element : 4;
  uint32_t interleave : 2;
  uint32_t swizzleMode : 2;
  uint32_t fillsNan : 1;
  uint32_t roundsToTf32 : 1;
  uint32_t l2Promotion : 2;
  uint32_t atomicity : 2;
  uint32_t unused1 : 11;
  std::array<uint32_t, 4> strides;
  uint32_t strideTops; ///< 4 bits each.
  std::array<uint32_t, 5> dims;
  std::array<uint8_t, 3> elementStrides; ///< 3 bits each.
  std::array<uint8_t, 5> box;
  uint32_t unused2;
  // ferry's own, for im2col.
  uint32_t pixels;
  std::array<int16_t, 3> lowerCorner;
  std::array<int16_t, 3> upperCorner;
};
static_assert(offsetof(Encoded, box) == 0x37 && offsetof(Encoded, pixels) == 64);

std::optional<std::string> outside(const char* what, unsigned dimension, int64_t value, int64_t least, int64_t most) {
  if (value >= least && value <= most)
    return std::nullopt;
  return llvm::formatv("the {0} of dimension {1} (0 is the innermost) is {2}; it must be from {3} to {4}", what,
                       dimension, value, least, most);
}

std::optional<std::string> brokenIm2colRule(const TensorMap& map) {
  if (map.rank < 3)
    return llvm::formatv("an im2col map needs from 3 to 5 dimensions, not {0}", map.rank);
  if (map.pixels < 1 || map.pixels > 1024)
    return llvm::formatv("the pixels per column are {0}; they must be from 1 to 1024", map.pixels);
  const int64_t reach = int64_t{1} << (16 / (map.rank - 2) - 1);
  for (unsigned axis = 0; axis < map.rank - 2; ++axis) {
    if (auto rule = outside("lower corner", axis + 1, map.lowerCorner[axis], -reach, reach - 1))
      return rule;
    if (auto rule = outside("upper corner", axis + 1, map.upperCorner[axis], -reach, reach - 1))
      return rule;
    if (static_cast<int64_t>(map.dims[axis + 1]) + map.upperCorner[axis] <= map.lowerCorner[axis])
      return llvm::formatv("the corners of dimension {0} leave no pixel between them", axis + 1);
  }
  return std::nullopt;
}

} // namespace

int64_t TensorMap::globalBytes(int64_t elements) const {
  constexpr std::array<uint8_t, 16> Bits{8, 16, 32, 32, 64, 64, 16, 32, 32, 64, 16, 32, 32, 4, 4, 6};
  return elements * Bits[static_cast<size_t>(element)] / 8;
}

Swizzle TensorMap::swizzle() const {
  return {swizzleMode == 0 ? 0 : 16U << swizzleMode, atomicity == 0 ? 16U : atomicity == 3 ? 64U : 32U};
}

std::optional<std::string> TensorMap::brokenRule() const {
  if (rank < 1 || rank > MaxRank)
    return llvm::formatv("a tensor map has from 1 to 5 dimensions, not {0}", rank);
  const unsigned alignment = isPadded() || interleave == 2 ? 32 : 16;
  if (address % alignment != 0)
    return llvm::formatv("the array's address must be a multiple of {0}", alignment);
  for (unsigned axis = 0; axis < rank; ++axis) {
    if (auto rule = outside("size", axis, dims[axis], 1, int64_t{1} << 32))
      return rule;
    if (auto rule = outside("box", axis, box[axis], 1, 256))
      return rule;
    if (auto rule = outside("element stride", axis, elementStrides[axis], 1, 8))
      return rule;
    if (axis > 0 && (strides[axis - 1] % alignment != 0 || strides[axis - 1] >> 40 != 0))
      return llvm::formatv(
          "the stride of dimension {0} (0 is the innermost) is {1} bytes; it must be a multiple of {2} "
          "below 2^40",
          axis, strides[axis - 1], alignment);
  }
  if (element == Element::B4 && (dims[0] % 2 != 0 || box[0] % 2 != 0))
    return "rows of packed 4-bit elements must have an even number of them";
  if (isPadded() && (dims[0] % 128 != 0 || box[0] != 128))
    return "with padded 4-bit or 6-bit elements, a row of the box must have 128, and one of the array a multiple of "
           "128";
  const uint64_t rowBytes = sharedBytes(static_cast<int64_t>(box[0]));
  if (interleave == 0 && rowBytes % 16 != 0)
    return llvm::formatv("a row of the box has {0} bytes; it must have a multiple of 16", rowBytes);
  if (interleave == 0 && swizzleMode != 0 && rowBytes > swizzle().span)
    return llvm::formatv("a row of the box has {0} bytes, more than the swizzle's {1}", rowBytes, swizzle().span);
  if (atomicity != 0 && swizzle().span != 128)
    return "only the 128-byte swizzle has atoms of more than 16 bytes";
  if (fillsNan && !isFloat())
    return "only floating-point elements can be filled with NaN";
  return im2col ? brokenIm2colRule(*this) : std::nullopt;
}

void TensorMap::encode(std::byte* bytes) const {
  const bool isTf32 = element == Element::Tf32 || element == Element::Tf32Ftz;
  Encoded encoded{.address = address,
                  .im2col = im2col,
                  .rank = rank - 1,
                  .element = static_cast<uint32_t>(element) - (isTf32 ? 4 : 0),
                  .interleave = interleave,
                  .swizzleMode = swizzleMode,
                  .fillsNan = fillsNan,
                  .roundsToTf32 = isTf32,
                  .atomicity = atomicity,
                  .pixels = static_cast<uint32_t>(pixels)};
  uint32_t steps = 0;
  for (unsigned axis = 0; axis < MaxRank; ++axis) {
    encoded.dims[axis] = dims[axis] - 1;
    encoded.box[axis] = box[axis] - 1;
    steps |= (elementStrides[axis] - 1) % 8 << 3 * axis;
  }
  std::memcpy(encoded.elementStrides.data(), &steps, encoded.elementStrides.size());
  for (unsigned axis = 0; axis < strides.size(); ++axis) {
    encoded.strides[axis] = strides[axis] >> 4;
    encoded.strideTops |= (strides[axis] >> 36) % 16 << 4 * axis;
  }
  std::ranges::copy(lowerCorner, encoded.lowerCorner.begin());
  std::ranges::copy(upperCorner, encoded.upperCorner.begin());
  std::memset(bytes, 0, Size);
  std::memcpy(bytes, &encoded, sizeof encoded);
}

TensorMap TensorMap::decode(const std::byte* bytes) {
  Encoded encoded{};
  std::memcpy(&encoded, bytes, sizeof encoded);
  const auto stored = static_cast<Element>(encoded.element);
  const bool isTf32 = encoded.roundsToTf32 != 0 && (stored == Element::F32 || stored == Element::F32Ftz);
  TensorMap map{.address = encoded.address,
                .element = static_cast<Element>(encoded.element + (isTf32 ? 4 : 0)),
                .rank = encoded.rank + 1U,
                .interleave = encoded.interleave,
                .swizzleMode = encoded.swizzleMode,
                .atomicity = encoded.atomicity,
                .fillsNan = encoded.fillsNan != 0,
                .im2col = encoded.im2col != 0,
                .pixels = encoded.pixels};
  uint32_t steps = 0;
  std::memcpy(&steps, encoded.elementStrides.data(), encoded.elementStrides.size());
  for (unsigned axis = 0; axis < MaxRank; ++axis) {
    map.dims[axis] = encoded.dims[axis] + uint64_t{1};
    map.box[axis] = encoded.box[axis] + 1;
    map.elementStrides[axis] = (steps >> 3 * axis) % 8 + 1;
  }
  for (unsigned axis = 0; axis < map.strides.size(); ++axis)
    map.strides[axis] = (encoded.strides[axis] | uint64_t{(encoded.strideTops >> 4 * axis) % 16} << 32) << 4;
  std::ranges::copy(encoded.lowerCorner, map.lowerCorner.begin());
  std::ranges::copy(encoded.upperCorner, map.upperCorner.begin());
  return map;
}

} // namespace ferry::sim
