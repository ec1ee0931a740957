#include "sim/check/threads.h"

namespace ferry::sim::check {

void CommitGroups::wait(Mask lanes, uint32_t pending, llvm::function_ref<void(Mask, Time)> finished) {
  Lanes<uint32_t> newer{};
  Mask done = 0;
  for (auto& [committed, time] : llvm::reverse(commits_)) {
    const Mask covered = committed & lanes & lanesWhere([&](unsigned lane) { return newer[lane] >= pending; });
    newer = mapLanes([&](unsigned lane) { return newer[lane] + (committed >> lane & 1); });
    if ((covered & ~done) != 0)
      finished(covered & ~done, time);
    done |= covered;
    committed &= ~covered;
  }
  std::erase_if(commits_, [](const auto& commit) { return commit.first == 0; });
}

Threads::Threads(unsigned warp, size_t producers)
    : warp(warp), producedAt(producers), groups_{{AllLanes, std::make_shared<Knowledge>()}} {}

Knowledge Threads::inherited(Mask lanes) const {
  Knowledge known;
  for (const Group& group : groups_)
    if ((group.lanes & lanes) != 0)
      known.join(*group.known);
  known[View::TensorUsed].raise(warp, AllLanes, tensorUsedUpTo);
  return known;
}

Knowledge Threads::snapshot(Mask lanes, Time now) const {
  Knowledge known;
  publish(known, lanes, now);
  return known;
}

Knowledge Threads::common(Mask lanes, Time now) const {
  Knowledge known = snapshot(maskOf(firstLane(lanes)), now);
  // The lanes of a group differ only in their own past, so one more of them is enough.
  for (const Group& group : groups_)
    if (const Mask others = group.lanes & lanes & (lanes - 1))
      known.meet(snapshot(maskOf(firstLane(others)), now));
  return known;
}

void Threads::publish(Knowledge& target, Mask lanes, Time now, bool releases, Scope scope) const {
  for (const Group& group : groups_)
    if ((group.lanes & lanes) != 0)
      target.join(*group.known, releases);
  const auto addOwnPast = [&](View view) {
    target[view].raise(warp, lanes, now);
    if (lanes != AllLanes)
      target[view].raise(warp, AllLanes, convergedAt);
  };
  addOwnPast(View::Executed);
  if (releases)
    addOwnPast(View::Visible);
  else
    target[View::Visible].join(released_[static_cast<size_t>(scope)]);
  target[View::Loaded].raise(warp, AllLanes, loadedUpTo);
  target[View::TensorUsed].raise(warp, AllLanes, tensorUsedUpTo);
}

void Threads::change(Mask lanes, llvm::function_ref<void(Knowledge&)> change) {
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds groups.
  for (size_t index = 0, count = groups_.size(); index < count; ++index) {
    if ((groups_[index].lanes & lanes) == 0)
      continue;
    if (const Mask rest = groups_[index].lanes & ~lanes)
      groups_.push_back({rest, groups_[index].known});
    Group& group = groups_[index];
    group.lanes &= lanes;
    if (group.known.use_count() != 1)
      group.known = std::make_shared<Knowledge>(*group.known);
    change(*group.known);
  }
}

void Threads::acquire(Mask lanes, const Knowledge& known, bool withVisible) {
  change(lanes, [&](Knowledge& own) { own.join(known, withVisible); });
  if (!withVisible)
    acquirable.join(known[View::Visible]);
}

void Threads::adopt(std::shared_ptr<Knowledge> known, Time now) {
  groups_.assign(1, {AllLanes, std::move(known)});
  convergedAt = now;
}

void Threads::converge(Time now) {
  convergedAt = now;
  if (groups_.size() == 1)
    return;
  auto all = std::make_shared<Knowledge>();
  for (const Group& group : groups_)
    all->join(*group.known);
  adopt(std::move(all), now);
}

void Threads::fence(Mask lanes, Time now, Scope scope, bool releases) {
  change(lanes, [&](Knowledge& own) { own[View::Visible].join(acquirable); });
  if (!releases)
    return;
  const Knowledge known = snapshot(lanes, now);
  for (size_t index = 0; index <= static_cast<size_t>(scope); ++index)
    released_[index].join(known[View::Visible]);
}

} // namespace ferry::sim::check
