// Host memory that a Python object lends to a launch.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <string>
#include <vector>

namespace ferry::python {

namespace nb = nanobind;

class Span {
public:
  /// Through the buffer protocol. The elements' format is not asked for: NumPy has none for ml_dtypes' types.
  explicit Span(nb::handle exporter);
  Span(const nb::ndarray<nb::ro>& dlpackTensor, bool isReadOnly);
  Span(uintptr_t address, size_t size, nb::object owner);
  Span(const Span&) = delete;
  Span& operator=(const Span&) = delete;
  ~Span() { PyBuffer_Release(&buffer_); }

  uintptr_t first = 0;
  /// The bounds of all the elements. Negative strides put `begin` below `first`.
  uintptr_t begin = 0, end = 0;
  std::vector<int64_t> shape;
  std::vector<int64_t> strides; ///< In bytes.
  size_t itemSize = 1;
  bool isDense = true; ///< And row-major.
  bool readOnly = false;
  std::string name;
  nb::ndarray<nb::ro> tensor;

private:
  void measure();

  Py_buffer buffer_{};
  nb::object owner_;
};

void bindSpan(nb::module_& module);

} // namespace ferry::python
