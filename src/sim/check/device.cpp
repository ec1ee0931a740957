#include "sim/check/device.h"

namespace ferry::sim::check {
namespace {

/// Beyond this many, a cluster's releases are merged in pairs. That can hide a race, but never makes one.
constexpr size_t MaxReleases = 64;

} // namespace

void Device::check(const GlobalLog& log) {
  for (const GlobalLog::Record& record : log.records)
    shadow_.access(record.actor, llvm::ArrayRef(log.pieces).slice(record.firstPiece, record.pieceCount),
                   record.actor.stamp.writes ? &log.values[record.firstValue] : nullptr, findings);
}

void Device::take(ClusterResults& results) {
  check(results.log);
  if (results.writers)
    spareReads.settle(results.cluster, *results.writers, findings);
  findings.takeFrom(results.findings);
  explainedHang |= results.explainsHang;
  for (const auto& [family, read] : results.unwrittenReads)
    if (const auto [known, isNew] = unwrittenReads.insert({family, read}); !isNew)
      known->second.places |= read.places;
  trace.takeFrom(results.trace);
}

void Device::release(uint32_t cluster, const std::bitset<ChannelCount>& channels, Knowledge known) {
  ++serial_;
  for (unsigned channel = 0; channel < ChannelCount; ++channel) {
    if (!channels[channel])
      continue;
    channels_[channel].join(known[View::Foreign]);
    channels_[channel].raise(channel, serial_);
  }
  std::vector<Release>& releases = releases_[cluster];
  if (releases.size() == MaxReleases) {
    for (size_t pair = 0; pair < MaxReleases / 2; ++pair) {
      Release merged = std::move(releases[2 * pair]);
      merged.channels |= releases[2 * pair + 1].channels;
      merged.known.join(releases[2 * pair + 1].known);
      releases[pair] = std::move(merged);
    }
    releases.resize(MaxReleases / 2);
  }
  releases.push_back({serial_, channels, std::move(known)});
}

} // namespace ferry::sim::check
