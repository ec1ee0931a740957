// Checks a launch against the GPU's limits and the kernel's directives, runs it, and words its fault.
#include "sim/launch.h"

#include "sim/backup.h"
#include "sim/check/run.h"
#include "sim/locations.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <set>

namespace ferry::sim {
namespace {

constexpr uint64_t MaxThreads = 1024;
constexpr uint64_t MaxClusterBlocks = 16;

[[noreturn]] void refuse(const llvm::Twine& message) { fail(Fault::Kind::Invalid, message); }

const ptx::Directive* findDirective(const ptx::Function& kernel, llvm::StringRef name) {
  const auto found = llvm::find_if(kernel.directives, [&](const ptx::Directive& given) { return given.name == name; });
  return found != kernel.directives.end() ? &*found : nullptr;
}

bool within(Dim3 shape, Dim3 most) { return shape.x - 1 < most.x && shape.y - 1 < most.y && shape.z - 1 < most.z; }

/// For one block. PTX for a plain target can run on any later GPU, and so gets the most that any has.
uint64_t maxSharedBytes(isa::Target target) {
  const bool small = target.sm() >= 120;
  return (small ? 99 : 227) << 10;
}

/// For a kernel whose grid is given in clusters, and whose launch may leave the block's shape to it.
void countInBlocks(const ptx::Function& kernel, Launch& launch, Dim3 cluster) {
  for (const auto axis : {&Dim3::x, &Dim3::y, &Dim3::z})
    launch.grid.*axis = llvm::SaturatingMultiply(launch.grid.*axis, cluster.*axis);
  if (launch.block == Dim3{})
    launch.block = shapeIn(kernel, "reqntid").value_or(Dim3{});
}

void checkShapes(const ptx::Function& kernel, const Launch& launch, Dim3 cluster) {
  if (!within(launch.grid, {INT32_MAX, UINT16_MAX, UINT16_MAX}))
    refuse("the grid " + launch.grid.text() + " must be from (1,1,1) to (2147483647,65535,65535)");
  if (!within(launch.block, {1024, 1024, 64}) || launch.block.volume() > MaxThreads)
    refuse("the block " + launch.block.text() + " must have from 1 to 1024 threads, and at most 64 in z");
  if (!within(cluster, {16, 16, 16}) || cluster.volume() > MaxClusterBlocks)
    refuse("the cluster " + cluster.text() + " must have from 1 to 16 blocks");
  if (launch.grid.x % cluster.x != 0 || launch.grid.y % cluster.y != 0 || launch.grid.z % cluster.z != 0)
    refuse("the grid " + launch.grid.text() + " is not a multiple of the cluster " + cluster.text());

  const auto require = [&](llvm::StringRef directive, llvm::StringRef what, Dim3 given, bool exactly) {
    const std::optional<Dim3> shape = shapeIn(kernel, directive);
    if (shape && (exactly ? given != *shape : given.volume() > shape->volume()))
      refuse("the " + what + " is " + given.text() + ", but '" + kernel.name + "' has ." + directive + " " +
             shape->text());
  };
  require("reqntid", "block", launch.block, true);
  require("maxntid", "block", launch.block, false);
  require("reqnctapercluster", "cluster", cluster, true);
  require("maxclusterrank", "cluster", cluster, false);
}

class FaultReporter {
public:
  FaultReporter(const Program& program, const Kernel& kernel) : program_(program), locations_(program, kernel) {}

  /// `grid` is null if the kernel never ran.
  Outcome report(const Fault& fault, const Grid* grid, uint64_t cluster) const {
    using enum Fault::Kind;
    if (fault.kind == Stopped)
      return {Outcome::Status::Stopped};
    const bool refused = fault.kind == Unsupported || fault.kind == Invalid;
    const auto who = [&](Place place) {
      return "thread " + grid->launch.block.pointAt(place.thread).text() + " of block " +
             grid->blockId(cluster, place.block).text() +
             llvm::formatv(", warp {0}, lane {1}", place.thread / WarpSize, place.thread % WarpSize).str();
    };

    Diagnostic diagnostic = Locations::finding(nameOf(fault.kind), fault.message, {program_.source().name()});
    if (fault.place) {
      diagnostic.location = locations_.inPtx(fault.place->pc);
      // The notes of a hang name every thread, this one too.
      if (grid && !refused && fault.kind != Hang)
        diagnostic.notes.push_back({Severity::Note, {program_.source().name()}, "in " + who(*fault.place)});
      if (fault.kind != Hang)
        locations_.addSourceLines(diagnostic, fault.place->pc);
    }
    for (const Fault::Note& note : fault.notes) {
      diagnostic.notes.push_back(
          {Severity::Note, locations_.inPtx(note.place.pc), note.message + ", from " + who(note.place)});
      locations_.addSourceLines(diagnostic, note.place.pc);
    }
    if (grid && !refused)
      locations_.addAdvice(diagnostic, cureOf(fault.kind), grid->launch.seed);
    return {refused ? Outcome::Status::Refused : Outcome::Status::Faulted, {std::move(diagnostic)}};
  }

private:
  static llvm::StringRef cureOf(Fault::Kind kind) {
    switch (kind) {
    case Fault::Kind::OutOfBounds:
      return "correct the address or guard the access, or else give the launch a larger buffer or more dynamic shared "
             "memory";
    case Fault::Kind::Misaligned:
      return "align the variable, and keep each offset and size a multiple of that alignment";
    case Fault::Kind::Uninitialized:
      return "run mbarrier.init, and then a barrier, before the first use; and let nothing overwrite its 8 bytes";
    case Fault::Kind::Invalidated:
      return "put a barrier that all its users reach, such as bar.sync, before the mbarrier.inval";
    case Fault::Kind::Phase:
      return "make the count in mbarrier.init that of the arrivals in one phase, and arrive only when the phase before "
             "is over";
    case Fault::Kind::TensorMemory:
      return "stay within the columns from tcgen05.alloc, free them only after their last use, and in warp w use lanes "
             "from 32 * (w % 4)";
    default: return "";
    }
  }

  static llvm::StringRef nameOf(Fault::Kind kind) {
    switch (kind) {
    case Fault::Kind::OutOfBounds: return "out-of-bounds";
    case Fault::Kind::Misaligned: return "misaligned";
    case Fault::Kind::Uninitialized:
    case Fault::Kind::Invalidated: return "uninitialized";
    case Fault::Kind::Phase: return "phase";
    case Fault::Kind::TensorMemory: return "tensor-memory";
    case Fault::Kind::Illegal: return "illegal";
    case Fault::Kind::Trap: return "trap";
    case Fault::Kind::Hang: return "hang";
    default: return "";
    }
  }

  const Program& program_;
  Locations locations_;
};

Outcome runSchedule(Grid& grid, const FaultReporter& reporter) {
  const Launch& launch = grid.launch;
  const bool checks = (launch.checks.enabled || launch.checks.traces) && !launch.observe;
  check::Report report = checks ? check::run(grid) : check::Report{grid.run()};
  const Grid::Result& result = report.result;
  Outcome outcome = result.fault ? reporter.report(*result.fault, &grid, result.faultyCluster) : Outcome{};
  if (report.explainsFault)
    outcome.diagnostics.clear();
  outcome.diagnostics.insert(outcome.diagnostics.begin(), report.findings.begin(), report.findings.end());
  outcome.trace = std::move(report.trace);
  outcome.warpInstructions = result.warpInstructions;
  return outcome;
}

/// Of findings of one kind at one place, the first is kept.
Outcome runSchedules(const Grid& model, const FaultReporter& reporter) {
  Backup before(model.program);
  before.keepAll();
  std::optional<Backup> after;
  std::set<std::pair<unsigned, std::string>> seen;
  Outcome all;
  Launch launch = model.launch;
  for (uint64_t index = 0; index < launch.schedules; ++index, ++launch.seed) {
    before.restore();
    Grid grid(model.program, model.kernel, launch, model.clusterShape, model.explicitCluster);
    Outcome outcome = runSchedule(grid, reporter);
    if (index == 0 || (all.diagnostics.empty() && !outcome.diagnostics.empty()))
      all.trace = std::move(outcome.trace);
    const auto earlier = seen;
    for (Diagnostic& diagnostic : outcome.diagnostics) {
      const std::pair key(diagnostic.location.line, diagnostic.kind);
      seen.insert(key);
      if (!earlier.contains(key))
        all.diagnostics.push_back(std::move(diagnostic));
    }
    all.warpInstructions += outcome.warpInstructions;
    if (outcome.status != Outcome::Status::Finished)
      all.status = outcome.status;
    if (outcome.status == Outcome::Status::Refused || outcome.status == Outcome::Status::Stopped)
      return all;
    if (!after)
      after.emplace(model.program).keepAll();
    launch.print = nullptr;
  }
  if (after)
    after->restore();
  return all;
}

} // namespace

std::optional<Dim3> shapeIn(const ptx::Function& kernel, llvm::StringRef name) {
  const ptx::Directive* directive = findDirective(kernel, name);
  if (!directive)
    return std::nullopt;
  llvm::SmallVector<uint32_t, 3> values = directive->values;
  values.resize(3, 1);
  return Dim3{values[0], values[1], values[2]};
}

std::string Dim3::text() const { return llvm::formatv("({0},{1},{2})", x, y, z); }

Outcome decode(const Program& program, uint32_t function, Kernel& kernel) {
  try {
    kernel.decode(program, function);
    return {};
  } catch (const Fault& fault) {
    return FaultReporter(program, kernel).report(fault, nullptr, 0);
  }
}

Outcome launch(const Program& program, const Launch& launch) {
  Kernel kernel;
  const Outcome decoded = decode(program, launch.kernel, kernel);
  return decoded.status == Outcome::Status::Finished ? sim::launch(program, kernel, launch) : decoded;
}

Outcome launch(const Program& program, const Kernel& kernel, const Launch& given) {
  Launch launch = given;
  const ptx::Function& function = program.module().functions[launch.kernel];
  const FaultReporter reporter(program, kernel);
  try {
    const std::optional<Dim3> cluster = launch.cluster ? launch.cluster : shapeIn(function, "reqnctapercluster");
    if (!cluster && findDirective(function, "explicitcluster"))
      refuse("'" + function.name + "' has .explicitcluster, so the launch must give a cluster shape");
    if (findDirective(function, "blocksareclusters"))
      countInBlocks(function, launch, cluster.value_or(Dim3{}));
    checkShapes(function, launch, cluster.value_or(Dim3{}));

    Grid grid(program, kernel, launch, cluster.value_or(Dim3{}), cluster.has_value());
    const uint64_t most = maxSharedBytes(program.module().target);
    if (const uint64_t used = grid.sharedEnd() - ReservedSharedBytes; used > most)
      refuse("a block needs " + llvm::Twine(used) + " bytes of shared memory; the most is " + llvm::Twine(most));

    return launch.schedules > 1 ? runSchedules(grid, reporter) : runSchedule(grid, reporter);
  } catch (const Fault& fault) {
    return reporter.report(fault, nullptr, 0);
  }
}

} // namespace ferry::sim
