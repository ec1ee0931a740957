// Line tables. Other debug sections are skipped.
#include "ptx/parser.h"

#include <llvm/ADT/STLExtras.h>

namespace ferry::ptx {
namespace {

constexpr uint64_t MaxFiles = 1 << 16;
constexpr uint32_t MaxInlineDepth = 1024;

} // namespace

void LineTableParser::parseFile() {
  const uint64_t number = parseCount(tokens_, MaxFiles - firstFile_);
  std::string path = tokens_.expectString();
  if (tokens_.at(Token::Kind::String))
    path += "/" + tokens_.expectString();
  while (tokens_.accept(","))
    parseCount(tokens_, UINT64_MAX); // Time stamp and size.
  module_.files.resize(std::max<size_t>(module_.files.size(), firstFile_ + number));
  if (number != 0)
    module_.files[firstFile_ + number - 1] = std::move(path);
}

LineTableParser::Position LineTableParser::parsePosition() {
  const auto parseNumber = [&](uint64_t most) { return static_cast<uint32_t>(parseCount(tokens_, most)); };
  return {parseNumber(MaxFiles - firstFile_), parseNumber(UINT32_MAX), parseNumber(UINT32_MAX)};
}

/// A position is ambiguous where a function is inlined twice. It means the call that the current line is within, if it
/// is one of those, and else the latest; and of recursive calls, the outermost.
uint32_t LineTableParser::findCaller(Position position) const {
  const auto latest = latestAt_.find(position);
  uint32_t found = NoIndex;
  for (const uint32_t start : {current_, latest != latestAt_.end() ? latest->second : NoIndex}) {
    for (uint32_t index = start; index != NoIndex; index = locs_[index].caller)
      if (locs_[index].position == position)
        found = index;
    if (found != NoIndex)
      break;
  }
  return found;
}

void LineTableParser::parseLoc() {
  Loc loc{.position = parsePosition()};
  if (tokens_.accept(",")) {
    tokens_.expect("function_name");
    loc.nameLabel = tokens_.take().text;
    if (tokens_.accept("+"))
      parseCount(tokens_, UINT32_MAX);
    tokens_.expect(",");
    tokens_.expect("inlined_at");
    loc.caller = findCaller(parsePosition());
    loc.depth = loc.caller == NoIndex ? 0 : locs_[loc.caller].depth + 1;
    if (loc.depth > MaxInlineDepth)
      failAt(tokens_.position(), "inlining more than " + llvm::Twine(MaxInlineDepth) + " deep is not supported");
  }
  if (loc.position[0] == 0)
    return;
  current_ = latestAt_[loc.position] = locs_.size();
  locs_.push_back(loc);
}

void LineTableParser::parseSection() {
  const bool holdsStrings = tokens_.take().text == ".debug_str";
  tokens_.expect("{");
  std::string* string = nullptr;
  while (!tokens_.accept("}")) {
    if (tokens_.at(Token::Kind::End))
      tokens_.failExpecting("'}'");
    const Token token = tokens_.take();
    if (holdsStrings && tokens_.at(":"))
      string = &strings_[token.text];
    else if (uint8_t byte = 0; string && !token.text.getAsInteger(0, byte))
      string = byte == 0 ? nullptr : &(*string += static_cast<char>(byte));
  }
}

uint32_t LineTableParser::currentLocation() {
  llvm::SmallVector<uint32_t, 8> fresh;
  for (uint32_t index = current_; index != NoIndex && locs_[index].interned == NoIndex; index = locs_[index].caller)
    fresh.push_back(index);
  for (const uint32_t index : llvm::reverse(fresh))
    intern(locs_[index]);
  return current_ == NoIndex ? NoIndex : locs_[current_].interned;
}

void LineTableParser::intern(Loc& loc) {
  Location location{firstFile_ + loc.position[0] - 1, loc.position[1], loc.position[2]};
  if (loc.caller != NoIndex) {
    location.inlinedAt = locs_[loc.caller].interned;
    const size_t next = module_.inlinedFunctions.size() + functionOfLabel_.size();
    location.function = functionOfLabel_.try_emplace(loc.nameLabel, next).first->second;
  }
  const auto [entry, isNew] = locations_.try_emplace(
      {location.file, location.line, location.column, location.inlinedAt, location.function}, locations_.size());
  if (isNew)
    module_.locations.push_back(location);
  module_.files.resize(std::max<size_t>(module_.files.size(), location.file + 1));
  loc.interned = entry->second;
}

void LineTableParser::finish() {
  module_.inlinedFunctions.resize(module_.inlinedFunctions.size() + functionOfLabel_.size());
  for (const auto& [label, index] : functionOfLabel_)
    module_.inlinedFunctions[index] = strings_.lookup(label);
  functionOfLabel_.clear();
  strings_.clear();
  latestAt_.clear();
  firstFile_ = module_.files.size();
}

} // namespace ferry::ptx
