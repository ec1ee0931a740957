"""The C interface, through python/native. Nothing here checks what it is given beyond its C type."""

from collections.abc import Sequence
from typing import Any, TypeAlias

Source: TypeAlias = tuple[bytes, bytes]  # The contents, and the name.
Extent: TypeAlias = tuple[int, int, int]
# A ferry_status, the output, each diagnostic's fields, and the count of warp instructions.
Outcome: TypeAlias = tuple[int, bytes, tuple[tuple[Any, ...], ...], int]
# A parameter's bytes, a pointer, a tensor map (a pointer to it in 8 bytes), or each field's offset, size and value.
Value: TypeAlias = bytes | Span | TensorMap | list[tuple[int, int, Value]]

version: str

def compile(sources: Sequence[Source], flags: Sequence[bytes], /) -> Outcome: ...

class Span:
    first: int
    size: int
    shape: list[int]
    strides: list[int]
    item_size: int
    is_dense: bool
    read_only: bool
    name: str
    dlpack_code: int
    def __init__(self, exporter_or_address: object, size: int = ..., owner: object = ..., /) -> None: ...
    @staticmethod
    def from_dlpack(capsule: object, /) -> Span: ...

class TensorMap:
    def __init__(self, span: Span, /, **fields: int | Sequence[int]) -> None: ...

class Module:
    def load(self, source: Source, /) -> Outcome: ...
    def target(self) -> str: ...
    def kernels(self) -> list[tuple[str, list[tuple[str, str, int, int, bool]], Extent | None, Extent | None]]: ...
    def find_kernel(self, name: str, /) -> str: ...
    def variable(self, name: str, /) -> memoryview | None: ...
    def launch(
        self,
        kernel: int,
        grid: Extent,
        block: Extent,
        cluster: Extent,
        shared: int,
        arguments: list[Value],
        reachable: list[Span],
        at_host_addresses: bool,
        check: bool,
        strict: bool,
        trace: bool,
        suppress: Sequence[bytes],
        seed: int,
        schedules: int,
        threads: int,
        /,
    ) -> Outcome: ...
