"""Lets code that was written for a GPU run unchanged: a "cuda" tensor is a CPU tensor whose storage has a mark.

The mark passes from operands to results, as the device would. So `.device` and `.is_cuda` answer as they would on a
GPU, and code that picks a kernel by them still picks it. `.cuda()` and `.cpu()` copy exactly when they would there.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from unittest import mock

import torch
import torch.utils._device
from torch.overrides import TorchFunctionMode
from triton._C.libtriton import nvidia

from ._cuda import Cuda

_MARK = "_is_on_simulated_gpu"
_GPU = torch.device("cuda", 0)
_Tensor: Any = torch.Tensor
_Generator: Any = torch.Generator

_ANSWERS_ON_GPU = {
    _Tensor.device.__get__: _GPU,
    _Tensor.is_cuda.__get__: True,
    _Tensor.is_cpu.__get__: False,
    _Tensor.get_device: 0,
    _Tensor.record_stream: None,
}
_BACKWARD = (_Tensor.backward, torch.autograd.backward, torch.autograd.grad)
# These share the memory of an array that is on the right device already.
_CONVERSIONS = (torch.as_tensor, torch.asarray)


def _storages(values: Iterable[object]) -> Iterator[torch.UntypedStorage]:
    for value in values:
        if isinstance(value, torch.Tensor):
            if type(value).__torch_dispatch__ is _Tensor.__torch_dispatch__ and torch._C._has_storage(value):
                yield value.untyped_storage()
        elif isinstance(value, list | tuple) and value and not isinstance(value[0], int | float):
            yield from _storages(value)


def _is_on_gpu(value: object) -> bool:
    return any(hasattr(storage, _MARK) for storage in _storages([value]))


def _mark(value: Any, unless_among: Iterable[object] = ()) -> Any:
    for storage in _storages([value]):
        if storage.device.type == "cpu" and not any(storage is other for other in unless_among):
            setattr(storage, _MARK, True)
    return value


def _names_gpu(device: Any) -> bool:
    if isinstance(device, torch.Tensor):
        return _is_on_gpu(device)
    device = torch.device("cuda", device) if isinstance(device, int) else torch.device(device)
    if device.type == "cuda" and device.index:
        raise RuntimeError(f"invalid device ordinal: ferry simulates one GPU, so there is no {device}")
    return bool(device.type == "cuda")


def _move(tensor: torch.Tensor, to_gpu: bool, *args: Any, **kwargs: Any) -> Any:
    """`tensor.to(*args, **kwargs)`, where those name the CPU."""
    result = tensor.to(*args, **kwargs)
    if result is tensor and to_gpu != _is_on_gpu(tensor):
        result = tensor.clone()
    return _mark(result) if to_gpu else result


def _to(tensor: torch.Tensor, *args: Any, **kwargs: Any) -> Any:
    if args and isinstance(args[0], str | int | torch.device):
        to_gpu = _names_gpu(args[0])
        return _move(tensor, to_gpu, "cpu" if to_gpu else args[0], *args[1:], **kwargs)
    if (device := kwargs.get("device")) is not None:
        to_gpu = _names_gpu(device)
        return _move(tensor, to_gpu, *args, **kwargs | {"device": "cpu" if to_gpu else device})
    return _move(tensor, _is_on_gpu(args[0] if args and isinstance(args[0], torch.Tensor) else tensor), *args, **kwargs)


def _cuda(tensor: torch.Tensor, device: object = None, non_blocking: bool = False, **kwargs: Any) -> Any:
    return _to(tensor, _GPU if device is None else device, **kwargs)


_REPLACEMENTS: dict[object, Callable[..., Any]] = {
    _Tensor.to: _to,
    _Tensor.type_as: _to,
    _Tensor.cuda: _cuda,
    _Tensor.cpu: lambda tensor, **kwargs: _move(tensor, False, "cpu", **kwargs),
    _Tensor.pin_memory: lambda tensor, *_: tensor.clone(),
    torch._C._nn._parse_to: torch._C._nn._parse_to,
}


class _Mode(TorchFunctionMode):
    in_gpu_backward = False

    def __torch_function__(self, func: Any, types: object, args: Any = (), kwargs: Any = None) -> Any:
        __tracebackhide__ = True
        kwargs = dict(kwargs or ())
        if func in _ANSWERS_ON_GPU:
            return _ANSWERS_ON_GPU[func] if _is_on_gpu(args[0]) else func(*args, **kwargs)
        if func in _REPLACEMENTS:
            return _REPLACEMENTS[func](*args, **kwargs)

        operands = list(_storages([*args, *kwargs.values()]))
        from_gpu = to_gpu = any(hasattr(storage, _MARK) for storage in operands)
        device = kwargs.get("device")
        if device is None and func in torch.utils._device._device_constructors():
            device = torch.utils._device.CURRENT_DEVICE
        if device is not None:
            to_gpu = _names_gpu(device)
            kwargs["device"] = "cpu" if to_gpu else device
        if kwargs.get("pin_memory"):
            kwargs["pin_memory"] = False

        if func in _BACKWARD:
            with mock.patch.object(self, "in_gpu_backward", from_gpu):
                result = func(*args, **kwargs)
        else:
            result = func(*args, **kwargs)
        if func in _CONVERSIONS and to_gpu != from_gpu:
            result = result.clone()
        return _mark(result, unless_among=operands) if to_gpu else result

    def around_backward(self, apply: Callable[..., Any]) -> Callable[..., Any]:
        """A mode is off while it handles a call, and `backward()` is one that comes back to the user's code."""

        def wrapper(context: object, *gradients: object) -> Any:
            __tracebackhide__ = True
            if self.in_gpu_backward:
                _mark(gradients)
            with self:
                return apply(context, *gradients)

        return wrapper


class _GeneratorType(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, _Generator)


class _CpuGenerator(metaclass=_GeneratorType):
    def __new__(cls, device: Any = "cpu") -> Any:
        return _Generator("cpu" if _names_gpu(device) else device)


class _CublasLt:
    """Triton's wrapper of cuBLAS, which tests take expected values from, and which crashes without a GPU."""

    def __init__(self, workspace: torch.Tensor) -> None:
        pass

    def matmul(self, a: torch.Tensor, b: torch.Tensor, out: torch.Tensor) -> None:
        out.copy_(a.float() @ b.float().T)

    def gemm(
        self, a: torch.Tensor, b: torch.Tensor, c: torch.Tensor, out: torch.Tensor, alpha: float, beta: float
    ) -> None:
        out.copy_(torch.addmm(c.float(), a.float(), b.float().T, alpha=alpha, beta=beta))


@contextlib.contextmanager
def fake_cuda(cuda: Cuda) -> Iterator[None]:
    mode = _Mode()
    node = torch.autograd.function.BackwardCFunction
    backward: dict[str, Any] = {
        name: mode.around_backward(getattr(node, name)) for name in ("apply", "apply_boxed") if hasattr(node, name)
    }
    with (
        mock.patch.multiple(
            torch.cuda, **{name: getattr(cuda, name) for name in dir(cuda) if not name.startswith("_")}
        ),
        mock.patch.multiple(torch.cuda.nvtx, range_push=lambda _: 0, range_pop=lambda: 0, mark=lambda _: None),
        mock.patch.multiple(node, **backward),
        mock.patch.object(torch, "Generator", _CpuGenerator),
        mock.patch.object(nvidia.cublas, "CublasLt", _CublasLt),
        mode,
    ):
        yield
