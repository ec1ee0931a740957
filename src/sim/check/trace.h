// A timeline of the launch in logical time, in the JSON format of Chrome and Perfetto.
#pragma once

#include "sim/check/knowledge.h"

#include <map>
#include <string>

namespace ferry::sim::check {

class Trace {
public:
  /// A row of a block's timeline.
  struct Track {
    uint64_t block;
    uint32_t number;

    auto operator<=>(const Track&) const = default;
  };
  struct Point {
    Track track;
    Time time;
  };

  /// Beyond this many events, the trace is cut short.
  static constexpr size_t MaxEvents = 1 << 20;

  void nameBlock(uint64_t block, std::string name) { blocks_.emplace(block, std::move(name)); }
  void nameTrack(Track track, std::string name) { tracks_.emplace(track, std::move(name)); }
  /// `line` is in the PTX, or 0.
  void slice(Track track, Time start, Time end, std::string name, unsigned line);
  void arrow(Point from, Point to);

  void takeFrom(Trace& other);
  bool isFull() const { return slices_.size() + arrows_.size() >= MaxEvents; }
  size_t bytes() const { return slices_.size() * sizeof slices_.front() + arrows_.size() * sizeof arrows_.front(); }
  std::string json() const;

private:
  struct Slice {
    Point start;
    Time end;
    unsigned line;
    std::string name;
  };

  std::map<uint64_t, std::string> blocks_;
  std::map<Track, std::string> tracks_;
  std::vector<Slice> slices_;
  std::vector<std::pair<Point, Point>> arrows_;
};

} // namespace ferry::sim::check
