"""Arrays and tensors as spans of host memory. Nothing is ever copied: a kernel's writes must reach the caller."""

from __future__ import annotations

import operator
import sys
from typing import Any

from ._native import Span

_DLPACK_TYPES = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex", 6: "bool"}
_FORMATS = {
    **dict.fromkeys("bhilqn", "int"),
    **dict.fromkeys("BHILQNPc?", "uint"),
    **dict.fromkeys("efd", "float"),
}


def is_numpy(value: object, kind: str) -> bool:
    """NumPy is slow to import, and whoever has one of its objects has imported it."""
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, getattr(numpy, kind))


def check_dtype(dtype: Any) -> None:
    if dtype.hasobject:
        raise TypeError("an array of Python objects has no bytes that a kernel could use")
    if not dtype.isnative:
        raise ValueError("the array is big-endian; pass a.astype(a.dtype.newbyteorder('='))")


def span_of(array: Any) -> tuple[Span, object]:
    """The array's memory, and what str() makes the name of its elements, as NumPy or ml_dtypes would have it."""
    if is_numpy(array, "ndarray"):
        check_dtype(array.dtype)
        return Span(array), array.dtype
    try:
        view = memoryview(array)
    except (TypeError, BufferError, ValueError):
        if hasattr(array, "__dlpack__"):
            return _span_of_tensor(array)
        raise TypeError(f"{type(array).__name__} is not a NumPy array, a DLPack tensor or a buffer") from None
    if view.format.startswith((">", "!")) and view.itemsize > 1:
        raise ValueError("the buffer is big-endian")
    if view.format.endswith("O"):
        raise TypeError("an array of Python objects has no bytes that a kernel could use")
    kind = _FORMATS.get(view.format.lstrip("@=<"))
    return Span(view), f"{kind}{view.itemsize * 8}" if kind else view.format


def _span_of_tensor(tensor: Any) -> tuple[Span, str]:
    # torch exports no tensor that autograd tracks, and would drop a pending negation.
    if getattr(tensor, "requires_grad", False):
        tensor = tensor.detach()
    if hasattr(tensor, "is_neg") and tensor.is_neg():
        raise ValueError("the tensor's negation is still pending; pass t.resolve_neg()")
    try:
        capsule = tensor.__dlpack__(max_version=(1, 1), copy=False)
    except TypeError:  # Before DLPack 1.0.
        capsule = tensor.__dlpack__()
    span = Span.from_dlpack(capsule)
    return span, f"{_DLPACK_TYPES.get(span.dlpack_code, 'float')}{span.item_size * 8}"


class Buffer:
    """An array of any strides, passed as a pointer to its first element.

    The kernel may reach everything from the lowest element to the highest. Findings call it `name`. If it is
    `read_only`, or the array is, a write to it is a fault.
    """

    __module__ = "ferry"
    __slots__ = ("_elements", "_span")

    def __init__(self, array: object, name: str = "", *, read_only: bool = False) -> None:
        self._span, self._elements = span_of(array)
        self._describe(name, read_only)

    @classmethod
    def at(
        cls, address: int, size: int, name: str = "", *, offset: int = 0, read_only: bool = False, owner: object = None
    ) -> Buffer:
        """`size` bytes of this process, which `owner` keeps alive, passed as a pointer `offset` bytes into them.

        As in C, nothing can check that they exist.
        """
        address, size, offset = operator.index(address), operator.index(size), operator.index(offset)
        if not 0 <= offset <= max(size, 0):
            raise ValueError(f"offset {offset} is outside the buffer's {size} bytes")
        if address < 0 or size < 0 or address + size >= 1 << 63 or (size and not address):
            raise ValueError(f"there cannot be {size} bytes at address {address:#x}")
        buffer = cls.__new__(cls)
        buffer._span, buffer._elements = Span(address, size, owner), "uint8"
        buffer._span.first += offset
        buffer._describe(name, read_only)
        return buffer

    def _describe(self, name: str, read_only: bool) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a buffer's name must be a str, not {type(name).__name__}")
        self._span.name = name
        if read_only:
            self._span.read_only = True

    @property
    def address(self) -> int:
        """Of the first element, on the host. With `host_addresses`, on the device too."""
        return self._span.first

    def __repr__(self) -> str:
        return f"<ferry.Buffer {self._span.name!r}: {self._elements}{self._span.shape} at {self.address:#x}>"
