// Arguments as they are written on the command line.
#include "api/launch_request.h"

#include "sim/instructions/types.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <cmath>

namespace ferry {
namespace {

using llvm::createStringError;
using Direction = BufferRequest::Direction;

llvm::Error readOption(llvm::StringRef option, TensorMapRequest& request) {
  BufferRequest& buffer = request.buffer;
  if (option.consume_front("swizzle="))
    return request.setSwizzle(option);
  const bool isBox = option.consume_front("box=");
  if (isBox || (!option.empty() && llvm::isDigit(option.front()))) {
    const std::optional<std::vector<uint64_t>> sizes = parseSizes(option, 'x');
    if (!sizes)
      return createStringError("'" + option + "' is not a shape such as 128x64");
    if (isBox)
      request.box.assign(sizes->rbegin(), sizes->rend());
    else
      buffer.shape = sizes;
    return llvm::Error::success();
  }
  if (option.contains('='))
    return createStringError("unknown option '" + option + "'; there are box= and swizzle=, and --launch takes more");
  return ElementType::named(option).moveInto(buffer.type);
}

llvm::Expected<FieldRequest> parseBuffer(Direction direction, llvm::StringRef text) {
  // A path may hold commas, as long as it ends in .npy.
  const size_t pathEnd = text.find(',', text.contains(".npy") ? text.rfind(".npy") : 0);
  TensorMapRequest request{.buffer = {direction, text.substr(0, pathEnd).str()}};
  for (const llvm::StringRef option : llvm::drop_begin(llvm::split(text.substr(pathEnd), ',')))
    if (llvm::Error error = readOption(option, request))
      return error;
  if (!request.box.empty())
    return FieldRequest{.value = std::move(request)};
  if (request.map.swizzleMode != 0)
    return createStringError("swizzle= needs box=");
  return FieldRequest{.value = std::move(request.buffer)};
}

llvm::Expected<FieldRequest> parseField(llvm::StringRef text) {
  if (text == "null")
    return FieldRequest{.value = ScalarRequest{isa::Mod::b64, 0}};
  const auto [key, value] = text.split('=');
  if (value.empty())
    return createStringError("an argument is null, TYPE=VALUE, in=FILE, inout=FILE or out=FILE,TYPE,SHAPE");
  if (const std::optional<Direction> direction = BufferRequest::directionNamed(key))
    return parseBuffer(*direction, value);
  llvm::Expected<ElementType> type = ElementType::named(key);
  llvm::Expected<ScalarRequest> scalar = type ? ScalarRequest::parse(*type, value) : type.takeError();
  if (!scalar)
    return scalar.takeError();
  return FieldRequest{.value = *scalar};
}

} // namespace

llvm::Expected<ScalarRequest> ScalarRequest::parse(ElementType type, llvm::StringRef text) {
  if (const std::optional<sim::FloatType> floating = sim::FloatType::of(type.type)) {
    double value = 0;
    if (!text.getAsDouble(value)) {
      const uint64_t bits = numeric::encode(value, floating->format);
      if (!std::isfinite(value) || std::abs(value) <= numeric::decode(floating->format.largest(), floating->format) ||
          (floating->format.specials == numeric::Format::Specials::Ieee &&
           std::isfinite(numeric::decode(bits, floating->format))))
        return ScalarRequest{type.type, bits};
    }
  } else {
    const sim::IntegerType integer = sim::IntegerType::of(type.type);
    llvm::StringRef digits = text;
    const bool negative = digits.consume_front("-");
    const bool isHex = digits.consume_front_insensitive("0x");
    if (uint64_t magnitude = 0; llvm::to_integer(digits, magnitude, isHex ? 16 : 10)) {
      const sim::Wide value = negative ? -sim::Wide{magnitude} : magnitude;
      // In hexadecimal, any bits will do.
      if (value >= integer.least() && value <= (isHex ? integer.mask() : integer.most()))
        return ScalarRequest{type.type, static_cast<uint64_t>(value)};
    }
  }
  return createStringError("'" + text + "' is not a value of type " + type.name);
}

std::optional<Direction> BufferRequest::directionNamed(llvm::StringRef name) {
  return llvm::StringSwitch<std::optional<Direction>>(name)
      .Case("in", Direction::In)
      .Case("out", Direction::Out)
      .Case("inout", Direction::InOut)
      .Default(std::nullopt);
}

llvm::Error TensorMapRequest::setSwizzle(llvm::StringRef text) {
  constexpr std::array<llvm::StringLiteral, 6> Names{"none", "32", "64", "128", "128_atom32", "128_atom64"};
  const size_t index = text == "0" ? 0 : llvm::find(Names, text.rtrim('B')) - Names.begin();
  if (index == Names.size())
    return createStringError("unknown swizzle '" + text + "'; the choices are " + llvm::join(Names, ", "));
  map.swizzleMode = std::min<size_t>(index, 3);
  map.atomicity = index == 4 ? 1 : index == 5 ? 3 : 0;
  return llvm::Error::success();
}

llvm::Expected<ArgumentRequest> ArgumentRequest::parse(llvm::StringRef text) {
  llvm::Expected<FieldRequest> field = parseField(text);
  if (!field)
    return createStringError("bad argument '" + text + "': " + toString(field.takeError()));
  return ArgumentRequest{.fields = {std::move(*field)}};
}

std::optional<sim::Dim3> toDim3(llvm::ArrayRef<uint64_t> sizes) {
  if (sizes.empty() || sizes.size() > 3 || *llvm::max_element(sizes) > UINT32_MAX)
    return std::nullopt;
  std::array<uint32_t, 3> all{1, 1, 1};
  llvm::copy(sizes, all.begin());
  return sim::Dim3{all[0], all[1], all[2]};
}

std::optional<std::vector<uint64_t>> parseSizes(llvm::StringRef text, char separator) {
  std::vector<uint64_t> sizes;
  for (const llvm::StringRef size : llvm::split(text, separator))
    if (!llvm::to_integer(size, sizes.emplace_back(), 10))
      return std::nullopt;
  return sizes;
}

} // namespace ferry
