"""Puts ferry in Triton's registry of back ends and in the place of its driver, and takes it out again."""

from __future__ import annotations

import contextlib
import gc
import operator
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal

import triton
from triton.backends import Backend, backends
from triton.compiler.compiler import CompiledKernel, max_shared_mem
from triton.runtime import Autotuner, JITFunction, driver

if tuple(map(int, triton.__version__.split(".")[:2])) < (3, 6):
    raise ImportError(f"ferry.triton needs Triton 3.6 or later, and this is {triton.__version__}")

from ._backend import FerryBackend, SimulatedBackend, SimulatedFerryBackend
from ._gpus import Gpu, find_gpu

if TYPE_CHECKING:
    from ._driver import Driver


class Simulation:
    """What `simulate` started. It lasts until `stop()`, or until the end of its `with`."""

    __module__ = "ferry.triton"

    launches: int
    """How many kernels it has run."""
    warp_instructions: int
    """Of the launches that had no findings."""

    def __init__(self, gpu: Gpu, compiler: str, fake_cuda: bool, launch_options: dict[str, Any]) -> None:
        self.gpu, self.compiler, self.fake_cuda, self.launch_options = gpu, compiler, fake_cuda, launch_options
        self.launches = self.warp_instructions = 0

    @property
    def target(self) -> str:
        return self.gpu.target

    def stop(self) -> None:
        """Goes back to the simulation that was started before this one, if any."""
        if self in _switch.simulations:
            _switch.simulations.remove(self)
            _switch.update()

    def __enter__(self) -> Simulation:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def _with_subclasses(base: type[object]) -> list[type]:
    return [base, *(kind for child in base.__subclasses__() for kind in _with_subclasses(child))]


def _instances(*bases: type) -> list[Any]:
    kinds = {kind for base in bases for kind in _with_subclasses(base)}
    found = gc.get_referrers(*kinds)
    # Servers freeze their objects before they fork, which hides them, and Triton's own kernels too.
    if not any(item is triton.language.cdiv for item in found) and gc.get_freeze_count() > 0:
        gc.unfreeze()
        found = gc.get_referrers(*kinds)
        gc.freeze()
    return [item for item in found if type(item) in kinds]


def _forget_kernels(simulated: bool) -> None:
    """Triton's caches in memory have no key for the back end or the driver. Those on disk have, and refill them."""
    for item in _instances(JITFunction, Autotuner, CompiledKernel):
        if isinstance(item, JITFunction):
            getattr(item, "device_caches", {}).clear()
        elif isinstance(item, Autotuner):
            getattr(item, "cache", {}).clear()
            vars(item).pop("do_bench", None)
        elif simulated:
            # Triton would ask the next driver to unload it.
            item.module = item.function = item._run = None
    max_shared_mem.cache_clear()


@contextlib.contextmanager
def _registered(compiler: type, driver_type: type | None = None) -> Iterator[None]:
    original = backends["nvidia"]
    backends["nvidia"] = Backend(compiler, driver_type or original.driver)
    try:
        yield
    finally:
        backends["nvidia"] = original


@contextlib.contextmanager
def _activated(simulated: Driver) -> Iterator[None]:
    # The public way to read these would start the real driver, and fail without a GPU.
    originals = driver._default, driver._active
    driver._default = simulated
    driver.set_active(simulated)
    try:
        yield
    finally:
        driver._default, driver._active = originals


class _Switch:
    def __init__(self) -> None:
        self.enabled = False
        self.simulations: list[Simulation] = []
        self._state: object = False
        self._driver: Driver | None = None
        self._undo = contextlib.ExitStack()

    def update(self) -> None:
        simulation = self.simulations[-1] if self.simulations else None
        state = (simulation.target, simulation.compiler, simulation.fake_cuda) if simulation else self.enabled
        if state != self._state:
            _forget_kernels(simulated=self._driver is not None)
            self._undo.close()
            self._state, self._driver = False, None
            if simulation:
                self._start(simulation)
            elif self.enabled:
                self._undo.enter_context(_registered(FerryBackend))
            self._state = state
        if simulation and self._driver:
            self._driver.simulation = simulation

    def _start(self, simulation: Simulation) -> None:
        # Only a simulation needs torch.
        from ._driver import Driver
        from ._fake_cuda import fake_cuda

        self._driver = Driver(simulation)
        backend = SimulatedFerryBackend if simulation.compiler == "ferry" else SimulatedBackend
        self._undo.enter_context(_registered(backend, Driver))
        self._undo.enter_context(_activated(self._driver))
        if simulation.fake_cuda:
            self._undo.enter_context(fake_cuda(self._driver.cuda))


_switch = _Switch()


def enable() -> None:
    """Makes ferry the LLVM-to-PTX stage of Triton and Gluon, in this process. Kernels still run on the GPU."""
    _switch.enabled = True
    _switch.update()


def disable() -> None:
    """Undoes `enable`, and stops every simulation."""
    _switch.enabled = False
    _switch.simulations.clear()
    _switch.update()


def simulate(
    target: str,
    *,
    compiler: Literal["ferry", "triton"] = "ferry",
    fake_cuda: bool = True,
    multiprocessors: int | None = None,
    check: bool = True,
    strict: bool = False,
    suppress: str | Iterable[str] = (),
    seed: int = 0,
    schedules: int = 0,
    trace: str | os.PathLike[str] | None = None,
    threads: int = 0,
) -> Simulation:
    """From now on, or within a `with`, kernels are compiled for `target` and run on the CPU.

    A launch that faults, hangs or has a race raises ferry.KernelFault, which names the kernel's Python line.

    Args:
        target: As in "sm_90a" or "sm_100a".
        compiler: Whose PTX runs. "triton" is that of Triton's own LLVM, as on a GPU without `enable`.
        fake_cuda: Whether `device="cuda"` and `torch.cuda` mean the simulated GPU. CPU tensors work either way.
        multiprocessors: How many the GPU says that it has. With few, a persistent kernel loops on small inputs too.
        check: This and the rest are as for `ferry.Kernel.launch`. A trace is of the latest launch.
    """
    gpu = find_gpu(target)
    if compiler not in ("ferry", "triton"):
        raise ValueError(f"compiler must be 'ferry' or 'triton', not {compiler!r}")
    if multiprocessors is not None:
        if operator.index(multiprocessors) < 1:
            raise ValueError(f"a GPU cannot have {multiprocessors} multiprocessors")
        gpu = gpu._replace(multiprocessors=multiprocessors)
    if triton.knobs.runtime.interpret:
        raise RuntimeError("TRITON_INTERPRET is set, so Triton would run its interpreter and not the simulator")
    options = {
        "check": check,
        "strict": strict,
        "suppress": (suppress,) if isinstance(suppress, str) else tuple(suppress),
        "seed": seed,
        "schedules": schedules,
        "trace": trace,
        "threads": threads,
    }
    simulation = Simulation(gpu, compiler, bool(fake_cuda), options)
    _switch.simulations.append(simulation)
    try:
        _switch.update()
    except BaseException:
        simulation.stop()
        raise
    return simulation
