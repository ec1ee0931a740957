// Intrinsics for a thread's place in the grid, and for what threads do together.
#include "codegen/function_selector.h"
#include "codegen/intrinsics/family.h"

#include <llvm/ADT/SmallString.h>

namespace ferry::codegen {
namespace {

Parts readSpecialRegister(FunctionSelector& s, const llvm::CallInst& call) {
  llvm::StringRef suffix = shortName(*call.getCalledFunction());
  suffix.consume_front("read.ptx.sreg.");
  if (suffix == "warpsize")
    return s.keep(Scalar::u32(32));
  // In PTX, only a component such as `.x` follows a dot.
  llvm::SmallString<32> name(suffix);
  std::replace(name.begin(), name.end() - 2, '.', '_');
  const std::optional<isa::Special> special = isa::findSpecial(name.str());
  if (!special)
    fail("PTX has no special register '%" + name + "'");

  Builder& b = s.builder();
  const unsigned bits = call.getType()->getIntegerBitWidth();
  const isa::Mnemonic move{Op::mov, bits == 1                                  ? Mod::pred
                                    : isa::bitsOf(info(*special).type) == bits ? info(*special).type
                                                                               : intType(bits, false)};
  if (call.doesNotAccessMemory())
    return s.keep(b.compute(move, {Scalar::special(*special)}));
  const Scalar result = b.newRegister(bits);
  b.emit(move, {result, Scalar::special(*special)});
  return s.keep(result);
}

constexpr Family Families[] = {
    {.stems = "read.ptx.sreg is_explicit_cluster", .select = readSpecialRegister},
    {.stems = "exit griddepcontrol setmaxnreg nanosleep=nanosleep.u32 pm.event=pmevent"},

    {.stems = "activemask=activemask.b32 bar.warp.sync elect"},
    {.stems = "shfl.sync", .words = "i32= f32= i32p= f32p=", .implied = "b32", .arguments = "memberMask a b c"},
    {.stems = "vote", .words = "all=all.pred any=any.pred uni=uni.pred ballot=ballot.b32", .arguments = "memberMask a"},
    {.stems = "match", .words = "i32=b32 i32p=b32 i64=b64 i64p=b64", .arguments = "memberMask a"},
    {.stems = "redux",
     .words = "add=add.s32 min=min.s32 max=max.s32 umin=min.u32 umax=max.u32 fmin=min.f32 fmax=max.f32 "
              "and=and.b32 or=or.b32 xor=xor.b32"},
    {.stems = "shfl", .refusal = "sm_70 and later have only shfl.sync"},

    {.stems = "barrier.cta=barrier barrier.cta.sync.aligned=bar.sync barrier.cta.arrive.aligned=bar.arrive "
              "barrier.cta.red.and.aligned=bar.red.and.pred barrier.cta.red.or.aligned=bar.red.or.pred "
              "barrier.cta.red.popc.aligned=bar.red.popc.u32",
     .words = "all= count=+threadCount and=and.pred or=or.pred popc=popc.u32"},
    {.stems = "barrier.cluster membar"},
    {.stems = "fence",
     .words = "sync_restrict.space.cta=sync_restrict::shared::cta "
              "sync_restrict.space.cluster=sync_restrict::shared::cluster scope="},

    {.stems = "mapa getctarank", .implied = "$address"},
    {.stems = "clusterlaunchcontrol.try_cancel",
     .words = "shared=shared::cta multicast=multicast::cluster::all",
     .implied = "mbarrier::complete_tx::bytes.b128"},
    {.stems = "clusterlaunchcontrol.query_cancel.is_canceled", .implied = "pred.b128"},
    {.stems = "clusterlaunchcontrol.query_cancel.get_first_ctaid", .implied = "b32.b128"},

    {.stems = "reflect", .refusal = "its argument must be a constant string"},
    {.stems = "compiler.error compiler.warn",
     .select = [](FunctionSelector&, const llvm::CallInst&) { return Parts(); }},
};

} // namespace

constinit const std::span<const Family> threadFamilies = Families;

} // namespace ferry::codegen
