// What every call into the library shares: it runs without the GIL, and its result becomes Python objects.
#pragma once

#include <ferry/ferry.h>
#include <nanobind/nanobind.h>
#include <string_view>

namespace ferry::python {

namespace nb = nanobind;

/// Takes the GIL back. Python ends a daemon thread that asks for it during shutdown by unwinding its stack, which would
/// abort the process from a destructor or a callback. This parks the thread instead, as Python 3.14 does.
void restoreThread(PyThreadState* thread);

struct WithoutGil {
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() { restoreThread(thread); }

  PyThreadState* thread = PyEval_SaveThread();
};

/// Diagnostics quote their input, which need not be UTF-8.
nb::str toText(std::string_view bytes);

class Result {
public:
  Result() = default;
  Result(const Result&) = delete;
  Result& operator=(const Result&) = delete;
  ~Result() { ferry_result_free(result_); }

  /// For the library's `result` parameter.
  const ferry_result** slot() { return &result_; }
  /// The Outcome of _native.pyi.
  nb::tuple toOutcome(ferry_status status) const;
  /// Raises ValueError, with the first diagnostic's message, unless the call succeeded.
  void check(ferry_status status) const;

private:
  const ferry_result* result_ = nullptr;
};

} // namespace ferry::python
