// ferry._native: the C interface, as python/ferry/_native.pyi describes it. The package checks what users pass.

#include "launch.h"

#include <algorithm>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>
#include <span>

namespace ferry::python {
namespace {

using Source = std::pair<nb::bytes, nb::bytes>;
using Extent = std::array<uint32_t, 3>;

ferry_source toSource(const Source& source) {
  return {source.first.data(), source.first.size(), source.second.c_str()};
}

std::vector<const char*> toPointers(const std::vector<nb::bytes>& strings) {
  std::vector<const char*> pointers(strings.size());
  std::ranges::transform(strings, pointers.begin(), &nb::bytes::c_str);
  return pointers;
}

nb::tuple compile(const std::vector<Source>& sources, const std::vector<nb::bytes>& flags) {
  std::vector<ferry_source> inputs(sources.size());
  std::ranges::transform(sources, inputs.begin(), toSource);
  const std::vector<const char*> words = toPointers(flags);
  Result result;
  return result.toOutcome([&] {
    const WithoutGil released;
    return ferry_compile(inputs.data(), inputs.size(), words.data(), words.size(), result.slot());
  }());
}

nb::tuple load(Module& self, const Source& source) {
  if (!self.device)
    throw std::bad_alloc();
  const ferry_source ptx = toSource(source);
  ferry_module* module = nullptr;
  Result result;
  const ferry_status status = [&] {
    const WithoutGil released;
    return ferry_module_load(self.device.get(), &ptx, &module, result.slot());
  }();
  self.module.reset(module);
  return result.toOutcome(status);
}

nb::object toTuple(ferry_dim3 extent) {
  return extent.x == 0 ? nb::object(nb::none()) : nb::make_tuple(extent.x, extent.y, extent.z);
}

nb::list describeKernels(const Module& self) {
  nb::list kernels;
  while (const ferry_kernel* kernel = ferry_module_kernel(self.module.get(), kernels.size())) {
    nb::list parameters;
    for (const ferry_parameter& one : std::span(kernel->parameters, kernel->parameter_count))
      parameters.append(nb::make_tuple(one.name, one.type, one.size, one.alignment, one.is_array));
    kernels.append(
        nb::make_tuple(kernel->name, parameters, toTuple(kernel->required_block), toTuple(kernel->required_cluster)));
  }
  return kernels;
}

const char* findKernel(const Module& self, const char* name) {
  const ferry_kernel* kernel = nullptr;
  Result result;
  result.check(ferry_module_find_kernel(self.module.get(), name, &kernel, result.slot()));
  return kernel->name;
}

nb::object findVariable(Module& self, const char* name) {
  ferry_region region;
  if (!ferry_module_find_variable(self.module.get(), name, &region))
    return nb::none();
  if (std::ranges::count(self.variables, region.address, &ferry_region::address) == 0)
    self.variables.push_back(region);
  return nb::ndarray<nb::memview, uint8_t>(region.data, {region.size}, nb::find(self)).cast();
}

nb::tuple launchKernel(const Module& self, size_t kernel, Extent grid, Extent block, Extent cluster, uint32_t shared,
                       const nb::list& arguments, const nb::list& reachable, bool atHostAddresses, bool check,
                       bool strict, bool trace, const std::vector<nb::bytes>& suppress, uint64_t seed,
                       uint64_t schedules, uint32_t threads) {
  const std::vector<const char*> suppressions = toPointers(suppress);
  return launch(self, kernel, arguments, reachable, atHostAddresses,
                {.grid = std::bit_cast<ferry_dim3>(grid),
                 .block = std::bit_cast<ferry_dim3>(block),
                 .cluster = std::bit_cast<ferry_dim3>(cluster),
                 .shared_bytes = shared,
                 .no_check = !check,
                 .strict = strict,
                 .trace = trace,
                 .suppressions = suppressions.data(),
                 .suppression_count = suppressions.size(),
                 .seed = seed,
                 .schedules = schedules,
                 .threads = threads});
}

/// Takes the fields of a ferry_tensor_map by name, and checks them at once.
void makeTensorMap(TensorMap* self, const nb::object& span, const nb::kwargs& fields) {
  const auto read = [&]<class T>(const char* name, T& field) {
    if (!fields.contains(name))
      return;
    bool fits = false;
    if constexpr (std::is_array_v<T>) {
      std::vector<std::remove_extent_t<T>> values;
      fits = nb::try_cast(fields[name], values) && values.size() <= std::size(field);
      if (fits)
        std::ranges::copy(values, field);
    } else {
      fits = nb::try_cast(fields[name], field);
    }
    if (!fits)
      throw nb::value_error(("bad tensor map: a value of '" + std::string(name) + "' is out of range").c_str());
  };
  ferry_tensor_map map{.element = static_cast<ferry_element>(nb::cast<int>(fields["element"]))};
  read("offset", map.address);
  read("rank", map.rank);
  read("shape", map.dims);
  read("strides", map.strides);
  read("box", map.box);
  read("element_strides", map.element_strides);
  read("swizzle", map.swizzle);
  read("swizzle_atom", map.swizzle_atom);
  read("fills_nan", map.fills_nan);
  read("im2col", map.im2col);
  read("pixels", map.pixels);
  read("lower", map.lower_corner);
  read("upper", map.upper_corner);

  // Wherever a launch places the span, its address stays the same modulo 16.
  ferry_tensor_map trial = map;
  trial.address += 256 + nb::cast<const Span&>(span).first % 16;
  alignas(FERRY_TENSOR_MAP_ALIGNMENT) std::byte bytes[FERRY_TENSOR_MAP_SIZE];
  Result result;
  result.check(ferry_encode_tensor_map(&trial, bytes, result.slot()));
  new (self) TensorMap{map, span};
}

} // namespace
} // namespace ferry::python

NB_MODULE(_native, module) {
  using namespace ferry::python;
  // Objects that a daemon thread holds at exit are no leak.
  nb::set_leak_warnings(false);
  module.attr("version") = ferry_version();
  module.def("compile", compile);
  bindSpan(module);
  nb::class_<TensorMap>(module, "TensorMap").def("__init__", makeTensorMap);
  nb::class_<Module>(module, "Module")
      .def(nb::init())
      .def("load", load)
      .def("target", [](const Module& self) { return ferry_module_target(self.module.get()); })
      .def("kernels", describeKernels)
      .def("find_kernel", findKernel)
      .def("variable", findVariable)
      .def("launch", launchKernel);
}
