"""`pytest --ferry-target=sm_100a` runs a suite's Triton and Gluon kernels in ferry's simulator.

Every run of pytest loads this file, so it imports nothing else until it is given a target.
"""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Generator
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from ferry.triton import Simulation

# Each is the argument of ferry.triton.simulate that has its `dest`, less the prefix.
_OPTIONS: dict[str, dict[str, Any]] = {
    "target": {"metavar": "SM", "help": "run Triton kernels on a simulated GPU, such as sm_90a or sm_100a"},
    "compiler": {"choices": ("ferry", "triton"), "help": "whose PTX runs (default: ferry)"},
    "multiprocessors": {"type": int, "metavar": "N", "help": "how many the GPU says that it has"},
    "no-fake-cuda": {"dest": "ferry_fake_cuda", "action": "store_false", "help": "leave torch's CUDA devices alone"},
    "no-check": {"dest": "ferry_check", "action": "store_false", "help": "do not look for races"},
    "strict": {"action": "store_true", "help": "also report what breaks only the letter of the ISA"},
    "suppress": {"action": "append", "metavar": "KIND[:[FILE:]LINE]", "help": "hide these findings"},
    "seed": {"type": int, "metavar": "N", "help": "pick the schedule"},
    "schedules": {"type": int, "metavar": "N", "help": "try this many seeds for each launch"},
    "threads": {"type": int, "metavar": "N", "help": "host threads for each launch (default: one for each core)"},
}


class _Reporter:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._launches_of_workers = 0

    def pytest_report_header(self) -> str:
        return f"ferry: simulating {self._simulation.target} ({self._simulation.gpu.name})"

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        getattr(session.config, "workeroutput", {})["ferry_launches"] = self._simulation.launches

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self._launches_of_workers += getattr(node, "workeroutput", {}).get("ferry_launches", 0)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        """Says how many launches there were, since a suite that skipped them all passes too."""
        count = self._simulation.launches + self._launches_of_workers
        terminalreporter.write_line(f"ferry: {count} launch{'es' * (count != 1)} on {self._simulation.target}")


def _is_ferrys(failure: pytest.ExceptionInfo[BaseException] | None) -> bool:
    return failure is not None and failure.errisinstance(sys.modules["ferry"].Error)


def _start(config: pytest.Config, options: Namespace) -> None:
    given = {name.removeprefix("ferry_"): value for name, value in vars(options).items() if name.startswith("ferry_")}
    known = {settings.get("dest", name).removeprefix("ferry_") for name, settings in _OPTIONS.items()}
    arguments = {name: value for name, value in given.items() if name in known and value is not None}
    if "target" not in arguments or config.pluginmanager.has_plugin("ferry-reporter"):
        return
    try:
        from ferry.triton import simulate

        simulation = simulate(**arguments)
    except (ImportError, ValueError, RuntimeError) as error:
        raise pytest.UsageError(f"--ferry-target: {error}") from error
    # A finding's traceback then ends at the user's launch, and not pages later in Triton's runtime.
    for name in ("runtime.jit", "runtime.autotuner", "compiler.compiler", "backends.nvidia.compiler"):
        vars(sys.modules[f"triton.{name}"])["__tracebackhide__"] = _is_ferrys
    config.add_cleanup(simulation.stop)
    config.pluginmanager.register(_Reporter(simulation), "ferry-reporter")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("ferry", "Triton kernels in ferry's simulator")
    for name, settings in _OPTIONS.items():
        group.addoption(f"--ferry-{name}", default=None, **settings)


@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Generator[None, None, None]:
    # A conftest.py may ask about the GPU as it is imported.
    _start(early_config, early_config.known_args_namespace)
    yield


def pytest_configure(config: pytest.Config) -> None:
    # For when a conftest.py loaded this plug-in, or set the target.
    _start(config, config.option)
