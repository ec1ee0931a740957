// Matrix products by one warp, and the loads and stores of their fragments.
#include "numeric/arithmetic.h"
#include "sim/instructions/fragments.h"
#include "sim/units/sparsity.h"

#include <llvm/ADT/StringExtras.h>

namespace ferry::sim {

void requireFullWarp(Mask active) {
  if (active != AllLanes)
    fail(Fault::Kind::Illegal, "this instruction needs all 32 threads of the warp");
}

MatrixShape MatrixShape::of(const Decoder& decoder) {
  llvm::StringRef text = info(decoder.get(FieldName::shape)).name;
  MatrixShape shape;
  for (unsigned* size : {&shape.m, &shape.n, &shape.k}) {
    text = text.substr(1);
    text.consumeInteger(10, *size);
  }
  return shape;
}

void multiplyFragments(llvm::ArrayRef<Row*> d, Accumulator dType, llvm::ArrayRef<const Row*> c, Accumulator cType,
                       const Matrix& a, const Matrix& b) {
  if (dType.type == Mod::f32 && llvm::equal(c, d))
    return multiplyIntoFragments(d, a, b);

  const bool allFloats = dType.type == Mod::f32 && cType.type == Mod::f32;
  llvm::SmallVector<Row, 4> sums(a.width * b.width / WarpSize);
  for (size_t index = 0; allFloats && index < c.size(); ++index)
    sums[index] = *c[index];
  multiplyIntoFragments(llvm::to_vector<4>(llvm::make_pointer_range(sums)), a, b);

  // Halves are two to a register.
  const unsigned cPerWord = 32 / isa::bitsOf(cType.type);
  const unsigned dPerWord = 32 / isa::bitsOf(dType.type);
  for (size_t index = 0; !allFloats && index < sums.size(); ++index)
    sums[index] = {mapLanes([&](unsigned lane) {
      const double old =
          index / cPerWord < c.size() ? cType.decode((*c[index / cPerWord])[lane] >> index % cPerWord * 16) : 0;
      return dType.encode(old + std::bit_cast<float>(sums[index][lane]));
    })};
  for (size_t index = 0; index < d.size(); ++index)
    *d[index] = dPerWord == 1 ? sums[index] : Row{mapLanes([&](unsigned lane) {
      return sums[2 * index][lane] | sums[2 * index + 1][lane] << 16;
    })};
}

namespace {

llvm::SmallVector<const Row*, 8> rowsOf(const Warp& warp, llvm::ArrayRef<Value> values) {
  return llvm::to_vector<8>(llvm::map_range(values, [&](Value value) { return warp.rowsOf(value); }));
}

/// A register as an 8 by 8 matrix of halves, transposed.
FERRY_INLINE inline Row transposedHalves(const Row& tile) {
  return {mapLanes([&](unsigned lane) {
    const auto half = [&](unsigned row) { return tile[row * 4 + lane / 8] >> lane / 4 % 2 * 16 & 0xffff; };
    return half(lane % 4 * 2) | half(lane % 4 * 2 + 1) << 16;
  })};
}

void decodeDoubleProduct(Decoder& decoder, MatrixShape shape) {
  const llvm::ArrayRef<Value> a = decoder.values(Role::a);
  const llvm::ArrayRef<Value> b = decoder.values(Role::b);
  const llvm::ArrayRef<Value> c = decoder.values(Role::c);
  const numeric::Rounding rounding = roundingOf(decoder.get(FieldName::rounding));
  decoder.emit([=, d = decoder.values(Role::d)](Warp& warp, Mask active) {
    requireFullWarp(active);
    const auto at = [&](Value value, unsigned lane) { return std::bit_cast<double>(warp.get(value, lane)); };
    std::array<Lanes<double>, 4> sums{};
    for (unsigned index = 0; index < d.size(); ++index)
      sums[index] = mapLanes([&](unsigned lane) {
        double sum = at(c[index], lane);
        for (unsigned k = 0; k < shape.k; ++k)
          sum = numeric::fusedMultiplyAdd(at(a[k / 4 * (shape.m / 8) + index / 2], lane / 4 * 4 + k % 4),
                                          at(b[k / 4], (lane % 4 * 2 + index % 2) * 4 + k % 4), sum, rounding);
        return sum;
      });
    for (unsigned index = 0; index < d.size(); ++index)
      warp.write(d[index], sums[index], active);
  });
}

/// The operands of .block_scale. Each quad of threads holds the scales of two rows of A, and of one column of B.
class BlockScales {
public:
  explicit BlockScales(Decoder& decoder)
      : type_(decoder.get(FieldName::stype)), count_(decoder.has(Mod::kind_mxf8f6f4)  ? 1
                                                     : decoder.has(Mod::scale_vec_4X) ? 4
                                                                                      : 2),
        a_{decoder.value(Role::scaleA), decoder.values(Role::scaleASelector)},
        b_{decoder.value(Role::scaleB), decoder.values(Role::scaleBSelector)} {}

  void multiply(const Warp& warp, llvm::ArrayRef<Row*> d, llvm::ArrayRef<const Row*> c, const Matrix& a,
                const Matrix& b) const {
    if (a_.byte(warp) % count_ != 0 || b_.byte(warp) % count_ != 0 || a_.thread(warp) > 1)
      fail(Fault::Kind::Illegal, "a selector of the block scales is out of range");
    std::array<Lanes<float>, 4> totals;
    for (auto [total, old] : llvm::zip_equal(totals, c))
      total = std::bit_cast<Lanes<float>>(*old);
    for (unsigned step = 0; step < count_; ++step) {
      std::array<Row, 4> sums{};
      multiplyIntoFragments(llvm::to_vector<4>(llvm::make_pointer_range(sums)), blockOf(a, step), blockOf(b, step));
      const Lanes<float> ofA = scalesIn(*warp.rowsOf(a_.data), type_, a_.byte(warp) + step);
      const Lanes<float> ofB = scalesIn(*warp.rowsOf(b_.data), type_, b_.byte(warp) + step);
      for (unsigned index = 0; index < sums.size(); ++index)
        totals[index] = mapLanes(
            [&, row = a_.thread(warp) * 2 + index / 2, column = index % 2 * 4 + b_.thread(warp)](unsigned lane) {
              return totals[index][lane] + static_cast<float>(double{std::bit_cast<float>(sums[index][lane])} *
                                                              ofA[lane / 4 * 4 + row] * ofB[lane % 4 * 8 + column]);
            });
    }
    for (auto [target, total] : llvm::zip_equal(d, totals))
      *target = std::bit_cast<Row>(total);
  }

private:
  struct Operand {
    Value data;
    llvm::ArrayRef<Value> selector;

    unsigned byte(const Warp& warp) const { return warp.get(selector[0], 0) % 4; }
    unsigned thread(const Warp& warp) const { return warp.get(selector[1], 0) % 4; }
  };

  Matrix blockOf(const Matrix& matrix, unsigned step) const {
    Matrix block(matrix.depth / count_, matrix.width);
    std::copy_n(&matrix.at(step * block.depth, 0), block.depth * block.width, block.values.begin());
    return block;
  }

  Mod type_;
  unsigned count_;
  Operand a_;
  Operand b_;
};

void decodeProduct(Decoder& decoder) {
  const MatrixShape shape = MatrixShape::of(decoder);
  // An fp4 that has a byte to itself lies in its middle, where it reads as an e2m3 of the same value.
  const bool padsFp4 = decoder.has(Mod::kind_f8f6f4) || decoder.has(Mod::kind_mxf8f6f4);
  const auto typeOf = [&](FieldName name) {
    return padsFp4 && decoder.get(name) == Mod::e2m1 ? Mod::e2m3 : decoder.get(name);
  };
  const Mod aType = typeOf(FieldName::atype);
  const Mod bType = typeOf(FieldName::btype);
  if (aType == Mod::f64)
    return decodeDoubleProduct(decoder, shape);
  if (aType == Mod::b1 || (aType == Mod::f16 && shape.m == 8))
    unsupported("mma.m8n8k4 on halves, and mma on single bits");

  const std::optional<BlockScales> scales =
      decoder.has(Mod::block_scale) ? std::optional(BlockScales(decoder)) : std::nullopt;
  const bool isSparse = decoder.given(Role::metadata);
  const Value metadata = decoder.value(Role::metadata);
  const auto selector = static_cast<unsigned>(decoder.operand(Role::selector).value);
  const llvm::ArrayRef<Value> aRegisters = decoder.values(Role::a);
  const llvm::ArrayRef<Value> bRegisters = decoder.values(Role::b);
  const llvm::ArrayRef<Value> c = decoder.values(Role::c);
  const Accumulator dType{decoder.get(FieldName::dtype), decoder.has(Mod::satfinite)};
  const Accumulator cType{decoder.get(FieldName::ctype)};
  decoder.emit([=, d = decoder.values(Role::d)](Warp& warp, Mask active) {
    requireFullWarp(active);
    Matrix a(isSparse ? shape.k / 2 : shape.k, 16);
    Matrix b(shape.k, 8);
    if (shape.m == 8)
      std::fill_n(a.values.begin(), a.depth * a.width, 0.0F);
    readFragment(rowsOf(warp, aRegisters), aType, shape.m == 16, a, 0);
    const Sparsity sparsity(containerBits(aType), shape.k);
    for (unsigned row = 0; isSparse && row < shape.m; ++row)
      sparsity.expand(a, row, sparsity.inRegister(*warp.rowsOf(metadata), selector, row));
    readFragment(rowsOf(warp, bRegisters), bType, false, b, 0);
    const auto targets = llvm::to_vector<4>(llvm::map_range(d, [&](Value value) { return &warp.target(value); }));
    if (scales)
      scales->multiply(warp, targets, rowsOf(warp, c), a, b);
    else
      multiplyFragments(targets, dType, rowsOf(warp, c), cType, a, b);
  });
}

/// Eight rows of 16 bytes for each register.
FERRY_INLINE inline Lanes<std::byte*> accessRows(Warp& warp, Mask active, bool loads, Space space, Address address,
                                                 size_t registers) {
  requireFullWarp(active);
  warp.sharedAddress(space, warp.get(address, 0));
  return warp.accessAll(llvm::maskTrailingOnes<Mask>(registers * 8), loads ? Access::Read : Access::Write, space,
                        warp.read(address), 16);
}

/// ldmatrix and stmatrix of bytes. Each lane gives the address of one row of 16.
void decodeByteMatrixAccess(Decoder& decoder) {
  const bool loads = decoder.op() == Op::ldmatrix;
  const bool transposes = decoder.has(Mod::trans);
  const unsigned bits = decoder.has(Mod::b4x16_p64) ? 4 : decoder.has(Mod::b6x16_p32) ? 6 : 8;
  const Space space = decoder.space();
  const Address address = decoder.address(Role::p);
  decoder.emitVectorised([=, registers = decoder.values(Role::r)](Warp& warp, Mask active) {
    using Line = std::array<uint8_t, 16>;
    const Lanes<std::byte*> rows = accessRows(warp, active, loads, space, address, registers.size());
    Lanes<Line> lines;
    const size_t count = registers.size() * 8;
    for (size_t row = 0; loads && row < count; ++row) {
      std::memcpy(&lines[row], rows[row], sizeof(Line));
      if (bits != 8)
        lines[row] = unpackChunk(rows[row], bits);
    }
    for (size_t index = 0; index < registers.size(); ++index) {
      auto words = std::bit_cast<Lanes<std::array<uint8_t, 4>>>(*warp.rowsOf(registers[index]));
      for (unsigned lane = 0; lane < WarpSize; ++lane)
        for (unsigned byte = 0; byte < 4; ++byte) {
          if (!loads)
            lines[index * 8 + lane % 4 * 2 + byte % 2][byte / 2 * 8 + lane / 4] = words[lane][byte];
          else if (transposes)
            words[lane][byte] = lines[index / 2 * 16 + lane % 4 * 4 + byte][index % 2 * 8 + lane / 4];
          else
            words[lane][byte] = lines[index * 8 + lane / 4][lane % 4 * 4 + byte];
        }
      if (loads)
        warp.target(registers[index]) = std::bit_cast<Row>(words);
    }
    for (size_t row = 0; !loads && row < count; ++row)
      std::memcpy(rows[row], &lines[row], sizeof(Line));
  });
}

/// ldmatrix and stmatrix. Each lane gives the address of one row of 8 halves, and holds two elements of each matrix.
void decodeMatrixAccess(Decoder& decoder) {
  if (decoder.type() != Mod::b16)
    return decodeByteMatrixAccess(decoder);
  const bool loads = decoder.op() == Op::ldmatrix;
  const bool transposes = decoder.has(Mod::trans);
  const Space space = decoder.space();
  const Address address = decoder.address(Role::p);
  decoder.emitVectorised([=, registers = decoder.values(Role::r)](Warp& warp, Mask active) {
    const Lanes<std::byte*> rows = accessRows(warp, active, loads, space, address, registers.size());
    for (size_t index = 0; index < registers.size(); ++index) {
      Row tile = loads ? Row{} : *warp.rowsOf(registers[index]);
      for (unsigned row = 0; loads && row < 8; ++row)
        std::memcpy(&tile[row * 4], rows[index * 8 + row], 16);
      if (transposes)
        tile = transposedHalves(tile);
      for (unsigned row = 0; !loads && row < 8; ++row)
        std::memcpy(rows[index * 8 + row], &tile[row * 4], 16);
      if (loads)
        warp.target(registers[index]) = tile;
    }
  });
}

} // namespace

bool decodeMma(Decoder& decoder) {
  if (!llvm::is_contained({Op::mma, Op::ldmatrix, Op::stmatrix, Op::movmatrix}, decoder.op()))
    return false;
  decoder.convergeWarp();
  if (decoder.op() == Op::mma)
    decodeProduct(decoder);
  else if (decoder.op() != Op::movmatrix)
    decodeMatrixAccess(decoder);
  else
    decoder.emit([a = decoder.value(Role::a), d = decoder.result()](Warp& warp, Mask active) {
      requireFullWarp(active);
      warp.target(d) = transposedHalves(*warp.rowsOf(a));
    });
  return true;
}

} // namespace ferry::sim
