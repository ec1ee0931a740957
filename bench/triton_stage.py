"""Times Triton's PTX stage and its whole compilation, with its own LLVM and with ferry, and prints Markdown.

It runs in a Python that has torch and Triton. Each kernel is also run in the simulator, and its result is checked.
"""

import argparse
import importlib
import re
import statistics
import sys
import tempfile
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import triton

import ferry.triton
from bench import report
from harness import markdown, tools


class Times(NamedTuple):
    """In milliseconds."""

    stage: float
    total: float


def measure(case: tuple[str, Callable[[], None]], compiler: Literal["ferry", "triton"]) -> Times:
    target, run = case
    found = []

    def listen(*, times: Any, **_: object) -> None:
        found.append(Times(dict(times.lowering_stages)["ptx"] / 1000, times.total / 1000))

    triton.knobs.compilation.listener = listen
    with tempfile.TemporaryDirectory() as triton.knobs.cache.dir, ferry.triton.simulate(target, compiler=compiler):
        run()
    (times,) = found
    return times


def cells(theirs: Times, ours: Times) -> list[str]:
    return [
        *(f"{theirs.stage:.1f} ms", f"{ours.stage:.1f} ms", f"{theirs.stage / ours.stage:.1f}x"),
        *(f"{theirs.total:.0f} ms", f"{ours.total:.0f} ms", f"{theirs.total / ours.total:.2f}x"),
        f"{theirs.stage / theirs.total:.0%}",
    ]


def combine(how: Callable[[Any], float], samples: list[Times]) -> Times:
    return Times(*map(how, zip(*samples, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.triton_stage", description=__doc__)
    parser.add_argument("--filter", default="", metavar="REGEX", help="of the kernels' names")
    parser.add_argument("--repeats", type=int, default=3, metavar="N", help="samples of each time")
    options = parser.parse_args()
    sys.path.append(str(tools.ROOT / "tests/triton_plugin"))
    cases = {k: v for k, v in importlib.import_module("corpus").CASES.items() if re.search(options.filter, k)}
    if options.repeats < 1 or not cases:
        parser.error("there is nothing to time")
    print(f"{report.machine()} Triton {triton.__version__}. Best of {options.repeats}.\n")

    compilers: tuple[Literal["ferry", "triton"], ...] = ("triton", "ferry")
    # The first compilation in a process also hashes the compilers' files, for the cache's keys.
    for compiler in compilers:
        measure(next(iter(cases.values())), compiler)
    results = {}
    for name, case in cases.items():
        samples = [[measure(case, compiler) for compiler in compilers] for _ in range(options.repeats)]
        results[name] = [combine(min, list(column)) for column in zip(*samples, strict=True)]
    means = [combine(statistics.geometric_mean, list(column)) for column in zip(*results.values(), strict=True)]
    rows = [[name, *cells(*pair)] for name, pair in [*results.items(), (f"Geometric mean of {len(results)}", means)]]
    header = ["Kernel", "PTX stage: LLVM", "ferry", "Faster", "Total: LLVM", "ferry", "Faster", "LLVM's share"]
    print(markdown.table(header, rows), end="")


if __name__ == "__main__":
    main()
