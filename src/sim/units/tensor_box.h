// One box of a tensor copy. In every mode it is a list of rows: runs of innermost elements, each at its own place in
// global memory, which lie one after another in shared memory.
#pragma once

#include "sim/instructions/reduction.h"
#include "sim/units/tensor_map.h"
#include "sim/warp.h"

namespace ferry::sim {

class TensorBox {
public:
  enum class Mode : uint8_t { Tile, FourRows, Im2col };
  using Coordinates = std::array<int64_t, TensorMap::MaxRank>;

  /// Faults unless the map is valid, and fits the instruction. `offsets` are those of im2col.
  TensorBox(const TensorMap& map, Mode mode, unsigned rank, Coordinates start, Coordinates offsets);

  /// Faults unless the box may be stored.
  void checkForStore(bool reduces) const;
  /// As the instruction's reduction would see the elements.
  isa::Mod elementType() const;

  /// What an mbarrier is told.
  uint32_t transferredBytes() const { return rowCount_ * rowBytes_; }
  uint32_t sharedBytes() const { return rowCount_ * pitch_; }

  // `tile` holds the bytes at the shared address `tileAddress`.
  void load(Warp& warp, unsigned lane, std::byte* tile, uint32_t tileAddress) const;
  void store(Warp& warp, unsigned lane, const std::byte* tile, uint32_t tileAddress,
             const std::optional<Reduction>& reduction) const;

private:
  /// The part of a row that is inside the tensor: bytes `begin` to `end`, the first of them at `address`.
  struct Row {
    uint32_t index;
    uint32_t begin = 0;
    uint32_t end = 0;
    uint64_t address = 0;
  };

  void checkIm2colStart() const;
  template <typename Visit>
  void forEachRow(Visit visit) const;
  int64_t lastPixel(unsigned axis) const;

  TensorMap map_;
  Mode mode_;
  Coordinates start_;
  Coordinates offsets_;
  uint32_t rowCount_ = 1;
  uint32_t rowBytes_; ///< As in global memory, like those of a Row.
  uint32_t pitch_;
};

} // namespace ferry::sim
