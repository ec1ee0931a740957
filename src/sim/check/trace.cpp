#include "sim/check/trace.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/JSON.h>

namespace ferry::sim::check {

void Trace::slice(Track track, Time start, Time end, std::string name, unsigned line) {
  if (!isFull())
    slices_.push_back({{track, start}, std::max(end, start + 1), line, std::move(name)});
}

void Trace::arrow(Point from, Point to) {
  if (!isFull())
    arrows_.emplace_back(from, to);
}

void Trace::takeFrom(Trace& other) {
  if (!isFull()) {
    blocks_.merge(other.blocks_);
    tracks_.merge(other.tracks_);
    std::ranges::move(other.slices_, std::back_inserter(slices_));
    llvm::append_range(arrows_, other.arrows_);
  }
  other = {};
}

std::string Trace::json() const {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::json::OStream json(out);
  const auto event = [&](llvm::StringRef phase, llvm::StringRef name, Point at, llvm::json::Object rest) {
    json.object([&] {
      json.attribute("ph", phase);
      json.attribute("name", name);
      // Viewers keep process 0 and thread 0 for the system.
      json.attribute("pid", at.track.block + 1);
      json.attribute("tid", at.track.number + 1);
      json.attribute("ts", at.time);
      for (const auto* entry : llvm::json::sortedElements(rest))
        json.attribute(entry->first, entry->second);
    });
  };
  using llvm::json::Object;
  json.object([&] {
    json.attribute("truncated", isFull());
    json.attributeArray("traceEvents", [&] {
      for (const auto& [block, name] : blocks_)
        event("M", "process_name", {{block, 0}, 0}, Object{{"args", Object{{"name", name}}}});
      for (const auto& [track, name] : tracks_)
        event("M", "thread_name", {track, 0}, Object{{"args", Object{{"name", name}}}});
      for (const Slice& slice : slices_)
        event("X", slice.name, slice.start,
              Object{{"dur", slice.end - slice.start.time},
                     {"args", slice.line != 0 ? Object{{"line", slice.line}} : Object{}}});
      for (auto [id, arrow] : llvm::enumerate(arrows_)) {
        event("s", "releases", arrow.first, Object{{"cat", "async"}, {"id", id}});
        event("f", "releases", arrow.second, Object{{"cat", "async"}, {"id", id}, {"bp", "e"}});
      }
    });
  });
  return text + "\n";
}

} // namespace ferry::sim::check
