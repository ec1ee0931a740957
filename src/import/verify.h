#pragma once

#include "import/log.h"

namespace ferry::import {

/// Runs LLVM's verifier, and drops debug info that is broken or of another version, as llc does.
///
/// Returns whether later stages can take the module. That may be so after errors: where the log has positions, bad
/// calls of intrinsics are set aside so that the other errors are found too.
bool verify(llvm::Module& module, Log& log);

} // namespace ferry::import
