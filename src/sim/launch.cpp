// Checks a launch against the GPU's limits and the kernel's directives, runs it, and words its fault.
#include "sim/launch.h"

#include "sim/grid.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace ferry::sim {
namespace {

constexpr uint64_t MaxThreads = 1024;
constexpr uint64_t MaxClusterBlocks = 16;

[[noreturn]] void refuse(const llvm::Twine& message) { fail(Fault::Kind::Invalid, message); }

const ptx::Directive* findDirective(const ptx::Function& kernel, llvm::StringRef name) {
  const auto found = llvm::find_if(kernel.directives, [&](const ptx::Directive& given) { return given.name == name; });
  return found != kernel.directives.end() ? &*found : nullptr;
}

std::optional<Dim3> shapeIn(const ptx::Function& kernel, llvm::StringRef name) {
  const ptx::Directive* directive = findDirective(kernel, name);
  if (!directive)
    return std::nullopt;
  llvm::SmallVector<uint32_t, 3> values = directive->values;
  values.resize(3, 1);
  return Dim3{values[0], values[1], values[2]};
}

bool within(Dim3 shape, Dim3 most) { return shape.x - 1 < most.x && shape.y - 1 < most.y && shape.z - 1 < most.z; }

/// For one block. PTX for a plain target can run on any later GPU, and so gets the most that any has.
uint64_t maxSharedBytes(isa::Target target) {
  const bool small = target.sm() >= 120;
  return (small ? 99 : 227) << 10;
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
  if (findDirective(kernel, "blocksareclusters"))
    unsupported("kernels with .blocksareclusters");
}

class FaultReporter {
public:
  FaultReporter(const Program& program, const Kernel& kernel) : program_(program), kernel_(kernel) {}

  /// `grid` is null if the kernel never ran.
  Outcome report(const Fault& fault, const Grid* grid, uint64_t cluster) const {
    using enum Fault::Kind;
    if (fault.kind == Stopped)
      return {Outcome::Status::Stopped};
    const bool refused = fault.kind == Unsupported || fault.kind == Invalid;
    const auto who = [&](Place place) {
      return "thread " + grid->launch.block.pointAt(place.thread).text() + " of block " +
             grid->blockId(cluster, place.block).text();
    };

    Diagnostic diagnostic{.location = {program_.source().name}, .message = fault.message + tagOf(fault.kind).str()};
    if (fault.place) {
      diagnostic.location = locate(fault.place->pc);
      if (grid && !refused && fault.notes.empty())
        diagnostic.notes.push_back({Severity::Note, {program_.source().name}, "in " + who(*fault.place)});
      if (fault.notes.empty())
        addSourceLines(diagnostic, fault.place->pc);
    }
    for (const Fault::Note& note : fault.notes) {
      diagnostic.notes.push_back({Severity::Note, locate(note.place.pc), note.message + ", from " + who(note.place)});
      addSourceLines(diagnostic, note.place.pc);
    }
    return {refused ? Outcome::Status::Refused : Outcome::Status::Faulted, std::move(diagnostic)};
  }

private:
  static llvm::StringRef tagOf(Fault::Kind kind) {
    switch (kind) {
    case Fault::Kind::OutOfBounds: return " [out-of-bounds]";
    case Fault::Kind::Misaligned: return " [misaligned]";
    case Fault::Kind::Illegal: return " [illegal]";
    case Fault::Kind::Trap: return " [trap]";
    case Fault::Kind::Hang: return " [hang]";
    default: return "";
    }
  }

  SourceLocation locate(uint32_t pc) const {
    const auto [function, statement] = kernel_.origins[pc];
    if (statement == ptx::NoIndex)
      return {program_.source().name};
    return program_.source().locate(program_.module().functions[function].positions[statement]);
  }

  void addSourceLines(Diagnostic& diagnostic, uint32_t pc) const {
    const ptx::Module& module = program_.module();
    const auto [function, statement] = kernel_.origins[pc];
    if (statement == ptx::NoIndex)
      return;
    const uint32_t first = module.functions[function].body[statement].location;
    for (uint32_t index = first; index != ptx::NoIndex; index = module.locations[index].inlinedAt)
      if (const ptx::Location& at = module.locations[index]; at.line != 0)
        diagnostic.notes.push_back({Severity::Note,
                                    {module.files[at.file], at.line, at.column},
                                    index == first ? "compiled from this line" : "inlined here"});
  }

  const Program& program_;
  const Kernel& kernel_;
};

} // namespace

std::string Dim3::text() const { return llvm::formatv("({0},{1},{2})", x, y, z); }

Outcome launch(const Program& program, const Launch& launch) {
  const ptx::Function& function = program.module().functions[launch.kernel];
  Kernel kernel;
  const FaultReporter reporter(program, kernel);
  try {
    const std::optional<Dim3> cluster = launch.cluster ? launch.cluster : shapeIn(function, "reqnctapercluster");
    if (!cluster && findDirective(function, "explicitcluster"))
      refuse("'" + function.name + "' has .explicitcluster, so the launch must give a cluster shape");
    checkShapes(function, launch, cluster.value_or(Dim3{}));
    kernel.decode(program, launch.kernel);

    Grid grid(program, kernel, launch, cluster.value_or(Dim3{}), cluster.has_value());
    const uint64_t most = maxSharedBytes(program.module().target);
    if (const uint64_t used = grid.sharedEnd() - ReservedSharedBytes; used > most)
      refuse("a block needs " + llvm::Twine(used) + " bytes of shared memory; the most is " + llvm::Twine(most));

    const Grid::Result result = grid.run();
    Outcome outcome = result.fault ? reporter.report(*result.fault, &grid, result.faultyCluster) : Outcome{};
    outcome.warpInstructions = result.warpInstructions;
    return outcome;
  } catch (const Fault& fault) {
    return reporter.report(fault, nullptr, 0);
  }
}

} // namespace ferry::sim
