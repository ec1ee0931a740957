"""`make mutants`: breaks one wait, fence, count or parity at a time in a corpus's asynchronous kernels.

Every mutant that hangs, faults or changes the output under any of 20 schedules, with the checks off, must be reported
by one default run."""

import argparse
import functools
import os
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness import check_launches, corpus, markdown, tools
from harness.launches import Array
from harness.simulate import read_outputs, write_launch

SCHEDULES = 20
ASYNCHRONOUS = re.compile(r"\b(mbarrier|cp\.async|wgmma|tcgen05)\.")


def with_last_operand(instruction: str, operation: str) -> tuple[str, str]:
    """Changes the last operand, whether it is a constant or a register."""
    change = operation.format(r"mutated, \g<value>")
    return (
        rf"(?P<guard>@!?\S+\s+)?(?P<head>{instruction}[^;]*,)\s*(?P<value>[%\w]+)\s*;",
        rf"{{ .reg .b32 mutated; {change}; \g<guard>\g<head> mutated; }}",
    )


def without(instruction: str) -> tuple[str, str]:
    return rf"(@!?\S+\s+)?(?<![\w.]){instruction}[^;]*;", ""


WAIT = r"mbarrier\.(?:try|test)_wait"
EXPECT = r"mbarrier\.(?:arrive\.)?expect_tx"
MUTATIONS = {
    "mbarrier wait removed": (rf"{WAIT}\S*\s+([%\w]+)[^;]*;", r"setp.eq.u32 \1, 0, 0;"),
    "group or tcgen05 wait removed": without(r"(cp\.async(\.bulk)?\.wait_|wgmma\.wait_group|tcgen05\.wait)"),
    "commit removed": without(r"(cp\.async(\.bulk)?|wgmma|tcgen05)\.commit"),
    "barrier removed": without(r"(bar|barrier)\.(sync|warp\.sync|cluster\.wait)"),
    "fence removed": without(r"(fence\.|wgmma\.fence|tcgen05\.fence)"),
    "wait_group count raised": (r"(\.wait_group\S*\s+)(\w+)\s*;", r"\1\2+1;"),
    "arrival count raised": with_last_operand(r"mbarrier\.init", "add.u32 {}, 1"),
    "arrival count halved": with_last_operand(r"mbarrier\.init", "shr.u32 {}, 1"),
    "byte count doubled": with_last_operand(EXPECT, "shl.b32 {}, 1"),
    "byte count halved": with_last_operand(EXPECT, "shr.u32 {}, 1"),
    "parity flipped": (
        rf"(?P<guard>@!?\S+\s+)?(?P<head>{WAIT}\.parity[^;]*\],)\s*(?P<value>[%\w]+)",
        r".reg .b32 mutated; xor.b32 mutated, \g<value>, 1; \g<guard>\g<head> mutated",
    ),
}


@dataclass(frozen=True)
class Verdict:
    harmful: bool
    reported: bool


class Subject:
    """A launch, and what its kernel gives before any mutation."""

    def __init__(self, case: check_launches.Case) -> None:
        self.case = case
        self.ptx = re.sub(r"//.*", "", check_launches.ptx_of(case.folder, case.launch.file, case.compiler))

    @functools.cached_property
    def inputs(self) -> dict[str, Array]:
        return self.case.launch.inputs()

    @functools.cached_property
    def expected(self) -> dict[str, Array]:
        outputs = self.run(self.ptx)
        if outputs is None:
            raise ValueError(f"{self.case.name} has a finding before any mutation")
        return outputs

    def run(self, ptx: str, *flags: str) -> dict[str, Array] | None:
        """The outputs; or None after a finding or a fault."""
        with tempfile.TemporaryDirectory() as name:
            launch = write_launch(Path(name), self.case.launch, self.inputs)
            result = tools.run(
                tools.FERRY, "run", "-", "--threads=1", "--launch", launch, *flags, stdin=ptx, check=False
            )
            if result.returncode not in {0, 2}:
                raise tools.ToolError(f"{self.case.name}: {result.stderr}")
            return read_outputs(Path(name), self.case.launch) if result.returncode == 0 else None

    def goes_wrong(self, ptx: str, seed: int) -> bool:
        outputs = self.run(ptx, "--no-check", f"--seed={seed}")
        return outputs is None or any(
            outputs[name].tobytes() != array.tobytes() for name, array in self.expected.items()
        )


@dataclass(frozen=True)
class Mutant:
    subject: Subject
    mutation: str
    site: re.Match[str]

    @property
    def name(self) -> str:
        line = self.site.string.count("\n", 0, self.site.start()) + 1
        return f"{self.subject.case.name}, line {line}: {self.mutation}"

    def judge(self) -> Verdict:
        text = self.site.string
        ptx = text[: self.site.start()] + self.site.expand(MUTATIONS[self.mutation][1]) + text[self.site.end() :]
        return Verdict(
            any(self.subject.goes_wrong(ptx, seed) for seed in range(SCHEDULES)), self.subject.run(ptx) is None
        )


def mutants(folder: Path, pattern: str = "", most: int | None = None, seed: int = 0) -> Iterator[Mutant]:
    """Of ferry's PTX, and of PTX files; for each launch and mutation, `most` sites drawn at random."""
    for case in check_launches.cases(folder):
        if case.compiler == "llc" or not re.search(pattern, case.name):
            continue
        subject = Subject(case)
        if not ASYNCHRONOUS.search(subject.ptx):
            continue
        for mutation, (regex, _) in MUTATIONS.items():
            sites = list(re.finditer(regex, subject.ptx))
            random.Random(f"{seed} {case.name}").shuffle(sites)
            yield from (Mutant(subject, mutation, site) for site in sites[:most])


def main() -> int:
    parser = argparse.ArgumentParser(prog="make mutants", description=__doc__)
    parser.add_argument("--corpus", type=Path, default=corpus.KERNELS, help="a folder with a launches.json")
    parser.add_argument("--filter", default="", metavar="REGEX", help="only where `FILE:KERNEL` has this")
    parser.add_argument("--most", type=int, metavar="N", help="sites for each launch and mutation (default: all)")
    parser.add_argument("--seed", type=int, default=0, help="picks those sites")
    options = parser.parse_args()
    chosen = list(mutants(options.corpus, options.filter, options.most, options.seed))
    if not chosen:
        raise ValueError("no asynchronous launch matches")

    counts: Counter[tuple[str, str]] = Counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for mutant, verdict in zip(chosen, pool.map(Mutant.judge, chosen), strict=True):
            columns = {
                "Mutants": True,
                "Go wrong": verdict.harmful,
                "Of those, reported": verdict.harmful and verdict.reported,
                "Others reported": verdict.reported and not verdict.harmful,
            }
            counts.update((row, column) for row in [mutant.mutation, "all"] for column in columns if columns[column])
            if verdict.harmful and not verdict.reported:
                print(f"MISSED {mutant.name}", flush=True)
    rows = [[row, *(str(counts[row, column]) for column in columns)] for row in [*MUTATIONS, "all"]]
    print(
        f"{len({mutant.subject for mutant in chosen})} launches\n\n{markdown.table(['Mutation', *columns], rows)}",
        end="",
    )
    return 1 if counts["all", "Go wrong"] != counts["all", "Of those, reported"] else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (tools.ToolError, OSError, ValueError, re.error) as error:
        sys.exit(f"error: {error}")
