// A product is computed lane by lane of tensor memory: A is first spread so that each lane has the row that it needs.
#include "sim/units/tensor_core.h"

#include "sim/cluster.h"
#include "sim/units/matrix.h"

#include <cmath>

namespace ferry::sim {
namespace {

using isa::Mod;
using Column = TensorMemory::Column;
constexpr unsigned LaneCount = TensorMemory::LaneCount;

llvm::MutableArrayRef<Block> blocksOf(Warp& warp, unsigned count) {
  const size_t first = warp.block.rank / count * count;
  if (first + count > warp.cluster.blocks.size())
    fail(Fault::Kind::Illegal, ".cta_group::2 needs a pair of blocks in the cluster");
  return llvm::MutableArrayRef(warp.cluster.blocks).slice(first, count);
}

/// Finds the columns, and tells the observer.
Column* accessColumns(Warp& warp, Block& block, Access access, uint32_t address, uint32_t count,
                      uint8_t strips = 0xff) {
  Column* columns = block.tensorMemory.columns(address, count);
  if (warp.cluster.observer)
    warp.cluster.observer->accessedColumns(warp, block, access, {TensorMemory::columnOf(address), count, strips});
  return columns;
}

class Product : TensorCoreProduct {
public:
  Product(const TensorCoreProduct& product, Warp& warp) : TensorCoreProduct(product), warp_(warp) {}

  void run() {
    check();
    const llvm::MutableArrayRef<Block> group = blocksOf(warp_, blocks);
    Matrix right(depth_, n_);
    for (auto [index, block] : llvm::enumerate(group))
      SharedOperand::ofTcgen05(b, field(16, 1) != 0)
          .load(warp_, block, typeAt(10), right, index * n_ / blocks, n_ / blocks, !packsFp4_);
    for (auto [index, block] : llvm::enumerate(group)) {
      Matrix left(depth_, LaneCount);
      loadA(block, left);
      if (field(13, 1) != field(14, 1))
        left.negate();
      accumulate(block, index, left, right);
    }
  }

private:
  unsigned field(unsigned shift, unsigned bits) const { return descriptor >> shift & ((1U << bits) - 1); }

  [[noreturn]] void refuse(const llvm::Twine& reason) const {
    fail(Fault::Kind::Illegal, "the instruction descriptor " + hex(descriptor) + " is invalid: " + reason);
  }

  Mod typeAt(unsigned shift) const {
    using enum Mod;
    using Types = std::array<Mod, 8>;
    const Types types = kind == kind_f16    ? Types{f16, bf16}
                        : kind == kind_tf32 ? Types{None, None, tf32}
                        : kind == kind_i8   ? Types{u8, s8}
                        : packsFp4_         ? Types{None, e2m1}
                                            : Types{e4m3, e5m2, None, e2m3, e3m2, e2m1};
    if (types[field(shift, 3)] == None)
      refuse("an input's type does not go with ." + llvm::StringRef(info(kind).name));
    return types[field(shift, 3)];
  }

  Accumulator accumulator() const {
    const unsigned code = scaleBlock != 0 ? 1 : field(4, 2);
    if (code == 3 || (code == 2) != (kind == Mod::kind_i8))
      refuse("D's type does not go with ." + llvm::StringRef(info(kind).name));
    return {std::array{Mod::f16, Mod::f32, Mod::s32}[code], field(3, 1) != 0};
  }

  void check() const {
    if (field(2, 1) != 0)
      refuse("it is sparse, but the instruction is not");
    if ((rows_ != 64 && rows_ != 128) || n_ == 0 || n_ > 256 || n_ % (8 * blocks) != 0)
      refuse("there is no product with M = " + llvm::Twine(rows_ * blocks) + " and N = " + llvm::Twine(n_));
    if (scaleBlock != 0 && (rows_ != 128 || field(31, 1) != 0))
      unsupported("block scaling with 64 rows to a block, or with K = 96");
    const uint32_t lane = TensorMemory::laneOf(d);
    if (lane != 0 && (lane != 16 || !usesHalfTheLanes()))
      fail(Fault::Kind::Illegal, "D cannot start at lane " + llvm::Twine(lane) + " of tensor memory");
  }

  bool usesHalfTheLanes() const { return rows_ == 64 && blocks == 1; }
  uint8_t stripsAt(uint32_t address) const {
    return usesHalfTheLanes() ? 0x55 << TensorMemory::laneOf(address) / 16 % 2 : 0xff;
  }
  /// A pair with 64 rows each puts the second half of D's columns in the upper 64 lanes.
  unsigned folds() const { return rows_ == 64 && blocks == 2 ? 2 : 1; }

  void loadA(Block& block, Matrix& left) const {
    const Mod type = typeAt(7);
    if (aInTensorMemory) {
      if (isa::bitsOf(type) < 8 && !packsFp4_)
        unsupported("an A of padded fp6 or fp4 in tensor memory");
      const unsigned perCell = 32 / isa::bitsOf(type);
      const Column* columns = accessColumns(warp_, block, Access::Read, a, depth_ / perCell, stripsAt(a));
      for (unsigned k = 0; k < depth_; ++k)
        for (auto [quarter, cells] : llvm::enumerate(columns[k / perCell]))
          llvm::copy(elementsOf(cells, type, k % perCell), &left.at(k, quarter * WarpSize));
      return;
    }
    SharedOperand::ofTcgen05(a, field(15, 1) != 0).load(warp_, block, type, left, 0, rows_, !packsFp4_);
    for (unsigned k = 0; rows_ != LaneCount && k < depth_; ++k)
      for (unsigned lane = LaneCount; lane-- > 0;)
        left.at(k, lane) = left.at(k, usesHalfTheLanes() ? lane / 32 * 16 + lane % 16 : lane % 64);
  }

  /// The scales of 32 rows or columns are in one column, repeated in each quarter of the lanes.
  double scaleOf(Column* scales, unsigned line, unsigned lane, unsigned byte) const {
    const uint8_t bits = scales[line / WarpSize].cell(lane) >> byte % 4 * 8;
    return field(23, 1) != 0 ? numeric::decodeScale(bits) : numeric::decode(bits & 0x7f, numeric::E4m3);
  }

  void multiply(float* sums, const Matrix& left, const Matrix& right, Extent depth) const {
    const unsigned lanes = LaneCount / folds();
    const unsigned columns = n_ / folds();
    for (unsigned fold = 0; fold < folds(); ++fold)
      multiplyIntoColumns(sums, left, {fold * lanes, lanes}, right, {fold * columns, columns}, depth);
  }

  void multiplyScaled(Block& block, std::vector<float>& sums, const Matrix& left, const Matrix& right) const {
    Column* ofA = accessColumns(warp_, block, Access::Read, aScales, LaneCount / WarpSize);
    Column* ofB = accessColumns(warp_, block, Access::Read, bScales, llvm::divideCeil(n_, WarpSize));
    for (unsigned step = 0; step < depth_ / scaleBlock; ++step) {
      std::vector<float> part(sums.size());
      multiply(part.data(), left, right, {step * scaleBlock, scaleBlock});
      for (unsigned first = 0; first < LaneCount; first += WarpSize) {
        const Lanes<double> rowScales =
            mapLanes([&](unsigned lane) { return scaleOf(ofA, first, first + lane, field(29, 2) + step); });
        for (unsigned n = 0; n < n_; ++n) {
          const double scale = scaleOf(ofB, n, first + n % WarpSize, field(4, 2) + step);
          for (unsigned lane = 0, cell = n * LaneCount + first; lane < WarpSize; ++lane, ++cell)
            sums[cell] += static_cast<float>(part[cell] * rowScales[lane] * scale);
        }
      }
    }
  }

  void accumulate(Block& block, unsigned index, const Matrix& left, const Matrix& right) const {
    const Accumulator type = accumulator();
    std::array<Mask, 4> enabled{};
    for (unsigned quarter = 0; quarter < 4; ++quarter)
      enabled[quarter] =
          ~disabledLanes[index * 4 + quarter] & (usesHalfTheLanes() ? 0xffffU << TensorMemory::laneOf(d) : AllLanes);
    uint8_t strips = 0;
    for (unsigned strip = 0; strip < 8; ++strip)
      strips |= (enabled[strip / 2] >> strip % 2 * 16 & 0xffff) != 0 ? 1 << strip : 0;
    const llvm::MutableArrayRef<Column> columns(
        accessColumns(warp_, block, accumulates ? Access::Update : Access::Write, d, n_ / folds(), strips),
        n_ / folds());

    if (type.type == Mod::f32 && scaleBlock == 0 && inputShift == 0 && llvm::count(enabled, AllLanes) == 4) {
      if (!accumulates)
        llvm::fill(columns, Column{});
      return multiply(reinterpret_cast<float*>(columns.data()), left, right, {0, depth_});
    }

    std::vector<float> sums(columns.size() * LaneCount);
    scaleBlock != 0 ? multiplyScaled(block, sums, left, right) : multiply(sums.data(), left, right, {0, depth_});
    const double kept = std::ldexp(1.0, -static_cast<int>(inputShift));
    for (auto [n, column] : llvm::enumerate(columns))
      for (unsigned quarter = 0; quarter < 4; ++quarter)
        for (const unsigned lane : lanesOf(enabled[quarter])) {
          uint32_t& cell = column[quarter][lane];
          cell = type.encode((accumulates ? type.decode(cell) * kept : 0) +
                             sums[n * LaneCount + quarter * WarpSize + lane]);
        }
  }

  Warp& warp_;
  const bool packsFp4_ = kind == Mod::kind_mxf4 || kind == Mod::kind_mxf4nvf4;
  const unsigned depth_ = kind == Mod::kind_tf32 ? 8 : kind == Mod::kind_f16 ? 16 : packsFp4_ ? 64 : 32;
  const unsigned rows_ = field(24, 5) * 16 / blocks; ///< Of each block.
  const unsigned n_ = field(17, 6) * 8;
};

} // namespace

void TensorCoreProduct::run(Warp& warp) const { Product(*this, warp).run(); }

void TensorCoreCopy::run(Warp& warp) const {
  if (TensorMemory::laneOf(address) != 0)
    fail(Fault::Kind::TensorMemory, "the copy fills all 128 lanes of tensor memory, so it must start at lane 0");
  const SharedOperand source = SharedOperand::ofTcgen05(descriptor, false);
  for (Block& block : blocksOf(warp, blocks)) {
    source.announce(warp, block, rows, bytes);
    Column* columns = accessColumns(warp, block, Access::Write, address, bytes / 4);
    for (unsigned lane = 0; lane < LaneCount; ++lane) {
      const unsigned row = pairsNeighbours ? lane / 64 * 32 + lane % 32 : lane % rows;
      for (unsigned byte = 0; byte < bytes; byte += 4)
        std::memcpy(&columns[byte / 4].cell(lane), source.chunk(warp, block, row, byte / 16 * 16) + byte % 16, 4);
    }
  }
}

} // namespace ferry::sim
