"""The GPU that stands for each target: what Triton and kernels' launchers ask of a device."""

from typing import NamedTuple


class Gpu(NamedTuple):
    name: str
    capability: int
    multiprocessors: int
    shared_bytes: int
    """The most that a block can have."""
    threads: int
    """Of a multiprocessor."""
    memory_gib: int
    l2_mib: int

    @property
    def target(self) -> str:
        return target_name(self.capability)


_GPUS = (
    Gpu("Tesla T4", 75, 40, 64 << 10, 1024, 16, 4),
    Gpu("NVIDIA A100", 80, 108, 163 << 10, 2048, 80, 40),
    Gpu("NVIDIA A10", 86, 72, 99 << 10, 1536, 24, 6),
    Gpu("NVIDIA L40S", 89, 142, 99 << 10, 1536, 48, 96),
    Gpu("NVIDIA H100", 90, 132, 227 << 10, 2048, 80, 50),
    Gpu("NVIDIA B200", 100, 148, 227 << 10, 2048, 180, 126),
    Gpu("NVIDIA B300", 103, 148, 227 << 10, 2048, 270, 126),
    Gpu("NVIDIA GeForce RTX 5090", 120, 170, 99 << 10, 1536, 32, 96),
)


def target_name(capability: int) -> str:
    """From Hopper on, Triton always uses the features of the exact GPU."""
    return f"sm_{capability}{'a' if capability >= 90 else ''}"


def find_gpu(target: str) -> Gpu:
    for gpu in _GPUS:
        if target in (gpu.target, f"sm_{gpu.capability}"):
            return gpu
    raise ValueError(f"cannot simulate {target!r}; the targets are {', '.join(gpu.target for gpu in _GPUS)}")
