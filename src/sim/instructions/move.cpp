// Moves, special registers, and arithmetic on addresses.
#include "sim/cluster.h"
#include "sim/decoder.h"

namespace ferry::sim {
namespace {

using isa::Special;

void copyWords(Decoder& decoder, Value to, Value from, unsigned words) {
  decoder.emitVectorised([=](Warp& warp, Mask active) {
    for (unsigned word = 0; word < words; ++word)
      warp.write(to.word(word), warp.read<uint32_t>(from.word(word)), active);
  });
}

/// The parts of a packed register.
llvm::ArrayRef<Value> partsOf(Decoder& decoder, Role role, unsigned bits) {
  const Mod type = bits == 64 ? Mod::b64 : bits == 32 ? Mod::b32 : bits == 16 ? Mod::b16 : Mod::b8;
  llvm::SmallVector<Value, 4> parts;
  for (const ptx::Operand& element : decoder.function().elementsOf(decoder.operand(role)))
    parts.push_back(decoder.value(element, type));
  return decoder.keep(parts);
}

void decodePacking(Decoder& decoder, bool packs) {
  const int64_t count = decoder.operand(packs ? Role::a : Role::d).value;
  const unsigned bits = count == 2 || count == 4 ? isa::bitsOf(decoder.type()) / count : 0;
  if (bits < 8)
    fail(Fault::Kind::Invalid, "mov packs and unpacks 2 or 4 parts of at least 8 bits");
  const llvm::ArrayRef<Value> parts = partsOf(decoder, packs ? Role::a : Role::d, bits);
  const Value whole = decoder.value(packs ? Role::d : Role::a);
  if (bits >= 32) {
    for (auto [index, part] : llvm::enumerate(parts)) {
      const Value within = whole.word(index * bits / 32);
      copyWords(decoder, packs ? within : part, packs ? part : within, bits / 32);
    }
  } else if (packs) {
    decoder.emitVectorised([=](Warp& warp, Mask active) {
      Lanes<uint64_t> packed{};
      for (const Value part : llvm::reverse(parts))
        packed = mapLanes([&, mask = (1U << bits) - 1, words = warp.read<uint32_t>(part)](unsigned lane) {
          return packed[lane] << bits | (words[lane] & mask);
        });
      warp.write(whole, packed, active);
    });
  } else {
    decoder.emitVectorised([=](Warp& warp, Mask active) {
      const Lanes<uint64_t> packed = warp.read<uint64_t>(whole);
      for (unsigned index = 0; index < parts.size(); ++index)
        warp.write(parts[index], mapLanes([&](unsigned lane) -> uint32_t { return packed[lane] >> index * bits; }),
                   active);
    });
  }
}

void decodeMov(Decoder& decoder) {
  // ptxas makes a copy of an accumulator vanish, or else waits for it.
  if (decoder.isAccumulator(decoder.operand(Role::a)) || decoder.isAccumulator(decoder.operand(Role::d)))
    decoder.emit([](Warp& warp, Mask) { warp.cluster.async.waitForAll(warp.warpgroupLeader(), Unit::Wgmma); });

  const bool packs = decoder.operand(Role::a).kind == ptx::Operand::Kind::List;
  if (packs || decoder.operand(Role::d).kind == ptx::Operand::Kind::List)
    return decodePacking(decoder, packs);
  const Value a = decoder.value(Role::a);
  const Value d = decoder.value(Role::d);
  if (decoder.type() == Mod::pred)
    decoder.emit([=](Warp& warp, Mask active) { warp.setMask(d, warp.mask(a), active); });
  else
    copyWords(decoder, d, a, llvm::divideCeil(isa::bitsOf(decoder.type()), 32));
}

void decodeAddressConversion(Decoder& decoder) {
  const uint64_t window = windowOf(decoder.space());
  if (decoder.type() != Mod::u64)
    unsupported("32-bit generic addresses");
  decoder.vectorwise([offset = decoder.has(Mod::to) ? -window : window](uint64_t a) { return a + offset; });
}

void decodeSpaceTest(Decoder& decoder) {
  const Space space = decoder.space();
  const Value a = decoder.value(Role::a);
  decoder.emit([=, p = decoder.result()](Warp& warp, Mask active) {
    const auto isInside = [&](unsigned lane) {
      const uint64_t address = warp.get(a, lane);
      const Space found = spaceOf(address);
      if (space == Space::Shared)
        return found == Space::SharedCluster && static_cast<uint32_t>(address) >> SharedRankShift == warp.block.rank;
      // The window of the kernel's parameters lies within the global one.
      return found == space || (space == Space::Global && found == Space::Param);
    };
    warp.setMask(p, lanesWhere(isInside), active);
  });
}

/// The specials of a vector such as %tid, which are named .w, .x, .y and .z in that order.
struct SpecialVector {
  Special w;
  Dim3 (*read)(const Warp& warp, unsigned lane);
};

constexpr std::array<SpecialVector, 8> SpecialVectors{{
    {Special::tid_w,
     [](const Warp& warp, unsigned lane) {
       return warp.cluster.grid.launch.block.pointAt(warp.index * WarpSize + lane);
     }},
    {Special::ntid_w, [](const Warp& warp, unsigned) { return warp.cluster.grid.launch.block; }},
    {Special::ctaid_w, [](const Warp& warp, unsigned) { return warp.block.id; }},
    {Special::nctaid_w, [](const Warp& warp, unsigned) { return warp.cluster.grid.launch.grid; }},
    {Special::clusterid_w,
     [](const Warp& warp, unsigned) { return warp.cluster.grid.shape.pointAt(warp.cluster.index); }},
    {Special::nclusterid_w, [](const Warp& warp, unsigned) { return warp.cluster.grid.shape; }},
    {Special::cluster_ctaid_w,
     [](const Warp& warp, unsigned) { return warp.cluster.grid.clusterShape.pointAt(warp.block.rank); }},
    {Special::cluster_nctaid_w, [](const Warp& warp, unsigned) { return warp.cluster.grid.clusterShape; }},
}};

uint64_t readScalarSpecial(Special special, const Warp& warp, unsigned lane) {
  constexpr uint64_t TicksPerRound = 1000;
  const Grid& grid = warp.cluster.grid;
  // An H100 has fewer, and programs size what they index with %smid by the GPU's count.
  const uint64_t multiprocessors = grid.program.module().target.sm() <= 90 ? 132 : Multiprocessors;
  const uint64_t time = warp.cluster.clock() * TicksPerRound;
  switch (special) {
  case Special::laneid: return lane;
  case Special::warpid: return warp.index;
  case Special::nwarpid: return 64;
  case Special::smid: return (warp.cluster.index * warp.cluster.blocks.size() + warp.block.rank) % multiprocessors;
  case Special::nsmid: return multiprocessors;
  case Special::gridid: return 1;
  case Special::envreg1: return grid.launch.gridWorkspace >> 32;
  case Special::envreg2: return static_cast<uint32_t>(grid.launch.gridWorkspace);
  case Special::lanemask_eq: return maskOf(lane);
  case Special::lanemask_lt: return maskOf(lane) - 1;
  case Special::lanemask_le: return maskOf(lane) * 2 - 1;
  case Special::lanemask_ge: return ~(maskOf(lane) - 1);
  case Special::lanemask_gt: return ~(maskOf(lane) * 2 - 1);
  case Special::clock:
  case Special::clock64:
  case Special::globaltimer:
  case Special::globaltimer_lo: return time;
  case Special::clock_hi:
  case Special::globaltimer_hi: return time >> 32;
  case Special::cluster_ctarank: return warp.block.rank;
  case Special::cluster_nctarank: return warp.cluster.blocks.size();
  case Special::dynamic_smem_size: return grid.launch.dynamicSharedBytes;
  case Special::total_smem_size: return llvm::alignTo(grid.sharedEnd() - ReservedSharedBytes, 128);
  case Special::aggr_smem_size: return llvm::alignTo(grid.sharedEnd(), 128);
  default: unsupported("the special register %" + llvm::StringRef(info(special).name));
  }
}

} // namespace

Value decodeSpecial(Decoder& decoder, Special special) {
  if (special == Special::is_explicit_cluster) {
    const Value p = decoder.temporaryPredicate();
    decoder.emit(
        [=](Warp& warp, Mask active) { warp.setMask(p, warp.cluster.grid.explicitCluster ? AllLanes : 0, active); });
    return p;
  }
  const Value d = decoder.temporary(2);
  for (const SpecialVector& vector : SpecialVectors) {
    const unsigned component = static_cast<unsigned>(special) - static_cast<unsigned>(vector.w);
    if (component > 3)
      continue;
    decoder.emitVectorised([=, read = vector.read, byLane = vector.w == Special::tid_w](Warp& warp, Mask active) {
      Dim3 point = read(warp, 0);
      const Dim3 shape = warp.cluster.grid.launch.block;
      const auto pick = [&] { return std::array{0U, point.x, point.y, point.z}[component]; };
      if (!byLane || point.x + WarpSize <= shape.x)
        return warp.write(d, mapLanes([first = pick(), step = byLane && component == 1](unsigned lane) -> uint64_t {
                            return first + (step ? lane : 0);
                          }),
                          active);
      for (unsigned lane = 0; lane < WarpSize; ++lane) {
        if (contains(active, lane))
          warp.set(d, lane, pick());
        if (++point.x == shape.x)
          point = read(warp, lane + 1);
      }
    });
    return d;
  }
  decoder.emit([=](Warp& warp, Mask active) {
    for (const unsigned lane : lanesOf(active))
      warp.set(d, lane, readScalarSpecial(special, warp, lane));
  });
  return d;
}

bool decodeMove(Decoder& decoder) {
  switch (decoder.op()) {
  case Op::mov: decodeMov(decoder); break;
  case Op::cvta: decodeAddressConversion(decoder); break;
  case Op::isspacep: decodeSpaceTest(decoder); break;
  case Op::mapa:
    decoder.lanewise([](uint64_t a, uint64_t rank) {
      return (a & ~(uint64_t{0xff} << SharedRankShift)) | std::min<uint64_t>(rank, 0xff) << SharedRankShift;
    });
    break;
  case Op::getctarank: decoder.lanewise([](uint64_t a) { return a >> SharedRankShift & 0xff; }); break;
  case Op::createpolicy: copyWords(decoder, decoder.result(), decoder.constant(0), 2); break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
