"""Times `ferry run` against NumPy and Triton's interpreter, and prints Markdown. docs/run.md describes the method."""

import argparse
import json
import re
import statistics
import sys
import tempfile
import timeit
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bench import report
from bench.simulator import cases
from harness import corpus, markdown, tools
from harness.launches import Launch
from harness.simulate import read_outputs, write_launch


@dataclass(frozen=True)
class Timing:
    seconds: float  # to parse and run
    warp_instructions: int


def measure(ptx: str, launch: Launch, repeats: int, threads: int = 0) -> Timing:
    """The best of some runs with the checks off, whose result must be right."""
    inputs = launch.inputs()
    with tempfile.TemporaryDirectory() as name:
        command = [
            "run",
            "-",
            "--time",
            "--no-check",
            f"--threads={threads}",
            f"--launch={write_launch(Path(name), launch, inputs)}",
        ]
        logs = [tools.run(tools.FERRY, *command, stdin=ptx).stderr for _ in range(repeats)]
        if wrong := launch.mismatches(launch.expected(inputs), read_outputs(Path(name), launch)):
            raise ValueError(f"{launch.kernel}: {wrong[0]}")
    best = min(sum(map(float, re.findall(r"^(?:parse|run) +(\S+) ms", log, re.MULTILINE))) for log in logs)
    return Timing(best / 1000, int(logs[0].splitlines()[-1].split()[0]))


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms"


def against_numpy(repeats: int) -> str:
    a, b = np.random.default_rng(0).random((2, cases.MATMUL_SIZE, cases.MATMUL_SIZE), np.float32)
    numpy = min(timeit.repeat(lambda: a @ b, number=1, repeat=repeats))
    rows = []
    for name, target in [("wgmma", "sm90"), ("tcgen05", "sm100")]:
        launch = cases.tma_matmul(f"ptx/triton_matmul_tma.{target}.ptx")
        ptx = (corpus.KERNELS / launch.file).read_text(encoding="utf-8")
        one, every = (measure(ptx, launch, repeats, threads).seconds for threads in [1, 0])
        rows.append([name, *map(milliseconds, [one, every, numpy]), f"{every / numpy:.1f}x"])
    return markdown.table(
        [f"TMA matmul, {cases.MATMUL_SIZE}^3", "One core", "All cores", "NumPy float32", "Slower"], rows
    )


def scalar(repeats: int) -> str:
    timings = [measure(cases.SCALAR_PTX, cases.SCALAR, repeats, threads) for threads in [1, 0]]
    rates = [f"{timing.warp_instructions / timing.seconds / 1e6:.0f} million" for timing in timings]
    gain = f"{timings[0].seconds / timings[1].seconds:.2f}x"
    return markdown.table(
        ["Scalar code", "One core", "All cores", "Gain"], [["Warp instructions a second", *rates, gain]]
    )


def against_triton(python: str, repeats: int) -> str:
    compiled, interpreted = (
        json.loads(tools.run("env", f"TRITON_INTERPRET={mode}", python, "-m", "bench.simulator.triton_kernels").stdout)
        for mode in "01"
    )
    rows, ratios = [], []
    for case in cases.TRITON_CASES:
        ours = measure(compiled[case.kernel]["ptx"], case.launch(compiled[case.kernel]["shared"]), repeats).seconds
        ratios.append(interpreted[case.kernel] / ours)
        rows.append([case.kernel, milliseconds(ours), milliseconds(interpreted[case.kernel]), f"{ratios[-1]:.1f}x"])
    rows.append(["Geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}x"])
    return markdown.table(["Triton kernel", "ferry", f"Triton {compiled['version']}'s interpreter", "Faster"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.simulator", description=__doc__)
    parser.add_argument("--triton-python", metavar="PYTHON", help="one with triton, torch and ml_dtypes")
    parser.add_argument("--repeats", type=int, default=5, metavar="N", help="samples of each time")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    print(f"{report.machine()} Best of {options.repeats}.\n")
    print(scalar(options.repeats), against_numpy(options.repeats), sep="\n", flush=True)
    if options.triton_python:
        print(against_triton(options.triton_python, options.repeats), end="")
    else:
        print("Triton's interpreter was not timed; --triton-python names a Python that has it.")


if __name__ == "__main__":
    try:
        main()
    except (tools.ToolError, OSError, ValueError) as error:
        sys.exit(f"error: {error}")
