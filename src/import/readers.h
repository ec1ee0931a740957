// The two forms of LLVM IR, for import.cpp.
#pragma once

#include "import/import.h"

namespace ferry::import {

std::unique_ptr<llvm::Module> readText(const Request& request);
std::unique_ptr<llvm::Module> readBitcode(const Request& request);

} // namespace ferry::import
