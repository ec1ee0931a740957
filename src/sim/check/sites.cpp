#include "sim/check/sites.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <map>
#include <set>

namespace ferry::sim::check {
namespace {

using isa::Mod;
using isa::Op;

bool isAmong(const Site& site, std::initializer_list<Op> ops) { return llvm::is_contained(ops, site.variant->op()); }
bool isOfFamily(const Site& site, std::initializer_list<std::string_view> prefixes) {
  return llvm::any_of(prefixes, [&](std::string_view prefix) { return site.variant->text().starts_with(prefix); });
}

bool isPrivate(const Site& site) {
  return llvm::any_of(std::array{Mod::param, Mod::param_entry, Mod::param_func, Mod::local, Mod::const_},
                      [&](Mod space) { return site.has(space); });
}

Scope scopeOf(const Site& site) {
  if (site.has(Mod::cta))
    return Scope::Block;
  if (site.has(Mod::cluster))
    return Scope::Cluster;
  return isOfFamily(site, {"mbarrier"}) ? Scope::Block : Scope::Device;
}

Site describe(const ptx::Function& function, const ptx::Statement& statement) {
  Site site{statement.variant};
  if (const std::optional<unsigned> index = site.variant->find(isa::Role::pending))
    site.pending = function.operandsOf(statement)[*index].value;
  const Mod semantics = site.variant->get(isa::FieldName::semantics);
  site.scope = scopeOf(site);
  site.strong =
      isAmong(site, {Op::atom, Op::red, Op::red_async}) ||
      (isAmong(site, {Op::ld, Op::st}) && ((semantics != Mod::None && semantics != Mod::weak) || site.has(Mod::cv)));
  site.relaxed = semantics == Mod::relaxed;
  site.releases = semantics == Mod::release || semantics == Mod::acq_rel;
  site.asyncProxy =
      isAmong(site, {Op::cp_async_bulk, Op::cp_async_bulk_tensor, Op::cp_reduce_async_bulk,
                     Op::cp_reduce_async_bulk_tensor, Op::wgmma_mma_async, Op::tcgen05_mma, Op::tcgen05_cp});
  if (const std::optional<unsigned> index = site.variant->find(isa::Role::aDesc))
    site.readsSharedA = static_cast<bool>(function.operandsOf(statement)[*index]);
  site.converges = isAmong(site, {Op::shfl, Op::vote, Op::match, Op::redux, Op::elect}) ||
                   (site.has(Mod::aligned) && !isOfFamily(site, {"bar", "mma", "setmaxnreg"}));
  return site;
}

uint64_t keyOf(Origin origin, ptx::RegClass regClass, uint32_t index) {
  return uint64_t{origin.function} << 35 | uint64_t{index} << 3 | static_cast<unsigned>(regClass);
}

} // namespace

bool handlesFloats(const Site& site) {
  return llvm::any_of(std::array{Mod::f32, Mod::f64, Mod::f16, Mod::f16x2, Mod::bf16, Mod::bf16x2},
                      [&](Mod type) { return site.has(type); });
}

bool matters(const Site& site) {
  if (isAmong(site, {Op::ld, Op::ldu, Op::st}))
    return !isPrivate(site);
  return isAmong(site, {Op::atom, Op::red, Op::red_async, Op::st_async, Op::st_bulk, Op::ldmatrix, Op::stmatrix,
                        Op::call, Op::shfl, Op::vote, Op::match, Op::redux, Op::elect}) ||
         isOfFamily(site, {"bar", "mbarrier", "cp.", "fence", "membar", "wgmma", "tcgen05", "tensormap", "cluster",
                           "wmma.load", "wmma.store"});
}

void forEachRegister(const ptx::Module& module, Origin origin, llvm::function_ref<void(uint64_t, bool)> visit) {
  const ptx::Function& function = module.functions[origin.function];
  const ptx::Statement& statement = function.body[origin.statement];
  for (auto [slot, operand] : llvm::zip_equal(statement.variant->slots(), function.operandsOf(statement)))
    for (const ptx::Operand& element : function.elementsOf(operand))
      if (element.kind == ptx::Operand::Kind::Register)
        visit(keyOf(origin, element.regClass, element.index), slot.is(isa::Slot::Output));
}

std::optional<uint64_t> guardOf(const ptx::Module& module, Origin origin) {
  const uint32_t guard = module.functions[origin.function].body[origin.statement].guard;
  return guard != ptx::NoIndex ? std::optional(keyOf(origin, ptx::RegClass::Pred, guard)) : std::nullopt;
}

Sites::Sites(const ptx::Module& module, const Kernel& kernel)
    : watched(kernel.code.size()), sites_(kernel.code.size()) {
  std::map<std::tuple<Op, uint32_t, uint32_t>, uint32_t> families;
  std::vector<uint32_t> lastOfStatements;
  const auto endsFunction = [&](size_t pc) {
    return pc + 1 == sites_.size() || kernel.origins[pc + 1].function != kernel.origins[pc].function;
  };
  uint32_t run = 0;
  for (uint32_t pc = 0; pc < sites_.size(); ++pc) {
    if (endsFunction(pc))
      continue;
    const Origin origin = kernel.origins[pc];
    const ptx::Function& function = module.functions[origin.function];
    const ptx::Statement& statement = function.body[origin.statement];
    Site& site = sites_[pc] = describe(function, statement);
    usesAsyncProxy |= site.asyncProxy;
    if (origin.statement == 0 || function.body[origin.statement - 1].kind == ptx::Statement::Kind::Label)
      run = pc;
    if (endsFunction(pc + 1) || kernel.origins[pc + 1].statement != origin.statement) {
      lastOfStatements.push_back(pc);
      watched[pc] = matters(site) ? 1 : 0;
    }
    // Its write comes before its wait for the peer.
    watched[pc] |= site.is(Op::tcgen05_alloc) ? 1 : 0;
    const ptx::Location* at = statement.location != ptx::NoIndex ? &module.locations[statement.location] : nullptr;
    while (at && at->inlinedAt != ptx::NoIndex)
      at = &module.locations[at->inlinedAt];
    const Op op = site.variant->op();
    const auto key = at && at->line != 0 ? std::tuple(op, at->file, at->line) : std::tuple(op, ptx::NoIndex, run);
    site.family = families.try_emplace(key, families.size()).first->second;
  }
  followRegisters(module, kernel, lastOfStatements);
  findGuesses(module, kernel, lastOfStatements);
}

void Sites::findGuesses(const ptx::Module& module, const Kernel& kernel, llvm::ArrayRef<uint32_t> pcs) {
  // Only a load before the atomic can be a guess at its result.
  std::set<std::tuple<uint32_t, ptx::Operand::Kind, ptx::RegClass, uint32_t, int64_t>> updated;
  for (const uint32_t pc : llvm::reverse(pcs)) {
    Site& site = sites_[pc];
    if (!isAmong(site, {Op::ld, Op::atom, Op::red}))
      continue;
    const auto [index, statement] = kernel.origins[pc];
    const ptx::Function& function = module.functions[index];
    const ptx::Operand& address = function.operandsOf(function.body[statement])[*site.variant->find(isa::Role::a)];
    const std::tuple key(index, address.kind, address.regClass, address.index, address.value);
    if (site.is(Op::ld))
      site.guesses = updated.contains(key);
    else
      updated.insert(key);
  }
}

void Sites::followRegisters(const ptx::Module& module, const Kernel& kernel, llvm::ArrayRef<uint32_t> pcs) {
  // Only a bulk copy can overtake a load.
  const bool copiesIn = llvm::any_of(
      pcs, [&](uint32_t pc) { return sites_[pc].asyncProxy && sites_[pc].variant->find(isa::Role::mbar); });
  llvm::DenseMap<uint64_t, llvm::SmallVector<uint32_t, 1>> producersOf;
  llvm::DenseMap<uint64_t, llvm::SmallVector<uint32_t, 1>> flagReadsOf;
  for (const uint32_t pc : pcs) {
    Site& site = sites_[pc];
    const bool loadsShared =
        isAmong(site, {Op::ld, Op::ldmatrix, Op::atom}) && !isPrivate(site) && !site.has(Mod::global);
    const bool produces = (copiesIn && loadsShared) || isAmong(site, {Op::tcgen05_ld, Op::wgmma_mma_async});
    if (produces) {
      site.producer = producers.size();
      producers.push_back(pc);
    }
    if (produces || site.strong)
      forEachRegister(module, kernel.origins[pc], [&](uint64_t key, bool isOutput) {
        if (isOutput && produces)
          producersOf[key].push_back(site.producer);
        if (isOutput && site.strong)
          flagReadsOf[key].push_back(pc);
      });
  }
  if (producersOf.empty() && flagReadsOf.empty())
    return;

  bool readsFlags = false;
  bool readsFloatFlags = false;
  for (const uint32_t pc : pcs) {
    Site& site = sites_[pc];
    // Products chain on an accumulator, and ptxas makes a copy of one vanish, or else waits for it.
    const bool mayTouchAccumulators = isAmong(site, {Op::wgmma_mma_async, Op::mov});
    forEachRegister(module, kernel.origins[pc], [&](uint64_t key, bool isOutput) {
      if (const auto found = producersOf.find(key); found != producersOf.end())
        for (const uint32_t producer : found->second)
          if (sites_[producers[producer]].is(Op::wgmma_mma_async) ? !mayTouchAccumulators : !isOutput)
            site.producersTouched.push_back(producer);
      if (const auto found = flagReadsOf.find(key); found != flagReadsOf.end() && !isOutput)
        for (const uint32_t read : std::exchange(found->second, {})) {
          readsFlags = sites_[read].resultIsUsed = true;
          readsFloatFlags |= handlesFloats(sites_[read]) || handlesFloats(site);
        }
    });
    llvm::sort(site.producersTouched);
    site.producersTouched.erase(llvm::unique(site.producersTouched), site.producersTouched.end());
    watched[pc] |= site.producersTouched.empty() ? 0 : 1;
  }
  for (Site& site : sites_)
    site.mayBeFlag =
        site.strong &&
        (isAmong(site, {Op::atom, Op::red}) && handlesFloats(site) && !site.releases ? readsFloatFlags : readsFlags);
}

} // namespace ferry::sim::check
