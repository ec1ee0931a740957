#include "sim/check/knowledge.h"

#include <algorithm>

namespace ferry::sim::check {

Mask Clock::lanesAt(unsigned warp, Mask lanes, Time time) const {
  if (!times_ || size_t{warp} * WarpSize >= times_->size())
    return 0;
  const Time* row = times_->data() + size_t{warp} * WarpSize;
  if (std::has_single_bit(lanes))
    return row[firstLane(lanes)] >= time ? lanes : 0;
  return lanes & vectorised([&] { return lanesWhere([&](unsigned lane) { return row[lane] >= time; }); });
}

Time* Clock::own(size_t size) {
  if (times_.use_count() != 1)
    times_ = times_ ? std::make_shared<std::vector<Time>>(*times_) : std::make_shared<std::vector<Time>>();
  if (times_->size() < size)
    times_->resize(size);
  return times_->data();
}

void Clock::raise(size_t index, Time time) {
  if (at(index) < time)
    own((index / WarpSize + 1) * WarpSize)[index] = time;
}

void Clock::raise(unsigned warp, Mask lanes, Time time) {
  if (time == 0 || lanesAt(warp, lanes, time) == lanes)
    return;
  Time* row = own(size_t{warp + 1} * WarpSize) + size_t{warp} * WarpSize;
  vectorised([&] {
    std::ranges::copy(mapLanes([&](unsigned lane) { return std::max(row[lane], contains(lanes, lane) ? time : 0); }),
                      row);
  });
}

void Clock::join(const Clock& other) {
  if (!other.times_ || times_ == other.times_)
    return;
  if (!times_) {
    times_ = other.times_;
    return;
  }
  const Time* theirs = other.times_->data();
  const size_t size = other.times_->size();
  if (times_.use_count() != 1) {
    // Keep sharing, if one of the two holds all that the other does.
    const auto [behind, ahead] = vectorised([&, ours = times_->data(), common = std::min(size, times_->size())] {
      unsigned less = 0;
      unsigned more = 0;
      for (size_t index = 0; index < common; ++index) {
        less |= ours[index] < theirs[index] ? 1 : 0;
        more |= ours[index] > theirs[index] ? 1 : 0;
      }
      return std::pair(less != 0, more != 0);
    });
    if (!ahead && times_->size() <= size) {
      times_ = other.times_;
      return;
    }
    if (!behind && size <= times_->size())
      return;
  }
  vectorised([ours = own(size), theirs, size] {
    for (size_t index = 0; index < size; ++index)
      ours[index] = std::max(ours[index], theirs[index]);
  });
}

void Clock::meet(const Clock& other) {
  if (times_ == other.times_ || !times_)
    return;
  if (!other.times_)
    return times_.reset();
  const size_t size = std::min(times_->size(), other.times_->size());
  vectorised([ours = own(size), theirs = other.times_->data(), size] {
    for (size_t index = 0; index < size; ++index)
      ours[index] = std::min(ours[index], theirs[index]);
  });
  times_->resize(size);
}

void Knowledge::meet(const Knowledge& other) {
  for (size_t view = 0; view < clocks_.size(); ++view)
    clocks_[view].meet(other.clocks_[view]);
}

void Knowledge::join(const Knowledge& other, bool withVisible) {
  for (size_t view = 0; view < clocks_.size(); ++view)
    if (withVisible || static_cast<View>(view) != View::Visible)
      clocks_[view].join(other.clocks_[view]);
}

} // namespace ferry::sim::check
