// Atomics keep the ordering and the scope that the IR gives them, by the mapping of NVIDIA's atomics ABI: a
// sequentially consistent operation is a `fence.sc` and then an acquire or release. prepare::lower has turned the
// updates that PTX lacks into loops.
#include "codegen/select/float.h"
#include "codegen/select/integer.h"
#include "codegen/select/memory.h"
#include "codegen/select/select.h"

#include <llvm/ADT/StringSwitch.h>

namespace ferry::codegen {
namespace {

using llvm::AtomicOrdering;
using llvm::AtomicRMWInst;

Mod scopeOf(const llvm::Instruction& instruction) {
  const llvm::StringRef name =
      instruction.getContext().getSyncScopeName(llvm::getAtomicSyncScopeID(&instruction).value_or(0)).value_or("");
  const Mod scope = llvm::StringSwitch<Mod>(name)
                        .Case("", Mod::sys)
                        .Case("device", Mod::gpu)
                        .Case("cluster", Mod::cluster)
                        .Cases({"block", "singlethread"}, Mod::cta)
                        .Default(Mod::None);
  if (scope == Mod::None)
    fail("PTX has no scope \"" + name + "\"; it has \"block\", \"cluster\", \"device\" and the default, the system");
  return scope;
}

/// The address and modifiers of one atomic access, whose leading fence has been emitted.
struct AtomicAccess {
  Scalar address;
  Mod space;
  Mod semantics;
  Mod scope;
  unsigned bits;

  isa::Mnemonic mnemonic(Op op, Mod type, Mod operation = Mod::None, Mod noftz = Mod::None) const {
    return {op, semantics, scope, space, operation, noftz, type};
  }
};

template <typename Atomic>
AtomicAccess beginAtomic(FunctionSelector& s, const Atomic& atomic, llvm::Type* type, AtomicOrdering ordering) {
  const Pointer at = s.pointer(atomic.getPointerOperand());
  checkWritable(at.space);
  const uint64_t bits = s.context().dataLayout.getTypeSizeInBits(type);
  if (bits > 128 || bits < 8 || !llvm::isPowerOf2_64(bits))
    fail("PTX has no atomic access to '" + spell(type) + "'; the sizes are 1, 2, 4, 8 and 16 bytes");
  if (atomic.getAlign().value() * 8 < bits)
    fail("an atomic access of " + llvm::Twine(bits / 8) +
         " bytes must be aligned to its size, and this one has align " + llvm::Twine(atomic.getAlign().value()));

  const Mod scope = scopeOf(atomic);
  if (atomic.getSyncScopeID() == llvm::SyncScope::SingleThread)
    ordering = AtomicOrdering::Monotonic;
  if (ordering == AtomicOrdering::SequentiallyConsistent) {
    s.builder().emit({Op::fence, Mod::sc, scope}, {});
    ordering = llvm::isa<llvm::StoreInst>(atomic) ? AtomicOrdering::Release : AtomicOrdering::Acquire;
  }
  const Mod semantics = ordering == AtomicOrdering::Acquire          ? Mod::acquire
                        : ordering == AtomicOrdering::Release        ? Mod::release
                        : ordering == AtomicOrdering::AcquireRelease ? Mod::acq_rel
                                                                     : Mod::relaxed;
  return {at.address, spaceModifier(at.space), semantics, scope, static_cast<unsigned>(bits)};
}

Parts asValue(FunctionSelector& s, Scalar whole, llvm::Type* type) {
  return s.keep(regroup(s.builder(), whole, s.layoutOf(type).widths));
}

} // namespace

Parts selectAtomicLoad(FunctionSelector& s, const llvm::LoadInst& load) {
  const AtomicAccess access = beginAtomic(s, load, load.getType(), load.getOrdering());
  const Scalar result = s.builder().newRegister(access.bits);
  s.builder().emit(access.mnemonic(Op::ld, accessType(access.bits)), {result, access.address});
  return asValue(s, result, load.getType());
}

void selectAtomicStore(FunctionSelector& s, const llvm::StoreInst& store) {
  const Parts value = s.parts(store.getValueOperand());
  const AtomicAccess access = beginAtomic(s, store, store.getValueOperand()->getType(), store.getOrdering());
  s.builder().emit(access.mnemonic(Op::st, accessType(access.bits)), {access.address, concat(s.builder(), value)});
}

Parts selectAtomicUpdate(FunctionSelector& s, const AtomicRMWInst& update) {
  Builder& b = s.builder();
  const Parts value = s.parts(update.getValOperand());
  const AtomicAccess access = beginAtomic(s, update, update.getType(), update.getOrdering());
  Scalar operand = concat(b, value);
  const Mod unsignedType = intType(access.bits, false);

  isa::Mnemonic mnemonic;
  switch (update.getOperation()) {
  case AtomicRMWInst::Xchg: mnemonic = access.mnemonic(Op::atom, bitType(access.bits), Mod::exch); break;
  case AtomicRMWInst::And: mnemonic = access.mnemonic(Op::atom, bitType(access.bits), Mod::and_); break;
  case AtomicRMWInst::Or: mnemonic = access.mnemonic(Op::atom, bitType(access.bits), Mod::or_); break;
  case AtomicRMWInst::Xor: mnemonic = access.mnemonic(Op::atom, bitType(access.bits), Mod::xor_); break;
  case AtomicRMWInst::Sub:
    operand = binary(b, llvm::Instruction::Sub, Scalar::constant(access.bits, 0), operand);
    [[fallthrough]];
  case AtomicRMWInst::Add: mnemonic = access.mnemonic(Op::atom, unsignedType, Mod::add); break;
  case AtomicRMWInst::Min: mnemonic = access.mnemonic(Op::atom, intType(access.bits, true), Mod::min); break;
  case AtomicRMWInst::Max: mnemonic = access.mnemonic(Op::atom, intType(access.bits, true), Mod::max); break;
  case AtomicRMWInst::UMin: mnemonic = access.mnemonic(Op::atom, unsignedType, Mod::min); break;
  case AtomicRMWInst::UMax: mnemonic = access.mnemonic(Op::atom, unsignedType, Mod::max); break;
  case AtomicRMWInst::UIncWrap: mnemonic = access.mnemonic(Op::atom, unsignedType, Mod::inc); break;
  case AtomicRMWInst::UDecWrap: mnemonic = access.mnemonic(Op::atom, unsignedType, Mod::dec); break;
  case AtomicRMWInst::FAdd: {
    const Mod element = floatType(update.getType());
    const Mod type = value.size() == 1 ? element : element == Mod::f16 ? Mod::f16x2 : Mod::bf16x2;
    mnemonic = access.mnemonic(Op::atom, type, Mod::add, when(isa::bitsOf(element) == 16, Mod::noftz));
    break;
  }
  default: fail("PTX has no atomic '" + AtomicRMWInst::getOperationName(update.getOperation()) + "'");
  }
  const Scalar old = b.newRegister(access.bits);
  b.emit(mnemonic, {old, access.address, operand});
  return asValue(s, old, update.getType());
}

Parts selectCompareExchange(FunctionSelector& s, const llvm::AtomicCmpXchgInst& exchange) {
  Builder& b = s.builder();
  llvm::Type* type = exchange.getCompareOperand()->getType();
  const Parts expected = s.parts(exchange.getCompareOperand());
  const Parts desired = s.parts(exchange.getNewValOperand());
  const AtomicAccess access = beginAtomic(s, exchange, type, exchange.getMergedOrdering());
  const Scalar old = b.newRegister(access.bits);
  b.emit(access.mnemonic(Op::atom, bitType(access.bits), Mod::cas),
         {old, access.address, concat(b, expected), concat(b, desired)});

  PartVector result(asValue(s, old, type));
  result.push_back(compareIntegers(b, llvm::CmpInst::ICMP_EQ, result, expected));
  return s.keep(result);
}

void selectFence(FunctionSelector& s, const llvm::FenceInst& fence) {
  if (fence.getSyncScopeID() == llvm::SyncScope::SingleThread)
    return;
  const AtomicOrdering ordering = fence.getOrdering();
  const Mod scope = scopeOf(fence);
  const isa::Mnemonic oneWay{Op::fence, ordering == AtomicOrdering::Acquire ? Mod::acquire : Mod::release, scope};
  if (ordering == AtomicOrdering::SequentiallyConsistent)
    s.builder().emit({Op::fence, Mod::sc, scope}, {});
  else if (ordering != AtomicOrdering::AcquireRelease && s.builder().output().supports(oneWay))
    s.builder().emit(oneWay, {});
  else
    s.builder().emit({Op::fence, Mod::acq_rel, scope}, {});
}

} // namespace ferry::codegen
