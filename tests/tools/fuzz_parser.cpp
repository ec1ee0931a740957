// For libFuzzer: the parser must survive any bytes, and printing what it accepts must be a fixed point.
#include "ptx/parse.h"
#include "ptx/print.h"

namespace {

std::optional<std::string> reprint(std::string text) {
  const auto parsed = ferry::ptx::parse({"input", std::move(text)});
  const auto* module = std::get_if<ferry::ptx::Module>(&parsed);
  return module ? std::optional(ferry::ptx::print(*module)) : std::nullopt;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (const std::optional<std::string> printed = reprint({data, data + size}); printed && reprint(*printed) != printed)
    std::abort();
  return 0;
}
