"""Compares ferry with LLVM's own tools, and prints Markdown. docs/performance.md describes the method."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from bench import cases, chart, growth, nvvm, quality, report, speed
from harness import corpus, shapes, tools

T = TypeVar("T")
CHART = tools.ROOT / "docs" / "performance.svg"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--corpus", type=Path, default=corpus.KERNELS, help="a folder with a manifest.tsv")
    parser.add_argument("--filter", default="", metavar="REGEX", help="only the cases whose GROUP/NAME contains this")
    parser.add_argument("--repeats", type=int, metavar="N", help="most samples of a time (default 15, or 3 if quick)")
    parser.add_argument("--stages", action="store_true", help="also show the time of each of ferry's stages")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="speed alone, with few repeats and no ptxas")
    mode.add_argument("--quality", action="store_true", help="what ptxas makes of the PTX alone, with no timing")
    mode.add_argument("--growth", action="store_true", help="how time grows with size alone; --filter picks shapes")
    mode.add_argument("--summary", action="store_true", help="the results in docs/performance.md; redraws its chart")
    parser.add_argument("--chart", type=Path, default=CHART, metavar="SVG", help="where --summary draws its chart")
    options = parser.parse_args()
    if options.repeats is None:
        options.repeats = 3 if options.quick else 15
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    return options


def collect(
    selected: list[cases.Case], compare: Callable[[cases.Case], T], threads: int, failed: set[cases.Case]
) -> dict[cases.Case, T]:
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


def growth_section(pattern: str, repeats: int) -> str:
    chosen = [shape for shape in shapes.SHAPES if re.search(pattern, shape)]
    if not chosen:
        raise ValueError("no shape matches")
    return report.growth({shape: growth.compare(shape, repeats) for shape in chosen})


def nvvm_section(selected: list[cases.Case], repeats: int, failed: set[cases.Case]) -> str:
    if not nvvm.COMPILER.exists():
        return "libNVVM was not found when the build was configured, so it is not measured.\n"
    offered = [case for case in selected if case.is_plain_ir]
    outcomes = collect(offered, lambda case: nvvm.compare(case, repeats), 1, failed)
    return report.nvvm({case: pair for case, pair in outcomes.items() if pair}, len(offered))


def corpus_sections(options: argparse.Namespace, failed: set[cases.Case]) -> Iterator[str]:
    selected = cases.select(options.corpus, options.filter)
    if not selected:
        raise ValueError("no case matches")
    # Bitcode gives the same PTX as its text, so ptxas has nothing new to say about it.
    assembled = [] if options.quick else [case for case in selected if case.group != cases.BITCODE]

    def time(case: cases.Case) -> tuple[speed.Speed, speed.Speed]:
        return speed.compare(case, options.repeats, ptxas_repeats=min(options.repeats, 3) if case in assembled else 0)

    speeds = {} if options.quality else collect(selected, time, 1, failed)
    assembled = [case for case in assembled if case not in failed]
    qualities = collect(assembled, quality.compare, os.cpu_count() or 1, failed)
    if speeds and options.stages:
        yield report.stages(speeds, options.summary)
    if speeds:
        yield report.speed(speeds, options.summary)
    if qualities:
        yield report.quality(qualities, options.summary)
    if speeds and qualities:
        yield nvvm_section(list(qualities), options.repeats, failed)
        if options.summary:
            options.chart.write_text(chart.draw(speeds, qualities), encoding="utf-8")


def main() -> int:
    options = parse_arguments()
    failed: set[cases.Case] = set()
    sections = [report.machine() + ("" if options.quality else f" Best of up to {options.repeats}.") + "\n"]
    if options.growth:
        sections.append(growth_section(options.filter, options.repeats))
    else:
        sections += corpus_sections(options, failed)
    if options.summary and not options.filter:
        sections.append(growth_section("", options.repeats))
    if failed:
        sections.append(f"Failed, and left out above: {', '.join(sorted(case.name for case in failed))}\n")
    print(*sections, sep="\n", end="")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (tools.ToolError, OSError, ValueError, re.error) as error:
        sys.exit(f"error: {error}")
