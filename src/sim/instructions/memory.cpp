// Loads, stores, and the stack.
#include "sim/cluster.h"
#include "sim/decoder.h"
#include "sim/instructions/types.h"

namespace ferry::sim {
namespace {

bool isStrong(const Decoder& decoder) {
  const Mod semantics = decoder.get(FieldName::semantics);
  return (semantics != Mod::None && semantics != Mod::weak) || decoder.has(Mod::cv);
}

/// Elements of 32 bits or more are moved word by word.
llvm::ArrayRef<Value> piecesOf(Decoder& decoder, Role role) {
  const unsigned words = isa::bitsOf(decoder.type()) / 32;
  if (words <= 1)
    return decoder.values(role);
  llvm::SmallVector<Value, 8> pieces;
  for (const Value value : decoder.values(role))
    for (unsigned word = 0; word < words; ++word)
      pieces.push_back(value.word(word));
  return decoder.keep(pieces);
}

template <typename Function>
void withPiece(Mod type, Function function) {
  const unsigned bits = isa::bitsOf(type);
  bits == 8 ? function(uint8_t{}) : bits == 16 ? function(uint16_t{}) : function(uint32_t{});
}

/// The unused bytes of a load may lie past an allocation, or be another thread's to write. They read as zeros here.
Lanes<std::byte*> gatherUsed(Warp& warp, Mask active, Access access, Space space, const Lanes<uint64_t>& addresses,
                             unsigned size, Mask used, Lanes<std::array<std::byte, 32>>& copies) {
  for (const unsigned lane : lanesOf(active))
    forEachRun(used & llvm::maskTrailingOnes<Mask>(size), [&](unsigned first, unsigned count) {
      std::memcpy(&copies[lane][first],
                  warp.access(lane, access, space, addresses[lane] + first, count, first == 0 ? size : 1), count);
    });
  return mapLanes([&](unsigned lane) { return copies[lane].data(); });
}

void zero(Warp& warp, llvm::ArrayRef<Value> pieces, Mask lanes) {
  for (const Value piece : pieces)
    for (const unsigned lane : lanesOf(lanes))
      warp.set(piece, lane, 0);
}

void decodeLoad(Decoder& decoder) {
  const Space space = decoder.space();
  const Access access = isStrong(decoder) ? Access::StrongRead : Access::Read;
  const Address address = decoder.address(Role::a);
  const llvm::ArrayRef<Value> pieces = piecesOf(decoder, Role::d);
  const bool isSigned = IntegerType::of(decoder.type()).isSigned;
  withPiece(decoder.type(), [&]<typename T>(T) {
    const uint32_t sign = isSigned ? 1U << (sizeof(T) * 8 - 1) : 0;
    const unsigned size = pieces.size() * sizeof(T);
    const auto load = [=](Warp& warp, Mask active, const Lanes<std::byte*>& sources) {
      for (size_t index = 0; index < pieces.size(); ++index) {
        const Lanes<uint32_t> words = mapLanes([&](unsigned lane) -> uint32_t {
          T piece;
          std::memcpy(&piece, sources[lane] + index * sizeof(T), sizeof(T));
          return (piece ^ sign) - sign;
        });
        warp.write(pieces[index], words, active);
        if (pieces[index].rows > 1)
          warp.write(pieces[index].word(1), mapLanes([&](unsigned lane) -> int32_t {
                       return isSigned ? static_cast<int32_t>(words[lane]) >> 31 : 0;
                     }),
                     active);
      }
    };
    if (const std::optional<uint32_t> used = decoder.usedBytes())
      return decoder.emit([=, used = *used](Warp& warp, Mask active) {
        Lanes<std::array<std::byte, 32>> copies{};
        load(warp, active, gatherUsed(warp, active, access, space, warp.read(address), size, used, copies));
      });
    decoder.emitVectorised([=](Warp& warp, Mask active) {
      const Lanes<uint64_t> addresses = warp.read(address);
      const Mask excused = warp.excusedOverruns(active, space, addresses, size);
      if (excused != 0) [[unlikely]] {
        zero(warp, pieces, excused);
        active &= ~excused;
      }
      if (active != 0)
        load(warp, active, warp.accessAll(active, access, space, addresses, size));
    });
  });
}

void decodeStore(Decoder& decoder) {
  const Space space = decoder.space();
  const Access access = isStrong(decoder) ? Access::StrongWrite : Access::Write;
  const Address address = decoder.address(Role::a);
  if (llvm::any_of(decoder.function().elementsOf(decoder.operand(Role::b)),
                   [](const ptx::Operand& element) { return element.kind == ptx::Operand::Kind::Sink; }))
    unsupported("a store that skips elements");
  const llvm::ArrayRef<Value> pieces = piecesOf(decoder, Role::b);
  withPiece(decoder.type(), [&]<typename T>(T) {
    decoder.emitVectorised([=](Warp& warp, Mask active) {
      const Lanes<uint64_t> addresses = warp.read(address);
      active &= ~warp.excusedOverruns(active, space, addresses, pieces.size() * sizeof(T));
      if (active == 0)
        return;
      const Lanes<std::byte*> targets = warp.accessAll(active, access, space, addresses, pieces.size() * sizeof(T));
      for (size_t index = 0; index < pieces.size(); ++index) {
        const Row& words = *warp.rowsOf(pieces[index]);
        for (const unsigned lane : lanesOf(active))
          std::memcpy(targets[lane] + index * sizeof(T), &words[lane], sizeof(T));
      }
      Observer* observer = access == Access::Write ? warp.cluster.observer.get() : nullptr;
      for (size_t index = 0; observer && index < pieces.size(); ++index)
        for (const unsigned lane : lanesOf(active))
          if (std::memcmp(targets[lane] + index * sizeof(T), &(*warp.rowsOf(pieces[index]))[lane], sizeof(T)) != 0)
            return observer->lostStore(warp, lane, space, addresses, active, pieces.size() * sizeof(T));
    });
  });
}

void decodeZeroing(Decoder& decoder) {
  const Address address = decoder.address(Role::a);
  decoder.emitForEachLane([=, space = decoder.space(), size = decoder.value(Role::size)](Warp& warp, unsigned lane) {
    const uint64_t bytes = warp.get(size, lane);
    std::memset(warp.access(lane, Access::Write, space, warp.get(address, lane), bytes, 8), 0, bytes);
  });
}

/// It does nothing, but an observer needs to know which tensor map it acquires.
/// libcu++'s tests read what a bulk store wrote after no more than a wait for its source, and a fence of the device.
void decodeFence(Decoder& decoder) {
  if (decoder.has(Mod::cta) || decoder.has(Mod::cluster) || decoder.has(Mod::acquire))
    decoder.emitNothing();
  else
    decoder.emit([](Warp& warp, Mask active) { warp.cluster.async.finishWrites(warp, active); });
}

void decodeProxyFence(Decoder& decoder) {
  if (!decoder.given(Role::tensorMap))
    return decoder.emitNothing();
  decoder.emitForEachLane([map = decoder.address(Role::tensorMap)](Warp& warp, unsigned lane) {
    if (warp.cluster.observer)
      warp.cluster.observer->acquiredMap(warp.get(map, lane));
  });
}

void decodeAlloca(Decoder& decoder) {
  const uint64_t alignment = std::clamp<int64_t>(decoder.operand(Role::alignment).value, 8, 1 << 23);
  const Value size = decoder.value(Role::size);
  decoder.emitForEachLane([=, d = decoder.result()](Warp& warp, unsigned lane) {
    warp.set(d, lane, warp.stacks.push(lane, warp.get(size, lane), alignment));
  });
}

} // namespace

bool decodeMemory(Decoder& decoder) {
  switch (decoder.op()) {
  case Op::ld:
  case Op::ldu: decodeLoad(decoder); break;
  case Op::st: decodeStore(decoder); break;
  case Op::st_bulk: decodeZeroing(decoder); break;
  case Op::alloca: decodeAlloca(decoder); break;
  case Op::stacksave:
    decoder.emitForEachLane(
        [d = decoder.result()](Warp& warp, unsigned lane) { warp.set(d, lane, warp.stacks.top(lane)); });
    break;
  case Op::stackrestore:
    decoder.emitForEachLane(
        [a = decoder.value(Role::a)](Warp& warp, unsigned lane) { warp.stacks.popTo(lane, warp.get(a, lane)); });
    break;
  // There are no caches, and accesses happen in one order that all threads see.
  case Op::prefetch:
  case Op::prefetchu:
  case Op::applypriority:
  case Op::discard:
  case Op::membar_proxy: decoder.emitNothing(); break;
  case Op::membar:
  case Op::fence: decodeFence(decoder); break;
  case Op::fence_proxy: decodeProxyFence(decoder); break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
