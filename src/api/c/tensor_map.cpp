#include "sim/units/tensor_map.h"

#include "api/c/result.h"

#include <llvm/ADT/STLExtras.h>

using namespace ferry;
using namespace ferry::c;
using sim::TensorMap;

namespace {

static_assert(FERRY_TENSOR_MAP_SIZE == TensorMap::Size && FERRY_TENSOR_MAP_ALIGNMENT == TensorMap::Alignment &&
              FERRY_MAX_RANK == TensorMap::MaxRank);

/// The driver and tensormap.replace number three of the types differently.
TensorMap::Element fromC(ferry_element element) {
  switch (element) {
  case FERRY_F64: return TensorMap::Element::F64;
  case FERRY_BF16: return TensorMap::Element::Bf16;
  case FERRY_F32_FTZ: return TensorMap::Element::F32Ftz;
  default: return static_cast<TensorMap::Element>(element);
  }
}

/// The mode whose size is `bytes`.
std::optional<unsigned> modeOf(uint32_t bytes, std::initializer_list<uint32_t> sizes) {
  const auto* found = llvm::find(sizes, bytes);
  return found != sizes.end() ? std::optional<unsigned>(found - sizes.begin()) : std::nullopt;
}

Answer encode(const ferry_tensor_map& given, std::byte* bytes) {
  const std::optional<unsigned> interleave = modeOf(given.interleave, {0, 16, 32});
  const std::optional<unsigned> swizzle = modeOf(given.swizzle, {0, 32, 64, 128});
  const uint32_t atom = given.swizzle_atom != 0 ? given.swizzle_atom : 16;
  if (static_cast<unsigned>(given.element) > FERRY_16U6_ALIGN16)
    return refuse("bad tensor map: unknown element type");
  if (!interleave)
    return refuse("bad tensor map: the interleave must be 0, 16 or 32 bytes");
  if (!swizzle)
    return refuse("bad tensor map: the swizzle must be 0, 32, 64 or 128 bytes");
  if (!modeOf(atom, {16, 32, 64}) || (given.swizzle_flips && atom != 32))
    return refuse("bad tensor map: the swizzle's atom must be 16, 32 or 64 bytes, and only one of 32 can flip");

  TensorMap map{.address = given.address,
                .element = fromC(given.element),
                .rank = given.rank,
                .interleave = *interleave,
                .swizzleMode = *swizzle,
                .atomicity = atom == 16            ? 0U
                             : atom == 64          ? 3U
                             : given.swizzle_flips ? 2U
                                                   : 1U,
                .fillsNan = given.fills_nan,
                .im2col = given.im2col,
                .pixels = given.im2col ? given.pixels : 0};
  for (unsigned axis = 0; axis < std::min(given.rank, TensorMap::MaxRank); ++axis) {
    map.dims[axis] = given.dims[axis];
    map.elementStrides[axis] = std::max(given.element_strides[axis], 1U);
    if (axis == 0 || !given.im2col)
      map.box[axis] = given.box[axis];
    if (axis >= 1)
      map.strides[axis - 1] = given.strides[axis - 1];
    if (axis >= 2 && given.im2col) {
      map.lowerCorner[axis - 2] = given.lower_corner[axis - 2];
      map.upperCorner[axis - 2] = given.upper_corner[axis - 2];
    }
  }
  if (const std::optional<std::string> rule = map.brokenRule())
    return refuse("bad tensor map: " + *rule);
  map.encode(bytes);
  return {};
}

} // namespace

ferry_status ferry_encode_tensor_map(const ferry_tensor_map* map, void* bytes, const ferry_result** result) {
  return answer(result, [&] {
    return map != nullptr && bytes != nullptr ? encode(*map, static_cast<std::byte*>(bytes))
                                              : refuse("the map or its bytes are NULL");
  });
}
