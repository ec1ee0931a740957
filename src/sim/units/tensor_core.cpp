// A product is computed lane by lane of tensor memory: A is first spread so that each lane has the row that it needs.
#include "sim/units/tensor_core.h"

#include "sim/cluster.h"
#include "sim/units/sparsity.h"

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
      Matrix left(sparse ? depth_ / 2 : depth_, LaneCount);
      loadA(block, left);
      if (sparse)
        expandA(block, left);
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
    const unsigned code = scaleCount != 0 ? 1 : field(4, 2);
    if (code == 3 || (code == 2) != (kind == Mod::kind_i8))
      refuse("D's type does not go with ." + llvm::StringRef(info(kind).name));
    return {std::array{Mod::f16, Mod::f32, Mod::s32}[code], field(3, 1) != 0};
  }

  void check() const {
    if ((field(2, 1) != 0) != sparse)
      refuse(sparse ? "it is dense, but the instruction is sparse" : "it is sparse, but the instruction is not");
    const bool hasShape = weightStationary
                              ? llvm::is_contained({32U, 64U, 128U}, rows_) && llvm::is_contained({64U, 128U, 256U}, n_)
                              : (rows_ == 64 || rows_ == 128) && n_ != 0 && n_ <= 256 && n_ % (8 * blocks) == 0;
    if (!hasShape || (scaleCount != 0 && usesHalfTheLanes()))
      refuse("there is no product with M = " + llvm::Twine(rows_ * blocks) + " and N = " + llvm::Twine(n_));
    if (sparse && isDeep_)
      refuse("a sparse product has no K = 96");
    if (sparse && usesHalfTheLanes())
      unsupported("a sparse product with 64 rows to a block");
    const uint32_t lane = TensorMemory::laneOf(d);
    if (lane != 0 && (lane != 16 || !usesHalfTheLanes()))
      fail(Fault::Kind::Illegal, "D cannot start at lane " + llvm::Twine(lane) + " of tensor memory");
  }

  bool usesHalfTheLanes() const { return rows_ == 64 && !weightStationary && (blocks == 1 || sparse); }
  uint8_t stripsAt(uint32_t address) const {
    return usesHalfTheLanes() ? 0x55 << TensorMemory::laneOf(address) / 16 % 2 : 0xff;
  }
  /// Otherwise a product of few rows fills the lanes by splitting D's columns into two or four parts.
  unsigned folds() const { return usesHalfTheLanes() ? 1 : LaneCount / rows_; }

  void loadA(Block& block, Matrix& left) const {
    if (aInTensorMemory) {
      // A padded fp4 lies two bits up in its byte, where it reads as an e2m3.
      const Mod type = typeAt(7) == Mod::e2m1 && !packsFp4_ ? Mod::e2m3 : typeAt(7);
      const unsigned perCell = 32 / containerBits(type);
      const Column* columns = accessColumns(warp_, block, Access::Read, a, left.depth / perCell, stripsAt(a));
      for (unsigned k = 0; k < left.depth; ++k)
        for (auto [quarter, cells] : llvm::enumerate(columns[k / perCell]))
          llvm::copy(elementsOf(cells, type, k % perCell), &left.at(k, quarter * WarpSize));
      return;
    }
    SharedOperand::ofTcgen05(a, field(15, 1) != 0).load(warp_, block, typeAt(7), left, 0, rows_, !packsFp4_);
    for (unsigned k = 0; rows_ != LaneCount && k < left.depth; ++k)
      for (unsigned lane = LaneCount - 16; lane != 0; lane -= 16)
        std::memmove(&left.at(k, lane), &left.at(k, usesHalfTheLanes() ? lane / 32 * 16 : lane % rows_),
                     16 * sizeof(float));
  }

  void expandA(Block& block, Matrix& left) const {
    const Sparsity sparsity(packsFp4_ ? 4 : std::max(isa::bitsOf(typeAt(7)), 8U), depth_);
    const unsigned count = sparsity.isNarrow() ? 2 : 1;
    const unsigned selector = field(0, 2);
    if (selector + count > 2)
      unsupported("the sparsity selector " + llvm::Twine(selector) + " with ." + llvm::StringRef(info(kind).name));
    const Column* columns = accessColumns(warp_, block, Access::Read, metadata + selector, count);
    for (unsigned lane = 0; lane < LaneCount; ++lane)
      sparsity.expand(
          left, lane,
          sparsity.inColumns(columns[0][lane / WarpSize], columns[count - 1][lane / WarpSize], lane % WarpSize));
  }

  /// The scales of 32 rows or columns are in one column, repeated in each quarter of the lanes. Those past the fourth
  /// byte are in the next such group of columns, which come in fours.
  const Column* scalesAt(Block& block, uint32_t address, unsigned lines, unsigned byte) const {
    const uint32_t count = llvm::divideCeil(lines, WarpSize);
    return accessColumns(warp_, block, Access::Read, address + byte / 4 * llvm::alignTo(count, 4), count);
  }

  void multiply(float* sums, const Matrix& left, const Matrix& right) const {
    const unsigned lanes = LaneCount / folds();
    const unsigned columns = n_ / folds();
    for (unsigned fold = 0; fold < folds(); ++fold)
      multiplyIntoColumns(sums, left, {fold * lanes, lanes}, right, {fold * columns, columns}, {0, depth_});
  }

  void multiplyScaled(Block& block, float* sums, const Matrix& left, const Matrix& right) const {
    const unsigned columns = n_ / folds();
    const unsigned steps = isDeep_ ? scaleCount * 3 / 2 : scaleCount;
    const unsigned span = depth_ / steps;
    const Mod type = field(23, 1) != 0 ? Mod::ue8m0 : Mod::ue4m3;
    const Column* ofA = nullptr;
    const Column* ofB = nullptr;
    for (unsigned step = 0, aByte = field(29, 2), bByte = field(4, 2); step < steps; ++step, ++aByte, ++bByte) {
      if (step == 0 || aByte == 4)
        ofA = scalesAt(block, aScales, rows_, aByte);
      if (step == 0 || bByte == 4)
        ofB = scalesAt(block, bScales, columns, bByte);
      for (unsigned quarter = 0; quarter < 4; ++quarter) {
        const unsigned lane = quarter * WarpSize;
        const Lanes<float> rowScales = scalesIn(ofA[lane % rows_ / WarpSize][quarter], type, aByte % 4);
        for (unsigned first = 0; first < columns; first += WarpSize)
          multiplyScaledTile(sums + first * LaneCount + lane, left, lane, rowScales, right,
                             {lane / rows_ * columns + first, std::min(columns - first, WarpSize)},
                             scalesIn(ofB[first / WarpSize][quarter], type, bByte % 4), {step * span, span});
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

    const auto addTo = [&](float* sums) {
      scaleCount != 0 ? multiplyScaled(block, sums, left, right) : multiply(sums, left, right);
    };
    if (type.type == Mod::f32 && inputShift == 0 && llvm::count(enabled, AllLanes) == 4) {
      if (!accumulates)
        llvm::fill(columns, Column{});
      return addTo(reinterpret_cast<float*>(columns.data()));
    }

    std::vector<float> sums(columns.size() * LaneCount);
    addTo(sums.data());
    const float kept = std::ldexp(1.0F, -static_cast<int>(inputShift));
    for (auto [n, column] : llvm::enumerate(columns))
      for (unsigned quarter = 0; quarter < 4; ++quarter)
        type.add(column[quarter], accumulates ? kept : 0, &sums[n * LaneCount + quarter * WarpSize], enabled[quarter]);
  }

  Warp& warp_;
  const bool packsFp4_ = kind == Mod::kind_mxf4 || kind == Mod::kind_mxf4nvf4;
  const bool isDeep_ = packsFp4_ && field(31, 1) != 0;
  const unsigned depth_ = isDeep_ ? 96
                                  : (kind == Mod::kind_tf32  ? 8
                                     : kind == Mod::kind_f16 ? 16
                                     : packsFp4_             ? 64
                                                             : 32) *
                                        (sparse ? 2 : 1);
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
