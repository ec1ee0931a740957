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
  case Mod::e2m1:
  case Mod::e2m3:
  case Mod::e3m2: {
    // The same bits in a half differ only by the exponent's bias.
    const Format format = FloatType::of(type)->format;
    return function([sign = static_cast<uint16_t>(format.signBit()), toSign = 16 - isa::bitsOf(type),
                     toMagnitude = 10 - format.mantissaBits,
                     scale = static_cast<float>(1 << (15 - format.bias()))](uint8_t bits) {
      return halfToFloat((bits & sign) << toSign | (bits & (sign - 1)) << toMagnitude) * scale;
    });
  }
  default: {
    const IntegerType integer = IntegerType::of(type);
    return function([mask = static_cast<int>(integer.mask()), sign = static_cast<int>(-integer.least())](uint8_t bits) {
      return static_cast<float>(((bits & mask) ^ sign) - sign);
    });
  }
  }
}

/// 16 elements of 4 or 6 bits, each to a byte. Bits above the element are left as they fall.
template <unsigned Bits, size_t... Index>
FERRY_INLINE inline Vector<uint8_t, Chunk> unpacked(const std::byte* from, std::index_sequence<Index...> /*indices*/) {
  Vector<uint8_t, Chunk> bytes{};
  std::memcpy(&bytes, from, Bits == 4 ? Chunk / 2 : Chunk);
  using Words = Vector<uint16_t, Chunk>;
  const auto low = __builtin_convertvector(__builtin_shufflevector(bytes, bytes, (Index * Bits / 8)...), Words);
  const auto high = __builtin_convertvector(__builtin_shufflevector(bytes, bytes, (Index * Bits / 8 + 1)...), Words);
  return __builtin_convertvector((low | high << 8) >> Words{(Index * Bits % 8)...}, Vector<uint8_t, Chunk>);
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
  if ((descriptor >> 49 & 7) != 0 && swizzle.span != 0)
    unsupported("a swizzled matrix descriptor with a base offset");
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
    vectorised([&, shift = index * containerBits(type)] {
      values = mapLanes([&](unsigned lane) { return decode(words[lane] >> shift); });
    });
  });
  return values;
}

void readFragment(llvm::ArrayRef<const Row*> registers, Mod type, bool tall, Matrix& matrix, unsigned first) {
  withDecoder(type, [&](auto decode) {
    vectorised([=, bits = containerBits(type), values = &matrix.at(0, first), width = size_t{matrix.width}] {
      const unsigned perWord = 32 / bits;
      for (size_t index = 0; index < registers.size(); ++index) {
        // Each thread of a quad has its own values of k, and each quad its own line.
        const auto byThread = transposed<uint32_t>(std::bit_cast<std::array<Vector<uint32_t, 4>, 8>>(*registers[index]),
                                                   std::make_index_sequence<WarpSize>());
        float* target = values + (tall ? index / 2 : index) * 4 * perWord * width + (tall ? index % 2 * 8 : 0);
        for (unsigned element = 0; element < perWord; ++element, target += width) {
          const Lanes<float> decoded =
              mapLanes([&, shift = element * bits](unsigned lane) { return decode(byThread[lane] >> shift); });
          for (size_t thread = 0; thread < 4; ++thread)
            std::memcpy(target + thread * perWord * width, &decoded[thread * 8], 8 * sizeof(float));
        }
      }
    });
  });
}

Lanes<float> scalesIn(const Row& words, Mod type, unsigned byte) {
  if (type == Mod::ue4m3)
    return elementsOf({mapLanes([&](unsigned lane) { return words[lane] & 0x7f7f7f7f; })}, Mod::e4m3, byte);
  // As numeric::decodeScale. The least is subnormal in a float.
  return mapLanes([&](unsigned lane) {
    const uint32_t bits = words[lane] >> byte * 8 & 0xff;
    return std::bit_cast<float>(bits << 23 | (bits == 0 || bits == 0xff ? 1U << 22 : 0));
  });
}

std::array<uint8_t, Chunk> unpackChunk(const std::byte* chunk, unsigned bits) {
  return vectorised([=] {
    constexpr auto Indices = std::make_index_sequence<Chunk>();
    return std::bit_cast<std::array<uint8_t, Chunk>>(bits == 4 ? unpacked<4>(chunk, Indices) & 0xf
                                                               : unpacked<6>(chunk, Indices) & 0x3f);
  });
}

SharedOperand SharedOperand::ofWgmma(uint64_t descriptor, bool mnMajor) {
  const unsigned mode = descriptor >> 62;
  return fromDescriptor(descriptor, {mode == 0 ? 0 : 256U >> mode}, mnMajor);
}

SharedOperand SharedOperand::ofTcgen05(uint64_t descriptor, bool mnMajor) {
  const unsigned mode = descriptor >> 61;
  if ((descriptor >> 52 & 1) != 0) {
    if (mode != 2 || mnMajor)
      fail(Fault::Kind::Illegal, "an absolute leading address needs a K-major operand with the 128-byte swizzle");
    SharedOperand operand = ofWgmma(descriptor, false);
    operand.firstByte = operand.start % operand.swizzle.span;
    operand.start -= operand.firstByte;
    operand.leadingOffset -= operand.start;
    return operand;
  }
  if (mode == 1)
    return fromDescriptor(descriptor, {128, 32}, mnMajor);
  if (mode % 2 != 0)
    fail(Fault::Kind::Illegal, "the matrix descriptor " + hex(descriptor) + " has no valid swizzle");
  return ofWgmma(descriptor, mnMajor);
}

FERRY_INLINE inline uint32_t SharedOperand::offsetOf(uint32_t line, uint32_t byte) const {
  // Eight lines of `width` bytes make a core matrix, or four with atoms of 32 bytes. The two offsets step from one to
  // the next.
  const uint32_t heightShift = swizzle.atom == Chunk ? 3 : 2;
  const uint32_t width = std::max(swizzle.span, Chunk);
  byte += firstByte;
  const bool swapped = mnMajor && swizzle.span == 0;
  const uint32_t lineStep = swapped ? leadingOffset : strideOffset;
  const uint32_t byteStep = swapped ? strideOffset : leadingOffset;
  return swizzle(start + (line & ((1 << heightShift) - 1)) * width + (line >> heightShift) * lineStep +
                 (byte & (width - 1)) + (byte >> std::countr_zero(width)) * byteStep);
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

template <typename Unpack, typename Decode>
void SharedOperand::fill(Warp& warp, Block& block, Matrix& matrix, unsigned first, unsigned count, Unpack unpack,
                         Decode decode) const {
  using T = llvm::function_traits<Decode>::template arg_t<0>;
  constexpr unsigned PerChunk = Chunk / sizeof(T);
  vectorised([&] {
    // Copies, which the stores below cannot alias.
    const SharedOperand self = *this;
    const ChunkReader reader(warp, block);
    const Decode valueOf = decode;
    const unsigned depth = matrix.depth;
    const size_t width = matrix.width;
    const unsigned lines = count;
    float* const values = &matrix.at(0, first);
    const auto chunkOf = [&, unpack](unsigned line, unsigned element) FERRY_INLINE {
      return unpack([&](uint32_t byte) FERRY_INLINE { return reader.at(self.offsetOf(line, byte)); }, element);
    };
    if (self.mnMajor) {
      for (unsigned k = 0; k < depth; ++k)
        for (unsigned i = 0; i < lines; i += PerChunk) {
          const auto elements = std::bit_cast<std::array<T, PerChunk>>(chunkOf(k, i));
          std::ranges::transform(elements, values + k * width + i, valueOf);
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
          decoded[index] = valueOf(elements[index]);
#pragma GCC unroll 16
        for (unsigned index = 0; index < PerChunk; ++index)
          std::memcpy(values + (k + index) * width + i, &decoded[8 * index], 8 * sizeof(float));
      }
  });
}

void SharedOperand::load(Warp& warp, Block& block, Mod type, Matrix& matrix, unsigned first, unsigned count,
                         bool padded) const {
  const unsigned bits = isa::bitsOf(type);
  const unsigned pitch = padded ? std::max(bits, 8U) : bits;
  if ((swizzle.atom != Chunk) != (mnMajor && bits == 32))
    fail(Fault::Kind::Illegal,
         "an MN-major .tf32 operand needs the swizzle with 32-byte atoms, and no other may use it");
  if (mnMajor && (pitch < 8 || count * pitch % 128 != 0))
    fail(Fault::Kind::Illegal, "an operand of " + llvm::Twine(count) + " ." + llvm::StringRef(info(type).name) +
                                   " elements cannot be MN-major");
  if (mnMajor)
    announce(warp, block, matrix.depth, count * pitch / 8);
  else
    announce(warp, block, count, matrix.depth * pitch / 8);

  withDecoder(type, [&]<typename Decode>(Decode decode) {
    using T = llvm::function_traits<Decode>::template arg_t<0>;
    const auto unpack = [=](auto chunkAt, unsigned element) FERRY_INLINE {
      // Only the decoders of several formats have a state, and only their elements can be narrower than a byte.
      if constexpr (!std::is_empty_v<Decode>) {
        const unsigned byte = element * pitch / 8;
        if (bits == 4)
          return unpacked<4>(chunkAt(byte / Chunk * Chunk) + byte % Chunk, std::make_index_sequence<Chunk>());
        if (bits == 6)
          return unpacked<6>(chunkAt(byte), std::make_index_sequence<Chunk>());
      }
      return loadAs<Vector<T, Chunk / sizeof(T)>>(chunkAt(element * sizeof(T)));
    };
    fill(warp, block, matrix, first, count, unpack, decode);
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

void multiplyScaledTile(float* d, const Matrix& a, unsigned firstRow, const Lanes<float>& rowScales, const Matrix& b,
                        Extent columns, const Lanes<float>& columnScales, Extent depth) {
  alignas(64) std::array<Lanes<float>, WarpSize> sums{};
  const auto target = [&](unsigned i, unsigned j) FERRY_INLINE { return sums[j].data() + i * 16; };
  Product<1, decltype(target)>{target,
                               &a.at(depth.first, firstRow),
                               a.width,
                               WarpSize / 16,
                               &b.at(depth.first, columns.first),
                               b.width,
                               columns.count,
                               depth.count}
      .run();
  vectorised([&] {
    // In doubles, since one scale may undo another that a float could not bear.
    const Lanes<double> scales = mapLanes([&](unsigned lane) -> double { return rowScales[lane]; });
    for (unsigned column = 0; column < columns.count; ++column, d += a.width) {
      const Lanes<float> totals = mapLanes([&, scale = double{columnScales[column]}](unsigned lane) {
        return d[lane] + static_cast<float>(sums[column][lane] * scales[lane] * scale);
      });
      std::memcpy(d, &totals, sizeof totals);
    }
  });
}

void Accumulator::add(Row& cells, float kept, const float* sums, Mask lanes) const {
  vectorised([&] {
    const auto update = [&](auto add) FERRY_INLINE {
      cells = {mapLanes([&, mask = kept == 0 ? 0 : ~0U](unsigned lane) {
        const uint32_t sum = add(cells[lane] & mask, sums[lane]);
        return contains(lanes, lane) ? sum : cells[lane];
      })};
    };
    if (type == Mod::f32)
      update([=](uint32_t old, float sum) { return std::bit_cast<uint32_t>(std::bit_cast<float>(old) * kept + sum); });
    else if (type == Mod::f16)
      update([=](uint32_t old, float sum) { return numeric::floatToHalf(numeric::halfToFloat(old) * kept + sum); });
    else if (saturates)
      update([](int32_t old, float sum) {
        return std::clamp<int64_t>(int64_t{old} + static_cast<int32_t>(sum), INT32_MIN, INT32_MAX);
      });
    else
      update([](uint32_t old, float sum) { return old + static_cast<int32_t>(sum); });
  });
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
