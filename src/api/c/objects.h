// What the C interface's handles point to.
#pragma once

#include "api/c/result.h"
#include "sim/kernel.h"
#include "sim/launch.h"

#include <llvm/ADT/IntrusiveRefCntPtr.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/StringSaver.h>

#include <mutex>
#include <unordered_set>

struct ferry_device : llvm::ThreadSafeRefCountedBase<ferry_device> {
  /// Guards all that follows, and the modules' decoded kernels. A launch holds it.
  std::mutex mutex;
  ferry::sim::GlobalMemory memory;
  /// The addresses that are the caller's to release; the others are of modules' variables.
  std::unordered_set<uint64_t> callers;
};

namespace ferry::c {

struct Kernel : ferry_kernel {
  const ferry_module* module;
  uint32_t function;
  /// On first use: a library of templates has hundreds of kernels, of which a program runs a few.
  mutable std::unique_ptr<sim::Kernel> decoded;
};

inline ferry_region toC(const sim::Region& region) { return {region.address, region.bytes, region.size}; }

} // namespace ferry::c

struct ferry_module {
  llvm::IntrusiveRefCntPtr<ferry_device> device;
  std::optional<ferry::sim::Program> program;
  llvm::BumpPtrAllocator arena;
  const char* target = "";
  std::vector<ferry::c::Kernel> kernels; ///< In the module's order.
  llvm::StringMap<const ferry::c::Kernel*> kernelsByName;
  llvm::StringMap<uint32_t> variablesByName;
};
