#include "span.h"

#include <algorithm>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace ferry::python {

Span::Span(nb::handle exporter) {
  if (PyObject_GetBuffer(exporter.ptr(), &buffer_, PyBUF_STRIDES) != 0)
    throw nb::python_error();
  first = reinterpret_cast<uintptr_t>(buffer_.buf);
  itemSize = buffer_.itemsize;
  readOnly = buffer_.readonly != 0;
  shape.assign(buffer_.shape, buffer_.shape + buffer_.ndim);
  strides.assign(buffer_.strides, buffer_.strides + buffer_.ndim);
  measure();
}

Span::Span(const nb::ndarray<nb::ro>& dlpackTensor, bool isReadOnly)
    : first(reinterpret_cast<uintptr_t>(dlpackTensor.data())), readOnly(isReadOnly), tensor(dlpackTensor) {
  if (tensor.device_type() != nb::device::cpu::value && tensor.device_type() != nb::device::cuda_host::value)
    throw nb::value_error("the tensor is not in the CPU's memory");
  const unsigned bits = tensor.dtype().bits * tensor.dtype().lanes;
  if (bits % 8 != 0)
    throw nb::value_error("the tensor's elements are not whole bytes; view it as uint8");
  itemSize = bits / 8;
  for (size_t axis = 0; axis < tensor.ndim(); ++axis) {
    shape.push_back(tensor.shape(axis));
    strides.push_back(tensor.stride(axis) * static_cast<int64_t>(itemSize));
  }
  measure();
}

Span::Span(uintptr_t address, size_t size, nb::object owner)
    : first(address), shape{static_cast<int64_t>(size)}, strides{1}, owner_(std::move(owner)) {
  measure();
}

void Span::measure() {
  begin = end = first;
  if (std::ranges::count(shape, 0) != 0)
    return;
  end += itemSize;
  int64_t denseStride = itemSize;
  for (size_t axis = shape.size(); axis-- > 0;) {
    (strides[axis] < 0 ? begin : end) += (shape[axis] - 1) * strides[axis];
    isDense &= shape[axis] == 1 || strides[axis] == denseStride;
    denseStride *= shape[axis];
  }
}

void bindSpan(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Span>(module, "Span")
      .def(nb::init<nb::handle>())
      .def(nb::init<uintptr_t, size_t, nb::object>(), "address"_a, "size"_a, "owner"_a.none())
      .def_static("from_dlpack",
                  [](nb::handle capsule) {
                    // An import that fails leaves the capsule unused.
                    if (nb::ndarray<> writable; nb::try_cast(capsule, writable, false))
                      return new Span(nb::ndarray<nb::ro>(writable), false);
                    if (nb::ndarray<nb::ro> readable; nb::try_cast(capsule, readable, false))
                      return new Span(readable, true);
                    throw nb::type_error("__dlpack__ did not give a DLPack tensor");
                  })
      .def_rw("first", &Span::first)
      .def_ro("shape", &Span::shape)
      .def_ro("strides", &Span::strides)
      .def_ro("item_size", &Span::itemSize)
      .def_ro("is_dense", &Span::isDense)
      .def_rw("read_only", &Span::readOnly)
      .def_rw("name", &Span::name)
      .def_prop_ro("size", [](const Span& span) { return span.end - span.begin; })
      .def_prop_ro("dlpack_code", [](const Span& span) { return span.tensor.dtype().code; });
}

} // namespace ferry::python
