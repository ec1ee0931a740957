"""Host tensor descriptors. Triton's own code expands each, and asks the driver to encode its tensor map."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from typing import Any, NamedTuple

from triton.backends.nvidia.driver import make_tensordesc_arg

from ferry import Buffer, TensorMap

# In the order of CUtensorMapDataType and of CUtensorMapSwizzle.
_ELEMENTS = "u8 u16 u32 i32 u64 i64 f16 f32 f64 bf16 f32_ftz tf32 tf32_ftz u4x16 u4x16_padded u6x16_padded".split()  # noqa: SIM905
_SWIZZLES = (0, 32, 64, 128)
# From Triton 3.7 on, there is a third parameter, which NVIDIA's back end does not use.
_UNUSED = (None,) * (len(inspect.signature(make_tensordesc_arg).parameters) - 2)


class MapRequest(NamedTuple):
    """The arguments of Triton's `fill_tma_descriptor_tiled` or `fill_tma_descriptor_im2col`."""

    address: int
    swizzle: int
    element_bytes: int
    element: int
    block: Sequence[int]
    shape: Sequence[int]
    strides: Sequence[int]
    fills_nan: int
    lower: Sequence[int] | None = None
    upper: Sequence[int] | None = None
    element_strides: Sequence[int] | None = None

    def encode(self, base: Buffer) -> TensorMap:
        layout: dict[str, Any] = {
            "swizzle": _SWIZZLES[self.swizzle],
            "dtype": _ELEMENTS[self.element],
            "shape": self.shape,
            "strides": [stride * self.element_bytes for stride in self.strides],
            "element_strides": self.element_strides,
            "fill": "nan" if self.fills_nan else "zero",
        }
        if self.lower is None or self.upper is None:
            return TensorMap(base, self.block, **layout)
        pixels, channels = self.block
        return TensorMap.im2col(base, channels=channels, pixels=pixels, lower=self.lower, upper=self.upper, **layout)


def expand(descriptor: Any, metadata: dict[str, Any] | None) -> list[Any]:
    """A MapRequest, or before Hopper a pointer, and then the integers that go with it."""
    return list(make_tensordesc_arg(descriptor, metadata, *_UNUSED))
