// Launches: checked as the driver checks them when they are submitted, and run on the simulator in their turn.
#pragma once

#include "core/module.h"
#include "core/queue.h"

#include <span>

namespace ferry::cuda {

inline uint64_t volume(ferry_dim3 shape) { return uint64_t{shape.x} * shape.y * shape.z; }

struct LaunchShape {
  ferry_dim3 grid;
  ferry_dim3 block;
  size_t sharedBytes = 0;
  ferry_dim3 cluster{}; ///< All 0 for none.
  bool isCooperative = false;
  std::vector<CUevent> events; ///< To record after it.

  void apply(std::span<const CUlaunchAttribute> attributes);
  /// Takes the function's own cluster, if it has one, and checks the cluster's size.
  void settleCluster(Function& function);

  static LaunchShape of(const CUlaunchConfig& config);
};

/// The arguments are copied now: from `parameters`, or from the buffer that `extra` names.
Work kernelWork(const std::shared_ptr<Function>& function, LaunchShape shape, void** parameters, void** extra);
void submitLaunch(const std::shared_ptr<Function>& function, const LaunchShape& shape, CUstream handle,
                  void** parameters, void** extra = nullptr);

} // namespace ferry::cuda
