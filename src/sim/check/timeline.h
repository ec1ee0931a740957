// Lays out one cluster's events on the tracks of a trace.
#pragma once

#include "sim/async_queue.h"
#include "sim/check/findings.h"
#include "sim/check/trace.h"

#include <set>

namespace ferry::sim::check {

class Timeline {
public:
  Timeline(const Context& context, uint32_t cluster);

  Trace trace;

  /// What a warp did, from the stamp's time until `end`.
  void step(const Stamp& stamp, Time end, llvm::StringRef detail = {});
  /// Operations that overlap get rows of their own.
  void begin(const AsyncOperation& operation, const Stamp& stamp);
  /// Returns where arrows from the operation start.
  Trace::Point end(const AsyncOperation& operation, const Stamp& stamp, Time now);
  Trace::Point pointOf(const AsyncOperation& operation, Time now) const { return {rows_.lookup(&operation), now}; }
  void release(llvm::ArrayRef<Trace::Point> operations, unsigned warp, Time now);
  void phase(uint32_t address, uint16_t mbarrier, uint32_t number, Time start, Time end);

private:
  Trace::Track trackOf(unsigned rank, uint32_t number) const;
  unsigned lineOf(uint32_t pc);

  const Context& context_;
  uint32_t cluster_;
  llvm::DenseMap<const AsyncOperation*, Trace::Track> rows_;
  std::set<Trace::Track> busy_;
  llvm::DenseMap<uint32_t, unsigned> lines_;
};

} // namespace ferry::sim::check
