// A launch maps its buffers into the module's device, runs, and unmaps them: nothing of the host's stays reachable.

#include "launch.h"

#include <algorithm>
#include <cstring>
#include <list>
#include <mutex>
#include <optional>
#include <span>

namespace ferry::python {
namespace {

/// The parameters' bytes, and the regions that they point to.
class Binding {
public:
  Binding(const Module& module, bool atHostAddresses) : module_(module), atHostAddresses_(atHostAddresses) {}
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;
  ~Binding() {
    for (const uint64_t address : mapped_)
      ferry_release(module_.device.get(), address);
  }

  /// Writes bytes now, and pointers and tensor maps in `finish`. A list holds the (offset, size, value) of each field.
  void write(nb::handle value, std::span<std::byte> to, size_t position) {
    if (nb::isinstance<nb::bytes>(value)) {
      const auto bytes = nb::borrow<nb::bytes>(value);
      std::memcpy(to.data(), bytes.data(), std::min(bytes.size(), to.size()));
    } else if (nb::isinstance<Span>(value)) {
      uses_.push_back({nb::cast<const Span*>(value), nullptr, to, position});
    } else if (nb::isinstance<TensorMap>(value)) {
      const auto* map = nb::cast<const TensorMap*>(value);
      uses_.push_back({nb::cast<const Span*>(map->span), &map->map, to, position});
    } else {
      for (const nb::handle field : value)
        write(field[2], to.subspan(nb::cast<size_t>(field[0]), nb::cast<size_t>(field[1])), position);
    }
  }

  void reach(const Span* span, size_t position) { uses_.push_back({span, nullptr, {}, position}); }

  /// Buffers that overlap become one region, so that the checks see two views of the same bytes as such.
  void finish() {
    std::ranges::sort(uses_, {}, [](const Use& use) { return std::pair(use.span->begin, use.position); });
    for (auto first = uses_.begin(); first != uses_.end();) {
      uintptr_t end = first->span->end;
      auto last = first + 1;
      for (; last != uses_.end() && (last->span->begin < end || last->span->begin == first->span->begin); ++last)
        end = std::max(end, last->span->end);
      const uint64_t toDevice = place({first, last}, first->span->begin, end) - first->span->begin;
      for (; first != last; ++first)
        point(*first, first->span->first + toDevice);
    }
  }

private:
  struct Use {
    const Span* span;
    const ferry_tensor_map* map;
    std::span<std::byte> to; ///< Empty for a buffer that is no argument.
    size_t position;
  };
  struct alignas(FERRY_TENSOR_MAP_ALIGNMENT) EncodedMap {
    std::byte bytes[FERRY_TENSOR_MAP_SIZE];
  };

  static std::string nameOf(const Use& use) {
    if (!use.span->name.empty())
      return use.span->name;
    return use.to.empty() ? "buffers[" + std::to_string(use.position) + "]"
                          : "argument " + std::to_string(use.position + 1);
  }

  static std::string nameOf(std::span<const Use> uses) {
    constexpr size_t MaxNames = 3;
    std::vector<std::string> names;
    for (const Use& use : uses)
      if (std::string name = nameOf(use); names.size() <= MaxNames && std::ranges::count(names, name) == 0)
        names.push_back(std::move(name));
    std::string joined = names[0];
    for (size_t index = 1; index < names.size(); ++index)
      joined += ", " + (index == MaxNames ? "..." : names[index]);
    return joined;
  }

  uint64_t place(std::span<const Use> uses, uintptr_t begin, uintptr_t end) {
    for (const ferry_region& variable : module_.variables)
      if (const auto data = reinterpret_cast<uintptr_t>(variable.data); begin >= data && end <= data + variable.size)
        return variable.address + (begin - data);
    const bool readOnly = std::ranges::all_of(uses, [](const Use& use) { return use.span->readOnly; });
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Python has addresses as integers.
    return map(reinterpret_cast<void*>(begin), end - begin, nameOf(uses),
               (readOnly ? FERRY_MEMORY_READ_ONLY | FERRY_MEMORY_INPUT : 0) |
                   (atHostAddresses_ && begin != end ? FERRY_MEMORY_HOST_ADDRESS : 0));
  }

  uint64_t map(void* data, size_t size, const std::string& name, unsigned flags) {
    ferry_region region;
    Result result;
    result.check(ferry_map(module_.device.get(), data, size, name.c_str(), flags, &region, result.slot()));
    return mapped_.emplace_back(region.address);
  }

  void point(const Use& use, uint64_t address) {
    if (use.map) {
      ferry_tensor_map placed = *use.map;
      placed.address += address;
      EncodedMap& encoded = encodedMaps_.emplace_back();
      Result result;
      result.check(ferry_encode_tensor_map(&placed, &encoded, result.slot()));
      if (use.to.size() == sizeof encoded) {
        std::ranges::copy(encoded.bytes, use.to.begin());
        return;
      }
      address = map(&encoded, sizeof encoded, "tensor map of " + nameOf(use), FERRY_MEMORY_INPUT);
    }
    if (use.to.size() == sizeof address)
      std::memcpy(use.to.data(), &address, sizeof address);
  }

  const Module& module_;
  bool atHostAddresses_;
  std::vector<Use> uses_;
  std::vector<uint64_t> mapped_;
  std::list<EncodedMap> encodedMaps_;
};

/// The launch's callbacks. Only the launching thread enters Python: the simulator's threads queue what they print.
class Host {
public:
  static void print(void* context, const char* text, size_t size) {
    auto& host = *static_cast<Host*>(context);
    const std::scoped_lock lock(host.mutex_);
    host.printed_.append(text, size);
  }

  static bool progress(void* context, uint64_t /*blocksDone*/, uint64_t /*blocks*/) {
    auto& host = *static_cast<Host*>(context);
    if (host.error_)
      return false;
    restoreThread(host.thread);
    try {
      host.flush();
      if (PyErr_CheckSignals() != 0)
        throw nb::python_error();
    } catch (...) {
      host.error_ = std::current_exception();
    }
    PyEval_SaveThread();
    return !host.error_;
  }

  /// Prints the rest, or raises what stopped the launch.
  void finish() {
    if (error_)
      std::rethrow_exception(error_);
    flush();
  }

  PyThreadState* thread = nullptr;

private:
  void flush() {
    std::string text;
    if (const std::scoped_lock lock(mutex_); !printed_.empty())
      text.swap(printed_);
    if (!text.empty())
      nb::print(toText(text), nb::str(""));
  }

  std::mutex mutex_;
  std::string printed_;
  std::exception_ptr error_;
};

} // namespace

nb::tuple launch(const Module& module, size_t kernelIndex, const nb::list& arguments, const nb::list& reachable,
                 bool atHostAddresses, ferry_launch_options options) {
  const ferry_kernel* kernel = ferry_module_kernel(module.module.get(), kernelIndex);
  const std::span parameters(kernel->parameters, kernel->parameter_count);
  std::vector<std::byte> bytes(parameters.empty() ? 0 : parameters.back().offset + parameters.back().size);
  std::vector<ferry_argument> values;
  values.reserve(parameters.size());

  Binding binding(module, atHostAddresses);
  for (const ferry_parameter& parameter : parameters) {
    const auto to = std::span(bytes).subspan(parameter.offset, parameter.size);
    binding.write(arguments[values.size()], to, values.size());
    values.push_back({to.data(), to.size()});
  }
  for (size_t index = 0; index < reachable.size(); ++index)
    binding.reach(nb::cast<const Span*>(reachable[index]), index);
  binding.finish();

  Host host;
  options.print = Host::print;
  options.progress = Host::progress;
  options.context = &host;
  Result result;
  const ferry_status status = [&] {
    const WithoutGil released;
    host.thread = released.thread;
    return ferry_launch(kernel, &options, values.data(), values.size(), result.slot());
  }();
  host.finish();
  return result.toOutcome(status);
}

} // namespace ferry::python
