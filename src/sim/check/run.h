// Runs a grid under the checks.
#pragma once

#include "sim/grid.h"

namespace ferry::sim::check {

struct Report {
  Grid::Result result;
  std::vector<Diagnostic> findings;
  /// Whether the result's fault is among the findings.
  bool explainsFault = false;
  std::string trace;
};

/// `grid` is only a model: each run needs a new one.
Report run(const Grid& grid);

} // namespace ferry::sim::check
