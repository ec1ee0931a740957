// Most launches run once. Two things make one run again, from a backup of global memory:
//
// - A write to what was taken for an input.
// - A read of shared or tensor memory that was never written. Correct kernels do that, and throw the value away.
//   Running again with garbage there shows exactly whether it matters, where tracking the value could only guess.
#include "sim/check/run.h"

#include "sim/check/checker.h"

#include <llvm/Support/FormatVariadic.h>

namespace ferry::sim::check {
namespace {

/// A NaN in every float type and -1 as an integer; then a large positive number in all of them.
constexpr std::array GarbageBytes{std::byte{0xff}, std::byte{0x7b}};
/// Each costs a run or two.
constexpr size_t MaxSuspects = 16;

Grid::Result runLike(const Grid& model, const Launch& launch) {
  return Grid(model.program, model.kernel, launch, model.clusterShape, model.explicitCluster).run();
}

/// Compares runs that start with garbage in some places with the one that started with zeros.
class GarbageProbe {
public:
  GarbageProbe(const Grid& model, Backup& backup, uint64_t instructions, uint64_t printed)
      : model_(model), backup_(backup), instructions_(instructions), printed_(printed), clean_(model.program) {
    // With garbage, the kernel may write what it did not before.
    backup_.keepAll();
    clean_.keepAll();
  }
  GarbageProbe(const GarbageProbe&) = delete;
  GarbageProbe& operator=(const GarbageProbe&) = delete;
  ~GarbageProbe() { clean_.restore(); }

  /// Empty if it makes no difference.
  std::string effectOf(const Context& context, llvm::ArrayRef<const UnwrittenRead*> reads) {
    Launch launch = model_.launch;
    launch.instructionLimit = instructions_;
    Garbage& garbage = launch.garbage.emplace();
    for (const UnwrittenRead* read : reads)
      (read->memory == Memory::Tensor ? garbage.columns : garbage.sharedBytes) |= read->places;
    for (const std::byte value : GarbageBytes) {
      garbage.value = value;
      uint64_t printed = 0;
      launch.print = [&](llvm::StringRef text) { printed = llvm::hash_combine(printed, text); };
      backup_.restore();
      const Grid::Result result = runLike(model_, launch);
      if (result.fault && result.fault->kind == Fault::Kind::Stopped)
        throw Fault{Fault::Kind::Stopped};
      if (result.fault && result.fault->kind != Fault::Kind::Hang)
        return "reaches an address or a check: with garbage there, " + result.fault->message;
      if (const auto difference = clean_.firstDifference(); difference && !result.fault)
        return "reaches " + context.bytes(Memory::Global, 0, *difference, *difference);
      if (result.fault || result.warpInstructions != instructions_)
        return "decides a branch";
      if (printed != printed_)
        return "is printed";
    }
    return {};
  }

private:
  const Grid& model_;
  Backup& backup_;
  uint64_t instructions_;
  uint64_t printed_;
  Backup clean_;
};

void checkUnwrittenReads(Device& device, uint64_t instructions, uint64_t printed) {
  const Context& context = device.context;
  std::vector<const UnwrittenRead*> suspects;
  for (const UnwrittenRead& read : llvm::make_second_range(device.unwrittenReads))
    // A read that races is early, and has its finding.
    if (!device.findings.involves(read.stamp.pc) && !context.suppresses(Kind::Uninitialized, read.stamp.pc))
      suspects.push_back(&read);
  if (suspects.empty())
    return;

  GarbageProbe probe(context.grid, device.backup, instructions, printed);
  const auto blame = [&](const UnwrittenRead& read, const std::string& effect) {
    device.findings.report(Kind::Uninitialized, read.stamp.pc, read.stamp.pc, [&](Finding& finding) {
      finding.message = llvm::formatv("{0} in {1} reads {2} before any write, and the value {3}",
                                      context.opcode(read.stamp.pc), context.who(read.stamp),
                                      context.bytes(read.memory, read.stamp.cluster, read.first, read.last), effect);
      finding.cure = context.sites[read.stamp.pc].is(isa::Op::tcgen05_mma) && read.memory == Memory::Tensor
                         ? "write it first; for an accumulator, turn enable-input-d off in the first tcgen05.mma"
                         : "write it first: on a GPU it holds whatever an earlier block left there";
    });
  };
  const std::string effectOfAll = probe.effectOf(context, suspects);
  if (effectOfAll.empty())
    return;
  bool blamed = false;
  for (const UnwrittenRead* read : llvm::ArrayRef(suspects).take_front(suspects.size() > 1 ? MaxSuspects : 0))
    if (const std::string effect = probe.effectOf(context, read); !effect.empty()) {
      blame(*read, effect);
      blamed = true;
    }
  if (!blamed)
    blame(*suspects[suspects.size() > MaxSuspects ? MaxSuspects : 0], effectOfAll);
}

} // namespace

Report run(const Grid& grid) {
  const Sites sites(grid.program.module(), grid.kernel);
  const Context context(grid, sites);
  Backup backup(grid.program);
  std::optional<Device> device;
  uint64_t printed = 0;
  Launch launch = grid.launch;
  launch.observe = [&](Cluster& cluster) { return std::make_unique<Checker>(*device, cluster); };
  size_t bytesPrinted = 0;
  size_t bytesShown = 0;
  launch.print = [&](llvm::StringRef text) {
    printed = llvm::hash_combine(printed, text);
    // A run that starts again prints the same, and then more.
    bytesPrinted += text.size();
    grid.print(text.take_back(bytesPrinted - std::min(bytesShown, bytesPrinted)));
    bytesShown = std::max(bytesShown, bytesPrinted);
  };

  Inputs inputs(grid.program.memory());
  Report report;
  const std::optional<Fault>& fault = report.result.fault;
  do {
    backup.restore();
    printed = bytesPrinted = 0;
    device.emplace(context, backup, inputs);
    report.result = runLike(grid, launch);
  } while (!(fault && fault->kind == Fault::Kind::Stopped) && inputs.learn());
  if (!fault && context.options.enabled && !device->findings.hasRaceBetweenClusters)
    checkUnwrittenReads(*device, report.result.warpInstructions, printed);

  report.findings = device->findings.diagnostics();
  report.explainsFault = device->explainedHang;
  if (context.options.traces)
    report.trace = device->trace.json();
  return report;
}

} // namespace ferry::sim::check
