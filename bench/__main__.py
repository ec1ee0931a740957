"""Compares ferry with LLVM's own tools, and prints Markdown. docs/performance.md describes the method."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench import cases, quality, report, speed
from bench.report import T
from harness import corpus, tools


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--corpus", type=Path, default=corpus.KERNELS, help="a folder with a manifest.tsv")
    parser.add_argument("--filter", default="", metavar="REGEX", help="only the cases whose GROUP/NAME contains this")
    parser.add_argument("--repeats", type=int, metavar="N", help="samples of each time (default 15, or 3 if quick)")
    parser.add_argument("--stages", action="store_true", help="also show the time of each of ferry's stages")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="speed alone, with few repeats and no ptxas")
    mode.add_argument("--quality", action="store_true", help="what ptxas makes of the PTX alone, with no timing")
    options = parser.parse_args()
    if options.repeats is None:
        options.repeats = 3 if options.quick else 15
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    return options


def collect(
    selected: list[cases.Case], compare: Callable[[cases.Case], tuple[T, T]], threads: int, failed: set[cases.Case]
) -> report.Results[T]:
    """A case that fails is reported and added to `failed`; the others go on."""
    results = {}
    pool = ThreadPoolExecutor(threads)
    try:
        for case, future in [(case, pool.submit(compare, case)) for case in selected]:
            if sys.stderr.isatty():
                print(f"\033[K{case.name}", end="\r", file=sys.stderr)
            try:
                results[case] = future.result()
            except tools.ToolError as error:
                failed.add(case)
                print(f"{case.name}:", *str(error).splitlines()[:3], sep="\n  ", file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def main() -> int:
    options = parse_arguments()
    selected = cases.select(options.corpus, options.filter)
    if not selected:
        raise ValueError("no case matches")
    failed: set[cases.Case] = set()
    sections = [report.machine() + ("" if options.quality else f" Best of {options.repeats}.") + "\n"]

    # Bitcode gives the same PTX as its text, so ptxas has nothing new to say about it.
    assembled = [] if options.quick else [case for case in selected if case.group != cases.BITCODE]

    def time(case: cases.Case) -> tuple[speed.Speed, speed.Speed]:
        return speed.compare(case, options.repeats, ptxas_repeats=min(options.repeats, 3) if case in assembled else 0)

    if not options.quality and (speeds := collect(selected, time, 1, failed)):
        sections += [report.stages(speeds)] if options.stages else []
        sections.append(report.speed(speeds))
    assembled = [case for case in assembled if case not in failed]
    if qualities := collect(assembled, quality.compare, os.cpu_count() or 1, failed):
        sections.append(report.quality(qualities))
    if failed:
        sections.append(f"Failed, and left out above: {', '.join(sorted(case.name for case in failed))}\n")
    print(*sections, sep="\n", end="")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (tools.ToolError, OSError, ValueError, re.error) as error:
        sys.exit(f"error: {error}")
