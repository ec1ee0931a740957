"""How compile time grows with the size of a module, for each of the shapes in harness/shapes.py."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench import speed
from harness import corpus, shapes, tools

SIZES = (300, 3_000, 30_000)
LLC_SECONDS = 3
SLOW, CRASH = "slow", "crash"


@dataclass(frozen=True)
class Growth:
    """Milliseconds for the whole process at each size. Where llc gave no result, a word that says why."""

    ferry: list[float]
    llc: list[float | str]


def compare(shape: str, repeats: int, sizes: tuple[int, ...] = SIZES) -> Growth:
    growth = Growth([], [])
    with tempfile.TemporaryDirectory() as folder:
        module = corpus.Module(shape, Path(folder, "shape.ll"), "sm_90a", 87)
        output = Path(folder, "shape.ptx")
        for size in sizes:
            module.path.write_text(shapes.SHAPES[shape](size), encoding="utf-8")
            (llc_command,) = corpus.llvm_commands(module, module.path, output)
            growth.ferry.append(_best(corpus.ferry_command(module, module.path, output), repeats))
            growth.llc.append(SLOW if SLOW in growth.llc else _best_in_time(llc_command, repeats))
    return growth


def _best(command: corpus.Command, repeats: int) -> float:
    return min(speed.measure(command)[0] for _ in speed.samples(repeats, at_least=1))


def _best_in_time(command: corpus.Command, repeats: int) -> float | str:
    """A first run under `timeout`, which exits with 124 if it has to step in, is not counted."""
    trial = tools.run(tools.find("timeout"), str(LLC_SECONDS), *command, "--disable-symbolication", check=False)
    if trial.returncode == 124:
        return SLOW
    return CRASH if trial.returncode < 0 else _best(command, repeats)
