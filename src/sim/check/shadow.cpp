#include "sim/check/shadow.h"

namespace ferry::sim::check {
namespace {

/// Beyond these, a cell forgets its oldest read or atomic. That can hide a race, but never makes one.
constexpr size_t MaxEntries = 96;
constexpr size_t MaxForeignEntries = 4;

ByteMask bytesAt(uint64_t address, uint64_t size) {
  return llvm::maskTrailingOnes<uint32_t>(size) << address % CellBytes;
}
uint64_t cellOf(uint64_t address) { return llvm::alignDown(address, CellBytes); }

/// `visit(the page's address, its cells)`
template <typename Visit>
void forEachPage(const Piece& piece, Visit visit) {
  if (piece.scattered != 0)
    return visit(piece.address, piece.scattered);
  for (uint64_t cell = piece.address / CellBytes, end = cell + piece.cells; cell < end;) {
    const uint64_t count = std::min(end - cell, PageCells - cell % PageCells);
    visit(cell / PageCells * PageBytes, llvm::maskTrailingOnes<CellMask>(count) << cell % PageCells);
    cell += count;
  }
}

} // namespace

void appendRange(std::vector<Piece>& pieces, Mask lanes, uint64_t address, uint64_t size) {
  for (const uint64_t end = address + size; address < end;) {
    if (const uint32_t cells = (end - address) / CellBytes; cells != 0 && address % CellBytes == 0) {
      pieces.push_back({address, cells, lanes});
      address += uint64_t{cells} * CellBytes;
    } else {
      const uint64_t stop = std::min(end, cellOf(address) + CellBytes);
      pieces.push_back({cellOf(address), 1, lanes, bytesAt(address, stop - address)});
      address = stop;
    }
  }
}

void appendLanes(std::vector<Piece>& pieces, Mask lanes, const Lanes<uint64_t>& addresses, unsigned size) {
  const unsigned perCell = std::max(CellBytes / size, 1U);
  while (lanes != 0) {
    const unsigned lane = firstLane(lanes);
    const uint64_t address = addresses[lane];
    unsigned count = 1;
    const auto extend = [&](unsigned step) {
      while (lane + count < WarpSize && contains(lanes, lane + count) &&
             addresses[lane + count] == address + uint64_t{count} * step)
        ++count;
    };
    const auto run = [&](unsigned length) { return llvm::maskTrailingOnes<Mask>(length) << lane; };
    extend(0);
    if (count > 1 || size > CellBytes) {
      appendRange(pieces, run(count), address, size);
    } else if (extend(size); address % CellBytes == 0 && count >= perCell) {
      count -= count % perCell;
      pieces.push_back(
          {address, count / perCell, run(perCell), WholeCell, static_cast<uint8_t>(size % CellBytes), true});
    } else {
      count = std::min<unsigned>(count, (CellBytes - address % CellBytes) / size);
      pieces.push_back({cellOf(address), 1, run(count), bytesAt(address, uint64_t{count} * size),
                        static_cast<uint8_t>(count > 1 ? size : 0)});
    }
    lanes &= ~run(count);
  }
}

Mask Shadow::Entry::lanesAt(unsigned byte) const {
  return stride == 0 ? stamp.lanes : maskOf(firstLane(stamp.lanes) + (byte - firstByte) / stride);
}

/// One access, as it goes from cell to cell.
class Shadow::Visit {
public:
  Visit(const Shadow& shadow, const Actor& actor, Findings& findings, UnwrittenHandler unwritten)
      : context_(shadow.context_), releases_(shadow.releases_), spareReads_(shadow.spareReads_), actor_(actor),
        findings_(findings), unwritten_(unwritten) {}

  FERRY_INLINE void touch(Cell& cell, uint64_t address, Entry entry, const std::byte* value) {
    const bool writes = entry.stamp.writes;
    if (const ByteMask missing = entry.bytes & ~cell.written; missing != 0 && unwritten_)
      unwritten_(address, missing);
    bool suspect = false;
    for (const Entry& old : cell.entries)
      suspect |= (old.bytes & entry.bytes) != 0 && (writes || old.stamp.writes) && !isPlainlyOrdered(old, entry);
    if (suspect) [[unlikely]]
      entry.twin = examine(cell, address, entry, value);

    if (writes && !actor_.strong && !entry.twin && entry.bytes == WholeCell)
      cell.entries.clear();
    else
      makeRoom(cell, entry);
    cell.entries.push_back(entry);
    if (!writes)
      return;
    cell.written |= entry.bytes;
    if (value && entry.bytes == WholeCell)
      std::memcpy(cell.value.data(), value, CellBytes);
    else if (value)
      for (const unsigned byte : lanesOf(entry.bytes))
        cell.value[byte] = value[byte];
  }

  void touch(Page& page, uint64_t address, CellMask cells, const Entry& entry) {
    const bool writes = entry.stamp.writes;
    const bool isPlain =
        !page.cells && !(unwritten_ && (cells & ~page.written) != 0) && llvm::all_of(page.coarse, [&](const auto& old) {
          return (old.cells & cells) == 0 || !(writes || old.entry.stamp.writes) ||
                 (old.step == 0 && isPlainlyOrdered(old.entry, entry));
        });
    if (!isPlain) {
      for (CellMask rest = cells; rest != 0; rest &= rest - 1)
        touch(page.cell(std::countr_zero(rest)), address + std::countr_zero(rest) * CellBytes, entry, nullptr);
      if (!writes || ~cells != 0)
        return;
      page.cells.reset();
    }
    for (Coarse& old : page.coarse)
      if (writes || supersedes(entry, old.entry))
        old.cells &= ~cells;
    llvm::erase_if(page.coarse, [](const auto& old) { return old.cells == 0; });
    page.coarse.push_back({entry, cells});
    page.written |= writes ? cells : 0;
  }

  void finish() {
    for (const Conflict& conflict : conflicts_)
      report(context_, findings_, conflict);
  }

private:
  static bool inOneWarp(const Stamp& a, const Stamp& b) { return a.warp == b.warp && a.cluster == b.cluster; }
  static bool haveSameLanes(const Entry& a, const Entry& b) {
    return a.stamp.lanes == b.stamp.lanes && a.stride == b.stride && (a.stride == 0 || a.firstByte == b.firstByte);
  }
  /// Whatever comes after the new access comes after the old one too.
  static bool supersedes(const Entry& entry, const Entry& old) {
    return inOneWarp(old.stamp, entry.stamp) && haveSameLanes(old, entry) && old.stamp.view == entry.stamp.view &&
           old.stamp.writes == entry.stamp.writes && old.stamp.mbarrier == entry.stamp.mbarrier &&
           old.stamp.time <= entry.stamp.time;
  }
  bool inProgramOrder(const Stamp& old) const {
    return old.view == View::Executed && actor_.stamp.view == View::Executed && !actor_.readsMap &&
           inOneWarp(old, actor_.stamp);
  }
  bool isAcceptable(Verdict verdict) const {
    return verdict == Verdict::Ordered || (verdict > Verdict::LoadInFlight && !context_.options.strict);
  }

  /// Neighbouring cells mostly hold the same instructions, so the last answers are kept.
  FERRY_INLINE bool isPlainlyOrdered(const Entry& old, const Entry& entry) {
    if (inProgramOrder(old.stamp) && haveSameLanes(old, entry) &&
        (old.stride != 0 || std::has_single_bit(old.stamp.lanes)))
      return true;
    Stamp& known = ordered_[old.stamp.time % ordered_.size()];
    if (known.time == old.stamp.time && known.cluster == old.stamp.cluster && known.warp == old.stamp.warp &&
        known.view == old.stamp.view && known.writes == old.stamp.writes && known.mbarrier == old.stamp.mbarrier &&
        (old.stamp.lanes & ~known.lanes) == 0)
      return true;
    for (const Mask lanes : {AllLanes, old.stamp.lanes}) {
      Stamp widened = old.stamp;
      widened.lanes = lanes;
      if (isAcceptable(judge(context_, widened, actor_, releases_))) {
        known = widened;
        return true;
      }
    }
    return false;
  }

  Verdict judgeByte(const Entry& old, const Entry& entry, unsigned byte) const {
    Stamp stamp = old.stamp;
    stamp.lanes = old.lanesAt(byte);
    if (const Mask lanes = entry.lanesAt(byte); inProgramOrder(stamp)) {
      // Lanes that stored one value together each see their own store.
      if (stamp.writes && (lanes & ~stamp.lanes) == 0)
        return Verdict::Ordered;
      stamp.lanes &= std::has_single_bit(lanes) ? ~lanes : AllLanes;
    }
    // A read needs to see only one of them. CUTLASS has a whole warp store a word, and one lane release it.
    if (stamp.writes && !entry.stamp.writes && stamp.view == View::Executed && stamp.cluster == entry.stamp.cluster)
      if (const Mask seen = (*actor_.known)[View::Executed].lanesAt(stamp.warp, stamp.lanes, stamp.time))
        stamp.lanes = seen;
    return stamp.lanes == 0 ? Verdict::Ordered : judge(context_, stamp, actor_, releases_);
  }

  /// Byte by byte. Returns whether the access only repeats another thread's store.
  bool examine(Cell& cell, uint64_t address, const Entry& entry, const std::byte* value) {
    bool repeats = false;
    for (const unsigned byte : lanesOf(entry.bytes)) {
      llvm::SmallVector<std::pair<const Entry*, Verdict>, 4> unordered;
      bool seesOneTwin = false;
      bool isTwin = false;
      for (Entry& old : cell.entries) {
        if (!contains(old.bytes, byte) || !(entry.stamp.writes || old.stamp.writes))
          continue;
        Verdict verdict = judgeByte(old, entry, byte);
        if (verdict == Verdict::NoProxyFence && entry.stamp.writes && wasReadBack(cell, old, entry))
          verdict = Verdict::NoFenceAfterLanding;
        if (isAcceptable(verdict)) {
          seesOneTwin |= old.twin;
          continue;
        }
        if (verdict <= Verdict::NotReleased && repeatsValue(cell, old, entry, value)) {
          old.twin = isTwin = true;
          verdict = Verdict::SameValue;
        }
        unordered.emplace_back(&old, verdict);
      }
      repeats |= isTwin;
      for (const auto& [old, verdict] : unordered)
        if (!(entry.stamp.writes ? isTwin && !old->stamp.writes : seesOneTwin && old->twin) && !isAcceptable(verdict))
          note(verdict, *old, entry, address, byte);
    }
    return repeats;
  }

  /// A write that a finished load has seen is in memory, so a copy cannot overtake it. Triton relies on this when it
  /// reuses the word that tcgen05.alloc wrote.
  bool wasReadBack(const Cell& cell, const Entry& write, const Entry& entry) const {
    return actor_.memory == Memory::Shared && llvm::any_of(cell.entries, [&](const Entry& read) {
             return !read.stamp.writes && (read.bytes & write.bytes & entry.bytes) != 0 &&
                    read.stamp.time > write.stamp.time &&
                    judge(context_, read.stamp, actor_, releases_) >= Verdict::LoadInFlight;
           });
  }

  /// Two ordinary stores, or two runs of one instruction, that leave the same bytes whichever comes last.
  bool repeatsValue(const Cell& cell, const Entry& old, const Entry& entry, const std::byte* value) const {
    if (!value)
      return actor_.unchanged && old.stamp.view == View::TensorStored;
    const bool areOrdinary = old.stamp.view == View::Executed && entry.stamp.view == View::Executed;
    if (!old.stamp.writes || actor_.strong || context_.sites[old.stamp.pc].strong ||
        !(areOrdinary || old.stamp.pc == entry.stamp.pc))
      return false;
    for (const unsigned byte : lanesOf(old.bytes & entry.bytes))
      if (value[byte] != cell.value[byte])
        return false;
    return true;
  }

  /// The range of a conflict grows for as long as its bytes are adjacent.
  void note(Verdict verdict, const Entry& old, const Entry& entry, uint64_t address, unsigned byte) {
    Conflict one{verdict, old.stamp, entry.stamp, actor_.memory, address + byte, address + byte};
    one.earlier.lanes = old.lanesAt(byte);
    one.later.lanes = entry.lanesAt(byte);
    if (spareReads_ != nullptr && spareReads_->defer(one))
      return;
    auto* conflict = llvm::find_if(conflicts_, [&](const Conflict& known) {
      return known.verdict == verdict && known.earlier.pc == old.stamp.pc;
    });
    if (conflict == conflicts_.end()) {
      conflicts_.push_back(one);
    } else if (one.first - conflict->last <= 1 && inOneWarp(conflict->earlier, old.stamp)) {
      conflict->last = one.first;
      conflict->earlier.lanes |= one.earlier.lanes;
      conflict->later.lanes |= one.later.lanes;
    }
  }

  FERRY_INLINE void makeRoom(Cell& cell, const Entry& entry) const {
    const bool replacesAll = entry.stamp.writes && !actor_.strong && !entry.twin;
    size_t foreign = 0;
    Entry* kept = cell.entries.begin();
    for (Entry& old : cell.entries) {
      if (replacesAll || (supersedes(entry, old) && isExpendable(old)))
        old.bytes &= ~entry.bytes;
      else if (old.stamp.cluster != entry.stamp.cluster && (old.bytes & entry.bytes) != 0 && isExpendable(old) &&
               ++foreign > MaxForeignEntries)
        continue;
      if (old.bytes != 0 && kept++ != &old)
        kept[-1] = old;
    }
    cell.entries.truncate(kept - cell.entries.begin());
    if (cell.entries.size() >= MaxEntries) [[unlikely]]
      if (auto* oldest = llvm::find_if(cell.entries, [&](const Entry& old) { return isExpendable(old); });
          oldest != cell.entries.end())
        cell.entries.erase(oldest);
  }

  bool isExpendable(const Entry& entry) const {
    const Site& site = context_.sites[entry.stamp.pc];
    return !entry.stamp.writes || entry.twin || site.strong || site.asyncProxy;
  }

  const Context& context_;
  const Releases* releases_;
  SpareReads* spareReads_;
  const Actor& actor_;
  Findings& findings_;
  UnwrittenHandler unwritten_;
  std::array<Stamp, 7> ordered_{};
  llvm::SmallVector<Conflict, 1> conflicts_;
};

FERRY_INLINE inline Shadow::Page& Shadow::pageAt(uint64_t address) {
  const uint64_t number = address / PageBytes;
  auto& [recentNumber, page] = recent_[number % recent_.size()];
  if (!page || recentNumber != number) [[unlikely]] {
    std::unique_ptr<Page>& owned = pages_[number];
    if (!owned)
      owned = std::make_unique<Page>();
    recentNumber = number;
    page = owned.get();
  }
  return *page;
}

FERRY_INLINE inline Shadow::Cell& Shadow::Page::cell(unsigned index) {
  if (!cells) [[unlikely]]
    refine();
  return (*cells)[index];
}

void Shadow::Page::refine() {
  cells = std::make_unique_for_overwrite<std::array<Cell, PageCells>>();
  for (auto [entry, mask, step] : coarse)
    for (; mask != 0; mask &= mask - 1, entry.stamp.lanes <<= step)
      (*cells)[std::countr_zero(mask)].entries.push_back(entry);
  for (CellMask rest = written; rest != 0; rest &= rest - 1) {
    const unsigned index = std::countr_zero(rest);
    (*cells)[index].written = WholeCell;
    if (values)
      std::copy_n(values->data() + size_t{index} * CellBytes, CellBytes, (*cells)[index].value.data());
  }
  coarse.clear();
  values.reset();
}

bool Shadow::Page::claim(const Coarse& write, const std::byte* bytes) {
  if (cells || llvm::any_of(coarse, [&](const Coarse& old) { return (old.cells & write.cells) != 0; }))
    return false;
  if (!values)
    values = std::make_unique<std::array<std::byte, PageBytes>>();
  std::copy_n(bytes, std::popcount(write.cells) * CellBytes,
              values->data() + size_t{CellBytes} * std::countr_zero(write.cells));
  coarse.push_back(write);
  written |= write.cells;
  return true;
}

void Shadow::access(const Actor& actor, llvm::ArrayRef<Piece> pieces, const std::byte* values, Findings& findings,
                    UnwrittenHandler unwritten) {
  Visit visit(*this, actor, findings, unwritten);
  const bool mayStayCoarse =
      !values && !actor.strong && (actor.memory == Memory::Tensor || context_.sites[actor.stamp.pc].asyncProxy);
  for (const Piece& piece : pieces) {
    Entry entry{actor.stamp, piece.bytes, piece.stride, static_cast<uint8_t>(firstLane(piece.bytes)), false};
    entry.stamp.lanes = piece.lanes != 0 ? piece.lanes : actor.stamp.lanes;
    if (mayStayCoarse && piece.bytes == WholeCell) {
      forEachPage(piece,
                  [&](uint64_t address, CellMask cells) { visit.touch(pageAt(address), address, cells, entry); });
      continue;
    }
    const unsigned step = !piece.advances ? 0 : piece.stride == 0 ? 1 : CellBytes / piece.stride;
    const bool mayClaim = values && actor.memory == Memory::Global && piece.bytes == WholeCell;
    forEachPage(piece, [&](uint64_t address, CellMask cells) {
      Page& page = pageAt(address);
      const bool claimed = mayClaim && page.claim({entry, cells, static_cast<uint8_t>(step)}, values);
      for (; cells != 0; cells &= cells - 1) {
        const unsigned index = std::countr_zero(cells);
        if (!claimed)
          visit.touch(page.cell(index), address + uint64_t{index} * CellBytes, entry, values);
        entry.stamp.lanes <<= step;
        values += values ? CellBytes : 0;
      }
    });
  }
  visit.finish();
}

void Shadow::forget(const Piece& piece) {
  forEachPage(piece, [&](uint64_t address, CellMask cells) {
    Page& page = pageAt(address);
    page.written &= ~cells;
    for (Coarse& old : page.coarse)
      old.cells &= ~cells;
    for (CellMask rest = page.cells ? cells : 0; rest != 0; rest &= rest - 1)
      page.cell(std::countr_zero(rest)) = {};
  });
}

} // namespace ferry::sim::check
