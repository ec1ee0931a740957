#include "sim/lanes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/TargetParser/Host.h>

namespace ferry::sim {

Vectors hostVectors() {
  static const Vectors best = [] {
    const llvm::StringMap<bool> features = llvm::sys::getHostCPUFeatures();
    const auto hasAll = [&](std::initializer_list<llvm::StringRef> names) {
      return llvm::all_of(names, [&](llvm::StringRef name) { return features.lookup(name); });
    };
    const llvm::StringRef limit = std::getenv("FERRY_VECTORS");
    if (limit == "baseline" || !hasAll({"avx2", "fma", "f16c", "bmi2"}))
      return Vectors::Baseline;
    return limit != "avx2" && hasAll({"avx512f", "avx512bw", "avx512dq", "avx512vl"}) ? Vectors::Avx512 : Vectors::Avx2;
  }();
  return best;
}

} // namespace ferry::sim
