"""Runs a corpus's launches on a GPU, from ferry's PTX and from llc's. See docs/hardware.md."""

import argparse
import re
import sys
from pathlib import Path

from hardware import agreement, bundle, check
from hardware.driver import Driver, DriverError
from harness import corpus, tools

NO_GPU = 2


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m hardware", description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    prepare = steps.add_parser("prepare", help="compile a corpus into a bundle; needs ferry and LLVM, but no GPU")
    prepare.add_argument("--corpus", type=Path, default=corpus.KERNELS, help="a folder with a manifest.tsv")
    run = steps.add_parser("run", help="run a bundle; needs a GPU, but neither ferry nor LLVM")
    simulate = steps.add_parser("simulate", help="add the simulator's answers to a bundle; needs ferry, but no GPU")
    compare = steps.add_parser("compare", help="compare those answers with the GPU's")
    compare.add_argument("--record", type=Path, metavar="DIR", help="save the GPU's answers there")
    for step in [run, compare]:
        step.add_argument("--filter", default="", metavar="REGEX", help="only the launches whose FILE:KERNEL has this")
        step.add_argument("--timeout", type=float, default=30, metavar="SECONDS", help="after which a launch has hung")
    for step in [prepare, run, simulate, compare]:
        step.add_argument("bundle", type=Path, help="the folder of prebuilt files")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    if options.step == "prepare":
        print(f"Compiled {bundle.prepare(options.corpus, options.bundle)} modules into {options.bundle}")
        return 0
    if options.step == "simulate":
        print(f"Simulated {agreement.prepare(options.bundle)} launches")
        return 0

    try:
        driver = Driver()
    except DriverError as error:
        print(f"There is no GPU to run on, so nothing was checked: {error}", file=sys.stderr)
        return NO_GPU
    if options.step == "compare":
        return (
            0 if agreement.compare(options.bundle, options.filter, driver.sm(), options.timeout, options.record) else 1
        )
    launches = [launch for launch in bundle.load(options.bundle) if re.search(options.filter, launch.name)]
    if not launches:
        raise ValueError("no launch matches")
    print(f"{driver.device_name()} (sm_{driver.sm()})\n", flush=True)
    return 0 if check.check(launches, options.bundle, driver.sm(), options.timeout) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (tools.ToolError, DriverError, OSError, ValueError, re.error) as error:
        sys.exit(f"error: {error}")
