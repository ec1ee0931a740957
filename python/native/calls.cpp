#include "calls.h"

#include <span>
#include <unistd.h>

namespace ferry::python {
namespace {

nb::tuple toTuples(std::span<const ferry_diagnostic> diagnostics) {
  nb::list tuples;
  for (const ferry_diagnostic& one : diagnostics)
    tuples.append(nb::make_tuple(static_cast<int>(one.severity), toText(one.message), toText(one.kind),
                                 toText(one.file), one.line, one.column, toText(one.line_text), one.in_source,
                                 toTuples({one.notes, one.note_count}), toText(one.text)));
  return nb::tuple(tuples);
}

} // namespace

void restoreThread(PyThreadState* thread) {
  struct Parking {
    bool isUnwinding = true;
    ~Parking() {
      if (isUnwinding)
        for (;;)
          pause();
    }
  } parking;
  PyEval_RestoreThread(thread);
  parking.isUnwinding = false;
}

nb::str toText(std::string_view bytes) {
  PyObject* text = PyUnicode_DecodeUTF8(bytes.data(), bytes.size(), "replace");
  if (!text)
    throw nb::python_error();
  return nb::steal<nb::str>(text);
}

nb::tuple Result::toOutcome(ferry_status status) const {
  if (status == FERRY_OUT_OF_MEMORY)
    throw std::bad_alloc();
  if (!result_)
    return nb::make_tuple(static_cast<int>(status), nb::bytes(""), nb::tuple(), 0);
  return nb::make_tuple(static_cast<int>(status), nb::bytes(result_->output, result_->output_size),
                        toTuples({result_->diagnostics, result_->diagnostic_count}), result_->warp_instructions);
}

void Result::check(ferry_status status) const {
  if (status == FERRY_OUT_OF_MEMORY)
    throw std::bad_alloc();
  if (status != FERRY_OK)
    throw nb::value_error(result_->diagnostics[0].message);
}

} // namespace ferry::python
