#include "sim/check/knowledge.h"

#include <algorithm>

namespace ferry::sim::check {

Mask Clock::lanesAt(unsigned warp, Mask lanes, Time time) const {
  if (size_t{warp} * WarpSize >= size())
    return 0;
  const Time* row = times_->data() + size_t{warp} * WarpSize;
  if (std::has_single_bit(lanes))
    return row[firstLane(lanes)] >= time ? lanes : 0;
  return lanes & vectorised([&] { return lanesWhere([&](unsigned lane) { return row[lane] >= time; }); });
}

llvm::IntrusiveRefCntPtr<Clock::Times> Clock::Times::make(size_t size) {
  return new (::operator new(sizeof(Times) + size * sizeof(Time))) Times{.size = static_cast<uint32_t>(size)};
}

Time* Clock::own(size_t size) {
  const size_t held = this->size();
  if (held < size || times_->references != 1) {
    llvm::IntrusiveRefCntPtr<Times> copy = Times::make(std::max(held, size));
    std::fill(std::copy_n(times_ ? times_->data() : nullptr, held, copy->data()), copy->data() + copy->size, 0);
    times_ = std::move(copy);
  }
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

void Clock::joinDifferent(const Clock& other) {
  if (!times_) {
    times_ = other.times_;
    return;
  }
  const Time* theirs = other.times_->data();
  const size_t size = other.size();
  // Share, if one of the two holds all that the other does. Later joins of the two then cost nothing.
  const auto [behind, ahead] = vectorised([&, ours = times_->data(), common = std::min(size, this->size())] {
    Time less = 0;
    Time more = 0;
    for (size_t index = 0; index < common; ++index) {
      const Time latest = std::max(ours[index], theirs[index]);
      less |= latest ^ ours[index];
      more |= latest ^ theirs[index];
    }
    return std::pair(less != 0, more != 0);
  });
  if (!ahead && this->size() <= size)
    times_ = other.times_;
  else if (behind || size > this->size())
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
  const size_t size = std::min(this->size(), other.size());
  vectorised([ours = own(size), theirs = other.times_->data(), size] {
    for (size_t index = 0; index < size; ++index)
      ours[index] = std::min(ours[index], theirs[index]);
  });
  times_->size = size;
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
