"""Launches one compiled kernel in the simulator, as Triton's CudaLauncher does on a GPU."""

from __future__ import annotations

import ctypes
import math
import operator
import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import torch
from triton.runtime import _allocation
from triton.runtime.cache import get_cache_manager

import ferry

from ._descriptors import MapRequest, expand
from ._memory import Memory
from ._report import from_python

if TYPE_CHECKING:
    from ._driver import Driver

# These round as Triton's launcher does, which cuts a bfloat16 short.
_FLOATS = {
    "fp16": lambda value: struct.pack("<e", value),
    "bf16": lambda value: bytes(ctypes.c_float(value))[2:],
    "fp32": lambda value: bytes(ctypes.c_float(value)),
    "f32": lambda value: bytes(ctypes.c_float(value)),
    "fp64": lambda value: struct.pack("<d", value),
    "f64": lambda value: struct.pack("<d", value),
}


def _zeros(size: int, _alignment: int, _stream: int) -> Any:
    return torch.zeros(size, dtype=torch.uint8, device="cpu")


def _scratch(size: int, alignment: int, allocate: Any, stream: int) -> Any:
    if size == 0:
        return None
    scratch = allocate(size, alignment, stream)
    # torch aligns a GPU's memory to 512 bytes, and so an allocator may rely on that, but the CPU's only to 64.
    if isinstance(scratch, torch.Tensor) and scratch.storage_offset() == 0 and scratch.data_ptr() % alignment != 0:
        padded = torch.empty(scratch.nbytes + alignment, dtype=torch.uint8, device="cpu")
        return padded[-padded.data_ptr() % alignment :][: scratch.nbytes].copy_(scratch.flatten().view(torch.uint8))
    return scratch


class Launcher:
    def __init__(self, driver: Driver, source: Any, metadata: Any) -> None:
        self._driver, self._signature, self._metadata = driver, source.signature, metadata
        if hasattr(source, "fn") and set(source.signature) == set(source.fn.arg_names):
            self._signature = {name: source.signature[name] for name in source.fn.arg_names}
        if not hasattr(metadata, "simulated_ptx"):
            raise RuntimeError(f"'{metadata.name}' was compiled before the simulation began; compile it again")
        self._function = getattr(source, "fn", None)
        file = f"{metadata.name}.ptx"
        try:
            module = ferry.load(metadata.simulated_ptx, name=get_cache_manager(metadata.hash).get_file(file) or file)
        except ferry.Error as error:
            raise from_python(error) from None
        self._kernel = module[metadata.name]

    def __call__(
        self,
        x: int,
        y: int,
        z: int,
        stream: int,
        _function: object,
        packed_metadata: tuple[int, int, int],
        launch_metadata: object,
        enter_hook: Any,
        exit_hook: Any,
        *args: Any,
    ) -> None:
        __tracebackhide__ = True
        if len(args) != len(self._signature):
            raise TypeError(f"'{self._kernel.name}' takes {len(self._signature)} arguments, not {len(args)}")
        warps, blocks, shared = packed_metadata
        grid = operator.index(x) * blocks, operator.index(y), operator.index(z)
        count, metadata = math.prod(grid), self._metadata
        allocate, for_profile = _allocation._allocator.get(), _allocation._profile_allocator.get()
        if isinstance(for_profile, _allocation.NullAllocator):
            for_profile = _zeros
        scratch = (
            _scratch(count * metadata.global_scratch_size, metadata.global_scratch_align, allocate, stream),
            _scratch(count * metadata.profile_scratch_size, metadata.profile_scratch_align, for_profile, stream),
        )
        if enter_hook is not None:
            enter_hook(launch_metadata)
        if count > 0:
            self._launch(grid, 32 * warps, blocks, shared, args, scratch)
        if exit_hook is not None:
            exit_hook(launch_metadata)

    def _launch(
        self,
        grid: tuple[int, ...],
        threads: int,
        blocks: int,
        shared: int,
        args: tuple[Any, ...],
        scratch: tuple[Any, Any],
    ) -> None:
        __tracebackhide__ = True
        memory = Memory()
        with torch._C.DisableTorchFunction():
            values = self._bind(args, scratch, memory)
            others = memory.pointed_at()
        simulation = self._driver.simulation
        simulation.launches += 1
        try:
            result = self._kernel.launch(
                grid,
                threads,
                *values,
                cluster=blocks if blocks > 1 else None,
                shared=shared,
                buffers=others,
                host_addresses=memory.needs_host_addresses,
                **simulation.launch_options,
            )
        except ferry.Error as error:
            raise from_python(error, self._function) from None
        simulation.warp_instructions += result.warp_instructions

    def _bind(self, args: tuple[Any, ...], scratch: tuple[Any, Any], memory: Memory) -> list[object]:
        maps = iter(getattr(self._metadata, "tensordesc_meta", None) or ())
        values: list[object] = []
        for (name, kind), value in zip(self._signature.items(), args, strict=True):
            values += _convert(value, kind, name if isinstance(name, str) else f"argument {name + 1}", maps, memory)
        for name, value in zip(("global scratch", "profile scratch"), scratch, strict=True):
            values += _convert(value, "*i8", name, maps, memory)
        parameters = self._kernel.parameters
        # Like Triton's launcher, keep the low bits of an integer.
        for index, (value, parameter) in enumerate(zip(values, parameters, strict=False)):
            if isinstance(value, int):
                values[index] = (value % (1 << 8 * parameter.size)).to_bytes(parameter.size, "little")
        return values


def _convert(value: Any, kind: Any, name: str, maps: Iterator[dict[str, Any]], memory: Memory) -> Iterator[object]:
    """The parameters that an argument becomes. `kind` is its type in Triton's signature."""
    if isinstance(kind, tuple):
        for index, (part, part_kind) in enumerate(zip(value, kind, strict=True)):
            yield from _convert(part, part_kind, f"{name}[{index}]", maps, memory)
    elif kind == "constexpr":
        return
    elif kind.startswith("tensordesc"):
        first, *numbers = expand(value, next(maps, None))
        base = memory.pointer(value.base, name)
        if isinstance(first, MapRequest):
            if not isinstance(base, ferry.Buffer):
                raise ValueError(f"the descriptor '{name}' is not of a tensor that has elements")
            yield first.encode(base)
        else:
            yield base
        yield from map(operator.index, numbers)
    elif kind in _FLOATS:
        yield _FLOATS[kind](float(value))
    elif hasattr(value, "data_ptr"):
        yield memory.pointer(value, name)
    else:
        number = 0 if value is None else operator.index(value)
        memory.number(number, name)
        yield number
