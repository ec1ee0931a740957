#include "sim/check/spare_reads.h"

#include <llvm/ADT/SetVector.h>

namespace ferry::sim::check {

using isa::Op;

void SpareReads::findUsers() {
  const ptx::Module& module = context_.grid.program.module();
  for (const auto [pc, origin] : llvm::enumerate(context_.grid.kernel.origins)) {
    if (context_.sites[pc].variant == nullptr)
      continue;
    const bool updatesOutputs = context_.sites[pc].is(Op::wgmma_mma_async);
    forEachRegister(module, origin, [&, pc = pc](uint64_t key, bool isOutput) {
      if (!isOutput || updatesOutputs)
        users_[key].push_back(pc);
    });
    if (const std::optional<uint64_t> guard = guardOf(module, origin))
      users_[*guard].push_back(pc);
  }
}

const SpareReads::Reach& SpareReads::reachOf(uint32_t load) {
  const auto [known, isNew] = reaches_.try_emplace(load);
  Reach& reach = known->second;
  if (!isNew)
    return reach;
  if (users_.empty())
    findUsers();

  const ptx::Module& module = context_.grid.program.module();
  llvm::SetVector<uint64_t> registers;
  const auto addOutputs = [&](uint32_t pc) {
    bool any = false;
    forEachRegister(module, context_.grid.kernel.origins[pc], [&](uint64_t key, bool isOutput) {
      if (isOutput)
        registers.insert(key);
      any |= isOutput;
    });
    return any;
  };
  addOutputs(load);
  for (size_t next = 0; next < registers.size() && !reach.escapes; ++next) {
    const uint64_t key = registers[next];
    for (const uint32_t pc : users_.lookup(key)) {
      const Site& site = context_.sites[pc];
      const bool hasOutputs = addOutputs(pc);
      if (site.is(Op::st) || site.is(Op::atom) || site.is(Op::red)) {
        reach.escapes |= !site.has(isa::Mod::global) || guardOf(module, context_.grid.kernel.origins[pc]) == key;
        reach.writes.push_back(pc);
      } else if (site.is(Op::shfl) || site.is(Op::vote) || site.is(Op::match) || site.is(Op::redux)) {
        reach.crossesLanes = true;
      } else {
        const bool staysInLane = site.is(Op::ld) || !(matters(site) || site.has(isa::Mod::aligned));
        reach.escapes |= !hasOutputs || !staysInLane || site.has(isa::Mod::cc);
      }
    }
  }
  return reach;
}

bool SpareReads::defer(const Conflict& conflict) {
  const Stamp& read = conflict.earlier.writes ? conflict.later : conflict.earlier;
  const Stamp& write = conflict.earlier.writes ? conflict.earlier : conflict.later;
  if (conflict.verdict != Verdict::Unordered || read.writes || !context_.sites[read.pc].is(Op::ld) ||
      read.cluster != write.cluster)
    return false;
  const bool inOneWarp = read.warp == write.warp && write.view == View::Executed;
  // One instruction read this byte for the writing lane and for the others, so all of them have the old value.
  const bool readTogether = !conflict.earlier.writes && inOneWarp && (write.lanes & ~read.lanes) == 0;
  if (const Reach& reach = reachOf(read.pc); reach.escapes ? !readTogether : reach.writes.empty())
    return false;
  auto& [first, exposed] = deferred_.try_emplace({read.cluster, read.warp, read.pc, write.pc}, conflict).first->second;
  const bool hasOwnWrite = inOneWarp && std::has_single_bit(write.lanes);
  exposed |= readTogether ? 0 : read.lanes & ~(hasOwnWrite ? write.lanes : 0);
  (first.earlier.writes ? first.later : first.earlier).lanes |= read.lanes;
  first.last += conflict.first == first.last + 1 ? 1 : 0;
  return true;
}

void SpareReads::settle(uint32_t cluster, const Writers& writers, Findings& findings) {
  for (auto at = deferred_.lower_bound({cluster}); at != deferred_.end() && at->first[0] == cluster;) {
    const Deferred deferred = deferred_.extract(at++).mapped();
    Conflict conflict = deferred.conflict;
    const Stamp& read = conflict.earlier.writes ? conflict.later : conflict.earlier;
    const Reach& reach = reachOf(read.pc);
    const Mask lanes = reach.crossesLanes && deferred.exposed != 0 ? AllLanes : deferred.exposed;
    if (llvm::none_of(reach.writes, [&](uint32_t pc) { return (writers.lookup({read.warp, pc}) & lanes) != 0; }))
      conflict.verdict = Verdict::SpareRead;
    report(context_, findings, conflict);
  }
}

} // namespace ferry::sim::check
