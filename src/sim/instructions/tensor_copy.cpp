// Copies through a tensor map, and changes to one. A copy reads its map when it is issued.
#include "sim/instructions/delivery.h"
#include "sim/units/tensor_box.h"

namespace ferry::sim {
namespace {

constexpr uint32_t TileAlignment = 128;

/// The operands that select a box.
class BoxOperands {
public:
  explicit BoxOperands(Decoder& decoder)
      : map_(decoder.address(Role::tensorMap)), coordinates_(decoder.values(Role::coords)),
        offsets_(decoder.values(Role::im2colInfo)), rank_(decoder.number(FieldName::dim)) {
    switch (decoder.get(FieldName::mode)) {
    case Mod::None:
    case Mod::tile: break;
    case Mod::tile_gather4:
    case Mod::tile_scatter4: mode_ = TensorBox::Mode::FourRows; break;
    case Mod::im2col:
    case Mod::im2col_no_offs: mode_ = TensorBox::Mode::Im2col; break;
    default: unsupported("the wide im2col modes, whose layout the ISA does not give");
    }
  }

  llvm::SmallVector<Value> values() const {
    llvm::SmallVector<Value> all{map_.base};
    llvm::append_range(all, llvm::concat<const Value>(coordinates_, offsets_));
    return all;
  }

  TensorBox read(Warp& warp, unsigned lane) const {
    TensorBox::Coordinates start{};
    TensorBox::Coordinates offsets{};
    for (auto [index, value] : llvm::enumerate(coordinates_))
      start[index] = static_cast<int32_t>(warp.get(value, lane));
    for (auto [index, value] : llvm::enumerate(offsets_))
      offsets[index] = static_cast<uint16_t>(warp.get(value, lane));
    const uint64_t address = warp.get(map_, lane);
    if (spaceOf(address) == Space::Local || spaceOf(address) == Space::SharedCluster)
      fail(Fault::Kind::Illegal,
           "the tensor map is in " + nameOf(spaceOf(address)) +
               " memory; it must be in global or constant memory, or a __grid_constant__ parameter");
    const std::byte* map =
        warp.access(lane, Access::Read, Space::Generic, address, TensorMap::Size, TensorMap::Alignment);
    return {TensorMap::decode(map), mode_, rank_, start, offsets};
  }

private:
  Address map_;
  llvm::ArrayRef<Value> coordinates_;
  llvm::ArrayRef<Value> offsets_;
  unsigned rank_;
  TensorBox::Mode mode_ = TensorBox::Mode::Tile;
};

void decodeLoad(Decoder& decoder) {
  const Delivery delivery(decoder, Role::dstMem, decoder.space(FieldName::dst));
  decoder.emitForEachLane([=, operands = BoxOperands(decoder)](Warp& warp, unsigned lane) {
    const TensorBox box = operands.read(warp, lane);
    delivery.issue(warp, lane, {box.sharedBytes(), TileAlignment, box.transferredBytes()},
                   [=, &warp](std::byte* tile, uint32_t address) { box.load(warp, lane, tile, address); });
  });
}

bool canReduce(Mod operation, Mod type) {
  const auto among = [&](std::initializer_list<Mod> types) { return llvm::is_contained(types, type); };
  using enum Mod;
  switch (operation) {
  case add: return among({u32, s32, u64, f16, bf16, f32});
  case min:
  case max: return among({u32, s32, u64, s64, f16, bf16});
  case inc:
  case dec: return type == u32;
  default: return among({u32, s32, u64, s64});
  }
}

void decodeStore(Decoder& decoder) {
  const Address source = decoder.address(Role::srcMem);
  const Mod operation = decoder.get(FieldName::operation);
  const BoxOperands operands(decoder);
  const auto issue = [=](Warp& warp, Mask lanes) {
    const unsigned lane = firstLane(lanes);
    const TensorBox box = operands.read(warp, lane);
    box.checkForStore(operation != Mod::None);
    std::optional<Reduction> reduction;
    if (operation != Mod::None && !canReduce(operation, box.elementType()))
      fail(Fault::Kind::Illegal, "a tensor of ." + llvm::StringRef(info(box.elementType()).name) +
                                     " cannot be reduced with ." + llvm::StringRef(info(operation).name));
    if (operation != Mod::None)
      reduction.emplace(operation, box.elementType(), true);
    const uint32_t address = warp.get(source, lane);
    issueFromShared(warp, lanes, address, box.sharedBytes(), TileAlignment,
                    [=, &warp](const std::byte* tile) { box.store(warp, lane, tile, address, reduction); });
  };
  llvm::SmallVector<Value> inputs = operands.values();
  inputs.push_back(source.base);
  decoder.emit([=, inputs = decoder.keep(inputs)](Warp& warp, Mask active) {
    forEachAlike(warp, active, inputs, operation != Mod::None, [&](Mask lanes) { issue(warp, lanes); });
  });
}

void replaceField(TensorMap& map, Mod field, unsigned ordinal, uint64_t value) {
  switch (field) {
  case Mod::global_address: map.address = value; break;
  case Mod::rank: map.rank = value + 1; break;
  case Mod::box_dim: map.box[ordinal] = value; break;
  case Mod::global_dim: map.dims[ordinal] = value; break;
  case Mod::element_stride: map.elementStrides[ordinal] = value; break;
  case Mod::global_stride:
    if (ordinal < map.strides.size())
      map.strides[ordinal] = value;
    break;
  case Mod::elemtype: map.element = static_cast<TensorMap::Element>(value); break;
  case Mod::interleave_layout: map.interleave = value; break;
  case Mod::swizzle_mode:
    if (value > 3)
      unsupported("the 96-byte swizzle");
    map.swizzleMode = value;
    break;
  case Mod::swizzle_atomicity: map.atomicity = value; break;
  default: map.fillsNan = value != 0; break;
  }
}

void decodeReplace(Decoder& decoder) {
  const Address address = decoder.address(Role::tensorMap);
  const Space space = decoder.space();
  const Mod field = decoder.get(FieldName::field);
  const auto ordinal = static_cast<unsigned>(decoder.operand(Role::ordinal).value);
  decoder.emitForEachLane([=, value = decoder.value(Role::value)](Warp& warp, unsigned lane) {
    std::byte* bytes =
        warp.access(lane, Access::Write, space, warp.get(address, lane), TensorMap::Size, TensorMap::Alignment);
    TensorMap map = TensorMap::decode(bytes);
    replaceField(map, field, ordinal, warp.get(value, lane));
    map.encode(bytes);
  });
}

void decodePublish(Decoder& decoder) {
  const Address destination = decoder.address(Role::dstMem);
  const Address source = decoder.address(Role::srcMem);
  decoder.convergeWarp();
  decoder.emit([=](Warp& warp, Mask active) {
    const unsigned lane = firstLane(active);
    const auto bytesAt = [&](Access access, Space space, Address address) {
      return warp.access(lane, access, space, warp.get(address, lane), TensorMap::Size, TensorMap::Alignment);
    };
    std::memcpy(bytesAt(Access::Write, Space::Global, destination), bytesAt(Access::Read, Space::Shared, source),
                TensorMap::Size);
  });
}

} // namespace

bool decodeTensorCopy(Decoder& decoder) {
  switch (decoder.op()) {
  case Op::cp_async_bulk_tensor:
  case Op::cp_reduce_async_bulk_tensor: decoder.given(Role::mbar) ? decodeLoad(decoder) : decodeStore(decoder); break;
  case Op::cp_async_bulk_prefetch_tensor: decoder.emitNothing(); break;
  case Op::tensormap_replace: decodeReplace(decoder); break;
  case Op::tensormap_cp_fenceproxy: decodePublish(decoder); break;
  default: return false;
  }
  return true;
}

} // namespace ferry::sim
