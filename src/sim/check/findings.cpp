#include "sim/check/findings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace ferry::sim::check {
namespace {

constexpr auto KindNames = std::to_array<llvm::StringLiteral>({"hang",
                                                               "race",
                                                               "proxy-fence",
                                                               "phase",
                                                               "uninitialized",
                                                               "out-of-bounds",
                                                               "tensor-memory",
                                                               "strict-same-value",
                                                               "strict-read-fence",
                                                               "strict-copy-fence",
                                                               "strict-device-fence",
                                                               "strict-scope",
                                                               "strict-tcgen05-fence",
                                                               "strict-wait-ld",
                                                               "strict-wait-st",
                                                               "strict-lanes",
                                                               "strict-wgmma-wait",
                                                               "strict-warpgroup",
                                                               "strict-init-fence",
                                                               "strict-exit",
                                                               "strict-spare-read"});

llvm::StringRef nameOf(Kind kind) { return KindNames[static_cast<size_t>(kind)]; }

bool endsWithPath(llvm::StringRef path, llvm::StringRef end) {
  return end.empty() || (path.consume_back(end) && (path.empty() || path.ends_with("/")));
}

} // namespace

llvm::Expected<Suppression> Suppression::parse(llvm::StringRef text) {
  const auto [kind, place] = text.split(':');
  const auto suppressible = llvm::drop_begin(KindNames);
  if (!llvm::is_contained(suppressible, kind))
    return llvm::createStringError("the kinds that can be suppressed are " + llvm::join(suppressible, ", "));
  Suppression suppression{kind.str()};
  llvm::StringRef line = place;
  if (place.contains(':')) {
    suppression.file = place.rsplit(':').first;
    line = place.rsplit(':').second;
  }
  if (text.contains(':') && (!llvm::to_integer(line, suppression.line, 10) || suppression.line == 0))
    return llvm::createStringError("it takes KIND, KIND:LINE or KIND:FILE:LINE");
  return suppression;
}

bool Suppression::namesLineOf(const Locations& locations, uint32_t pc) const {
  const auto matches = [&](const SourceLocation& at) { return at.line == line && endsWithPath(at.file, file); };
  return matches(locations.inPtx(pc)) || llvm::any_of(locations.inSource(pc), matches);
}

std::vector<Suppression> Options::overrunExcuses() const {
  std::vector<Suppression> excuses;
  llvm::copy_if(suppressions, std::back_inserter(excuses), [](const Suppression& suppression) {
    return suppression.kind == nameOf(Kind::OutOfBounds) && suppression.line != 0;
  });
  return excuses;
}

std::string listOf(Mask mask) {
  std::vector<std::string> runs;
  forEachRun(mask, [&](unsigned first, unsigned count) {
    runs.push_back(std::to_string(first) + (count > 1 ? "-" + std::to_string(first + count - 1) : ""));
  });
  return llvm::join(runs, ", ");
}

std::string counted(int64_t count, llvm::StringRef noun) {
  return llvm::formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

Context::Context(const Grid& grid, const Sites& sites)
    : grid(grid), sites(sites), options(grid.launch.checks), locations(grid.program, grid.kernel),
      warpsPerBlock(llvm::divideCeil(grid.launch.block.volume(), WarpSize)) {}

bool Context::suppresses(Kind kind, uint32_t pc) const {
  return llvm::any_of(options.suppressions, [&](const Suppression& suppression) {
    return suppression.kind == nameOf(kind) && (suppression.line == 0 || suppression.namesLineOf(locations, pc));
  });
}

std::string Context::block(uint32_t cluster, unsigned rank) const {
  return "block " + grid.blockId(cluster, rank).text();
}

std::string Context::who(const Stamp& stamp) const {
  const std::string where = block(stamp.cluster, blockOf(stamp));
  const unsigned warp = stamp.warp % warpsPerBlock;
  if (stamp.view == View::Wgmma)
    return llvm::formatv("{0}, warps {1}-{2}", where, warp, warp + 3);
  return llvm::formatv("{0}, warp {1}, lane{2} {3}", where, warp, std::has_single_bit(stamp.lanes) ? "" : "s",
                       listOf(stamp.lanes));
}

std::string Context::opcode(uint32_t pc) const {
  return sites[pc].variant ? std::string(info(sites[pc].variant->op()).name) : "ret";
}

std::string Context::owner(uint32_t cluster, uint64_t address) const {
  return grid.clusterShape.volume() == 1 ? "" : " of " + block(cluster, address >> SharedRankShift);
}

std::string Context::bytes(Memory memory, uint32_t cluster, uint64_t first, uint64_t last) const {
  const auto range = [](llvm::StringRef noun, uint64_t from, uint64_t to) -> std::string {
    return from == to ? llvm::formatv("{0} {1}", noun, from).str()
                      : llvm::formatv("{0}s {1} to {2}", noun, from, to).str();
  };
  if (memory == Memory::Tensor) {
    const auto column = [](uint64_t address) { return address % TensorStripBytes / 16; };
    const auto lane = [](uint64_t address) {
      return (address & SharedOffsetMask) / TensorStripBytes * 16 + address % 16;
    };
    return range("column", column(first), column(last)) + ", " + range("lane", lane(first), lane(last)) +
           " of tensor memory" + owner(cluster, first);
  }
  if (memory == Memory::Global) {
    const GlobalMemory::Allocation& allocation = *grid.program.memory().nearest(first);
    return range("byte", first - allocation.region.address, last - allocation.region.address) + " of '" +
           allocation.name + "' in global memory";
  }
  const auto [name, offset] = locations.inShared(first);
  return range("byte", offset, offset + last - first) + " of " + name + " in shared memory" + owner(cluster, first);
}

std::string Context::mbarrier(uint32_t cluster, uint32_t address) const {
  const auto [name, offset] = locations.inShared(address);
  return "mbarrier " + name + (offset != 0 ? "+" + std::to_string(offset) : "") + owner(cluster, address);
}

void Findings::report(Kind kind, uint32_t pc, uint32_t otherPc, llvm::function_ref<void(Finding&)> word) {
  if (!context_.wants(kind) || !seen_.insert({static_cast<unsigned>(kind), pc, otherPc}).second)
    return;
  involved_.insert(pc);
  involved_.insert(otherPc);
  const auto [low, high] = std::minmax(context_.sites[pc].family, context_.sites[otherPc].family);
  const Key key{static_cast<unsigned>(kind), low, high};
  if (byFamilies_.contains(key) || context_.suppresses(kind, pc) || context_.suppresses(kind, otherPc))
    return;
  byFamilies_.insert(key);
  word(findings_.emplace_back(key, Finding{kind, pc}).second);
}

bool Findings::racesWith(uint32_t pc) const {
  return llvm::any_of(llvm::make_second_range(findings_), [&](const Finding& finding) {
    return finding.kind == Kind::Race && (finding.pc == pc || finding.notes.front().pc == pc);
  });
}

void Findings::takeFrom(Findings& other) {
  involved_.insert_range(other.involved_);
  for (auto& [key, finding] : std::exchange(other.findings_, {}))
    if (byFamilies_.insert(key).second)
      findings_.emplace_back(key, std::move(finding));
}

std::vector<Diagnostic> Findings::diagnostics() const {
  const Locations& locations = context_.locations;
  std::vector<Diagnostic> all;
  for (const Finding& finding : llvm::make_second_range(findings_)) {
    Diagnostic& diagnostic =
        all.emplace_back(Locations::finding(nameOf(finding.kind), finding.message, locations.inPtx(finding.pc)));
    locations.addSourceLines(diagnostic, finding.pc);
    for (const Finding::Note& note : finding.notes) {
      diagnostic.notes.push_back({Severity::Note, locations.inPtx(note.pc), note.message});
      locations.addSourceLines(diagnostic, note.pc);
    }
    locations.addAdvice(diagnostic, finding.cure, context_.grid.launch.seed);
  }
  return all;
}

} // namespace ferry::sim::check
