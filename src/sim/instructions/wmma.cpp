// wmma. The ISA leaves the layout of its fragments open. Here the lanes hold a matrix's elements in row-major order,
// and start over where the fragment has room for more.
#include "sim/instructions/fragments.h"

namespace ferry::sim {
namespace {

struct Fragment {
  llvm::ArrayRef<Value> registers;
  Mod type;
  unsigned rows;
  unsigned columns;

  unsigned bytes() const { return isa::bitsOf(type) / 8; }

  /// `visit(row, column, lane, value, shift)` for each element, which is in the value from that bit on.
  template <typename Visit>
  void forEach(Visit visit) const {
    unsigned index = 0;
    for (unsigned lane = 0; lane < WarpSize; ++lane)
      for (const Value value : registers)
        for (unsigned shift = 0; shift < 32; shift += 8 * bytes(), ++index)
          visit(index / columns % rows, index % columns, lane, value, shift);
  }

  /// `element(row, column, lane)` gives the bits of each.
  template <typename Element>
  void fill(Warp& warp, Element element) const {
    forEach([&](unsigned row, unsigned column, unsigned lane, Value value, unsigned shift) {
      const uint32_t below = shift == 0 ? 0 : warp.get(value, lane);
      warp.set(value, lane, below | element(row, column, lane) << shift);
    });
  }
};

Fragment fragmentOf(Decoder& decoder, Role role, Mod matrix, Mod type) {
  if (type == Mod::f64 || isa::bitsOf(type) < 8)
    unsupported("wmma on .f64, or on less than 8 bits");
  const MatrixShape shape = MatrixShape::of(decoder);
  // The registers are words, whatever their elements are.
  llvm::SmallVector<Value, 8> registers;
  for (const ptx::Operand& element : decoder.function().elementsOf(decoder.operand(role)))
    registers.push_back(decoder.value(element, Mod::b32));
  return {decoder.keep(registers), type, matrix == Mod::b ? shape.k : shape.m, matrix == Mod::a ? shape.k : shape.n};
}

void decodeAccess(Decoder& decoder) {
  const Fragment fragment = fragmentOf(decoder, Role::r, decoder.get(FieldName::matrix), decoder.type());
  const bool loads = decoder.op() == Op::wmma_load;
  const bool rowMajor = decoder.has(Mod::row);
  const Space space = decoder.space();
  const Address address = decoder.address(Role::p);
  const Value stride = decoder.given(Role::stride) ? decoder.value(Role::stride)
                                                   : decoder.constant(rowMajor ? fragment.columns : fragment.rows);
  decoder.emit([=](Warp& warp, Mask active) {
    requireFullWarp(active);
    const uint64_t first = warp.get(address, 0);
    const uint64_t step = static_cast<uint32_t>(warp.get(stride, 0));
    const unsigned size = fragment.bytes();
    const auto bytesAt = [&](unsigned row, unsigned column, unsigned lane) {
      const uint64_t index = rowMajor ? row * step + column : column * step + row;
      return warp.access(lane, loads ? Access::Read : Access::Write, space, first + index * size, size, size);
    };
    if (loads)
      return fragment.fill(warp, [&](unsigned row, unsigned column, unsigned lane) {
        uint32_t bits = 0;
        std::memcpy(&bits, bytesAt(row, column, lane), size);
        return bits;
      });
    fragment.forEach([&](unsigned row, unsigned column, unsigned lane, Value value, unsigned shift) {
      const uint32_t bits = warp.get(value, lane) >> shift;
      std::memcpy(bytesAt(row, column, lane), &bits, size);
    });
  });
}

void readOperand(const Warp& warp, const Fragment& fragment, bool isA, Matrix& matrix) {
  llvm::SmallVector<Lanes<float>, 16> elements;
  for (const Value value : fragment.registers)
    for (unsigned index = 0; index < 4 / fragment.bytes(); ++index)
      elements.push_back(elementsOf(*warp.rowsOf(value), fragment.type, index));
  size_t next = 0;
  fragment.forEach([&](unsigned row, unsigned column, unsigned lane, Value, unsigned) {
    (isA ? matrix.at(column, row) : matrix.at(row, column)) = elements[next++ % elements.size()][lane];
  });
}

void decodeProduct(Decoder& decoder) {
  const auto inputType = [&](FieldName name) { return decoder.get(name) == Mod::None ? Mod::f16 : decoder.get(name); };
  const Fragment a = fragmentOf(decoder, Role::a, Mod::a, inputType(FieldName::atype));
  const Fragment b = fragmentOf(decoder, Role::b, Mod::b, inputType(FieldName::btype));
  const Fragment c = fragmentOf(decoder, Role::c, Mod::c, decoder.get(FieldName::ctype));
  const Fragment d = fragmentOf(decoder, Role::d, Mod::d, decoder.get(FieldName::dtype));
  decoder.emit([=, saturates = decoder.has(Mod::satfinite)](Warp& warp, Mask active) {
    requireFullWarp(active);
    constexpr unsigned Side = 32;
    Matrix left(a.columns, Side);
    Matrix right(b.rows, b.columns);
    std::fill_n(left.values.begin(), left.depth * left.width, 0.0F);
    readOperand(warp, a, true, left);
    readOperand(warp, b, false, right);
    std::array<float, Side * Side> products{};
    multiplyIntoColumns(products.data(), left, {0, Side}, right, {0, b.columns}, {0, b.rows});

    std::array<uint32_t, Side * Side> sums{};
    c.forEach([&](unsigned row, unsigned column, unsigned lane, Value value, unsigned shift) {
      const double old = Accumulator{c.type}.decode(warp.get(value, lane) >> shift);
      sums[column * Side + row] = Accumulator{d.type, saturates}.encode(old + products[column * Side + row]);
    });
    d.fill(warp, [&](unsigned row, unsigned column, unsigned) { return sums[column * Side + row]; });
  });
}

} // namespace

bool decodeWmma(Decoder& decoder) {
  if (!llvm::is_contained({Op::wmma_load, Op::wmma_store, Op::wmma_mma}, decoder.op()))
    return false;
  decoder.convergeWarp();
  decoder.op() == Op::wmma_mma ? decodeProduct(decoder) : decodeAccess(decoder);
  return true;
}

} // namespace ferry::sim
