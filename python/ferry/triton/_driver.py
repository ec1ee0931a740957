"""The driver that Triton talks to while a simulation lasts."""

from __future__ import annotations

import functools
import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import torch
from triton import knobs
from triton.backends.compiler import GPUTarget
from triton.backends.driver import DriverBase
from triton.backends.nvidia.driver import ty_to_cpp

from ._cuda import Cuda
from ._descriptors import MapRequest
from ._launcher import Launcher

if TYPE_CHECKING:
    from ._switch import Simulation


class Handle:
    """Stands for a loaded module, and for its function."""


class Utils:
    """Triton's `CudaUtils`."""

    fill_tma_descriptor = fill_tma_descriptor_tiled = fill_tma_descriptor_im2col = MapRequest

    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def load_binary(self, _name: str, cubin: bytes, _shared: int, _device: int) -> tuple[Handle, Handle, int, int, int]:
        """The module, the function, its registers, its spilled words, and the most threads that it can have."""
        with tempfile.NamedTemporaryFile(suffix=".cubin") as file:
            file.write(cubin)
            file.flush()
            usage = subprocess.check_output([knobs.nvidia.cuobjdump.path, "-res-usage", file.name], text=True)
        registers, stack = max((int(a), int(b)) for a, b in re.findall(r"REG:(\d+) STACK:(\d+)", usage))
        # A quarter of the 65,536 registers goes to each warp scheduler, which hands them out 8 to a thread.
        warps = 4 * (512 // (registers + -registers % 8))
        return Handle(), Handle(), registers, stack // 4, 32 * min(warps, 32)

    def unload_module(self, module: object) -> None:
        """The launcher owns what was loaded."""

    def get_device_properties(self, _device: object = None) -> dict[str, int]:
        gpu = self._driver.simulation.gpu
        return {
            "max_shared_mem": gpu.shared_bytes,
            "max_num_regs": 65536,
            "multiprocessor_count": gpu.multiprocessors,
            "warpSize": 32,
            # Round figures, in kHz and bits, for those who work out a peak rate.
            "sm_clock_rate": 2_000_000,
            "mem_clock_rate": 2_000_000,
            "mem_bus_width": 4096,
        }

    def cuOccupancyMaxActiveClusters(self, _function: object, _shared: int, blocks: int) -> int:  # noqa: N802
        return self._driver.simulation.gpu.multiprocessors // blocks

    def set_printf_fifo_size(self, size: int) -> None:
        """Printing has no limit here."""


class Driver(DriverBase):
    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self.cuda = Cuda(lambda: self.simulation.gpu)
        self.utils = Utils(self)
        self.launcher_cls = functools.partial(Launcher, self)
        self.get_device_capability = self.cuda.get_device_capability
        self.get_current_device = self.cuda.current_device
        self.set_current_device = self.cuda.set_device

    @staticmethod
    def is_active() -> bool:
        return True

    def get_current_target(self) -> Any:
        return GPUTarget("cuda", self.simulation.gpu.capability, 32)

    def get_current_stream(self, _device: object = None) -> int:
        return 0

    def get_active_torch_device(self) -> Any:
        return torch.device("cuda", 0) if self.simulation.fake_cuda else torch.device("cpu")

    def get_device_interface(self) -> Cuda:
        return self.cuda

    def map_python_to_cpp_type(self, ty: str) -> Any:
        return ty_to_cpp(ty)

    def get_benchmarker(self) -> Callable[..., Any]:
        return self._count_instructions

    def _count_instructions(self, call: Callable[[], object], *, quantiles: Sequence[float] = (), **_: object) -> Any:
        """The autotuner's measure. One run checks a configuration, and the choice is the same on every machine."""
        __tracebackhide__ = True
        before = self.simulation.warp_instructions
        call()
        millions = (self.simulation.warp_instructions - before) / 1e6
        return [millions] * len(quantiles) if quantiles else millions

    def get_empty_cache_for_benchmark(self) -> Any:
        return torch.empty(0)

    def clear_cache(self, cache: object) -> None:
        """There is no cache to clear."""
