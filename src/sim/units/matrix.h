// The operands and the arithmetic of all matrix products. Every input format but f64 is exact in a float, and so is
// every product of two elements; sums are rounded to floats, in the order of k.
#pragma once

#include "sim/instructions/types.h"
#include "sim/units/swizzle.h"
#include "sim/warp.h"

namespace ferry::sim {

/// A or B. `at(k, i)` is the element in row i of A, or column i of B. Not initialised.
struct Matrix {
  static constexpr unsigned MaxDepth = 128;
  static constexpr unsigned MaxWidth = 256;

  Matrix(unsigned depth, unsigned width) : depth(depth), width(width) {}
  float& at(unsigned k, unsigned i) { return values[k * width + i]; }
  const float& at(unsigned k, unsigned i) const { return values[k * width + i]; }
  void negate();

  unsigned depth;
  unsigned width;
  alignas(64) std::array<float, MaxDepth * MaxWidth> values;
};

/// The bits that an element takes in a register or a cell: fp6 takes 8.
inline unsigned containerBits(isa::Mod type) { return std::bit_ceil(isa::bitsOf(type)); }
/// The values of one element of each of 32 words.
Lanes<float> elementsOf(const Row& words, isa::Mod type, unsigned index);
/// From registers in the layout of mma and wgmma, fills rows of A from `first` on, or columns of B: 16 if `tall`,
/// else 8.
void readFragment(llvm::ArrayRef<const Row*> registers, isa::Mod type, bool tall, Matrix& matrix, unsigned first);
/// As elementsOf, for the scales of blocks: ue8m0 or ue4m3.
Lanes<float> scalesIn(const Row& words, isa::Mod type, unsigned byte);
/// Gives each of the 16 elements of 4 or 6 bits at the start of a chunk the low bits of a byte.
std::array<uint8_t, 16> unpackChunk(const std::byte* chunk, unsigned bits);

/// Where an operand is in shared memory, as a matrix descriptor gives it.
struct SharedOperand {
  uint32_t start;
  uint32_t leadingOffset;
  uint32_t strideOffset;
  Swizzle swizzle;
  bool mnMajor = false;
  /// Lines may start so far into the swizzle's span, and go on at the leading offset when they reach its end.
  uint32_t firstByte = 0;

  static SharedOperand ofWgmma(uint64_t descriptor, bool mnMajor);
  static SharedOperand ofTcgen05(uint64_t descriptor, bool mnMajor);

  /// The 16 bytes from `byte` on in a line: a row of A or a column of B, or if MN-major, one value of k.
  const std::byte* chunk(Warp& warp, Block& block, uint32_t line, uint32_t byte) const;
  /// Tells the observer, if there is one, that so many bytes of so many lines are read.
  void announce(const Warp& warp, const Block& block, uint32_t lines, uint32_t bytes) const;
  /// Where each 16 of those bytes are, in the order of the rows of A or the columns of B.
  std::vector<uint32_t> chunkOffsets(uint32_t lines, uint32_t bytes) const;
  /// Fills `count` rows or columns, from `first` on. With `padded`, 16 elements of 4 or 6 bits take 16 bytes.
  void load(Warp& warp, Block& block, isa::Mod type, Matrix& matrix, unsigned first, unsigned count,
            bool padded = false) const;

private:
  uint32_t offsetOf(uint32_t line, uint32_t byte) const;
  /// `unpack(the chunks of a line, an element's index)` gives a vector of the elements from that one on.
  template <typename Unpack, typename Decode>
  void fill(Warp& warp, Block& block, Matrix& matrix, unsigned first, unsigned count, Unpack unpack,
            Decode decode) const;
};

/// Adds A * B to accumulators in the layout of mma and wgmma: for each 16 rows of A, a warp's B.width / 2 registers.
void multiplyIntoFragments(llvm::ArrayRef<Row*> registers, const Matrix& a, const Matrix& b);

/// Which part of a product to compute: some rows of A, columns of B, and values of k.
struct Extent {
  unsigned first;
  unsigned count;
};
/// Adds to `d`, which holds for each of the columns a value for each row of A.
void multiplyIntoColumns(float* d, const Matrix& a, Extent rows, const Matrix& b, Extent columns, Extent depth);

/// The same for 32 rows and at most 32 columns, each with a scale. `d` starts at the first of them.
void multiplyScaledTile(float* d, const Matrix& a, unsigned firstRow, const Lanes<float>& rowScales, const Matrix& b,
                        Extent columns, const Lanes<float>& columnScales, Extent depth);

/// An accumulator of type f16, f32 or s32, in the low bits of a word.
struct Accumulator {
  isa::Mod type;
  bool saturates = false;

  double decode(uint32_t bits) const;
  uint32_t encode(double value) const;
  /// cells = cells * kept + sums, in some lanes. With 0 for `kept`, whatever the cells held is dropped.
  void add(Row& cells, float kept, const float* sums, Mask lanes) const;
};

} // namespace ferry::sim
