// Launches as they are written in JSON. An error names the place in the file, as in `args[2].box`.
#include "api/launch_request.h"
#include "support/files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>

namespace ferry {
namespace {

namespace json = llvm::json;

/// LLVM's parser recurses.
constexpr unsigned MaxNesting = 64;

struct BadJson {
  std::string message;
};

/// An object, all of whose keys must be asked for.
class Reader {
public:
  Reader(const json::Value& value, std::string place) : object_(value.getAsObject()), place_(std::move(place)) {
    if (!object_)
      throw BadJson{(place_.empty() ? "the launch" : llvm::StringRef(place_).drop_back().str()) + " must be an object"};
  }

  [[noreturn]] void refuse(llvm::StringRef key, const llvm::Twine& reason) const {
    throw BadJson{(place_ + key + ": " + reason).str()};
  }
  bool has(llvm::StringRef key) const { return object_->get(key) != nullptr; }

  const json::Value& value(llvm::StringRef key) {
    used_.push_back(key);
    if (!has(key))
      refuse(key, "it is missing");
    return *object_->get(key);
  }

  template <typename T>
  T get(llvm::StringRef key) {
    T result{};
    json::Path::Root root;
    if (!fromJSON(value(key), result, root))
      refuse(key, llvm::StringRef(toString(root.getError())).split(" at (root)").first);
    return result;
  }
  template <typename T>
  T get(llvm::StringRef key, T otherwise) {
    return has(key) ? get<T>(key) : std::move(otherwise);
  }

  /// A string, or a number as text.
  std::string text(llvm::StringRef key) {
    const json::Value& found = value(key);
    return found.getAsString() ? found.getAsString()->str() : llvm::formatv("{0}", found).str();
  }

  template <typename T>
  T check(llvm::StringRef key, llvm::Expected<T> result) const {
    if (!result)
      refuse(key, toString(result.takeError()));
    return std::move(*result);
  }

  Reader object(llvm::StringRef key) { return {value(key), (place_ + key + ".").str()}; }

  void forEach(llvm::StringRef key, llvm::function_ref<void(Reader&)> read) {
    const json::Array* array = value(key).getAsArray();
    if (!array)
      refuse(key, "expected an array");
    for (auto [index, element] : llvm::enumerate(*array)) {
      Reader reader(element, llvm::formatv("{0}{1}[{2}].", place_, key, index));
      read(reader);
      reader.finish();
    }
  }

  void finish() const {
    for (const auto* entry : json::sortedElements(*object_))
      if (entry->first != "name" && !llvm::is_contained(used_, llvm::StringRef(entry->first)))
        refuse(entry->first, "this key means nothing here");
  }

private:
  const json::Object* object_;
  std::string place_;
  llvm::SmallVector<llvm::StringRef, 12> used_;
};

class LaunchReader {
public:
  explicit LaunchReader(llvm::StringRef folder) : folder_(folder) {}

  LaunchRequest read(Reader reader) const {
    LaunchRequest request{.kernel = reader.get<std::string>("kernel", ""),
                          .grid = readShape(reader, "grid"),
                          .block = readShape(reader, "block"),
                          .cluster = readShape(reader, "cluster")};
    request.dynamicSharedBytes = std::min<uint64_t>(reader.get<uint64_t>("dynamic_shared_bytes", 0), UINT32_MAX);
    if (reader.has("args"))
      reader.forEach("args", [&](Reader& entry) {
        ArgumentRequest& argument = request.arguments.emplace_back();
        if (entry.get<std::string>("kind") == "struct")
          argument.structSize = entry.get<uint64_t>("size");
        readFields(entry, 0, argument.fields);
      });
    reader.finish();
    return request;
  }

private:
  using Sizes = std::vector<uint64_t>;

  static std::optional<sim::Dim3> readShape(Reader& reader, llvm::StringRef key) {
    if (!reader.has(key))
      return std::nullopt;
    const std::optional<sim::Dim3> shape = toDim3(reader.get<Sizes>(key));
    if (!shape)
      reader.refuse(key, "expected one to three sizes");
    return shape;
  }

  static ElementType readType(Reader& reader, llvm::StringRef key) {
    return reader.check(key, ElementType::named(reader.get<std::string>(key)));
  }

  void readFields(Reader& reader, uint64_t offset, std::vector<FieldRequest>& fields) const {
    const auto kind = reader.get<std::string>("kind");
    if (kind == "struct") {
      reader.get<uint64_t>("size", 0);
      reader.forEach("fields", [&](Reader& field) {
        readFields(field, llvm::SaturatingAdd(offset, field.get<uint64_t>("offset")), fields);
      });
    } else if (kind == "scalar") {
      const ElementType type = readType(reader, "type");
      fields.push_back({offset, reader.check("value", ScalarRequest::parse(type, reader.text("value")))});
    } else if (kind == "buffer") {
      fields.push_back({offset, readBuffer(reader)});
    } else if (kind == "tensor_map") {
      fields.push_back({offset, readTensorMap(reader), reader.get<bool>("by_pointer", false)});
    } else if (kind != "scratch") {
      reader.refuse("kind", "the kinds are scalar, buffer, tensor_map, struct and scratch");
    } else if (const auto bytes = reader.get<uint64_t>("bytes"); bytes != 0) {
      fields.push_back({offset, BufferRequest{BufferRequest::Direction::Scratch, "scratch",
                                              cantFail(ElementType::named("u8")), Sizes{bytes}}});
    } else {
      fields.push_back({offset, ScalarRequest{isa::Mod::b64, 0}});
    }
  }

  BufferRequest readBuffer(Reader& reader) const {
    const auto direction = BufferRequest::directionNamed(reader.get<std::string>("dir"));
    if (!direction)
      reader.refuse("dir", "expected in, out or inout");
    const auto file = reader.get<std::string>("file");
    llvm::SmallString<128> path(llvm::sys::path::is_absolute(file) ? "" : folder_);
    llvm::sys::path::append(path, file);
    BufferRequest buffer{
        .direction = *direction, .path = path.str().str(), .offset = reader.get<uint64_t>("start_byte", 0)};
    if (reader.has("dtype"))
      buffer.type = readType(reader, "dtype");
    if (reader.has("shape"))
      buffer.shape = reader.get<Sizes>("shape");
    return buffer;
  }

  TensorMapRequest readTensorMap(Reader& reader) const {
    Reader buffer = reader.object("buffer");
    if (buffer.get<std::string>("kind", "buffer") != "buffer")
      buffer.refuse("kind", "expected buffer");
    TensorMapRequest request{.buffer = readBuffer(buffer),
                             .dims = reader.get<Sizes>("dims", {}),
                             .strides = reader.get<Sizes>("strides_bytes", {}),
                             .elementStrides = reader.get<Sizes>("element_strides", {})};
    buffer.finish();
    if (reader.has("swizzle"))
      if (llvm::Error error = request.setSwizzle(reader.text("swizzle")))
        reader.refuse("swizzle", toString(std::move(error)));
    const auto fill = reader.get<std::string>("fill", "zero");
    if (fill != "zero" && fill != "nan")
      reader.refuse("fill", "expected zero or nan");
    request.map.fillsNan = fill == "nan";

    request.map.im2col = reader.has("im2col");
    if (!request.map.im2col) {
      request.box = reader.get<Sizes>("box");
      return request;
    }
    Reader im2col = reader.object("im2col");
    request.map.box[0] = im2col.get<uint64_t>("channels");
    request.map.pixels = im2col.get<uint64_t>("pixels");
    request.lowerCorner = im2col.get<std::vector<int64_t>>("lower");
    request.upperCorner = im2col.get<std::vector<int64_t>>("upper");
    im2col.finish();
    return request;
  }

  llvm::StringRef folder_;
};

bool nestsTooDeeply(llvm::StringRef text) {
  unsigned depth = 0;
  bool quoted = false;
  for (size_t index = 0; index < text.size() && depth <= MaxNesting; ++index) {
    const char c = text[index];
    quoted ^= c == '"';
    index += quoted && c == '\\' ? 1 : 0;
    if (!quoted && (c == '[' || c == '{'))
      ++depth;
    else if (!quoted && (c == ']' || c == '}') && depth != 0)
      --depth;
  }
  return depth > MaxNesting;
}

} // namespace

llvm::Expected<LaunchRequest> LaunchRequest::readJson(llvm::StringRef path) {
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  llvm::StringRef text = (*file)->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  if (nestsTooDeeply(text))
    return llvm::createStringError(path + ": it nests more than 64 deep");
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value)
    return llvm::createStringError(path + " is not JSON: " + toString(value.takeError()));
  try {
    return LaunchReader(llvm::sys::path::parent_path(path)).read({*value, ""});
  } catch (const BadJson& error) {
    return llvm::createStringError(path + ": " + error.message);
  }
}

} // namespace ferry
