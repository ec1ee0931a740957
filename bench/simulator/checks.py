"""Times `ferry run` with its checks and without, and prints Markdown. docs/checks.md describes the method."""

import argparse
import re
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench import report, speed
from bench.simulator import cases
from harness import check_launches, corpus, markdown, tools
from harness.launches import Launch
from harness.simulate import write_launch


@dataclass(frozen=True)
class Cost:
    name: str
    plain: float  # milliseconds, to parse and run
    checked: float
    peak_mib: float  # with checks

    @property
    def ratio(self) -> float:
        return self.checked / self.plain

    @property
    def row(self) -> list[str]:
        return [
            self.name,
            f"{self.plain:.1f} ms",
            f"{self.checked:.1f} ms",
            f"{self.ratio:.2f}x",
            f"{self.peak_mib:.0f} MiB",
        ]


def measure(name: str, ptx: str, launch: Launch, repeats: int) -> Cost:
    """The two kinds of run alternate, so that a busy machine slows both."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "kernel.ptx")
        file.write_text(ptx, encoding="utf-8")
        command: corpus.Command = [
            tools.FERRY,
            "run",
            file,
            "--launch",
            write_launch(Path(folder), launch, launch.inputs()),
        ]

        def sample(*flags: str) -> float:
            log = tools.run(*command, "--time", *flags).stderr
            return sum(map(float, re.findall(r"^(?:parse|run) +(\S+) ms", log, re.MULTILINE)))

        plain, checked = zip(*[(sample("--no-check"), sample()) for _ in range(repeats)], strict=True)
        return Cost(name, min(plain), min(checked), speed.measure(command)[1])


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench-checks", description=__doc__)
    parser.add_argument("--corpus", type=Path, default=corpus.KERNELS, help="a folder with a launches.json")
    parser.add_argument("--filter", default="", metavar="REGEX", help="only where `FILE:KERNEL` has this")
    parser.add_argument("--repeats", type=int, default=5, metavar="N", help="samples of each time")
    parser.add_argument("--all", action="store_true", help="a row for every launch")
    options = parser.parse_args()
    chosen = [
        c for c in check_launches.cases(options.corpus) if c.compiler != "llc" and re.search(options.filter, c.name)
    ]
    if not chosen or options.repeats < 1:
        parser.error("--repeats must be at least 1" if chosen else "no launch matches")

    costs = [
        measure(
            case.launch.name,
            check_launches.ptx_of(case.folder, case.launch.file, case.compiler),
            case.launch,
            options.repeats,
        )
        for case in chosen
    ]
    costs.sort(key=lambda cost: cost.ratio)
    mean = statistics.geometric_mean(cost.ratio for cost in costs)
    rows = [[f"Geometric mean of {len(costs)} launches", "", "", f"{mean:.2f}x", ""]]
    rows += [cost.row for cost in costs] if options.all else [[f"The worst: {costs[-1].name}", *costs[-1].row[1:]]]
    for unit, target in [("wgmma", "sm90"), ("tcgen05", "sm100")]:
        launch = cases.tma_matmul(f"ptx/triton_matmul_tma.{target}.ptx")
        ptx = (corpus.KERNELS / launch.file).read_text(encoding="utf-8")
        rows.append(measure(f"{unit} matmul, {cases.MATMUL_SIZE}^3", ptx, launch, options.repeats).row)
    print(f"{report.machine()} Best of {options.repeats}.\n")
    print(markdown.table(["Launch", "`--no-check`", "Checked", "Ratio", "Peak memory"], rows), end="")


if __name__ == "__main__":
    try:
        main()
    except (tools.ToolError, OSError, ValueError, re.error) as error:
        sys.exit(f"error: {error}")
