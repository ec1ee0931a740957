#pragma once

#include "ptx/module.h"

namespace ferry::ptx {

/// The module as text for ptxas.
std::string print(const Module& module);

} // namespace ferry::ptx
