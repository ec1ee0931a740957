// How `ferry exec` and the stand-ins talk: through a file, whose path is in the environment. The command writes the
// settings, and each process below it marks its verdict. A descriptor would not last through Python's subprocess.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ferry::cuda {

inline constexpr const char* SessionVariable = "FERRY_EXEC_SESSION";

/// The offset of a byte of the file, which is set once any process has come to that verdict.
enum class Verdict : uint8_t { Finding, NotRun };

struct Session {
  struct Header {
    bool verdicts[2] = {};
    bool noCheck = false;
    bool strict = false;
    bool json = false;
    uint32_t threads = 0;
    uint64_t seed = 0;
    uint64_t schedules = 1;
  };

  Header header;
  std::string target;
  std::string tracePath;
  std::vector<std::string> suppressions;

  bool has(Verdict verdict) const { return header.verdicts[static_cast<size_t>(verdict)]; }

  std::string encode() const {
    std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
    bytes += target + '\0' + tracePath + '\0';
    for (const std::string& suppression : suppressions)
      bytes += suppression + '\0';
    return bytes;
  }

  static std::optional<Session> decode(std::string_view bytes) {
    if (bytes.size() < sizeof(Header))
      return std::nullopt;
    Session session;
    std::memcpy(&session.header, bytes.data(), sizeof(Header));
    std::vector<std::string> words;
    for (size_t start = sizeof(Header), end = 0; (end = bytes.find('\0', start)) != bytes.npos; start = end + 1)
      words.emplace_back(bytes.substr(start, end - start));
    if (words.size() < 2)
      return std::nullopt;
    session.target = words[0];
    session.tracePath = words[1];
    session.suppressions.assign(words.begin() + 2, words.end());
    return session;
  }
};

} // namespace ferry::cuda
