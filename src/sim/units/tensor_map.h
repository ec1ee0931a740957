// A CUtensorMap: what a tensor copy knows of an array in global memory, and of the box that it moves.
#pragma once

#include "sim/units/swizzle.h"

#include <array>
#include <cstddef>
#include <optional>
#include <string>

namespace ferry::sim {

/// Dimension 0 is the innermost.
struct TensorMap {
  static constexpr unsigned MaxRank = 5;
  static constexpr unsigned Size = 128;
  static constexpr unsigned Alignment = 64;

  /// Numbered as for tensormap.replace.
  enum class Element : uint8_t {
    U8,
    U16,
    U32,
    S32,
    U64,
    S64,
    F16,
    F32,
    F32Ftz,
    F64,
    Bf16,
    Tf32,
    Tf32Ftz,
    B4,       ///< Two to a byte.
    B4Padded, ///< In shared memory, each 16 take 16 bytes.
    B6Padded,
  };

  uint64_t address = 0;
  Element element = Element::U8;
  unsigned rank = 1;
  std::array<uint64_t, MaxRank> dims{1, 1, 1, 1, 1};
  std::array<uint64_t, MaxRank - 1> strides{}; ///< In bytes, from dimension 1 on.
  std::array<uint64_t, MaxRank> box{1, 1, 1, 1, 1};
  std::array<uint64_t, MaxRank> elementStrides{1, 1, 1, 1, 1};
  unsigned interleave = 0;  ///< 0 for none.
  unsigned swizzleMode = 0; ///< The span is 16 << swizzleMode; 0 for none.
  unsigned atomicity = 0;   ///< 0, 1 and 3 are atoms of 16, 32 and 64 bytes; 2 also flips 8 bytes.
  bool fillsNan = false;

  /// For im2col, box[0] is the number of channels, and the rest of the box is unused. The corners are in W, H, D order.
  bool im2col = false;
  uint64_t pixels = 0;
  std::array<int64_t, MaxRank - 2> lowerCorner{};
  std::array<int64_t, MaxRank - 2> upperCorner{};

  /// What so many elements take in global memory, and in shared memory.
  int64_t globalBytes(int64_t elements) const;
  int64_t sharedBytes(int64_t elements) const { return isPadded() ? elements : globalBytes(elements); }
  bool isPadded() const { return element > Element::B4; }
  bool isFloat() const { return element >= Element::F16 && element < Element::B4; }
  Swizzle swizzle() const;

  /// The first rule of cuTensorMapEncodeTiled or cuTensorMapEncodeIm2col that this breaks.
  std::optional<std::string> brokenRule() const;

  /// The first 64 bytes are laid out as a GPU's are, since some libraries build maps without the driver.
  void encode(std::byte* bytes) const;
  static TensorMap decode(const std::byte* bytes);
};

} // namespace ferry::sim
