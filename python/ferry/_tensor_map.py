"""Tensor maps. Users give every list in the array's axis order; the library takes them innermost first."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Literal, SupportsIndex, TypeAlias

from . import _native
from ._buffer import Buffer

Axes: TypeAlias = SupportsIndex | Iterable[SupportsIndex]
Swizzle: TypeAlias = Literal[0, 32, 64, 128, "128_atom32", "128_atom64"] | None
Fill: TypeAlias = Literal["zero", "nan"]

# For each ferry_element in order: its bits in global memory, then its names in ferry and in NumPy, ml_dtypes or torch.
_ELEMENTS = (
    (8, "u8 i8 f8e4m3 f8e5m2 uint8 int8 bool bool8 float8"),
    (16, "u16 i16 uint16 int16"),
    (32, "u32 uint32"),
    (32, "i32 int32"),
    (64, "u64 uint64"),
    (64, "i64 int64"),
    (16, "f16 float16"),
    (32, "f32 float32"),
    (64, "f64 float64"),
    (16, "bf16 bfloat16"),
    (32, "f32_ftz"),
    (32, "tf32"),
    (32, "tf32_ftz"),
    (4, "u4x16"),
    (4, "u4x16_padded"),
    (6, "u6x16_padded"),
)
_BY_NAME = {name: (code, bits) for code, (bits, names) in enumerate(_ELEMENTS) for name in names.split()}
_SWIZZLES = {None: (0, 0), 0: (0, 0), 32: (32, 0), 64: (64, 0), 128: (128, 0)}
_SWIZZLES_BY_NAME = {"128_atom32": (128, 32), "128_atom64": (128, 64)}
_MAX_RANK = 5


def _element(dtype: object) -> tuple[int, int]:
    # NumPy's str(dtype) takes microseconds; its scalar type has the same name.
    name = str(getattr(getattr(dtype, "type", dtype), "__name__", dtype)).removeprefix("torch.")
    name = {"longlong": "int64", "ulonglong": "uint64"}.get(name, name)
    if found := _BY_NAME.get("float8" if name.startswith("float8_") else name):
        return found
    known = ", ".join(names.split()[0] for _, names in _ELEMENTS)
    raise ValueError(f"a tensor map cannot have elements of type {name}; dtype= takes {known}")


def _innermost_first(what: str, values: Axes, count: int | None = None) -> list[int]:
    try:
        numbers = [*map(operator.index, values if isinstance(values, Iterable) else [values])]
    except TypeError:
        raise TypeError(f"'{what}' must be integers, not {values!r}") from None
    if count is not None and len(numbers) != count:
        raise ValueError(f"this tensor needs {count} value{'s' * (count != 1)} for '{what}', not {len(numbers)}")
    return numbers[::-1]


def _strides(shape: list[int], strides: list[int] | None, bits: int) -> list[int]:
    """In bytes, from the second innermost axis on. None stands for a dense tensor."""
    if strides and shape[0] != 1 and strides[0] != max(bits // 8, 1):
        raise ValueError(f"a tensor map's last axis must be dense, but its stride is {strides[0]} bytes")
    result, dense = [], shape[0] * bits // 8
    for axis in range(1, len(shape)):
        stride = strides[axis] if strides else dense
        if shape[axis] == 1 and (stride <= 0 or stride % 16):
            stride = dense + -dense % 16  # It is never used, so array libraries put anything there.
        if stride < 0:
            raise ValueError("a tensor map cannot have a negative stride")
        result.append(stride)
        dense = stride * shape[axis]
    return result


class TensorMap:
    """A tiled CUtensorMap over an array, which is used in place. Raises ValueError where the driver would refuse it.

    It is passed by value to a parameter of 128 bytes, and by pointer to one of 8. All lists are in the array's axis
    order, as its `shape` is.

    Args:
        array: A NumPy array, a DLPack tensor or a Buffer.
        box: The elements that one copy moves, along each axis.
        swizzle: The swizzle's width in bytes.
        dtype: Takes the array's bytes as another type, such as "bf16" or "tf32".
        shape: In place of the array's. Then the tensor is dense, unless there are `strides`.
        strides: In bytes, one for each axis.
        offset: Bytes from the array's first element to the tensor's.
        element_strides: The step along each axis; by default 1.
        fill: What is read out of bounds.
    """

    __module__ = "ferry"
    __slots__ = ("_by_pointer", "_map", "_text")

    def __init__(
        self,
        array: object,
        box: Axes,
        swizzle: Swizzle = None,
        *,
        dtype: object = None,
        shape: Axes | None = None,
        strides: Axes | None = None,
        offset: int = 0,
        element_strides: Axes | None = None,
        fill: Fill = "zero",
    ) -> None:
        layout = _Layout(array, swizzle, dtype, shape, strides, offset, element_strides, fill)
        self._encode(layout, box=_innermost_first("box", box, layout.rank))

    @classmethod
    def im2col(
        cls,
        array: object,
        *,
        channels: int,
        pixels: int,
        lower: Axes,
        upper: Axes,
        swizzle: Swizzle = None,
        dtype: object = None,
        shape: Axes | None = None,
        strides: Axes | None = None,
        offset: int = 0,
        element_strides: Axes | None = None,
        fill: Fill = "zero",
    ) -> TensorMap:
        """An im2col map over an NWC, NHWC or NDHWC array.

        One copy moves `channels` channels of `pixels` pixels. The corners `lower` and `upper` have a value for each
        spatial axis, in the array's order: (H, W) for NHWC. The other arguments are those of a tiled map.
        """
        layout = _Layout(array, swizzle, dtype, shape, strides, offset, element_strides, fill)
        if layout.rank < 3:
            raise ValueError(f"an im2col map needs 3 to {_MAX_RANK} axes, not {layout.rank}")
        result = cls.__new__(cls)
        result._encode(
            layout,
            im2col=True,
            box=[operator.index(channels)],
            pixels=operator.index(pixels),
            lower=_innermost_first("lower", lower, layout.rank - 2),
            upper=_innermost_first("upper", upper, layout.rank - 2),
        )
        return result

    def _encode(self, layout: _Layout, **fields: int | list[int]) -> None:
        self._map = _native.TensorMap(layout.buffer._span, **layout.fields, **fields)
        self._by_pointer = False
        self._text = layout.buffer, "im2col" if "im2col" in fields else "tiled"

    def by_pointer(self) -> TensorMap:
        """The same map for a struct's field that points to one. A parameter's own size says which it wants."""
        result = TensorMap.__new__(TensorMap)
        result._map, result._by_pointer, result._text = self._map, True, self._text
        return result

    def __repr__(self) -> str:
        return "<ferry.TensorMap, {1}, of {0!r}>".format(*self._text)


class _Layout:
    """What tiled and im2col maps have in common."""

    def __init__(
        self,
        array: object,
        swizzle: Swizzle,
        dtype: object,
        shape: Axes | None,
        strides: Axes | None,
        offset: int,
        element_strides: Axes | None,
        fill: Fill,
    ) -> None:
        self.buffer = array if isinstance(array, Buffer) else Buffer(array)
        span = self.buffer._span
        element, bits = _element(self.buffer._elements if dtype is None else dtype)
        if shape is None and bits != span.item_size * 8:
            raise ValueError(f"the array's elements have {span.item_size * 8} bits, not {bits}, so give a shape too")
        if shape is not None and strides is None and not span.is_dense:
            raise ValueError("the array is not C-contiguous, so a shape needs strides too")
        dims = span.shape[::-1] if shape is None else _innermost_first("shape", shape)
        self.rank = len(dims)
        if not 1 <= self.rank <= _MAX_RANK:
            raise ValueError(f"a tensor map needs 1 to {_MAX_RANK} axes, not {self.rank}")
        if 0 in dims:
            raise ValueError("a tensor map cannot be empty")
        steps = span.strides[::-1] if shape is None else None
        if strides is not None:
            steps = _innermost_first("strides", strides, self.rank)

        mode = _SWIZZLES_BY_NAME.get(swizzle) if isinstance(swizzle, str) else _SWIZZLES.get(swizzle)
        if mode is None:
            raise ValueError(f"swizzle must be None, 32, 64, 128, '128_atom32' or '128_atom64', not {swizzle!r}")
        if fill not in ("zero", "nan"):
            raise ValueError(f"fill must be 'zero' or 'nan', not {fill!r}")
        self.fields: dict[str, int | list[int]] = {
            "element": element,
            "offset": operator.index(offset),
            "rank": self.rank,
            "shape": dims,
            "strides": _strides(dims, steps, bits),
            "swizzle": mode[0],
            "swizzle_atom": mode[1],
            "fills_nan": fill == "nan",
        }
        if element_strides is not None:
            self.fields["element_strides"] = _innermost_first("element_strides", element_strides, self.rank)
