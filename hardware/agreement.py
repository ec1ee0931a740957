"""Holds the simulator to a GPU, on a bundle's launches and on the sweep of tensor maps.

The simulator's answers are saved in the bundle, so that the GPU machine needs no ferry. The GPU's answers can be saved
in the same form; `make test` replays those in tests/gpu_answers.
"""

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from hardware import bundle, sweep
from hardware.check import runs_on
from hardware.driver import DriverError
from hardware.execute import execute
from harness import tools
from harness.launches import Launch
from harness.simulate import simulate

Answers = Mapping[str, bytes]


def cases(folder: Path) -> list[tuple[Launch, str]]:
    """Each launch with its PTX."""
    compiled = [(launch, bundle.ptx_path(folder, launch.file, "ferry")) for launch in bundle.load(folder)]
    return [(launch, path.read_text(encoding="utf-8")) for launch, path in compiled] + sweep.cases()


def path_of(folder: Path, launch: Launch) -> Path:
    return folder / f"{launch.file}.{launch.kernel}.npz"


def save(folder: Path, launch: Launch, answers: Answers) -> None:
    path = path_of(folder, launch)
    path.parent.mkdir(parents=True, exist_ok=True)
    arrays = {name: np.frombuffer(data, np.uint8) for name, data in answers.items()}
    np.savez_compressed(path, allow_pickle=False, **arrays)


def load(folder: Path, launch: Launch) -> Answers:
    with np.load(path_of(folder, launch)) as arrays:
        return {name: array.tobytes() for name, array in arrays.items()}


def simulated(launch: Launch, ptx: str) -> Answers:
    return {name: array.tobytes() for name, array in simulate(ptx, launch, launch.inputs()).items()}


def differences(launch: Launch, simulator: Answers, gpu: Answers) -> list[str]:
    """Floats may differ within the launch's tolerance. The sweep shows its boxes as bytes, which may not."""
    differing = {buffer.name: buffer.view(gpu[buffer.name]) for buffer in launch.outputs}
    lines = launch.mismatches(differing, simulator)
    # To `mismatches`, a NaN is wrong even beside the same NaN.
    return [line for line in lines if simulator[name := line.split(":")[0]] != gpu[name]]


def prepare(folder: Path) -> int:
    everything = cases(folder)
    for launch, ptx in everything:
        save(folder / "simulated", launch, simulated(launch, ptx))
    return len(everything)


def compare(folder: Path, pattern: str, sm: int, timeout: float, record: Path | None) -> bool:
    """True if at least one launch ran, and all agree."""
    chosen = [(launch, ptx) for launch, ptx in cases(folder) if re.search(pattern, launch.name)]
    runnable = [(launch, ptx) for launch, ptx in chosen if runs_on(tools.target_of(ptx), sm)]
    failed = 0
    for launch, ptx in runnable:
        try:
            gpu = execute(launch, ptx.encode(), timeout).outputs
            if record:
                save(record / f"sm_{sm}", launch, gpu)
            lines = differences(launch, load(folder / "simulated", launch), gpu)
        except DriverError as error:
            lines = [str(error)]
        failed += bool(lines)
        for line in lines:
            print(f"- {launch.name}, {line}", flush=True)
    print(f"The simulator agrees with the GPU on {len(runnable) - failed} of {len(runnable)} launches", end="")
    print(f"; {len(chosen) - len(runnable)} skipped")
    return bool(runnable) and not failed
