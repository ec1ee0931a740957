"""What `torch.cuda` answers about a simulated GPU. A launch has ended when it returns, so streams do nothing."""

from __future__ import annotations

import contextlib
import functools
import sys
import time
import types
from collections.abc import Callable

import torch

from ._gpus import Gpu

_is_really_available: Callable[[], bool] = torch.cuda.is_available


def _nothing(*_args: object, **_kwargs: object) -> None:
    pass


class _Scope(contextlib.nullcontext[None]):
    def __init__(self, *_args: object, **_kwargs: object) -> None:
        super().__init__()


class Event:
    """Its times are those of the simulation, and say nothing of a GPU's."""

    wait = synchronize = _nothing

    def __init__(self, *_args: object, **_kwargs: object) -> None:
        self._time = time.perf_counter()

    def record(self, stream: object = None) -> None:
        self._time = time.perf_counter()

    def query(self) -> bool:
        return True

    def elapsed_time(self, end_event: Event) -> float:
        return (end_event._time - self._time) * 1000


class Stream(_Scope):
    cuda_stream = 0
    device = torch.device("cuda", 0)
    wait_event = wait_stream = synchronize = _nothing

    def record_event(self, event: Event | None = None) -> Event:
        event = event or Event()
        event.record()
        return event

    def query(self) -> bool:
        return True


class Cuda:
    """Each public name stands for the same name in `torch.cuda`."""

    Event = Event
    Stream = Stream
    # torch.compile's tables need each name to be an object of its own.
    device, device_of, stream = (type("_Scope", (_Scope,), {}) for _ in range(3))
    init, synchronize, empty_cache, set_device, set_stream, reset_peak_memory_stats = (
        staticmethod(functools.partial(_nothing)) for _ in range(6)
    )

    def __init__(self, gpu: Callable[[], Gpu]) -> None:
        self._gpu = gpu
        self._stream = Stream()

    def is_available(self) -> bool:
        """torch's own modules would go on to call the real driver, so they are told the truth."""
        return not sys._getframe(1).f_globals.get("__name__", "").startswith("torch.") or _is_really_available()

    def device_count(self) -> int:
        return 1

    def current_device(self) -> int:
        return 0

    def get_device_capability(self, device: object = None) -> tuple[int, int]:
        return divmod(self._gpu().capability, 10)

    def get_device_name(self, device: object = None) -> str:
        return f"{self._gpu().name} (simulated)"

    def get_device_properties(self, device: object = None) -> types.SimpleNamespace:
        gpu = self._gpu()
        major, minor = self.get_device_capability()
        return types.SimpleNamespace(
            name=self.get_device_name(),
            gcnArchName=self.get_device_name(),
            major=major,
            minor=minor,
            multi_processor_count=gpu.multiprocessors,
            total_memory=gpu.memory_gib << 30,
            L2_cache_size=gpu.l2_mib << 20,
            warp_size=32,
            regs_per_multiprocessor=65536,
            max_threads_per_block=1024,
            max_threads_per_multi_processor=gpu.threads,
            shared_memory_per_block=48 << 10,
            shared_memory_per_block_optin=gpu.shared_bytes,
            shared_memory_per_multiprocessor=gpu.shared_bytes + (1024 if major >= 8 else 0),
            is_integrated=0,
            is_multi_gpu_board=0,
        )

    def is_bf16_supported(self, including_emulation: bool = True) -> bool:
        return including_emulation or self._gpu().capability >= 80

    def mem_get_info(self, device: object = None) -> tuple[int, int]:
        return (self._gpu().memory_gib << 30,) * 2

    def current_stream(self, device: object = None) -> object:
        return self._stream

    default_stream = current_stream

    def is_current_stream_capturing(self) -> bool:
        return False

    # The CPU's generator draws all random numbers.

    def manual_seed(self, seed: int) -> None:
        torch.default_generator.manual_seed(seed)

    manual_seed_all = manual_seed

    def get_rng_state(self, device: object = None) -> torch.Tensor:
        return torch.get_rng_state()

    def set_rng_state(self, new_state: torch.Tensor, device: object = None) -> None:
        torch.set_rng_state(new_state)
