#include "sim/instructions/system_call.h"

#include "sim/cluster.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>

namespace ferry::sim {
namespace {

std::string readString(Warp& warp, unsigned lane, uint64_t address, uint64_t mostBytes = UINT64_MAX) {
  std::string text;
  for (; text.size() < mostBytes; ++address) {
    const auto byte = static_cast<char>(*warp.access(lane, Access::Read, Space::Generic, address, 1, 1));
    if (byte == '\0')
      break;
    text += byte;
  }
  return text;
}

/// One call of printf. The host's snprintf sees only conversions that have been taken apart and checked.
class Printer {
public:
  Printer(Warp& warp, unsigned lane, uint64_t arguments)
      : warp_(warp), lane_(lane), next_(arguments), out_(warp.cluster.output) {}

  /// Returns the number of arguments used.
  unsigned print(llvm::StringRef format) {
    while (!format.empty()) {
      const llvm::StringRef plain = format.substr(0, format.find('%'));
      out_ << plain;
      format = format.drop_front(plain.size());
      if (format.consume_front("%"))
        convert(format);
    }
    return count_;
  }

private:
  template <typename T>
  T take() {
    next_ = llvm::alignTo(next_, sizeof(T));
    T value;
    std::memcpy(&value, warp_.access(lane_, Access::Read, Space::Generic, next_, sizeof(T), sizeof(T)), sizeof(T));
    next_ += sizeof(T);
    ++count_;
    return value;
  }

  int takeNumber(llvm::StringRef& format) {
    constexpr int Most = 1 << 16;
    int number = 0;
    if (format.consume_front("*"))
      number = take<int32_t>();
    else if (!format.empty() && llvm::isDigit(format.front()) && format.consumeInteger(10, number))
      number = Most + 1;
    if (number < -Most || number > Most)
      unsupported("a printf field of more than 65536 characters");
    return number;
  }

  void convert(llvm::StringRef& format) {
    const auto takeAny = [&](llvm::StringRef chars) {
      const llvm::StringRef taken = format.take_while([&](char c) { return chars.contains(c); });
      format = format.drop_front(taken.size());
      return taken;
    };
    const std::string start = ("%" + takeAny("-+ #0") + "*.*").str();
    const int width = takeNumber(format);
    const int precision = format.consume_front(".") ? takeNumber(format) : -1;
    const llvm::StringRef size = takeAny("hlzjtL");
    const std::string kind = format.take_front().str();
    format = format.substr(1);
    const auto write = [&](const std::string& conversion, auto value) {
      out_ << llvm::format((start + conversion).c_str(), width, precision, value);
    };
    const auto among = [&](llvm::StringRef kinds) { return !kind.empty() && kinds.contains(kind); };

    if (kind == "%")
      out_ << '%';
    else if (among("diouxX") && !size.empty() && size.front() != 'h')
      write("ll" + kind, take<long long>());
    else if (among("diouxX"))
      write((size == "hh" ? "hh" : size.take_front().str()) + kind, take<int32_t>());
    else if (among("aAeEfFgG"))
      write(kind, take<double>());
    else if (kind == "c")
      write(kind, take<int32_t>());
    else if (kind == "p")
      write("s", hex(take<uint64_t>()).c_str());
    else if (const uint64_t text = kind == "s" ? take<uint64_t>() : 0; kind == "s")
      write(kind, text == 0 ? "(null)" : readString(warp_, lane_, text, precision).c_str());
    else
      unsupported("the printf conversion '%" + kind + "'");
  }

  Warp& warp_;
  unsigned lane_;
  uint64_t next_;
  unsigned count_ = 0;
  llvm::raw_string_ostream out_;
};

uint64_t print(Warp& warp, unsigned lane, llvm::ArrayRef<uint64_t> arguments) {
  if (arguments[0] == 0)
    return UINT64_MAX;
  return Printer(warp, lane, arguments[1]).print(readString(warp, lane, arguments[0]));
}

uint64_t failAssertion(Warp& warp, unsigned lane, llvm::ArrayRef<uint64_t> arguments) {
  fail(Fault::Kind::Trap, "assertion '" + readString(warp, lane, arguments[0]) + "' failed at " +
                              readString(warp, lane, arguments[1]) + ":" +
                              llvm::Twine(static_cast<uint32_t>(arguments[2])));
}

uint64_t allocate(Warp& warp, unsigned /*lane*/, llvm::ArrayRef<uint64_t> arguments) {
  warp.cluster.noteGlobal(Access::Update);
  return warp.cluster.grid.program.heap()->allocate(arguments[0]);
}

uint64_t release(Warp& warp, unsigned /*lane*/, llvm::ArrayRef<uint64_t> arguments) {
  warp.cluster.noteGlobal(Access::Update);
  Heap* heap = warp.cluster.grid.program.heap();
  if (arguments[0] != 0 && (!heap || !heap->release(arguments[0])))
    fail(Fault::Kind::Illegal,
         "free of " + hex(arguments[0]) + ", which malloc did not give, or which is already free");
  return 0;
}

} // namespace

SystemCall findSystemCall(llvm::StringRef name, size_t argumentCount) {
  if (name == "vprintf" && argumentCount == 2)
    return print;
  if ((name == "malloc" || name == "free") && argumentCount == 1)
    return name == "malloc" ? allocate : release;
  return name == "__assertfail" && argumentCount == 5 ? failAssertion : nullptr;
}

} // namespace ferry::sim
