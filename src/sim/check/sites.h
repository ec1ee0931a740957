// What the checks need to know of each instruction, worked out once for a kernel.
#pragma once

#include "sim/kernel.h"

namespace ferry::sim::check {

enum class Scope : uint8_t { Block, Cluster, Device };

struct Site {
  const isa::Variant* variant = nullptr; ///< Null for the return that ends a function.
  uint32_t pending = 0;                  ///< The count of a wait_group.
  /// Sites that a reader would call the same: one opcode, on one source line or else between two labels.
  uint32_t family = 0;
  Scope scope = Scope::Device;
  bool strong = false;
  /// A weak load from the very operand that an atomic updates: the first guess of a compare-and-swap loop, or a test
  /// that spares the atomic. Any value that the word has held will do.
  bool guesses = false;
  bool relaxed = false;
  bool releases = false;
  bool resultIsUsed = false;
  /// Whether any thread can learn something by this atomic or volatile access. A sum of floats is no flag, unless the
  /// kernel looks at a float that it reads in such a way.
  bool mayBeFlag = false;
  bool asyncProxy = false;
  bool readsSharedA = false;
  /// The lanes of a warp wait for each other here. A GPU keeps their accesses in order around it.
  bool converges = false;
  /// Its number among the producers: the instructions whose registers are written some time after they run.
  uint32_t producer = ptx::NoIndex;
  llvm::SmallVector<uint32_t, 2> producersTouched;

  bool is(isa::Op op) const { return variant && variant->op() == op; }
  bool has(isa::Mod mod) const { return variant && variant->has(mod); }
};

/// Whether it touches what other threads can, or synchronises.
bool matters(const Site& site);
/// `visit(key, isOutput)`, where a key is unique among the registers of the module. The guard is left out.
void forEachRegister(const ptx::Module& module, Origin origin, llvm::function_ref<void(uint64_t, bool)> visit);
std::optional<uint64_t> guardOf(const ptx::Module& module, Origin origin);

class Sites {
public:
  Sites(const ptx::Module& module, const Kernel& kernel);

  const Site& operator[](uint32_t pc) const { return sites_[pc]; }

  std::vector<uint8_t> watched;    ///< By pc.
  std::vector<uint32_t> producers; ///< Their pcs.
  bool usesAsyncProxy = false;

private:
  void findGuesses(const ptx::Module& module, const Kernel& kernel, llvm::ArrayRef<uint32_t> pcs);
  void followRegisters(const ptx::Module& module, const Kernel& kernel, llvm::ArrayRef<uint32_t> pcs);

  std::vector<Site> sites_;
};

} // namespace ferry::sim::check
