"""Runs a bundle's launches from both compilers' PTX, judges the outputs and prints Markdown."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean

from hardware import bundle
from hardware.driver import DriverError
from hardware.execute import Result, execute
from harness import markdown, tools
from harness.launches import Launch


@dataclass
class Outcome:
    verdicts: dict[str, str] = field(default_factory=dict)  # by compiler
    microseconds: dict[str, float] = field(default_factory=dict)  # of the sides that did not go wrong
    problems: list[str] = field(default_factory=list)

    @property
    def ratio(self) -> float | None:
        """ferry's time over llc's."""
        times = self.microseconds
        return times["ferry"] / times["llc"] if len(times) == len(bundle.COMPILERS) else None


def runs_on(target: str, sm: int) -> bool:
    """Whether PTX for a target such as sm_90a can run on a device such as 90."""
    least = int(re.sub(r"\D", "", target))
    if target.endswith("a"):
        return sm == least
    return sm >= least and (not target.endswith("f") or sm // 10 == least // 10)


def judge(launch: Launch, folder: Path, timeout: float) -> Outcome:
    outcome = Outcome()
    results: dict[str, Result] = {}
    for compiler in bundle.COMPILERS:
        try:
            results[compiler] = execute(launch, bundle.ptx_path(folder, launch.file, compiler).read_bytes(), timeout)
        except DriverError as error:
            outcome.verdicts[compiler] = "FAILED"
            outcome.problems.append(f"{compiler}: {error}")

    if launch.expect is not None:
        expected, passed = launch.expected(launch.inputs()), dict.fromkeys(results, "ok")
    elif "llc" in results:
        expected = {buffer.name: buffer.view(results["llc"].outputs[buffer.name]) for buffer in launch.outputs}
        passed = {"ferry": "same as llc", "llc": "no formula"}
    else:
        outcome.verdicts.setdefault("ferry", "no formula")
        return outcome

    for compiler, result in results.items():
        mismatches = launch.mismatches(expected, result.outputs)
        outcome.verdicts[compiler] = "WRONG" if mismatches else passed[compiler]
        outcome.problems += [f"{compiler}: {line}" for line in mismatches]
        if not mismatches:
            outcome.microseconds[compiler] = result.microseconds
    return outcome


def check(launches: list[Launch], folder: Path, sm: int, timeout: float) -> bool:
    """True if at least one launch ran, and none went wrong."""
    rows, outcomes = [], []
    for launch in launches:
        target = tools.target_of(bundle.ptx_path(folder, launch.file, "ferry").read_text(encoding="utf-8"))
        if not runs_on(target, sm):
            rows.append([launch.name, *[f"needs {target}"] * 2, "", "", ""])
            continue
        outcome = judge(launch, folder, timeout)
        outcomes.append(outcome)
        for problem in outcome.problems:
            print(f"- {launch.name}, {problem}", flush=True)
        times = [f"{time:.2f}" if (time := outcome.microseconds.get(side)) else "" for side in bundle.COMPILERS]
        ratio = f"{outcome.ratio:.3f}" if outcome.ratio else ""
        rows.append([launch.name, *(outcome.verdicts[side] for side in bundle.COMPILERS), *times, ratio])

    print("\n" + markdown.table(["Launch", "ferry", "llc", "ferry, µs", "llc, µs", "ferry / llc"], rows))
    if ratios := [outcome.ratio for outcome in outcomes if outcome.ratio]:
        print(f"Geometric mean of ferry's time over llc's: {geometric_mean(ratios):.3f}\n")
    failed = sum(bool(outcome.problems) for outcome in outcomes)
    print(f"{len(outcomes) - failed} passed, {failed} failed, {len(rows) - len(outcomes)} skipped")
    return bool(outcomes) and not failed
