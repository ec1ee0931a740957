// Accesses to memory: gathered for each instruction or operation, and then checked against the shadow.
#include "sim/check/checker.h"
#include "sim/units/matrix.h"

#include <llvm/Support/FormatVariadic.h>

namespace ferry::sim::check {
namespace {

using isa::Op;

constexpr size_t MaxLogBytes = 16 << 20;
constexpr uint32_t MapBytes = 128;

bool writes(Access access) { return access != Access::Read && access != Access::StrongRead; }
bool isShared(Space space) { return space == Space::Shared || space == Space::SharedCluster; }

void appendColumns(std::vector<Piece>& pieces, const Block& block, Mask lanes, ColumnRange columns) {
  for (const unsigned strip : lanesOf(columns.strips))
    pieces.push_back({block.sharedBase() + strip * TensorStripBytes + columns.first * CellBytes, columns.count, lanes});
}

/// Appends the piece's cells. Only its own bytes are read, since another thread of the host may be writing the rest.
template <typename Memory>
void appendValues(std::vector<std::byte>& values, const Piece& piece, const Memory& memory) {
  const uint64_t size = uint64_t{piece.cells} * CellBytes;
  values.resize(values.size() + size);
  const auto cells = llvm::MutableArrayRef(values).take_back(size);
  if (piece.bytes == WholeCell)
    return memory.peek(piece.address, cells);
  forEachRun(piece.bytes, [&](unsigned first, unsigned count) {
    for (uint64_t offset = first; offset < size; offset += CellBytes)
      memory.peek(piece.address + offset, cells.slice(offset, count));
  });
}

} // namespace

Checker::Batch& Checker::batchOf(Memory memory, bool writes) {
  hasBatches_ = true;
  return batches_[static_cast<size_t>(memory) * 2 + (writes ? 1 : 0)];
}

Checker::Batch* Checker::batchFor(Access access, Space space, uint64_t address) {
  if (space == Space::Global) {
    const Program& program = context_.grid.program;
    const GlobalMemory::Allocation& allocation = *program.memory().nearest(address);
    if (writes(access)) {
      device_.inputs.noteWrite(allocation);
      device_.backup.prepareWrite(allocation);
    } else if (device_.inputs.excusesRead(allocation, access == Access::StrongRead)) {
      return nullptr;
    }
    // malloc hands the same bytes to one thread after another.
    if (program.heap() && program.heap()->holds(address))
      return nullptr;
  } else if (!isShared(space)) {
    return nullptr;
  }
  Batch& batch = batchOf(space == Space::Global ? Memory::Global : Memory::Shared, writes(access));
  batch.strong = access != Access::Read && access != Access::Write;
  batch.updates = access == Access::Update || access == Access::Atomic;
  return &batch;
}

void Checker::accessed(const Warp& warp, unsigned lane, Access access, Space space, uint64_t address, uint64_t size) {
  const Site& site = context_.sites[completion_.operation ? completion_.operation->pc : warp.pc()];
  if (site.asyncProxy && !completion_.operation)
    return space == Space::Global ? readMap(warp, lane, address) : void();
  // A reduction comes here as the write of its destination.
  const bool reduces = site.is(Op::red_async) || site.is(Op::cp_reduce_async_bulk);
  Batch* batch = batchFor(reduces && writes(access) ? Access::Update : access, space, address);
  if (!batch)
    return;
  const bool isBulkStore = completion_.operation && completion_.operation->unit == Unit::BulkGroup;
  appendRange(batch->pieces, isBulkStore ? 0 : maskOf(lane), address, size);
  if (batch->strong && !completion_.operation && site.mayBeFlag) {
    channels_.set(channelOf(address));
    flagsAreGlobal_ |= space == Space::Global;
  }
}

void Checker::accessedAll(const Warp& warp, Mask lanes, Access access, Space space, const Lanes<uint64_t>& addresses,
                          unsigned size) {
  if (access != Access::Read && access != Access::Write)
    return Observer::accessedAll(warp, lanes, access, space, addresses, size);
  if (Batch* batch = batchFor(access, space, addresses[firstLane(lanes)]))
    appendLanes(batch->pieces, lanes, addresses, size);
}

void Checker::readMap(const Warp& warp, unsigned lane, uint64_t address) {
  if (device_.inputs.excusesRead(*context_.grid.program.memory().nearest(address), false))
    return;
  const auto known = std::make_shared<Knowledge>(stateOf(warp).threads.snapshot(maskOf(lane), now_));
  record({.stamp = stampOf(warp, maskOf(lane)),
          .memory = Memory::Global,
          .readsMap = true,
          .mapWasAcquired = (*known)[View::MapsSeen].at(channelOf(address)) != 0,
          .known = known},
         Piece{address, MapBytes / CellBytes, maskOf(lane)}, true);
}

const Checker::Footprint& Checker::footprintOf(const Block& block, const SharedOperand& operand, uint32_t lines,
                                               uint32_t bytes, unsigned parts) {
  const auto [known, isNew] =
      footprints_.try_emplace({block.rank, operand.start, operand.leadingOffset, operand.strideOffset,
                               operand.swizzle.span + operand.swizzle.atom,
                               operand.firstByte + (operand.mnMajor ? 1U : 0U), lines, bytes, parts});
  if (!isNew)
    return known->second;
  const std::vector<uint32_t> chunks = operand.chunkOffsets(lines, bytes);
  for (size_t part = 0; part < parts; ++part) {
    std::vector<Piece>& pieces = known->second.emplace_back();
    for (const uint32_t chunk : llvm::ArrayRef(chunks).slice(part * chunks.size() / parts, chunks.size() / parts)) {
      // The product itself faults on such a chunk.
      if (chunk < ReservedSharedBytes || chunk + CellBytes > block.shared.size())
        continue;
      const uint64_t page = block.sharedBase() + llvm::alignDown(chunk, PageBytes);
      auto same = llvm::find_if(llvm::reverse(pieces), [&](const Piece& piece) { return piece.address == page; });
      (same != pieces.rend() ? *same : pieces.emplace_back(page)).scattered |= CellMask{1}
                                                                               << chunk % PageBytes / CellBytes;
    }
  }
  return known->second;
}

void Checker::readOperand(const Block& block, const SharedOperand& operand, uint32_t lines, uint32_t bytes) {
  const Issue& issue = *completion_.issue;
  Actor actor = issue.actor;
  const bool isQuartered =
      issue.warpgroup && completion_.operandsRead++ == 0 && context_.sites[actor.stamp.pc].readsSharedA;
  for (auto [part, pieces] :
       llvm::enumerate(footprintOf(block, operand, lines, bytes, isQuartered ? issue.warpgroup->ofWarps.size() : 1))) {
    if (isQuartered)
      actor.known = issue.warpgroup->ofWarps[part];
    if (!pieces.empty())
      record(actor, pieces, true);
  }
}

void Checker::accessedColumns(const Warp& warp, const Block& block, Access access, ColumnRange columns) {
  Batch& batch = batchOf(Memory::Tensor, writes(access));
  batch.updates = access == Access::Update;
  batch.unchanged = columns.unchanged;
  appendColumns(batch.pieces, block, completion_.operation ? completion_.lanes : AllLanes, columns);
  if (completion_.operation || !context_.sites[warp.pc()].is(Op::tcgen05_dealloc))
    return;
  BlockState& state = blocks_[block.rank];
  for (uint32_t column = columns.first; column < columns.first + columns.count; column += TensorMemory::ColumnsPerPage)
    state.allocations.erase(column);
}

void Checker::allocatedColumns(const Warp& warp, ColumnRange columns) {
  for (uint32_t column = columns.first; column < columns.first + columns.count; column += TensorMemory::ColumnsPerPage)
    blocks_[warp.block.rank].allocations[column] = stampOf(warp, AllLanes);
  std::vector<Piece> pieces;
  appendColumns(pieces, warp.block, AllLanes, columns);
  for (const Piece& piece : pieces)
    tensor_.forget(piece);
}

void Checker::impliedLanes(const Warp& warp, unsigned firstLane) {
  findings_.report(Kind::StrictLanes, warp.pc(), warp.pc(), [&](Finding& finding) {
    finding.message = llvm::formatv("{0} in {1} names lanes below 32 of tensor memory, but reaches those from {2} on",
                                    context_.opcode(warp.pc()), context_.who(stampOf(warp, AllLanes)), firstLane);
    finding.cure = "in warp w, add (32 * (w % 4)) << 16 to the address";
  });
}

void Checker::lostStore(const Warp& warp, unsigned lane, Space space, const Lanes<uint64_t>& addresses, Mask lanes,
                        unsigned size) {
  const Mask rivals =
      lanes & ~maskOf(lane) & lanesWhere([&](unsigned other) { return addresses[other] == addresses[lane]; });
  const uint64_t address = addresses[lane] - (space == Space::Generic ? windowOf(spaceOf(addresses[lane])) : 0);
  const Space own = space == Space::Generic ? spaceOf(addresses[lane]) : space;
  if (rivals == 0 || (own != Space::Global && !isShared(own)))
    return;
  Conflict conflict{Verdict::Unordered,
                    stampOf(warp, maskOf(lane)),
                    stampOf(warp, rivals),
                    own == Space::Global ? Memory::Global : Memory::Shared,
                    address,
                    address + size - 1};
  conflict.earlier.writes = conflict.later.writes = true;
  report(context_, findings_, conflict);
}

void Checker::flushThreads(const Warp& warp, Mask lanes, uint32_t pc) {
  const Site& site = context_.sites[pc];
  const bool touchesFlags = site.strong && channels_.any();
  if (touchesFlags && site.resultIsUsed)
    acquireFlags(warp, lanes, site);

  const Threads& threads = stateOf(warp).threads;
  Actor actor{.stamp = stampOf(warp, lanes, pc), .convergedAt = threads.convergedAt};
  const auto groups = llvm::make_filter_range(threads.groups(),
                                              [&](const Threads::Group& group) { return (group.lanes & lanes) != 0; });
  const bool usesColumns = site.is(Op::tcgen05_ld) || site.is(Op::tcgen05_dealloc);
  // Lanes that run an instruction together have each waited for whatever any of them waited for.
  actor.known = std::next(groups.begin()) == groups.end() && !usesColumns
                    ? groups.begin()->known
                    : std::make_shared<Knowledge>(threads.inherited(lanes));
  if (usesColumns) {
    actor.stamp.view = site.is(Op::tcgen05_ld) ? View::TensorLoaded : View::Executed;
    actor.knownAtTcgen05Fence = threads.knownAtTcgen05Fence;
  }
  flush(std::move(actor));

  if (touchesFlags && !site.is(Op::ld))
    releaseFlags(warp, lanes, site);
  channels_.reset();
  flagsAreGlobal_ = false;
}

void Checker::flush(Actor actor) {
  const View view = actor.stamp.view;
  for (auto [index, batch] : llvm::enumerate(batches_)) {
    if (batch.pieces.empty())
      continue;
    actor.memory = static_cast<Memory>(index / 2);
    actor.strong = batch.strong;
    actor.unchanged = batch.unchanged;
    actor.stamp.writes = index % 2 != 0;
    actor.stamp.view = view == View::BulkWritten && !actor.stamp.writes ? View::BulkRead : view;
    record(actor, batch.pieces, !actor.stamp.writes || batch.updates);
    batch.pieces.clear();
    batch.strong = batch.updates = false;
  }
  hasBatches_ = false;
}

void Checker::record(const Actor& actor, llvm::ArrayRef<Piece> pieces, bool reads) {
  if (actor.memory == Memory::Global) {
    if (actor.stamp.writes)
      writers_[{actor.stamp.warp, actor.stamp.pc}] |= actor.stamp.lanes;
    log_.records.push_back({actor, log_.pieces.size(), pieces.size(), log_.values.size()});
    llvm::append_range(log_.pieces, pieces);
    for (const Piece& piece : actor.stamp.writes ? pieces : llvm::ArrayRef<Piece>())
      appendValues(log_.values, piece, context_.grid.program.memory());
    if (log_.bytes() > MaxLogBytes)
      checkGlobalLog();
    return;
  }

  values_.clear();
  if (actor.memory == Memory::Shared) {
    if (actor.stamp.writes && actor.stamp.view != View::Phases)
      for (const Piece& piece : pieces)
        appendValues(values_, piece, cluster_.blocks[piece.address >> SharedRankShift].sharedRegion());
    Mask blocks = maskOf(pieces.front().address >> SharedRankShift);
    for (const Piece& piece : blocks_.size() > 1 ? pieces : llvm::ArrayRef<Piece>())
      blocks |= maskOf(piece.address >> SharedRankShift);
    for (const unsigned block : lanesOf(blocks))
      noteVisit(actor, block);
  }
  const auto unwritten = [&](uint64_t cell, ByteMask bytes) { noteUnwritten(actor, cell, bytes); };
  (actor.memory == Memory::Shared ? shared_ : tensor_)
      .access(actor, pieces, values_.empty() ? nullptr : values_.data(), findings_,
              reads ? Shadow::UnwrittenHandler(unwritten) : nullptr);
}

void Checker::noteVisit(const Actor& actor, unsigned block) {
  const Stamp& stamp = actor.stamp;
  const bool isRemote = block != context_.blockOf(stamp);
  if (stamp.view == View::BulkRead || (stamp.view == View::Phases && (stamp.writes || !isRemote)) ||
      (isRemote && stamp.view == View::Executed))
    keepLatest(blocks_[block].visitors, stamp);
  if (!isRemote || stamp.view != View::Executed)
    return;
  for (unsigned warp = 0; warp < context_.warpsPerBlock; ++warp)
    if ((*actor.known)[View::Executed].lanesAt(block * context_.warpsPerBlock + warp, AllLanes, 1) != 0)
      return;
  findings_.report(Kind::OutOfBounds, stamp.pc, stamp.pc, [&](Finding& finding) {
    finding.message =
        llvm::formatv("{0} in {1} uses the shared memory of {2}, which may not have started", context_.opcode(stamp.pc),
                      context_.who(stamp), context_.block(stamp.cluster, block));
    finding.cure = "run barrier.cluster.arrive and barrier.cluster.wait first";
  });
}

void Checker::noteUnwritten(const Actor& actor, uint64_t cell, ByteMask bytes) {
  const uint64_t first = cell + firstLane(bytes);
  const uint64_t last = first + std::countr_one(static_cast<Mask>(bytes >> firstLane(bytes))) - 1;
  const uint32_t key = context_.sites[actor.stamp.pc].family * 2 + (actor.memory == Memory::Tensor ? 1 : 0);
  const auto [entry, isNew] = unwrittenReads_.try_emplace(key, actor.stamp, actor.memory, first, last);
  UnwrittenRead& read = entry->second;
  if (isNew)
    read.places.resize(actor.memory == Memory::Tensor ? TensorMemory::ColumnCount : context_.grid.sharedEnd());
  if (read.stamp.time == actor.stamp.time && first == read.last + 1)
    read.last = last;
  if (actor.memory == Memory::Tensor)
    read.places.set(cell % TensorStripBytes / CellBytes);
  else
    for (const unsigned byte : lanesOf(bytes))
      read.places.set((cell & SharedOffsetMask) + byte);
}

/// Much shipping code reads a flag as volatile or relaxed, and goes on with no fence. So every such read acquires.
void Checker::acquireFlags(const Warp& warp, Mask lanes, const Site& site) {
  stateOf(warp).threads.change(lanes, [&](Knowledge& known) {
    for (unsigned channel = 0; channel < ChannelCount; ++channel) {
      if (!channels_[channel])
        continue;
      if (const auto found = flags_.find(channel); found != flags_.end())
        known.join(found->second);
      if (flagsAreGlobal_ && site.scope == Scope::Device)
        known[View::Foreign].join(device_.seenOn(channel));
    }
  });
}

void Checker::releaseFlags(const Warp& warp, Mask lanes, const Site& site) {
  const Threads& threads = stateOf(warp).threads;
  Knowledge known;
  threads.publish(known, lanes, now_, site.releases, Scope::Block);
  for (unsigned channel = 0; channel < ChannelCount; ++channel)
    if (channels_[channel])
      flags_[channel].join(known);
  if (!flagsAreGlobal_ || context_.grid.clusterCount() == 1)
    return;
  known = {};
  threads.publish(known, lanes, now_, site.releases && site.scope == Scope::Device, Scope::Device);
  device_.release(cluster_.index, channels_, std::move(known));
}

void Checker::checkGlobalLog() {
  cluster_.grid.awaitTurn(cluster_.index);
  device_.check(log_);
  log_.records.clear();
  log_.pieces.clear();
  log_.values.clear();
}

} // namespace ferry::sim::check
