// GPUs, PTX versions, and what an instruction needs of them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace ferry::isa {

/// Ten times the major version plus the minor one, as in `+ptx87`.
using PtxVersion = unsigned;

inline constexpr PtxVersion NewestPtx = 94;

bool isPtxVersion(PtxVersion version);
std::string spellPtx(PtxVersion version);

struct TargetInfo {
  std::string_view name;
  unsigned sm;
  PtxVersion leastPtx;
};

namespace table {
extern const std::span<const TargetInfo> targets;
} // namespace table

/// A GPU architecture such as sm_90a.
class Target {
public:
  Target() = default;
  explicit Target(unsigned index) : index_(index) {}
  static std::optional<Target> named(std::string_view name);

  std::string_view name() const { return table::targets[index_].name; }
  unsigned sm() const { return table::targets[index_].sm; }
  PtxVersion leastPtx() const { return table::targets[index_].leastPtx; }
  uint32_t bit() const { return uint32_t{1} << index_; }

private:
  unsigned index_ = 0;
};

struct Requirement {
  uint32_t targets = ~uint32_t{0}; ///< A set of Target::bit().
  PtxVersion ptx = 0;
  uint32_t lateTargets = 0; ///< Those that got the feature only with `latePtx`.
  PtxVersion latePtx = 0;

  PtxVersion ptxOn(Target target) const { return (lateTargets & target.bit()) != 0 ? std::max(ptx, latePtx) : ptx; }
  bool metBy(Target target, PtxVersion version) const {
    return (targets & target.bit()) != 0 && version >= ptxOn(target);
  }

  Requirement& operator&=(const Requirement& other) {
    targets &= other.targets;
    ptx = std::max(ptx, other.ptx);
    lateTargets |= other.lateTargets;
    latePtx = std::max(latePtx, other.latePtx);
    return *this;
  }
};

/// The least targets of a set: "sm_90", or "sm_100a/f or sm_110a/f".
std::string describeTargets(uint32_t targets);

/// "needs sm_90 and PTX 8.0; the target is sm_89", for a requirement that is not met.
std::string explainUnmet(const Requirement& requirement, Target target, PtxVersion version);

} // namespace ferry::isa
