"""`make launches`: every launch of a corpus must give its expected values in the simulator, from ferry's PTX and from
llc's. PTX files run as they are."""

import argparse
import functools
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import corpus, launches, tools
from harness.checklist import check_each
from harness.simulate import simulate

COMPILERS = ["ferry", "llc"]


@functools.cache
def ptx_of(folder: Path, file: str, compiler: str) -> str:
    if file.endswith(".ptx"):
        return (folder / file).read_text(encoding="utf-8")
    modules = corpus.load(folder, f"^{re.escape(file)}$")
    if not modules:
        raise ValueError(f"launches.json names {file}, but manifest.tsv does not")
    if compiler == "ferry":
        return corpus.ferry_ptx(modules[0])
    with tempfile.TemporaryDirectory() as scratch:
        return corpus.llvm_ptx(modules[0], Path(scratch, "module.ptx"))


@dataclass(frozen=True)
class Case:
    folder: Path
    launch: launches.Launch
    compiler: str  # empty for a PTX file

    @property
    def name(self) -> str:
        return f"{self.launch.name} {self.compiler}".strip()

    def outputs(self, compiler: str, seed: int) -> dict[str, launches.Array]:
        ptx = ptx_of(self.folder, self.launch.file, compiler)
        return simulate(ptx, self.launch, self.launch.inputs(), f"--seed={seed}")

    def problems(self, seeds: int) -> list[str]:
        """A launch with no formula for its result must give what llc's PTX gives."""
        try:
            launch = self.launch
            expected = launch.expected(launch.inputs()) if launch.expect else self.outputs("llc", seeds)
            for seed in range(seeds):
                if lines := launch.mismatches(expected, self.outputs(self.compiler, seed)):
                    return [f"with --seed={seed}, {line}" for line in lines]
        except tools.ToolError as error:
            return str(error).splitlines()
        return []


def cases(folder: Path) -> list[Case]:
    return [
        Case(folder, launch, compiler)
        for launch in launches.load(folder)
        for compiler in ([""] if launch.file.endswith(".ptx") else COMPILERS)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(prog="make launches", description=__doc__)
    parser.add_argument("--corpus", type=Path, default=corpus.KERNELS, help="a folder with a launches.json")
    parser.add_argument("--filter", default="", metavar="REGEX", help="only where `FILE:KERNEL COMPILER` has this")
    parser.add_argument("--seeds", type=int, default=3, help="how many schedules to try")
    options = parser.parse_args()
    chosen = [case for case in cases(options.corpus) if re.search(options.filter, case.name)]
    if not chosen or options.seeds < 1:
        raise ValueError("no launch matches" if options.seeds > 0 else "--seeds must be at least 1")
    return check_each(chosen, lambda case: case.problems(options.seeds), "launches give their expected values")


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, ValueError, re.error) as error:
        sys.exit(f"error: {error}")
