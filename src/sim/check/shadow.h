// The accesses that a later one could conflict with, for each 16 bytes of memory. A write replaces all that it
// overlaps, and a read replaces the same threads' earlier reads.
//
// A page that only copies and matrix products touch stays coarse: it has one entry for each, with a mask of its cells.
// So does one of global memory that is only written once.
#pragma once

#include "sim/check/spare_reads.h"

namespace ferry::sim::check {

inline constexpr unsigned CellBytes = 16;
using ByteMask = uint16_t;
inline constexpr ByteMask WholeCell = 0xffff;
inline constexpr unsigned PageCells = 64;
inline constexpr unsigned PageBytes = PageCells * CellBytes;
using CellMask = uint64_t;

/// A part of an access: the same bytes of some adjacent cells.
struct Piece {
  uint64_t address; ///< Of the first cell.
  uint32_t cells = 1;
  Mask lanes = 0; ///< 0 for those of the actor.
  ByteMask bytes = WholeCell;
  /// With 0, every lane touches every byte. Else successive lanes touch this many bytes each.
  uint8_t stride = 0;
  /// Whether each further cell belongs to the next lanes, and not to the same ones.
  bool advances = false;
  /// Unless 0, the piece is these whole cells of the page at `address`.
  CellMask scattered = 0;
};

void appendRange(std::vector<Piece>& pieces, Mask lanes, uint64_t address, uint64_t size);
/// For a naturally aligned access by each lane.
void appendLanes(std::vector<Piece>& pieces, Mask lanes, const Lanes<uint64_t>& addresses, unsigned size);

class Shadow {
public:
  /// Takes the address of a cell, and the bytes of it that were read before any write.
  using UnwrittenHandler = llvm::function_ref<void(uint64_t, ByteMask)>;

  /// Only global memory has `releases` and `spareReads`.
  Shadow(const Context& context, const Releases* releases, SpareReads* spareReads = nullptr)
      : context_(context), releases_(releases), spareReads_(spareReads) {}

  /// Checks and records an access. For a write, `values` has what the pieces' cells hold after it, or is null.
  void access(const Actor& actor, llvm::ArrayRef<Piece> pieces, const std::byte* values, Findings& findings,
              UnwrittenHandler unwritten = nullptr);
  void forget(const Piece& piece);

private:
  struct Entry {
    Stamp stamp;
    ByteMask bytes;
    uint8_t stride : 4;
    uint8_t firstByte : 4; ///< That of the first lane.
    bool twin;             ///< Another thread's store of the same value stands beside it.

    Mask lanesAt(unsigned byte) const;
  };
  struct Cell {
    llvm::SmallVector<Entry, 2> entries;
    std::array<std::byte, CellBytes> value;
    ByteMask written = 0;
  };
  struct Coarse {
    Entry entry;
    CellMask cells;
    uint8_t step = 0; ///< Each further cell belongs to the lanes this much further on.
  };
  struct Page {
    std::unique_ptr<std::array<Cell, PageCells>> cells; ///< Null while it is coarse.
    std::vector<Coarse> coarse;
    std::unique_ptr<std::array<std::byte, PageBytes>> values; ///< Of a coarse page.
    CellMask written = 0;

    Cell& cell(unsigned index);
    void refine();
    /// Records a write to cells that nothing has touched, and so needs no check. False if they are not such cells.
    bool claim(const Coarse& write, const std::byte* bytes);
  };
  class Visit;

  Page& pageAt(uint64_t address);

  const Context& context_;
  const Releases* releases_;
  SpareReads* spareReads_;
  llvm::DenseMap<uint64_t, std::unique_ptr<Page>> pages_;
  std::array<std::pair<uint64_t, Page*>, 64> recent_{};
};

} // namespace ferry::sim::check
