// The driver's calls that make tensor maps.
#include "calls.h"
#include "core/context.h"
#include "core/report.h"

#include <algorithm>
#include <array>

namespace ferry::cuda::driver {
namespace {

struct Swizzle {
  uint32_t bytes;
  uint32_t atom;
  bool flips;
};

/// By CUtensorMapSwizzle.
constexpr std::array<Swizzle, 7> Swizzles{{{}, {32}, {64}, {128}, {128, 32}, {128, 32, true}, {128, 64}}};

void check(bool condition, const char* rule) {
  if (!condition)
    refuse(CUDA_ERROR_INVALID_VALUE, rule);
}

/// What the two kinds of map have in common.
ferry_tensor_map describe(CUtensorMapDataType type, cuuint32_t rank, void* address, const cuuint64_t* dims,
                          const cuuint64_t* strides, const cuuint32_t* elementStrides, CUtensorMapInterleave interleave,
                          CUtensorMapSwizzle swizzle, CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
  requireInitialized();
  check(rank >= 1 && rank <= FERRY_MAX_RANK, "the rank must be from 1 to 5");
  check(dims && elementStrides && (strides || rank == 1), "an array is null");
  check(type <= CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B && interleave <= CU_TENSOR_MAP_INTERLEAVE_32B &&
            swizzle < Swizzles.size() && promotion <= CU_TENSOR_MAP_L2_PROMOTION_L2_256B &&
            fill <= CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA,
        "an enumeration has a value that it does not declare");
  ferry_tensor_map map{addressOf(address), static_cast<ferry_element>(type), rank};
  std::copy_n(dims, rank, map.dims);
  std::copy_n(strides, rank - 1, map.strides);
  std::copy_n(elementStrides, rank, map.element_strides);
  map.interleave = 16 * interleave;
  map.swizzle = Swizzles[swizzle].bytes;
  map.swizzle_atom = Swizzles[swizzle].atom;
  map.swizzle_flips = Swizzles[swizzle].flips;
  map.fills_nan = fill != CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
  // In the C API, 0 would mean the default.
  check(std::count(elementStrides, elementStrides + rank, 0) == 0, "each element stride must be from 1 to 8");
  return map;
}

void encode(const ferry_tensor_map& map, CUtensorMap* out) {
  check(out && addressOf(out) % FERRY_TENSOR_MAP_ALIGNMENT == 0, "the CUtensorMap must be aligned to 64 bytes");
  if (Result result; ferry_encode_tensor_map(&map, out, result.slot()) != FERRY_OK)
    refuse(CUDA_ERROR_INVALID_VALUE, result.message());
}

} // namespace

void cuTensorMapEncodeTiled(CUtensorMap* out, CUtensorMapDataType type, cuuint32_t rank, void* address,
                            const cuuint64_t* dims, const cuuint64_t* strides, const cuuint32_t* box,
                            const cuuint32_t* elementStrides, CUtensorMapInterleave interleave,
                            CUtensorMapSwizzle swizzle, CUtensorMapL2promotion promotion,
                            CUtensorMapFloatOOBfill fill) {
  ferry_tensor_map map =
      describe(type, rank, address, dims, strides, elementStrides, interleave, swizzle, promotion, fill);
  std::copy_n(&at(box), rank, map.box);
  encode(map, out);
}

void cuTensorMapEncodeIm2col(CUtensorMap* out, CUtensorMapDataType type, cuuint32_t rank, void* address,
                             const cuuint64_t* dims, const cuuint64_t* strides, const int* lower, const int* upper,
                             cuuint32_t channels, cuuint32_t pixels, const cuuint32_t* elementStrides,
                             CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                             CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
  check(rank >= 3, "the rank must be from 3 to 5");
  ferry_tensor_map map =
      describe(type, rank, address, dims, strides, elementStrides, interleave, swizzle, promotion, fill);
  map.im2col = true;
  map.box[0] = channels;
  map.pixels = pixels;
  std::copy_n(&at(lower), rank - 2, map.lower_corner);
  std::copy_n(&at(upper), rank - 2, map.upper_corner);
  encode(map, out);
}

void cuTensorMapReplaceAddress(CUtensorMap* map, void* address) {
  check(address && addressOf(address) % 16 == 0, "the address must be aligned to 16 bytes");
  // As on a GPU, the address comes first.
  at(map).opaque[0] = addressOf(address);
}

} // namespace ferry::cuda::driver
