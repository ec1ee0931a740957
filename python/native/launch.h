// Modules, and launches on Python's buffers. The caller lets one thread at a time use a module.
#pragma once

#include "calls.h"
#include "span.h"

#include <memory>

namespace ferry::python {

struct Module {
  std::unique_ptr<ferry_device, decltype(&ferry_device_free)> device{ferry_device_new(), ferry_device_free};
  std::unique_ptr<ferry_module, decltype(&ferry_module_free)> module{nullptr, ferry_module_free};
  /// Those that Python has a view of. An argument within one is on the device already.
  std::vector<ferry_region> variables;
};

/// The map's address counts from the span's first element until a launch places the span.
struct TensorMap {
  ferry_tensor_map map;
  nb::object span;
};

/// Module.launch of _native.pyi.
nb::tuple launch(const Module& module, size_t kernelIndex, const nb::list& arguments, const nb::list& reachable,
                 bool atHostAddresses, ferry_launch_options options);

} // namespace ferry::python
