#include "isa/form.h"

#include <bit>

namespace ferry::isa {
namespace {

template <typename Enum, typename Info>
std::optional<Enum> find(std::span<const Info> entries, std::string_view name) {
  const auto entry = std::ranges::lower_bound(entries, name, {}, &Info::name);
  if (name.empty() || entry == entries.end() || entry->name != name)
    return std::nullopt;
  return static_cast<Enum>(entry - entries.begin());
}

} // namespace

std::optional<Mod> findModifier(std::string_view name) { return find<Mod>(table::modifiers, name); }
std::optional<Op> findOpcode(std::string_view name) { return find<Op>(table::opcodes, name); }
std::optional<Special> findSpecial(std::string_view name) { return find<Special>(table::specials, name); }

std::optional<std::string> Slot::reject(int64_t value) const {
  if (value >= least && value <= most && value % multiple == 0 &&
      (!is(PowerOfTwo) || std::has_single_bit(static_cast<uint64_t>(value))))
    return std::nullopt;

  std::string rule = is(PowerOfTwo) ? "a power of two"
                     : multiple > 1 ? "a multiple of " + std::to_string(multiple)
                                    : "";
  if (least == std::numeric_limits<int64_t>::min() || (multiple > 1 && value >= least && value <= most))
    return rule;
  if (least == most)
    return std::to_string(least);
  return rule + (rule.empty() ? "from " : " from ") + std::to_string(least) + " to " + std::to_string(most);
}

} // namespace ferry::isa
