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

void readFragment(llvm::ArrayRef<const Row*> registers, Mod type, bool tall, Matrix& matrix, unsigned first) {
  const unsigned perWord = 32 / containerBits(type);
  for (auto [index, words] : llvm::enumerate(registers)) {
    const unsigned line = first + (tall ? index % 2 * 8 : 0);
    const unsigned k = (tall ? index / 2 : index) * 4 * perWord;
    for (unsigned element = 0; element < perWord; ++element) {
      const Lanes<float> values = elementsOf(*words, type, element);
      for (unsigned quad = 0; quad < 4; ++quad) {
        float* target = &matrix.at(k + quad * perWord + element, line);
        for (unsigned group = 0; group < 8; ++group)
          target[group] = values[group * 4 + quad];
      }
    }
  }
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
    std::array<Lanes<uint64_t>, 4> sums{};
    for (unsigned index = 0; index < d.size(); ++index)
      sums[index] = mapLanes([&](unsigned lane) {
        uint64_t sum = warp.get(c[index], lane);
        for (unsigned k = 0; k < shape.k; ++k)
          sum = numeric::fusedMultiplyAdd(at(a[k / 4 * (shape.m / 8) + index / 2], lane / 4 * 4 + k % 4),
                                          at(b[k / 4], (lane % 4 * 2 + index % 2) * 4 + k % 4),
                                          std::bit_cast<double>(sum), numeric::F64, rounding);
        return sum;
      });
    for (unsigned index = 0; index < d.size(); ++index)
      warp.write(d[index], sums[index], active);
  });
}

void decodeProduct(Decoder& decoder) {
  const MatrixShape shape = MatrixShape::of(decoder);
  // An fp4 lies in the middle of its byte, where it reads as an e2m3 of the same value.
  const auto typeOf = [&](FieldName name) { return decoder.get(name) == Mod::e2m1 ? Mod::e2m3 : decoder.get(name); };
  const Mod aType = typeOf(FieldName::atype);
  const Mod bType = typeOf(FieldName::btype);
  if (aType == Mod::f64)
    return decodeDoubleProduct(decoder, shape);
  if (decoder.has(Mod::block_scale) || aType == Mod::b1 || (aType == Mod::f16 && shape.m == 8))
    unsupported("mma that is block-scaled, m8n8k4 on halves, or on single bits");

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
    multiplyFragments(targets, dType, rowsOf(warp, c), cType, a, b);
  });
}

/// ldmatrix and stmatrix. Each lane gives the address of one row of 8 halves, and holds two elements of each matrix.
void decodeMatrixAccess(Decoder& decoder) {
  if (decoder.type() != Mod::b16)
    unsupported("ldmatrix and stmatrix of 8-bit elements");
  const bool loads = decoder.op() == Op::ldmatrix;
  const bool transposes = decoder.has(Mod::trans);
  const Space space = decoder.space();
  const Address address = decoder.address(Role::p);
  decoder.emitVectorised([=, registers = decoder.values(Role::r)](Warp& warp, Mask active) {
    requireFullWarp(active);
    warp.sharedAddress(space, warp.get(address, 0));
    const Lanes<std::byte*> rows = warp.accessAll(llvm::maskTrailingOnes<Mask>(registers.size() * 8),
                                                  loads ? Access::Read : Access::Write, space, warp.read(address), 16);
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
