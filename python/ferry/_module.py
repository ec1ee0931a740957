"""Loaded PTX, and launches of its kernels in the simulator."""

from __future__ import annotations

import operator
import os
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeAlias, overload

from . import _compile, _native
from ._arguments import Parameter, converters
from ._buffer import Buffer, span_of
from ._errors import ERROR, OK, CompileError, Diagnostic, KernelFault, LaunchError, to_diagnostics

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

Extent: TypeAlias = SupportsIndex | Iterable[SupportsIndex]

_MAX_PARAMETER_BYTES = 32764


class _Device:
    """A module's memory. Its launches take turns, since each maps its own buffers there."""

    def __init__(self) -> None:
        self.native = _native.Module()
        self.lock = threading.RLock()
        self.is_launching = False
        with _devices_lock:
            _devices.add(self)

    def check_idle(self) -> None:
        """For whoever holds the lock."""
        if self.is_launching:
            raise RuntimeError("a signal handler or sys.stdout used a module during one of its own launches")


# A fork waits for the launches of other threads: its child would find their devices in use for ever.
_devices: weakref.WeakSet[_Device] = weakref.WeakSet()
_devices_lock = threading.RLock()
_held_for_fork: list[_Device] = []


def _hold_devices() -> None:
    _devices_lock.acquire()
    for device in list(_devices):
        device.lock.acquire()
        _held_for_fork.append(device)


def _release_devices() -> None:
    while _held_for_fork:
        _held_for_fork.pop().lock.release()
    _devices_lock.release()


os.register_at_fork(before=_hold_devices, after_in_parent=_release_devices, after_in_child=_release_devices)


def _count(what: str, value: SupportsIndex, least: int = 0, bits: int = 32) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be an integer, not {value!r}") from None
    if not least <= number < 1 << bits:
        raise ValueError(f"{what} must be from {least} to {(1 << bits) - 1}, not {number}")
    return number


def _extent(what: str, extent: Any) -> _native.Extent:
    if not hasattr(extent, "__iter__") or getattr(extent, "ndim", 1) == 0:
        return _count(what, extent, 1), 1, 1
    if not 1 <= len(sizes := tuple(extent)) <= 3:
        raise ValueError(f"{what} must have 1 to 3 sizes, not {len(sizes)}")
    x, y, z = (*sizes, 1, 1)[:3]
    return _count(what, x, 1), _count(what, y, 1), _count(what, z, 1)


class LaunchResult(NamedTuple):
    """Of a launch that had no findings."""

    warp_instructions: int
    warnings: list[Diagnostic]


class Kernel:
    """One of a Module's kernels."""

    __module__ = "ferry"

    name: str
    parameters: tuple[Parameter, ...]
    required_block: tuple[int, int, int] | None
    """Its .reqntid."""
    required_cluster: tuple[int, int, int] | None
    """Its .reqnctapercluster."""

    def __init__(self, device: _Device, index: int, description: tuple[Any, ...]) -> None:
        self._device, self._index = device, index
        self.name, parameters, self.required_block, self.required_cluster = description
        self.parameters = tuple(map(Parameter._make, parameters))
        self._is_too_large = sum(parameter.size for parameter in self.parameters) > _MAX_PARAMETER_BYTES

    def launch(
        self,
        grid: Extent,
        block: Extent,
        *args: object,
        cluster: Extent | None = None,
        shared: SupportsIndex = 0,
        check: bool = True,
        strict: bool = False,
        seed: int = 0,
        schedules: int = 0,
        suppress: str | Iterable[str] = (),
        trace: str | os.PathLike[str] | None = None,
        threads: int = 0,
        buffers: Iterable[object] = (),
        host_addresses: bool = False,
    ) -> LaunchResult:
        """Runs the kernel to its end, on the arrays in place. Raises KernelFault or LaunchError.

        Args:
            grid: In blocks: x, or up to (x, y, z).
            block: In threads.
            args: For each parameter: a number, None, a C-contiguous array or tensor, a Buffer, a TensorMap, a tuple of
                a struct's fields, or the parameter's bytes.
            cluster: By default, the kernel's own.
            shared: Bytes of dynamic shared memory.
            check: Whether to look for races, missing fences and wrong phases.
            strict: Also report what breaks only the letter of the ISA.
            seed: Picks the schedule.
            schedules: How many seeds to try.
            suppress: Findings to hide, each as KIND[:[FILE:]LINE].
            trace: A file for the timeline, which is written after a fault too.
            threads: Host threads; by default, one for each core.
            buffers: Arrays that are no arguments, but that the kernel reaches by their host addresses.
            host_addresses: Give every array its host address on the device. `buffers` implies this.
        """
        values = self._bind(args)
        reachable = _spans_of(buffers) if type(buffers) is not tuple or buffers else []
        if trace is not None:
            _check_trace_path(trace)
        device = self._device
        with device.lock:
            device.check_idle()
            try:
                device.is_launching = True
                status, timeline, rows, warp_instructions = device.native.launch(
                    self._index,
                    _extent("grid", grid),
                    _extent("block", block),
                    (0, 0, 0) if cluster is None else _extent("cluster", cluster),
                    _count("shared", shared),
                    values,
                    reachable,
                    bool(host_addresses or reachable),
                    bool(check),
                    bool(strict),
                    trace is not None,
                    _compile.to_c_strings("a suppression", suppress) if suppress else (),
                    _count("seed", seed, bits=64),
                    _count("schedules", schedules, bits=64),
                    _count("threads", threads),
                )
            finally:
                device.is_launching = False
        if trace is not None and timeline:
            with open(trace, "wb") as file:  # noqa: PTH123 - pathlib is slow to import.
                file.write(timeline)
        diagnostics = to_diagnostics(rows) if rows else []
        if status != OK:
            raise (LaunchError if status == ERROR else KernelFault)(diagnostics)
        return LaunchResult(warp_instructions, diagnostics)

    def _bind(self, args: tuple[object, ...]) -> list[_native.Value]:
        if self._is_too_large:
            raise LaunchError(f"the parameters of '{self.name}' take more than {_MAX_PARAMETER_BYTES} bytes")
        if len(args) != (count := len(self.parameters)):
            raise TypeError(
                f"'{self.name}' takes {count} argument{'s' * (count != 1)} ({', '.join(map(str, self.parameters))}) "
                f"after the grid and the block, not {len(args)}"
            )
        values = []
        try:
            for value, parameter in zip(args, self.parameters, strict=False):
                values.append(converters[type(value)](value, parameter))
        except (TypeError, ValueError, OverflowError, BufferError) as error:
            error.args = (f"argument {len(values) + 1} of '{self.name}': {error}",)
            raise error.with_traceback(None) from None
        return values

    def __repr__(self) -> str:
        return f"<ferry.Kernel {self.name}({', '.join(map(str, self.parameters))})>"


def _spans_of(buffers: Iterable[object]) -> list[_native.Span]:
    if hasattr(buffers, "__dlpack__") or not isinstance(buffers, Iterable):
        raise TypeError("buffers must be a list of arrays")
    return [buffer._span if isinstance(buffer, Buffer) else span_of(buffer)[0] for buffer in buffers]


def _check_trace_path(trace: str | os.PathLike[str]) -> None:
    """So that a long run does not end in a trace that cannot be saved."""
    from pathlib import Path

    if not isinstance(trace, str | os.PathLike):
        raise TypeError(f"trace must be the path of a file to write, not {trace!r}")
    if not (folder := Path(trace).parent).is_dir():
        raise FileNotFoundError(f"cannot write the trace: there is no folder '{folder}'")


class Module(Mapping[str, Kernel]):
    """Loaded PTX: its kernels by name, and its variables, which last from launch to launch. `load` makes one."""

    __module__ = "ferry"

    target: str
    """As in "sm_90a"."""

    def __init__(self, device: _Device) -> None:
        self._device = device
        self.target = device.native.target()
        kernels = (Kernel(device, *kernel) for kernel in enumerate(device.native.kernels()))
        self._kernels = {kernel.name: kernel for kernel in kernels}

    def __getitem__(self, name: str) -> Kernel:
        """By its name in the PTX, or in C++ with or without its parameters."""
        if kernel := self._kernels.get(name):
            return kernel
        if not isinstance(name, str) or not name or not name.isprintable():
            raise KeyError(name)
        try:
            return self._kernels[self._device.native.find_kernel(name)]
        except ValueError as error:
            raise KeyError(str(error)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._kernels)

    def __len__(self) -> int:
        return len(self._kernels)

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @overload
    def variable(self, name: str) -> memoryview: ...
    @overload
    def variable(self, name: str, dtype: DTypeLike) -> NDArray[Any]: ...
    def variable(self, name: str, dtype: DTypeLike | None = None) -> memoryview | NDArray[Any]:
        """A writable view of a .global or .const variable: its bytes, or with `dtype`, a flat NumPy array."""
        with self._device.lock:
            self._device.check_idle()
            view = self._device.native.variable(name) if str.isprintable(name) else None
        if view is None:
            raise KeyError(f"there is no .global or .const variable named {name!r}")
        if dtype is None:
            return view
        import numpy

        return numpy.frombuffer(view, dtype)

    def __repr__(self) -> str:
        return f"<ferry.Module for {self.target}: {', '.join(self)}>"


def load(ptx: _compile.Source, *, name: str | None = None) -> Module:
    """Parses PTX from any compiler: its text, or the Path of its file. Raises CompileError.

    Diagnostics and findings call it `name`.
    """
    source = _compile.read_source(ptx, name, "<ptx>")
    device = _Device()
    try:
        _compile.check(device.native.load(source), stacklevel=2)
    except CompileError as error:
        if b".address_size" not in source[0] and b".target sm_" not in source[0]:
            error.args = (f"{error}\nferry.load takes PTX, which ferry.compile makes from LLVM IR and MLIR.",)
        raise
    return Module(device)
