#include "codegen/select/memory.h"

#include "codegen/select/select.h"

#include <numeric>

namespace ferry::codegen {
namespace {

/// One instruction: `count` elements of `bits` bits.
struct Piece {
  uint64_t offset;
  unsigned count;
  unsigned bits;

  isa::Mnemonic mnemonic(Op op, const Access& access) const {
    const Mod vector = count == 1 ? Mod::None : count == 2 ? Mod::v2 : count == 4 ? Mod::v4 : Mod::v8;
    return {op, access.qualifier, spaceModifier(access.at.space), vector, accessType(bits)};
  }
};

Access advanced(FunctionSelector& s, Access access, uint64_t offset) {
  access.at.address = offsetBy(s.builder(), access.at.address, static_cast<int64_t>(offset));
  access.alignment = llvm::commonAlignment(access.alignment, offset);
  return access;
}

llvm::Align alignmentAt(FunctionSelector& s, const Access& access, uint64_t offset) {
  const llvm::Align promised = llvm::commonAlignment(access.alignment, offset);
  const Scalar address = access.at.address;
  if (address.name != ptx::Operand::Kind::Variable)
    return promised;
  const llvm::Align variable(std::max(s.context().output.ptx.variables[address.index].alignment, 1U));
  return std::max(promised, llvm::commonAlignment(variable, address.zext() + offset));
}

llvm::SmallVector<Piece, 4> splitAccess(FunctionSelector& s, const Access& access, unsigned bits,
                                        bool hasWideElements) {
  const uint64_t size = llvm::divideCeil(bits, 8);
  const bool has256 = size >= 32 && access.at.space == Global && access.qualifier != Mod::volatile_ &&
                      s.builder().output().supports({Op::ld, Mod::global, Mod::v8, Mod::b32});
  llvm::SmallVector<Piece, 4> pieces;
  for (uint64_t offset = 0; offset < size;) {
    const unsigned bytes =
        std::min({std::bit_floor(size - offset), alignmentAt(s, access, offset).value(), has256 ? 32UL : 16UL});
    const unsigned elementBytes = std::min(bytes, hasWideElements ? 8U : 4U);
    pieces.push_back({offset, bytes / elementBytes, 8 * elementBytes});
    offset += bytes;
  }
  return pieces;
}

/// Three words of an aligned four, such as x, y and z of a float4, come in one load if the fourth is marked as unused.
bool loadsPadded(FunctionSelector& s, const Access& access, unsigned bits) {
  constexpr isa::PtxVersion UsedBytesMask = 83;
  const Options& options = s.builder().output().options;
  return bits == 96 && alignmentAt(s, access, 0) >= 16 && access.qualifier != Mod::volatile_ &&
         (access.at.space == Global || access.at.space == Shared || access.at.space == Generic) &&
         options.ptxVersion.value_or(options.target.leastPtx()) >= UsedBytesMask;
}

/// PTX can extend a narrow integer as it loads it. ptxas does not make up for that if the extension is far away.
std::optional<Scalar> loadSigned(FunctionSelector& s, const Access& access, const llvm::LoadInst& load) {
  const auto wantsSign = [](const llvm::User* user) { return llvm::isa<llvm::SExtInst, llvm::SIToFPInst>(user); };
  const bool isByte = load.getType()->isIntegerTy(8);
  if ((!isByte && !(load.getType()->isIntegerTy(16) && load.getAlign() >= 2)) || llvm::none_of(load.users(), wantsSign))
    return std::nullopt;
  Builder& b = s.builder();
  const Scalar word = b.newRegister(32);
  b.emit({Op::ld, access.qualifier, spaceModifier(access.at.space), isByte ? Mod::s8 : Mod::s16},
         {word, access.at.address}, access.qualifier == Mod::volatile_ ? Effect::Some : Effect::None);
  return extendedFrom(b, word, isByte ? 8 : 16, /*isSigned=*/true);
}

/// `volatile` means nothing for memory that no other thread can write, and PTX does not allow it there.
Mod volatileIn(unsigned space, bool isVolatile) {
  return when(isVolatile && space != Local && space != Const && space != Param, Mod::volatile_);
}

/// The start of the run that `member` belongs to, from the member's own access.
Access wholeRun(FunctionSelector& s, const Access& access, const MergedAccesses::Member& member) {
  return {{offsetBy(s.builder(), access.at.address, -member.offset), access.at.space},
          member.run->alignment,
          access.qualifier};
}

/// The first load of a run loads all of it.
Parts loadMerged(FunctionSelector& s, const Access& access, const MergedAccesses::Member& member) {
  MergedAccesses::Run& run = *member.run;
  if (run.loaded.empty()) {
    llvm::SmallVector<uint8_t, 16> widths;
    for (const llvm::Instruction* load : run.members)
      llvm::append_range(widths, s.layoutOf(load->getType()).widths);
    run.loaded = s.keep(loadBits(s, wholeRun(s, access, member), widths));
  }
  size_t first = 0;
  for (const llvm::Instruction* load : llvm::ArrayRef(run.members).take_front(member.index))
    first += s.layoutOf(load->getType()).size();
  return run.loaded.slice(first, s.layoutOf(run.members[member.index]->getType()).size());
}

/// The last store of a run stores all of it.
void storeMerged(FunctionSelector& s, const Access& access, const MergedAccesses::Member& member) {
  if (++member.run->storesSeen < member.run->members.size())
    return;
  PartVector parts;
  for (const llvm::Instruction* store : member.run->members)
    llvm::append_range(parts, s.parts(store->getOperand(0)));
  storeBits(s, wholeRun(s, access, member), parts);
}

} // namespace

void checkWritable(unsigned space) {
  if (space == Const)
    fail("constant memory (address space 4) is read-only");
  if (space == Param)
    fail("a grid_constant parameter is read-only");
}

PartVector loadBits(FunctionSelector& s, const Access& access, llvm::ArrayRef<uint8_t> widths) {
  Builder& b = s.builder();
  const unsigned bits = std::accumulate(widths.begin(), widths.end(), 0U);
  PartVector loaded;
  const bool isPadded = loadsPadded(s, access, bits);
  for (const Piece& piece : splitAccess(s, access, isPadded ? 128 : bits, bits == 64 * widths.size())) {
    for (unsigned element = 0; element < piece.count; ++element)
      loaded.push_back(b.newRegister(piece.bits));
    Scalar address = advanced(s, access, piece.offset).at.address;
    // The pragma is for the very next statement, so that must be the load, and must stay.
    if (isPadded) {
      if (address.name != ptx::Operand::Kind::Variable &&
          (address.kind != Scalar::Kind::Register || !llvm::isInt<32>(address.value)))
        address = b.inRegister(address);
      b.appendPragma("used_bytes_mask 0xfff");
    }
    b.emit(piece.mnemonic(Op::ld, access), {Parts(loaded).take_back(piece.count), address},
           access.qualifier == Mod::volatile_ || isPadded ? Effect::Some : Effect::None);
  }
  return regroup(b, loaded, widths);
}

void storeBits(FunctionSelector& s, const Access& access, Parts parts) {
  Builder& b = s.builder();
  const unsigned bits = totalBits(parts);
  const auto pieces = splitAccess(s, access, bits, bits == 64 * parts.size());
  llvm::SmallVector<uint8_t> widths;
  for (const Piece& piece : pieces)
    widths.append(piece.count, piece.bits);
  PartVector elements = regroup(b, parts, widths);

  Parts remaining = elements;
  for (const Piece& piece : pieces) {
    const Scalar address = advanced(s, access, piece.offset).at.address;
    // A byte store ignores the rest of its register, whatever the width of that.
    const Scalar first = remaining.front();
    const bool inPlace = piece.bits == 8 && first.kind == Scalar::Kind::Slice && first.shift == 0;
    b.emit(piece.mnemonic(Op::st, access),
           {address, inPlace ? Parts(b.storageOf(first)) : remaining.take_front(piece.count)});
    remaining = remaining.drop_front(piece.count);
  }
}

Parts loadValue(FunctionSelector& s, const Access& access, llvm::Type* type) {
  const TypeLayout& layout = s.layoutOf(type);
  const llvm::MutableArrayRef<Scalar> result = s.allocate(layout.size());
  for (const TypeLayout::Run& run : layout.runs)
    llvm::copy(
        loadBits(s, advanced(s, access, run.offset), llvm::ArrayRef(layout.widths).slice(run.firstPart, run.partCount)),
        &result[run.firstPart]);
  return result;
}

void storeValue(FunctionSelector& s, const Access& access, llvm::Type* type, Parts value) {
  for (const TypeLayout::Run& run : s.layoutOf(type).runs)
    storeBits(s, advanced(s, access, run.offset), value.slice(run.firstPart, run.partCount));
}

void copyBytes(FunctionSelector& s, const Access& to, const Access& from, uint64_t size) {
  constexpr uint64_t Step = 16;
  for (uint64_t offset = 0; offset < size; offset += Step) {
    const llvm::SmallVector<uint8_t, Step> bytes(std::min(Step, size - offset), 8);
    storeBits(s, advanced(s, to, offset), loadBits(s, advanced(s, from, offset), bytes));
  }
}

Parts selectLoad(FunctionSelector& s, const llvm::LoadInst& load) {
  const Pointer at = selectAccessAddress(s, load);
  if (load.isAtomic() && volatileIn(at.space, true) != Mod::None)
    return selectAtomicLoad(s, load);
  const Mod qualifier = at.space == Global && !load.isVolatile() ? when(isInvariant(load), Mod::nc)
                                                                 : volatileIn(at.space, load.isVolatile());
  const Access access{at, load.getAlign(), qualifier};
  const MergedAccesses::Member* member = s.merged().find(&load);
  if (const std::optional<Scalar> extended = member == nullptr ? loadSigned(s, access, load) : std::nullopt)
    return s.keep(*extended);
  const Parts value = member != nullptr ? loadMerged(s, access, *member) : loadValue(s, access, load.getType());
  return load.getType()->isPointerTy() ? s.keepPointer(&load, {value.front(), load.getType()->getPointerAddressSpace()})
                                       : value;
}

void selectStore(FunctionSelector& s, const llvm::StoreInst& store) {
  const Pointer at = selectAccessAddress(s, store);
  checkWritable(at.space);
  if (store.isAtomic() && at.space != Local)
    return selectAtomicStore(s, store);
  if (const MergedAccesses::Member* member = s.merged().find(&store))
    return storeMerged(s, {at, store.getAlign()}, *member);
  const llvm::Value* value = store.getValueOperand();
  storeValue(s, {at, store.getAlign(), volatileIn(at.space, store.isVolatile())}, value->getType(), s.parts(value));
}

} // namespace ferry::codegen
