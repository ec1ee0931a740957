#include "sim/check/timeline.h"

namespace ferry::sim::check {
namespace {

/// A block's tracks are numbered in bands of this size: warps, then each unit, then mbarriers.
constexpr uint32_t Band = 2048;
constexpr std::array<llvm::StringLiteral, 6> UnitNames{"cp.async", "bulk store",  "bulk load",
                                                       "wgmma",    "tensor core", "tcgen05.st"};

} // namespace

Timeline::Timeline(const Context& context, uint32_t cluster) : context_(context), cluster_(cluster) {
  for (unsigned rank = 0; rank < context.grid.clusterShape.volume(); ++rank) {
    trace.nameBlock(trackOf(rank, 0).block, context.block(cluster, rank));
    for (unsigned warp = 0; warp < context.warpsPerBlock; ++warp)
      trace.nameTrack(trackOf(rank, warp), "warp " + std::to_string(warp));
  }
}

Trace::Track Timeline::trackOf(unsigned rank, uint32_t number) const {
  return {cluster_ * context_.grid.clusterShape.volume() + rank, number};
}

unsigned Timeline::lineOf(uint32_t pc) {
  const auto [known, isNew] = lines_.try_emplace(pc);
  if (isNew)
    known->second = context_.locations.inPtx(pc).line;
  return known->second;
}

void Timeline::step(const Stamp& stamp, Time end, llvm::StringRef detail) {
  trace.slice(trackOf(context_.blockOf(stamp), stamp.warp % context_.warpsPerBlock), stamp.time, end,
              context_.opcode(stamp.pc) + (detail.empty() ? "" : " " + detail.str()), lineOf(stamp.pc));
}

void Timeline::begin(const AsyncOperation& operation, const Stamp& stamp) {
  const auto unit = static_cast<uint32_t>(operation.unit);
  Trace::Track track = trackOf(context_.blockOf(stamp), (unit + 1) * Band);
  while (!busy_.insert(track).second)
    ++track.number;
  rows_[&operation] = track;
  trace.nameTrack(track, UnitNames[unit].str() + " " + std::to_string(track.number % Band));
}

Trace::Point Timeline::end(const AsyncOperation& operation, const Stamp& stamp, Time now) {
  const Trace::Point point = pointOf(operation, now);
  trace.slice(point.track, stamp.time, now + 1, context_.opcode(stamp.pc), lineOf(stamp.pc));
  busy_.erase(point.track);
  rows_.erase(&operation);
  return point;
}

void Timeline::release(llvm::ArrayRef<Trace::Point> operations, unsigned warp, Time now) {
  for (const Trace::Point& operation : operations)
    trace.arrow(operation, {trackOf(warp / context_.warpsPerBlock, warp % context_.warpsPerBlock), now});
}

void Timeline::phase(uint32_t address, uint16_t mbarrier, uint32_t number, Time start, Time end) {
  const Trace::Track track = trackOf(address >> SharedRankShift, (UnitNames.size() + 1) * Band + mbarrier);
  trace.nameTrack(track, context_.mbarrier(cluster_, address));
  trace.slice(track, start, end, "phase " + std::to_string(number), 0);
}

} // namespace ferry::sim::check
