// Atomic operations. They need no atomics of the host's: only one cluster at a time may use them on global memory.
#include "sim/decoder.h"
#include "sim/instructions/reduction.h"

#include <cmath>

namespace ferry::sim {

Reduction::Reduction(Mod operation, Mod type, bool flush)
    : operation_(operation), integer_(IntegerType::of(type)), float_(FloatType::of(type)), size_(isa::bitsOf(type) / 8),
      flush_(flush && type == Mod::f32) {}

uint64_t Reduction::combine(uint64_t old, uint64_t operand) const {
  if (float_ && float_->format == numeric::F32 && float_->count == 1 && operation_ == Mod::add) {
    const auto flushed = [&](uint32_t bits) -> uint32_t { return flush_ ? numeric::F32.flush(bits) : bits; };
    const float sum = std::bit_cast<float>(flushed(old)) + std::bit_cast<float>(flushed(operand));
    return std::isnan(sum) ? numeric::F32.canonicalNan() : flushed(std::bit_cast<uint32_t>(sum));
  }
  if (float_) {
    uint64_t packed = 0;
    for (unsigned index = 0; index < float_->count; ++index) {
      const double a = float_->decode(old, index, flush_);
      const double b = float_->decode(operand, index, flush_);
      // A sum of narrow formats, rounded to a double first, still rounds correctly.
      const double result = operation_ == Mod::add ? a + b : operation_ == Mod::min ? std::fmin(a, b) : std::fmax(a, b);
      packed |= Encoder{.format = float_->format, .flush = flush_}(result) << index * float_->stride;
    }
    return packed;
  }
  const Wide a = integer_.decode(old);
  const Wide b = integer_.decode(operand);
  switch (operation_) {
  case Mod::add: return a + b;
  case Mod::and_: return a & b;
  case Mod::or_: return a | b;
  case Mod::xor_: return a ^ b;
  case Mod::min: return std::min(a, b);
  case Mod::max: return std::max(a, b);
  case Mod::inc: return a >= b ? 0 : a + 1;
  default: return a == 0 || a > b ? b : a - 1;
  }
}

uint64_t Reduction::apply(std::byte* element, uint64_t operand) const {
  uint64_t old = 0;
  std::memcpy(&old, element, size_);
  const uint64_t result = combine(old, operand);
  std::memcpy(element, &result, size_);
  return old;
}

void Reduction::applyAll(std::byte* target, const std::byte* source, size_t bytes) const {
  for (size_t offset = 0; offset < bytes; offset += size_) {
    uint64_t operand = 0;
    std::memcpy(&operand, source + offset, size_);
    apply(target + offset, operand);
  }
}

namespace {

void decodeExchange(Decoder& decoder) {
  const Space space = decoder.space();
  const Address address = decoder.address(Role::a);
  const unsigned size = isa::bitsOf(decoder.type()) / 8;
  const bool compares = decoder.has(Mod::cas);
  const Value b = decoder.value(Role::b);
  const Value replacement = compares ? decoder.value(Role::c) : b;
  decoder.emitForEachLane([=, d = decoder.result()](Warp& warp, unsigned lane) {
    using Words = std::array<uint32_t, 4>;
    const unsigned count = llvm::divideCeil(size, 4);
    const auto wordsOf = [&](Value value) {
      Words words{};
      for (unsigned word = 0; word < count; ++word)
        words[word] = warp.get(value.word(word), lane);
      return words;
    };
    std::byte* bytes = warp.access(lane, Access::Atomic, space, warp.get(address, lane), size, size);
    Words old{};
    std::memcpy(old.data(), bytes, size);
    if (!compares || std::memcmp(bytes, wordsOf(b).data(), size) == 0)
      std::memcpy(bytes, wordsOf(replacement).data(), size);
    for (unsigned word = 0; word < count; ++word)
      warp.set(d.word(word), lane, old[word]);
  });
}

void decodeReduction(Decoder& decoder) {
  if (decoder.type() == Mod::b128)
    fail(Fault::Kind::Invalid, "only exch and cas take 128 bits");
  const Space space = decoder.space();
  const Address address = decoder.address(Role::a);
  const Reduction global(decoder.get(FieldName::operation), decoder.type(), true);
  const Reduction shared(decoder.get(FieldName::operation), decoder.type(), false);
  const llvm::ArrayRef<Value> operands = decoder.values(Role::b);
  const llvm::ArrayRef<Value> results = decoder.values(Role::d);
  const unsigned size = global.size() * operands.size();
  decoder.emitForEachLane([=](Warp& warp, unsigned lane) {
    const uint64_t at = warp.get(address, lane);
    const Reduction& reduction = (space == Space::Generic ? spaceOf(at) : space) == Space::Global ? global : shared;
    std::byte* bytes = warp.access(lane, results.empty() ? Access::Update : Access::Atomic, space, at, size, size);
    std::array<uint64_t, 8> old{};
    for (auto [index, operand] : llvm::enumerate(operands))
      old[index] = reduction.apply(bytes + index * reduction.size(), warp.get(operand, lane));
    for (auto [index, result] : llvm::enumerate(results))
      warp.set(result, lane, old[index]);
  });
}

} // namespace

bool decodeAtomic(Decoder& decoder) {
  if (decoder.op() != Op::atom && decoder.op() != Op::red)
    return false;
  decoder.has(Mod::cas) || decoder.has(Mod::exch) ? decodeExchange(decoder) : decodeReduction(decoder);
  return true;
}

} // namespace ferry::sim
