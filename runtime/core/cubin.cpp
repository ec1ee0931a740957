#include "core/cubin.h"

#include <cstddef>
#include <cstring>
#include <elf.h>

namespace ferry::cuda {
namespace {

/// A record of the section .nv.info. Only in the sized format do bytes follow it.
struct Attribute {
  static constexpr uint8_t SizedFormat = 4, RegisterCount = 0x2f;

  uint8_t format;
  uint8_t name;
  uint16_t size;
  uint32_t symbol;
  int32_t value;
};

/// Zeros past the end.
template <typename T>
T read(std::string_view bytes, uint64_t offset) {
  T value{};
  if (offset < bytes.size())
    std::memcpy(&value, bytes.data() + offset, std::min(sizeof value, bytes.size() - offset));
  return value;
}

std::string_view from(std::string_view bytes, uint64_t offset) { return bytes.substr(std::min(offset, bytes.size())); }

std::string_view stringAt(std::string_view table, uint64_t offset) {
  const std::string_view rest = from(table, offset);
  return rest.substr(0, rest.find('\0'));
}

} // namespace

std::map<std::string, int> readRegisterCounts(std::string_view cubin) {
  const auto file = read<Elf64_Ehdr>(cubin, 0);
  const auto header = [&](uint64_t index) { return read<Elf64_Shdr>(cubin, file.e_shoff + index * file.e_shentsize); };
  const auto contents = [&](uint64_t index) {
    return from(cubin, header(index).sh_offset).substr(0, header(index).sh_size);
  };

  std::map<std::string, int> counts;
  for (unsigned index = 0; index < file.e_shnum; ++index) {
    if (stringAt(contents(file.e_shstrndx), header(index).sh_name) != ".nv.info")
      continue;
    const std::string_view symbols = contents(header(index).sh_link);
    const std::string_view names = contents(header(header(index).sh_link).sh_link);
    for (std::string_view rest = contents(index); !rest.empty();) {
      const auto attribute = read<Attribute>(rest, 0);
      if (attribute.name == Attribute::RegisterCount)
        counts.emplace(stringAt(names, read<Elf64_Sym>(symbols, attribute.symbol * sizeof(Elf64_Sym)).st_name),
                       attribute.value);
      rest =
          from(rest, offsetof(Attribute, symbol) + (attribute.format == Attribute::SizedFormat ? attribute.size : 0));
    }
  }
  return counts;
}

} // namespace ferry::cuda
