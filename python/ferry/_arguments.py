"""From a Python value to a parameter's bytes. A value that does not fit is an error, and is never cut to size."""

from __future__ import annotations

import operator
import struct
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from ._buffer import Buffer, check_dtype, span_of
from ._native import Span
from ._tensor_map import TensorMap

if TYPE_CHECKING:
    from ._native import Value

_POINTER_SIZE = 8
_TENSOR_MAP_SIZE = 128
_FLOAT_FORMATS = {2: "<e", 4: "<f", 8: "<d"}


class Parameter(NamedTuple):
    """A kernel's parameter, as its PTX declares it."""

    name: str
    type: str
    """As in "u64" or "f32"; of the elements, for an array."""
    size: int
    alignment: int
    is_array: bool
    """As a struct, a vector, a half or a tensor map is."""

    def __str__(self) -> str:
        return f"{self.size} bytes" if self.is_array else f".{self.type}"


def _mismatch(what: str, parameter: Parameter, advice: str = "") -> TypeError:
    return TypeError(f"it is {what}, but the parameter is {parameter}{advice}")


def _from_int(value: int, parameter: Parameter) -> Value:
    _, kind, size, _, is_array = parameter
    if is_array:
        raise _mismatch("an int", parameter, "; pass bytes, or a NumPy or ctypes value of that size")
    if kind[0] == "f":
        packed = _from_float(float(value), parameter)
        if struct.unpack(_FLOAT_FORMATS[size], packed)[0] != value:
            raise OverflowError(f"{value} is not exact in the parameter's {parameter}; pass a float to round it")
        return packed
    # LLVM's integers have no sign, so a .u32 may be either; only .s32 says which.
    try:
        return value.to_bytes(size, "little", signed=value < 0 or kind[0] == "s")
    except OverflowError:
        raise OverflowError(f"{value} does not fit in the parameter's {parameter}") from None


def _from_float(value: float, parameter: Parameter) -> bytes:
    _, kind, size, _, is_array = parameter
    if size == 2 and kind[0] == "b":
        raise _mismatch("a float", parameter, "; say which kind, with numpy.float16 or ml_dtypes.bfloat16")
    if is_array or kind[0] not in "fb" or size not in _FLOAT_FORMATS:
        raise _mismatch("a float", parameter)
    try:
        return struct.pack(_FLOAT_FORMATS[size], value)
    except OverflowError:
        raise OverflowError(f"{value} does not fit in the parameter's {parameter}") from None


def _from_bytes(value: bytes, parameter: Parameter) -> Value:
    if len(value) != parameter.size:
        raise _mismatch(f"{len(value)} byte{'s' * (len(value) != 1)}", parameter)
    return bytes(value)


def _is_pointer(parameter: Parameter) -> bool:
    return parameter.size == _POINTER_SIZE and parameter.type[0] != "f"


def _from_none(_: None, parameter: Parameter) -> Value:
    if not _is_pointer(parameter):
        raise _mismatch("a null pointer", parameter)
    return b""


def _from_buffer(value: Buffer, parameter: Parameter) -> Value:
    if not _is_pointer(parameter):
        raise _mismatch("a pointer", parameter)
    return value._span


def _from_tensor_map(value: TensorMap, parameter: Parameter) -> Value:
    if not _is_pointer(parameter) and (parameter.size != _TENSOR_MAP_SIZE or value._by_pointer):
        raise _mismatch("a tensor map", parameter)
    return value._map


def _pointer_to(span: Span, parameter: Parameter) -> Value:
    if not _is_pointer(parameter):
        advice = "; for a tensor map, pass a ferry.TensorMap" if parameter.size == _TENSOR_MAP_SIZE else ""
        raise _mismatch("an array", parameter, advice)
    if not span.is_dense:
        raise ValueError(
            "the array is not C-contiguous, and a pointer has no strides; pass a contiguous copy, or "
            "ferry.Buffer(array) if the kernel knows the strides"
        )
    return span


def _from_array(value: object, parameter: Parameter) -> Value:
    return _pointer_to(span_of(value)[0], parameter)


def _from_numpy_array(value: Any, parameter: Parameter) -> Value:
    check_dtype(value.dtype)
    if not parameter.is_array:
        return _pointer_to(Span(value), parameter)
    if value.nbytes == parameter.size:
        return bytes(value.tobytes())
    advice = "a ferry.TensorMap" if parameter.size == _TENSOR_MAP_SIZE else "a tuple for a struct that has pointers"
    raise _mismatch(f"an array of {value.nbytes} bytes", parameter, f", passed by value; did you mean {advice}?")


def _from_typed(data: bytes, number: object, parameter: Parameter) -> Value:
    """A value with a size of its own. A number keeps its value, which may take another size."""
    if not parameter.is_array:
        if isinstance(number, int):
            return _from_int(number, parameter)
        # A narrow float is passed as its bits, since PTX does not say which kind it is.
        if isinstance(number, float) and (len(data), parameter.type) not in ((2, "b16"), (1, "b8"), (1, "u8")):
            return _from_float(number, parameter)
        if parameter.type[0] == "f":
            raise _mismatch("complex" if isinstance(number, complex) else "no number", parameter)
    return _from_bytes(data, parameter)


def _from_numpy_scalar(value: Any, parameter: Parameter) -> Value:
    check_dtype(value.dtype)
    return _from_typed(value.tobytes(), value.item(), parameter)


def _from_ctypes(value: Any, parameter: Parameter) -> Value:
    return _from_typed(bytes(value), getattr(value, "value", None) if hasattr(value, "_type_") else None, parameter)


def _from_ctypes_array(value: Any, parameter: Parameter) -> Value:
    return _from_bytes(bytes(value), parameter) if parameter.is_array else _from_array(value, parameter)


def _field(value: Any, parameter: Parameter) -> tuple[int, int, Value]:
    """The alignment, size and contents of a struct's field."""
    convert = converters[type(value)]
    if convert is _from_tuple:
        return _lay_out(value, parameter)
    if convert is _from_numpy_scalar:
        check_dtype(value.dtype)
        return value.dtype.alignment, value.nbytes, value.tobytes()
    if convert in (_from_ctypes, _from_ctypes_array):
        return sys.modules["ctypes"].alignment(value), len(bytes(value)), bytes(value)
    if convert is _from_bytes:
        return 1, len(value), bytes(value)
    if convert is _from_tensor_map and not value._by_pointer:
        # CUtensorMap's alignment is 64 up to CUDA 12, and 128 since.
        return min(max(parameter.alignment, 64), 128), _TENSOR_MAP_SIZE, value._map
    if convert in (_from_int, _from_float, _from_index, _from_dict):
        raise TypeError(f"a struct's field needs a size, as numpy.int32(1) has, but {value!r} has none")
    return _POINTER_SIZE, _POINTER_SIZE, convert(value, Parameter("", "u64", _POINTER_SIZE, _POINTER_SIZE, False))


def _lay_out(values: tuple[object, ...], parameter: Parameter) -> tuple[int, int, Value]:
    fields: list[tuple[int, int, Value]] = []
    largest, end = 1, 0
    for value in values:
        alignment, size, contents = _field(value, parameter)
        end += -end % alignment
        fields.append((end, size, contents))
        largest, end = max(largest, alignment), end + size
    return largest, end + -end % largest, fields


def _from_tuple(values: tuple[object, ...], parameter: Parameter) -> Value:
    _, size, fields = _lay_out(values, parameter)
    if parameter.size not in (size, size + -size % parameter.alignment):
        raise _mismatch(f"a struct of {size} bytes", parameter)
    return fields


def _from_dict(values: dict[int, object], parameter: Parameter) -> Value:
    fields: list[tuple[int, int, Value]] = []
    end = 0
    for offset in sorted(map(operator.index, values)):
        _, size, contents = _field(values[offset], parameter)
        if offset < end or offset + size > parameter.size:
            raise ValueError(f"the field at offset {offset} overlaps another, or leaves the parameter's {parameter}")
        fields.append((offset, size, contents))
        end = offset + size
    return fields


def _from_index(value: Any, parameter: Parameter) -> Value:
    return _from_int(operator.index(value), parameter)


class _Converters(dict[type, Callable[[Any, Parameter], "Value"]]):
    """How to pass a value of each type."""

    def __missing__(self, kind: type) -> Callable[[Any, Parameter], Value]:
        known: list[tuple[type, Callable[[Any, Parameter], Value]]] = []
        if numpy := sys.modules.get("numpy"):
            known += [(numpy.ndarray, _from_numpy_array), (numpy.generic, _from_numpy_scalar)]
        if ctypes := sys.modules.get("ctypes"):
            known += [(ctypes.Array, _from_ctypes_array), (ctypes.Structure.__base__, _from_ctypes)]
        known += [
            (int, _from_int),
            (float, _from_float),
            (bytes, _from_bytes),
            (type(None), _from_none),
            (Buffer, _from_buffer),
            (TensorMap, _from_tensor_map),
            (tuple, _from_tuple),
            (dict, _from_dict),
        ]
        is_index = hasattr(kind, "__index__") and not hasattr(kind, "__dlpack__")
        other = _from_index if is_index else _from_array
        return self.setdefault(kind, next((convert for base, convert in known if issubclass(kind, base)), other))


converters = _Converters()
