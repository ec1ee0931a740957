"""The host memory that one launch can reach.

A kernel may use all of each argument's storage, as it may on a GPU, and nothing else, unless it is given the address
as a number: in an argument, or in a table of `data_ptr()` values. Such numbers are looked up among the live tensors.
"""

from __future__ import annotations

import ctypes
import gc
import re
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from ferry import Buffer

_TABLE_TYPES = (torch.int64, torch.uint64)
# Where a process's heap can be. Most numbers are not, and need no search.
_LOWEST_ADDRESS, _HIGHEST_ADDRESS = 1 << 22, 1 << 57


def _tensor_of(pointer: Any) -> torch.Tensor | None:
    """Looks through wrappers such as that of `triton.reinterpret`."""
    while pointer is not None and not isinstance(pointer, torch.Tensor):
        pointer = getattr(pointer, "base", None)
    return pointer


def _live_tensors() -> list[torch.Tensor]:
    tensors = (item for item in gc.get_objects() if type(item) in (torch.Tensor, torch.nn.Parameter))
    return [tensor for tensor in tensors if tensor.is_cpu and torch._C._has_storage(tensor)]


def _addresses_among(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Those that lie in the process's memory, in order. Asking that is far quicker than searching for tensors."""
    numbers = np.sort(numbers[(numbers >= _LOWEST_ADDRESS) & (numbers < _HIGHEST_ADDRESS)])
    if numbers.size == 0:
        return numbers
    ranges = re.findall(rb"(?m)^(\w+)-(\w+) r", Path("/proc/self/maps").read_bytes())
    bounds = np.array([int(bound, 16) for pair in ranges for bound in pair], np.uint64)
    addresses: NDArray[np.uint64] = numbers[bounds.searchsorted(numbers, "right") % 2 == 1]
    return addresses


def _words(storage: torch.UntypedStorage) -> NDArray[np.uint64]:
    # Going through Tensor.numpy() would stop the storage from ever being resized.
    return np.frombuffer((ctypes.c_uint64 * (storage.nbytes() // 8)).from_address(storage.data_ptr()), np.uint64)


class Memory:
    """Use it with torch's function modes turned off, since it needs the truth about each tensor."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}
        """By the address of a storage."""
        self._numbers: list[tuple[str, NDArray[np.uint64]]] = []
        """What may be addresses, and where each lot was found."""
        self.needs_host_addresses = False

    def pointer(self, value: Any, name: str) -> Buffer | int:
        """For whatever has a `data_ptr()`."""
        address = int(value.data_ptr())
        tensor = _tensor_of(value)
        if tensor is None or address == 0:
            self.number(address, name)
            return address
        if not tensor.is_cpu:
            raise ValueError(f"'{name}' is on {tensor.device}, and a simulated kernel can reach only the CPU's memory")
        return self._add(tensor, name, address)

    def number(self, value: int, name: str) -> None:
        if _LOWEST_ADDRESS <= value < _HIGHEST_ADDRESS:
            self._numbers.append((name, np.array([value], np.uint64)))

    def pointed_at(self) -> list[Buffer]:
        """The other tensors that the arguments hold addresses of, directly or through each other."""
        found: list[Buffer] = []
        live = None
        while self._numbers:
            name, numbers = self._numbers.pop()
            numbers = _addresses_among(numbers)
            if numbers.size == 0:
                continue
            live = _live_tensors() if live is None else live
            for tensor in live:
                start, size = tensor.untyped_storage().data_ptr(), tensor.untyped_storage().nbytes()
                first, last = numbers.searchsorted(np.array([start, start + size], np.uint64))
                if first != last:
                    self.needs_host_addresses = True
                    if start not in self._names:
                        found.append(self._add(tensor, f"a tensor that {name} points to", start))
        return found

    def _add(self, tensor: torch.Tensor, name: str, address: int) -> Buffer:
        storage = tensor.untyped_storage()
        start = storage.data_ptr()
        if tensor.dtype in _TABLE_TYPES:
            # The kernel may also store addresses there, for a later launch to follow.
            self.needs_host_addresses = True
            self._numbers.append((name, _words(storage)))
        self._names[start] = name
        # An empty view may start past the end.
        offset = min(address - start, storage.nbytes())
        return Buffer.at(start, storage.nbytes(), name, offset=offset, owner=storage)
