#include "sim/units/matrix.h"

#include "sim/cluster.h"

#include <cmath>

namespace ferry::sim {
namespace {

using isa::Mod;

constexpr unsigned Chunk = 16;

template <typename T, size_t Count>
using Vector [[gnu::vector_size(sizeof(T) * Count)]] = T;
using Floats = Vector<float, 16>;

template <typename T>
FERRY_INLINE inline T loadAs(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

/// Calls `function` with one that gives the value of an element of the type, from its bits.
template <typename Function>
FERRY_INLINE inline void withDecoder(Mod type, Function function) {
  using namespace numeric;
  switch (type) {
  case Mod::f16: return function([](uint16_t bits) { return halfToFloat(bits); });
  case Mod::bf16: return function([](uint16_t bits) { return bfloatToFloat(bits); });
  case Mod::tf32: return function([](uint32_t bits) { return std::bit_cast<float>(bits & ~0x1fffU); });
  case Mod::e5m2: return function([](uint8_t bits) { return halfToFloat(bits << 8); });
  case Mod::e4m3:
    return function([](uint8_t bits) {
      return (bits & 0x7f) == 0x7f ? NAN : halfToFloat((bits & 0x80) << 8 | (bits & 0x7f) << 7) * 256;
    });
  default:
    return function([floating = FloatType::of(type), integer = IntegerType::of(type)](uint8_t bits) {
      return floating ? static_cast<float>(decode(bits, floating->format))
                      : static_cast<float>(static_cast<int32_t>(integer.decode(bits)));
    });
  }
}

/// Turns 8 chunks, one for each line, into 8 elements for each k.
template <typename T, size_t... Index>
FERRY_INLINE inline auto transposed(const std::array<Vector<T, Chunk / sizeof(T)>, 8>& chunks,
                                    std::index_sequence<Index...> /*indices*/) {
  const auto all = std::bit_cast<Vector<T, sizeof...(Index)>>(chunks);
  return std::bit_cast<std::array<T, sizeof...(Index)>>(
      __builtin_shufflevector(all, all, (Index % 8 * (Chunk / sizeof(T)) + Index / 8)...));
}

/// D(i, j) += the sum over k of A(k, i) * B(k, j). An A is a vector; a B is `Period` floats, repeated to fill one.
template <unsigned Period, typename Target>
struct Product {
  Target target;
  const float* a;
  unsigned aStride;
  unsigned aCount;
  const float* b;
  unsigned bStride;
  unsigned bCount;
  unsigned depth;

  void run() const {
    // As large a tile as the vector registers hold.
    if (hostVectors() == Vectors::Avx512 && aCount % 4 == 0 && bCount % 4 == 0)
      vectorised([this]() FERRY_INLINE { runByTiles<4>(); });
    else
      vectorised([this]() FERRY_INLINE { runByTiles<2>(); });
  }

  template <unsigned Tile>
  FERRY_INLINE void runByTiles() const {
    for (unsigned firstA = 0; firstA < aCount; firstA += Tile)
      for (unsigned firstB = 0; firstB < bCount; firstB += Tile)
        runTile<Tile>(firstA, firstB);
  }

  template <unsigned Tile>
  FERRY_INLINE void runTile(unsigned firstA, unsigned firstB) const {
#ifdef __clang__
#pragma clang fp contract(fast)
#endif
    std::array<Floats, Tile * Tile> sums;
#pragma GCC unroll 16
    for (unsigned index = 0; index < Tile * Tile; ++index)
      std::memcpy(&sums[index], target(firstA + index % Tile, firstB + index / Tile), sizeof(Floats));
    const float* left = a + firstA * 16;
    const float* right = b + firstB * Period;
    for (unsigned k = 0; k < depth; ++k, left += aStride, right += bStride) {
#pragma GCC unroll 16
      for (unsigned index = 0; index < Tile * Tile; ++index) {
        Floats vector;
        std::memcpy(&vector, left + index % Tile * 16, sizeof vector);
        if constexpr (Period == 1) {
          sums[index] += vector * right[index / Tile];
        } else {
          const auto four = loadAs<Vector<float, 4>>(right + index / Tile * 4);
          sums[index] += vector * __builtin_shufflevector(four, four, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3);
        }
      }
    }
#pragma GCC unroll 16
    for (unsigned index = 0; index < Tile * Tile; ++index)
      std::memcpy(target(firstA + index % Tile, firstB + index / Tile), &sums[index], sizeof(Floats));
  }
};

/// Reads a block's shared memory, by the short way where there is nothing to report.
class ChunkReader {
public:
  ChunkReader(Warp& warp, Block& block)
      : warp_(warp), block_(block), bytes_(block.shared.data()),
        quietBytes_(llvm::alignDown(block.sharedRegion().size, Chunk)) {}

  FERRY_INLINE const std::byte* at(uint32_t offset) const {
    if (offset - ReservedSharedBytes < quietBytes_) [[likely]]
      return bytes_ + offset;
    return warp_.locate(0, Access::Read, Space::SharedCluster, block_.sharedBase() + offset, Chunk, Chunk);
  }

private:
  Warp& warp_;
  Block& block_;
  const std::byte* bytes_;
  uint32_t quietBytes_;
};

SharedOperand fromDescriptor(uint64_t descriptor, Swizzle swizzle, bool mnMajor) {
  if ((descriptor >> 49 & 7) != 0)
    unsupported("a matrix descriptor with a base offset");
  const auto field = [&](unsigned shift) { return static_cast<uint32_t>(descriptor >> shift & 0x3fff) << 4; };
  return {field(0), field(16), field(32), swizzle, mnMajor};
}

} // namespace

void Matrix::negate() {
  for (float& value : llvm::MutableArrayRef(values.data(), depth * width))
    value = -value;
}

Lanes<float> elementsOf(const Row& words, Mod type, unsigned index) {
  Lanes<float> values;
  withDecoder(type, [&](auto decode) {
    vectorised([&, shift = index * isa::bitsOf(type)] {
      values = mapLanes([&](unsigned lane) { return decode(words[lane] >> shift); });
    });
  });
  return values;
}

SharedOperand SharedOperand::ofWgmma(uint64_t descriptor, bool mnMajor) {
  const unsigned mode = descriptor >> 62;
  return fromDescriptor(descriptor, {mode == 0 ? 0 : 256U >> mode}, mnMajor);
}

SharedOperand SharedOperand::ofTcgen05(uint64_t descriptor, bool mnMajor) {
  const unsigned mode = descriptor >> 61;
  if (mode == 1 || (descriptor >> 52 & 1) != 0)
    unsupported("a matrix descriptor with 32-byte atoms, or an absolute leading address");
  if (mode % 2 != 0)
    fail(Fault::Kind::Illegal, "the matrix descriptor " + hex(descriptor) + " has no valid swizzle");
  return ofWgmma(descriptor, mnMajor);
}

FERRY_INLINE inline uint32_t SharedOperand::offsetOf(uint32_t line, uint32_t byte) const {
  // Eight lines of `width` bytes make a core matrix. The two offsets step from one to the next.
  const uint32_t width = std::max(swizzle.span, Chunk);
  const bool swapped = mnMajor && swizzle.span == 0;
  const uint32_t lineStep = swapped ? leadingOffset : strideOffset;
  const uint32_t byteStep = swapped ? strideOffset : leadingOffset;
  return swizzle(start + line % 8 * width + line / 8 * lineStep + (byte & (width - 1)) +
                 (byte >> std::countr_zero(width)) * byteStep);
}

const std::byte* SharedOperand::chunk(Warp& warp, Block& block, uint32_t line, uint32_t byte) const {
  return ChunkReader(warp, block).at(offsetOf(line, byte));
}

std::vector<uint32_t> SharedOperand::chunkOffsets(uint32_t lines, uint32_t bytes) const {
  const uint32_t perLine = bytes / Chunk;
  std::vector<uint32_t> chunks(size_t{lines} * perLine);
  for (uint32_t line = 0; line < lines; ++line)
    for (uint32_t index = 0; index < perLine; ++index)
      chunks[mnMajor ? index * lines + line : line * perLine + index] = offsetOf(line, index * Chunk);
  return chunks;
}

void SharedOperand::announce(const Warp& warp, const Block& block, uint32_t lines, uint32_t bytes) const {
  if (warp.cluster.observer)
    warp.cluster.observer->readOperand(block, *this, lines, bytes);
}

void SharedOperand::load(Warp& warp, Block& block, Mod type, Matrix& matrix, unsigned first, unsigned count,
                         bool padded) const {
  const unsigned bits = isa::bitsOf(type);
  if (mnMajor && (bits < 8 || bits == 32 || count * bits % 128 != 0))
    unsupported("an MN-major operand of " + llvm::Twine(count) + " ." + llvm::StringRef(info(type).name) + " elements");
  if (mnMajor)
    announce(warp, block, matrix.depth, count * bits / 8);
  else
    announce(warp, block, count, matrix.depth * (padded ? std::max(bits, 8U) : bits) / 8);
  if (bits < 8) {
    const unsigned perChunk = padded ? Chunk : Chunk * 8 / bits;
    const numeric::Format format = FloatType::of(type)->format;
    for (unsigned line = 0; line < count; ++line)
      for (unsigned k = 0; k < matrix.depth; k += perChunk) {
        const auto packed = loadAs<unsigned __int128>(chunk(warp, block, line, k / perChunk * Chunk));
        for (unsigned index = 0; index < perChunk; ++index)
          matrix.at(k + index, first + line) = static_cast<float>(numeric::decode(packed >> index * bits, format));
      }
    return;
  }

  withDecoder(type, [&](auto decode) {
    using T = llvm::function_traits<decltype(decode)>::template arg_t<0>;
    constexpr unsigned PerChunk = Chunk / sizeof(T);
    vectorised([&] {
      // Copies, which the stores below cannot alias.
      const SharedOperand self = *this;
      const ChunkReader reader(warp, block);
      const unsigned depth = matrix.depth;
      const size_t width = matrix.width;
      const unsigned lines = count;
      float* const values = &matrix.at(0, first);
      const auto chunkOf = [&](unsigned line, unsigned element) FERRY_INLINE {
        return loadAs<Vector<T, PerChunk>>(reader.at(self.offsetOf(line, element * sizeof(T))));
      };
      if (self.mnMajor) {
        for (unsigned k = 0; k < depth; ++k)
          for (unsigned i = 0; i < lines; i += PerChunk) {
            const auto elements = std::bit_cast<std::array<T, PerChunk>>(chunkOf(k, i));
            std::ranges::transform(elements, values + k * width + i, decode);
          }
        return;
      }
      for (unsigned i = 0; i < lines / 8 * 8; i += 8)
        for (unsigned k = 0; k < depth; k += PerChunk) {
          std::array<Vector<T, PerChunk>, 8> chunks;
#pragma GCC unroll 8
          for (unsigned line = 0; line < 8; ++line)
            chunks[line] = chunkOf(i | line, k);
          const std::array<T, 8 * PerChunk> elements = transposed<T>(chunks, std::make_index_sequence<8 * PerChunk>());
          std::array<float, 8 * PerChunk> decoded;
          FERRY_LANE_LOOP
          for (unsigned index = 0; index < decoded.size(); ++index)
            decoded[index] = decode(elements[index]);
#pragma GCC unroll 16
          for (unsigned index = 0; index < PerChunk; ++index)
            std::memcpy(values + (k + index) * width + i, &decoded[8 * index], 8 * sizeof(float));
        }
    });
  });
}

void multiplyIntoFragments(llvm::ArrayRef<Row*> registers, const Matrix& a, const Matrix& b) {
  // Register v of lane l holds row l / 4 + 8 * (v / 2 % 2) and column 8 * (v / 4) + 2 * (l % 4) + v % 2.
  Matrix rows(a.depth, a.width * 4);
  Matrix columns(b.depth, b.width);
  vectorised([&] {
    for (unsigned index = 0, count = a.depth * a.width; index < count; index += 4) {
      const auto four = loadAs<Vector<float, 4>>(&a.values[index]);
      const Floats spread = __builtin_shufflevector(four, four, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
      std::memcpy(&rows.values[index * 4], &spread, sizeof spread);
    }
    for (unsigned index = 0, count = b.depth * b.width; index < count; index += 8) {
      Vector<float, 8> eight;
      std::memcpy(&eight, &b.values[index], sizeof eight);
      eight = __builtin_shufflevector(eight, eight, 0, 2, 4, 6, 1, 3, 5, 7);
      std::memcpy(&columns.values[index], &eight, sizeof eight);
    }
  });
  const auto target = [registers = registers.data(), perWarp = b.width / 2](unsigned i, unsigned j) FERRY_INLINE {
    return registers[i / 4 * perWarp + j / 2 * 4 + i / 2 % 2 * 2 + j % 2]->data() + i % 2 * 16;
  };
  Product<4, decltype(target)>{target,        rows.values.data(), rows.width, a.width / 4, columns.values.data(),
                               columns.width, b.width / 4,        a.depth}
      .run();
}

void multiplyIntoColumns(float* d, const Matrix& a, Extent rows, const Matrix& b, Extent columns, Extent depth) {
  const auto target = [first = d + rows.first, stride = a.width](unsigned i, unsigned j)
                          FERRY_INLINE { return first + j * stride + i * 16; };
  Product<1, decltype(target)>{target,
                               &a.at(depth.first, rows.first),
                               a.width,
                               rows.count / 16,
                               &b.at(depth.first, columns.first),
                               b.width,
                               columns.count,
                               depth.count}
      .run();
}

double Accumulator::decode(uint32_t bits) const {
  if (type == Mod::s32)
    return static_cast<int32_t>(bits);
  return type == Mod::f16 ? numeric::halfToFloat(bits) : std::bit_cast<float>(bits);
}

uint32_t Accumulator::encode(double value) const {
  if (type == Mod::s32)
    return static_cast<int64_t>(saturates ? std::clamp<double>(value, INT32_MIN, INT32_MAX) : value);
  return type == Mod::f16 ? numeric::encode(value, numeric::F16) : std::bit_cast<uint32_t>(static_cast<float>(value));
}

} // namespace ferry::sim
