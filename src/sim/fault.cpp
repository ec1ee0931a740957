#include "sim/fault.h"

#include <llvm/ADT/StringExtras.h>

namespace ferry::sim {

void fail(Fault::Kind kind, const llvm::Twine& message, std::optional<unsigned> lane) {
  throw Fault{kind, message.str(), lane};
}

std::string hex(uint64_t value) { return "0x" + llvm::utohexstr(value, true); }

} // namespace ferry::sim
