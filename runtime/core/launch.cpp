#include "core/launch.h"

#include "core/lock.h"
#include "core/memory.h"
#include "core/occupancy.h"
#include "core/report.h"
#include "core/stream.h"

#include <algorithm>

namespace ferry::cuda {
namespace {

using Arguments = std::vector<std::string>;

std::string text(ferry_dim3 shape) {
  return "(" + std::to_string(shape.x) + "," + std::to_string(shape.y) + "," + std::to_string(shape.z) + ")";
}

std::string quoted(Function& function) { return "'" + std::string(function.kernel().demangled_name) + "'"; }

bool same(ferry_dim3 a, ferry_dim3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
bool within(ferry_dim3 shape, ferry_dim3 most) {
  return shape.x - 1 < most.x && shape.y - 1 < most.y && shape.z - 1 < most.z;
}

void checkBlock(Function& function, ferry_dim3 block) {
  const ferry_kernel& kernel = function.kernel();
  const auto refuseBlock = [&](int code, const std::string& why) {
    refuse(code, "the block is " + text(block) + ", but " + quoted(function) + " " + why);
  };
  if (kernel.required_block.x != 0 && !same(block, kernel.required_block))
    refuseBlock(CUDA_ERROR_INVALID_VALUE, "requires " + text(kernel.required_block));
  // So few threads always have enough registers, and the cubin need not be read.
  constexpr uint64_t AlwaysFit = 256;
  if (kernel.max_threads == 0 && volume(block) <= AlwaysFit)
    return;
  const int most = function.attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  if (volume(block) > static_cast<uint64_t>(most))
    refuseBlock(kernel.max_threads != 0 ? CUDA_ERROR_INVALID_VALUE : CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES,
                (kernel.max_threads != 0 ? "has launch bounds of " : "has registers for only ") + std::to_string(most) +
                    " threads");
}

void check(Function& function, LaunchShape& shape) {
  if (!within(shape.grid, {INT32_MAX, UINT16_MAX, UINT16_MAX}) || !within(shape.block, {1024, 1024, 64}) ||
      volume(shape.block) > MaxBlockThreads)
    refuse(byApi(CUDA_ERROR_INVALID_VALUE, cudaErrorInvalidConfiguration),
           "no GPU can run " + quoted(function) + " with grid " + text(shape.grid) + " and block " + text(shape.block));
  const bool countsClusters = function.kernel().blocks_are_clusters;
  checkBlock(function, countsClusters && volume(shape.block) == 1 ? function.kernel().required_block : shape.block);
  if (const size_t most = function.attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES); shape.sharedBytes > most)
    refuse(CUDA_ERROR_INVALID_VALUE, quoted(function) + " is given " + std::to_string(shape.sharedBytes) +
                                         " bytes of dynamic shared memory, but its " +
                                         "cudaFuncAttributeMaxDynamicSharedMemorySize is " + std::to_string(most));
  shape.settleCluster(function);
  const ferry_dim3 grid = shape.grid;
  if (const auto [x, y, z] = shape.cluster;
      x != 0 && !countsClusters && (grid.x % x != 0 || grid.y % y != 0 || grid.z % z != 0))
    refuse(CUDA_ERROR_INVALID_CLUSTER_SIZE,
           "the grid " + text(grid) + " is not a multiple of the cluster " + text(shape.cluster));
  if (!shape.isCooperative)
    return;
  const uint64_t most =
      gpu().multiprocessors * activeBlocksPerMultiprocessor(function, volume(shape.block), shape.sharedBytes);
  if (volume(grid) > most)
    refuse(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE,
           "only " + std::to_string(most) + " blocks of " + quoted(function) + " fit at once, not " + text(grid));
}

std::string_view packedArguments(void** extra) {
  const char* bytes = nullptr;
  size_t size = 0;
  for (; extra && *extra != CU_LAUNCH_PARAM_END; extra += 2)
    if (*extra == CU_LAUNCH_PARAM_BUFFER_POINTER)
      bytes = static_cast<const char*>(extra[1]);
    else if (*extra == CU_LAUNCH_PARAM_BUFFER_SIZE)
      size = at(static_cast<size_t*>(extra[1]));
    else
      fail(CUDA_ERROR_INVALID_VALUE);
  return bytes ? std::string_view(bytes, size) : std::string_view();
}

Arguments copyArguments(const ferry_kernel& kernel, void** parameters, void** extra) {
  require(!parameters || !extra);
  const std::string_view packed = packedArguments(extra);
  Arguments arguments;
  for (const ferry_parameter& parameter : std::span(kernel.parameters, kernel.parameter_count)) {
    require(parameters || parameter.offset + parameter.size <= packed.size());
    arguments.emplace_back(parameters ? &at(static_cast<const char*>(*parameters++)) : &packed[parameter.offset],
                           parameter.size);
  }
  return arguments;
}

/// The code that a GPU has for the fault. For what a GPU would not notice, a launch failure.
int codeOf(const ferry_result& result) {
  if (result.status != FERRY_FAULT || result.diagnostic_count == 0)
    return CUDA_ERROR_LAUNCH_FAILED;
  const ferry_diagnostic& fault = result.diagnostics[result.diagnostic_count - 1];
  const std::string_view kind = fault.kind;
  if (kind == "trap" && std::string_view(fault.message).starts_with("assertion"))
    return CUDA_ERROR_ASSERT;
  return kind == "out-of-bounds" ? CUDA_ERROR_ILLEGAL_ADDRESS
         : kind == "misaligned"  ? CUDA_ERROR_MISALIGNED_ADDRESS
                                 : CUDA_ERROR_LAUNCH_FAILED;
}

std::vector<std::string> notesFor(Function& function, const LaunchShape& shape, const ferry_result& result) {
  std::vector<std::string> notes{"in " + quoted(function) + ", launched with grid " + text(shape.grid) + " and block " +
                                 text(shape.block)};
  const auto spins = [](const ferry_diagnostic& finding) {
    return std::string_view(finding.kind) == "hang" && std::strstr(finding.message, "in a loop");
  };
  if (std::any_of(result.diagnostics, result.diagnostics + result.diagnostic_count, spins))
    notes.emplace_back("kernels run one at a time, so one that waits for another, or for the host, hangs here too");
  if (!function.module->hasLineInfo())
    notes.emplace_back("to see the lines of the source, compile with nvcc's -lineinfo or clang's -gline-tables-only");
  return notes;
}

ferry_launch_options optionsFor(const LaunchShape& shape) {
  const Session::Header& settings = session().header;
  ferry_launch_options options{shape.grid, shape.block, shape.cluster, static_cast<uint32_t>(shape.sharedBytes)};
  options.no_check = settings.noCheck;
  options.strict = settings.strict;
  options.seed = settings.seed;
  options.schedules = settings.schedules;
  options.threads = settings.threads;
  options.print = [](void*, const char* text, size_t size) { holdKernelOutput({text, size}); };
  options.progress = [](void*, uint64_t, uint64_t) { return !isExiting(); };
  return options;
}

void run(Function& function, const LaunchShape& shape, const Arguments& arguments) {
  static bool tracedAFinding = false;
  std::vector<ferry_argument> given;
  for (const std::string& argument : arguments)
    given.push_back({argument.data(), argument.size()});
  std::vector<const char*> suppressions;
  for (const std::string& suppression : session().suppressions)
    suppressions.push_back(suppression.c_str());
  ferry_launch_options options = optionsFor(shape);
  options.suppressions = suppressions.data();
  options.suppression_count = suppressions.size();
  options.trace = !session().tracePath.empty() && !tracedAFinding;

  const ferry_kernel& kernel = function.kernel();
  flushKernelOutput();
  // Two words, in which grid.sync() counts its arrivals.
  if (ferry_region workspace; shape.isCooperative) {
    require(ferry_allocate(device(), 8, "the grid's barrier", 0, &workspace, nullptr) == FERRY_OK,
            CUDA_ERROR_OUT_OF_MEMORY);
    options.grid_workspace = workspace.address;
  }
  Result result;
  const ferry_status status = ferry_launch(&kernel, &options, given.data(), given.size(), result.slot());
  if (shape.isCooperative)
    ferry_release(device(), options.grid_workspace);
  const bool found = status == FERRY_FINDINGS || status == FERRY_FAULT;
  if (options.trace && result.get() && result.get()->output) {
    writeTrace({result.get()->output, result.get()->output_size});
    tracedAFinding = found;
  }
  if (status == FERRY_OK)
    return;
  require(status != FERRY_STOPPED, CUDA_ERROR_DEINITIALIZED);
  recordVerdict(found ? Verdict::Finding : Verdict::NotRun);
  flushKernelOutput();
  if (status == FERRY_OUT_OF_MEMORY || !result.get())
    giveUp(CUDA_ERROR_OUT_OF_MEMORY, "the host has too little memory to run " + quoted(function));
  sayDiagnostics(result, notesFor(function, shape, *result.get()));
  fail(found ? codeOf(*result.get()) : CUDA_ERROR_NOT_SUPPORTED);
}

} // namespace

void LaunchShape::apply(std::span<const CUlaunchAttribute> attributes) {
  require(attributes.data() || attributes.empty());
  for (const CUlaunchAttribute& attribute : attributes)
    switch (const CUlaunchAttributeValue& value = attribute.value; attribute.id) {
    case CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION:
      cluster = {value.clusterDim.x, value.clusterDim.y, value.clusterDim.z};
      break;
    case CU_LAUNCH_ATTRIBUTE_COOPERATIVE: isCooperative = value.cooperative != 0; break;
    case CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT: events.push_back(value.programmaticEvent.event); break;
    case CU_LAUNCH_ATTRIBUTE_LAUNCH_COMPLETION_EVENT: events.push_back(value.launchCompletionEvent.event); break;
    case CU_LAUNCH_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE:
      if (value.deviceUpdatableKernelNode.deviceUpdatable != 0)
        notImplemented("nodes that the device can update");
      break;
    // The rest are hints, or allow what a GPU need not do: an early start, or a larger cluster.
    default: require(attribute.id <= CU_LAUNCH_ATTRIBUTE_NVLINK_UTIL_CENTRIC_SCHEDULING);
    }
}

void LaunchShape::settleCluster(Function& function) {
  const ferry_dim3 required = function.requiredCluster();
  if (same(cluster, {}))
    cluster = required;
  if (same(cluster, {}))
    return;
  if (!same(required, {}) && !same(cluster, required))
    refuse(CUDA_ERROR_INVALID_CLUSTER_SIZE,
           "the cluster is " + text(cluster) + ", but " + quoted(function) + " requires " + text(required));
  if (const unsigned most = mostClusterBlocks(function); !within(cluster, {most, most, most}) || volume(cluster) > most)
    refuse(CUDA_ERROR_INVALID_CLUSTER_SIZE,
           "the cluster is " + text(cluster) + ", but " + quoted(function) + " may have from 1 to " +
               std::to_string(most) + " blocks in one" +
               (most == PortableClusterBlocks ? " without cudaFuncAttributeNonPortableClusterSizeAllowed" : ""));
}

LaunchShape LaunchShape::of(const CUlaunchConfig& config) {
  LaunchShape shape{{config.gridDimX, config.gridDimY, config.gridDimZ},
                    {config.blockDimX, config.blockDimY, config.blockDimZ},
                    config.sharedMemBytes};
  shape.apply({config.attrs, config.numAttrs});
  return shape;
}

Work kernelWork(const std::shared_ptr<Function>& function, LaunchShape shape, void** parameters, void** extra) {
  check(*function, shape);
  return {CU_GRAPH_NODE_TYPE_KERNEL,
          [function, shape, arguments = copyArguments(function->kernel(), parameters, extra)] {
            run(*function, shape, arguments);
          }};
}

void submitLaunch(const std::shared_ptr<Function>& function, const LaunchShape& shape, CUstream handle,
                  void** parameters, void** extra) {
  const std::shared_ptr<Stream> stream = streamOf(handle);
  std::vector<std::shared_ptr<Event>> events(shape.events.size());
  std::ranges::transform(shape.events, events.begin(), eventOf);
  stream->submit(kernelWork(function, shape, parameters, extra));
  for (const std::shared_ptr<Event>& event : events)
    stream->record(*event);
}

} // namespace ferry::cuda
