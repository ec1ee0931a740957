// What the checks of all clusters share: global memory's shadow, and the results. Apart from the backup and the inputs,
// only the cluster at the head of the grid's line may touch it, so nothing here depends on the host's timing.
#pragma once

#include "sim/backup.h"
#include "sim/check/inputs.h"
#include "sim/check/shadow.h"
#include "sim/check/trace.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/MapVector.h>

namespace ferry::sim::check {

/// An instruction that read shared or tensor memory before anything was written there.
struct UnwrittenRead {
  Stamp stamp;
  Memory memory;
  uint64_t first; ///< Of the first run of such bytes.
  uint64_t last;
  llvm::BitVector places; ///< All of them, in any block: bytes of shared memory, or columns.
};
using UnwrittenReads = llvm::MapVector<uint32_t, UnwrittenRead>; ///< By family.

/// Accesses to global memory that wait for their cluster's turn to be checked.
struct GlobalLog {
  struct Record {
    Actor actor;
    size_t firstPiece;
    size_t pieceCount;
    size_t firstValue;
  };

  std::vector<Record> records;
  std::vector<Piece> pieces;
  std::vector<std::byte> values;

  size_t bytes() const { return records.size() * sizeof(Record) + pieces.size() * sizeof(Piece) + values.size(); }
};

/// What a cluster has gathered since it last left the head of the line.
struct ClusterResults {
  uint32_t cluster;
  GlobalLog log;
  std::optional<Writers> writers; ///< Once it has ended.
  Findings findings;
  UnwrittenReads unwrittenReads;
  Trace trace;
  bool explainsHang;
};

class Device {
public:
  Device(const Context& context, Backup& backup, Inputs& inputs)
      : context(context), backup(backup), inputs(inputs), findings(context), spareReads(context),
        shadow_(context, &releases_, &spareReads) {}

  const Context& context;
  Backup& backup;
  Inputs& inputs;

  Findings findings;
  SpareReads spareReads;
  UnwrittenReads unwrittenReads;
  Trace trace;

  bool explainedHang = false;

  void check(const GlobalLog& log);
  void take(ClusterResults& results);
  void release(uint32_t cluster, const std::bitset<ChannelCount>& channels, Knowledge known);
  /// What an acquire on the channel adds to View::Foreign.
  const Clock& seenOn(unsigned channel) const { return channels_[channel]; }

private:
  Releases releases_;
  uint32_t serial_ = 0;
  std::array<Clock, ChannelCount> channels_;
  Shadow shadow_;
};

} // namespace ferry::sim::check
