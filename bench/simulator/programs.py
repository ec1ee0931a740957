"""Times `ferry exec` with its checks and without, and prints Markdown. Every sample is a whole process."""

import argparse
import sys
import tempfile
from pathlib import Path

from bench import report, speed
from harness import markdown, tools

LAUNCHES = 20_000


def build(folder: Path) -> Path:
    """launches.cu, which also runs without ferry as long as it launches nothing."""
    program = folder / "launches"
    source = Path(__file__).with_name("launches.cu")
    linking = ["-cudart=none", "-Xlinker", f"{tools.cudart()},-rpath,{tools.cudart().parent}"]
    tools.run(tools.find("nvcc"), "-O2", "-arch=sm_90a", "-lineinfo", source, "-o", program, *linking)
    return program


def measure(command: list[tools.Argument], repeats: int) -> list[tuple[float, float]]:
    """The best milliseconds and MiB without checks, and with. The two alternate, so that a busy machine slows both."""
    kinds: list[list[tools.Argument]] = [[tools.FERRY, "exec", "--no-check"], [tools.FERRY, "exec"]]
    samples = [[speed.measure([*kind, *command]) for kind in kinds] for _ in speed.samples(repeats)]
    return [min(column) for column in zip(*samples, strict=True)]


def row(name: str, costs: list[tuple[float, float]]) -> list[str]:
    return [name, *(f"{milliseconds:.1f} ms" for milliseconds, _ in costs), f"{costs[-1][1]:.0f} MiB"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench-exec", description=__doc__)
    parser.add_argument("--repeats", type=int, default=50, metavar="N", help="the most samples of each time")
    parser.add_argument("program", nargs=argparse.REMAINDER, help="a CUDA program of your own, and its arguments")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")

    with tempfile.TemporaryDirectory() as folder:
        program = build(Path(folder))
        alone = min(speed.measure([program, "0"]) for _ in speed.samples(options.repeats))
        none, one, many = (measure([program, str(count)], options.repeats) for count in (0, 1, LAUNCHES + 1))
    each = [f"{1000 * (more - first) / LAUNCHES:.1f} µs" for (more, _), (first, _) in zip(many, one, strict=True)]
    rows = [
        ["No CUDA call, and not under ferry", f"{alone[0]:.1f} ms", "", f"{alone[1]:.0f} MiB"],
        row("No CUDA call", none),
        row("One launch of one thread", one),
        ["Each further launch", *each, ""],
    ]
    if options.program:
        name = " ".join([Path(options.program[0]).name, *options.program[1:]])
        rows.append(row(f"`{name}`", measure(options.program, options.repeats)))
    print(f"{report.machine()} Best of 3 to {options.repeats}.\n")
    print(markdown.table(["Program", "`--no-check`", "Checked", "Peak memory"], rows), end="")


if __name__ == "__main__":
    try:
        main()
    except (tools.ToolError, OSError, ValueError) as error:
        sys.exit(f"error: {error}")
