// The forms that device code comes in: PTX text, a cubin, or a fat binary with several of either.
#pragma once

#include "core/gpu.h"

#include <vector>

namespace ferry::cuda {

struct Image {
  enum class Kind : uint8_t { Ptx, Cubin, Other };
  enum class Compression : uint8_t { None, Lz4, Zstd };

  Kind kind = Kind::Other;
  Architecture architecture;
  std::string_view source; ///< The file that it was compiled from, if it says.
  std::string_view bytes;
  Compression compression = Compression::None;
  size_t size = 0; ///< Once it is decompressed.

  std::string contents() const;
};

/// One source file's code, for each architecture that it was compiled for.
using Unit = std::vector<Image>;

struct DeviceCode {
  std::vector<Unit> units;   ///< More than one, if they were compiled separately.
  std::vector<Image> cubins; ///< Of the whole.
};

/// The bytes of what cuModuleLoadData is given, which has no size. For a cubin, only the start.
std::string_view extentOf(const void* code);
/// The images point into `code`. Fails if it is damaged.
DeviceCode readDeviceCode(std::string_view code);
/// What a compiler passes to __cudaRegisterFatBinary; none if it is something else.
std::optional<DeviceCode> readWrapper(const void* wrapper);

/// The PTX that suits the GPU best, or null.
const Image* pickPtx(const Unit& unit, const Gpu& gpu);
/// The machine code that the real GPU would run, or null.
const Image* pickCubin(const std::vector<Image>& cubins, const Gpu& gpu);

} // namespace ferry::cuda
