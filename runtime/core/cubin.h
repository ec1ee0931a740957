// What PTX does not say, and occupancy depends on: how many registers ptxas gave each kernel.
#pragma once

#include <map>
#include <string>

namespace ferry::cuda {

/// By the kernel's name. Whatever cannot be read is left out.
std::map<std::string, int> readRegisterCounts(std::string_view cubin);

} // namespace ferry::cuda
